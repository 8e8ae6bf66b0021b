// Simulates one setting of a range card, and classifies it as usable or names its obstacle.
#pragma once

#include "analysis/pin/pin_scan.h"
#include "analysis/range_card/adjustment.h"

/// A steeper throw can come down on the crew, and one below 0° is flung at the ground [°].
#define TREB_MAX_USEFUL_LAUNCH_ANGLE 75.0

typedef struct treb_range_sample {
    double setting;
    treb_reach obstacle; ///< TREB_REACH_OK for a usable setting.
    int passage;         ///< As in treb_dial_shot.
    double range, drift, flight_time, launch_angle, release_time;
} treb_range_sample;

/// Returns whether a machine at `obstacle` could be fired, and would throw badly.
static inline bool treb_is_misfire_obstacle(treb_reach obstacle) {
    return obstacle == TREB_REACH_CLIFF || obstacle == TREB_REACH_MISFIRE ||
           obstacle == TREB_REACH_TOO_LOW;
}

/// Returns a sample with no throw.
treb_range_sample treb_make_blocked_sample(double setting, treb_reach obstacle);

/// Returns the sample for `*shot`, which is usable only if the `margin_count` shots before it and
/// after it in the same scan are also clean, with no discontinuity among them.
treb_range_sample treb_make_range_sample(double setting, const treb_dial_shot *shot,
                                         int margin_count);

/// Self-referential: do not copy or move after treb_range_probe_start().
typedef struct treb_range_probe {
    treb_range_sample sample; ///< The result.
    bool is_running;
    treb_pin_scan scan;
    treb_dial_shot shots[3]; ///< The design's pin, between the two TREB_PIN_MARGIN from it.
} treb_range_probe;

void treb_range_probe_start(treb_range_probe *probe, const treb_adjustment *adjustment,
                            double setting);

bool treb_range_probe_advance(treb_range_probe *probe, treb_work_units *budget);
