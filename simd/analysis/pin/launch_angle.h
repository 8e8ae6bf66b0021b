// Finds the pin angle that gives a requested launch angle, or the nearest reachable one.
#pragma once

#include "analysis/pin/pin_search.h"

/// Self-referential: do not copy or move after treb_launch_angle_search_start().
typedef struct treb_launch_angle_search {
    double pin_angle;    ///< To 0.001°; NaN if no pin gives `launch_angle` or any forward throw.
    double launch_angle; ///< Requested [°].
    bool is_exact;       ///< If false, `pin_angle` gives the forward throw nearest in angle.
    bool is_later_swing; ///< The whip angle has crested since the earliest possible release.

    enum {
        TREB_ANGLE_STAGE_SCAN,
        TREB_ANGLE_STAGE_SEARCH, ///< Narrows a bracket around `launch_angle`.
        TREB_ANGLE_STAGE_REFINE, ///< Scans finely around the nearest pin, if no bracket holds.
    } stage;
    int min_crest_count; ///< Of the earliest release.
    treb_pin_scan scan;
    treb_dial_shot shots[TREB_ALL_PINS_COUNT];
    treb_pin_search search;
} treb_launch_angle_search;

void treb_launch_angle_search_start(treb_launch_angle_search *job, const treb_machine *machine,
                                    double launch_angle);

/// Of several solutions, chooses the earliest release, wherever the stone lands. Chooses a slack
/// throw only if no clean throw has the angle or comes near the slack throw's range.
bool treb_launch_angle_search_advance(treb_launch_angle_search *job, treb_work_units *budget);
