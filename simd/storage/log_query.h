// The rows of the shot log, and the interface for reading them from a store.
#pragma once

#include "engine/math/vec3.h"

#include <stdint.h>

enum {
    TREB_MAX_ROOM_NAME = 64
};

/// One fired shot. Figures for events that never happened are NaN.
typedef struct treb_log_row {
    int number;      ///< Within its room group, from 1.
    int pupil;       ///< The id of the pupil who fired it, or 0.
    int round;       ///< Of the lab; 0 for a shot in a demo or an ordinary room.
    int64_t time;    ///< Since 1970 [ms].
    const char *who; ///< Empty if `pupil` is set, since a nickname can change.
    const char *engine;
    const char *outcome;
    double range, pin_angle;
    double setting; ///< The value of the parameter that its round is plotted against.
    treb_vec3 impact;
    const char *config, *result; ///< As JSON; may be NULL unless the query asked for them.
} treb_log_row;

typedef struct treb_log_query {
    char room_name[TREB_MAX_ROOM_NAME + 1];
    int first, last; ///< Shot numbers, inclusive.
    bool is_newest_first;
    bool includes_details; ///< Whether rows have `config` and `result`.
    /// A row whose impact is within `result_radius` of `result_centre` always has `result` [m].
    treb_vec3 result_centre;
    double result_radius;
} treb_log_query;

/// Returns false to stop the query. The strings of `row` are valid only during the call.
typedef bool treb_log_fn(void *context, const treb_log_row *row);

/// Calls `visit` for each row of `query`. Blocks, and may be called on any thread. Returns false if
/// the log cannot be read.
typedef bool treb_log_reader(void *store, const treb_log_query *query, treb_log_fn *visit,
                             void *context);
