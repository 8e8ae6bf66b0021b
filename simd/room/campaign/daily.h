// The daily challenge: a level made from a date. Its goals are placed where simulated shots land,
// so it can always be won.
#pragma once

#include "room/lesson/lesson.h"

#define TREB_DAILY_KEY "daily"

/// Returns the UTC day since 1970 of `date`, which is in milliseconds since 1970.
static inline int treb_get_day(int64_t date) {
    return (int)(date / (INT64_C(1000) * 24 * 60 * 60));
}

/// Returns `day` as in "2027-01-09".
treb_short_string treb_format_day(int day);

/// Returns a new attempt at the challenge of `day`, which must be positive; or NULL.
treb_lesson *treb_create_daily_level(int day, treb_problem *problem);
