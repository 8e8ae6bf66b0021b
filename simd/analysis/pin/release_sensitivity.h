// Estimates whether a slightly earlier or later release would lengthen a throw. Starting from the
// recorded release state keeps the cost small and bounded for any machine.
#pragma once

#include "engine/recording.h"

typedef struct treb_release_sensitivity {
    double best_range; ///< Maximum on level ground within about 16° of the shot's pin angle [m].
    bool is_early;     ///< `best_range` needs a later release.
} treb_release_sensitivity;

/// `shot` must be a clean throw on level ground. Returns false if there is no neighbouring release,
/// or if one of their flights exceeds the step limit.
bool treb_compute_release_sensitivity(const treb_recording *shot,
                                      treb_release_sensitivity *sensitivity);
