// Simulates one shot from a config, for both predictions and fired shots.
#pragma once

#include "engine/ground.h"
#include "engine/recording.h"
#include "engine/validation.h"

enum {
    TREB_MAX_FLIGHT_SECONDS = 120
};

/// Simulates `config` with the scatter of its seed. A misfire is not an error. Release the result
/// with treb_recording_release(). Returns NULL for the errors of treb_machine_build(),
/// TREB_ERR_TOO_LONG, TREB_ERR_INACCURATE and TREB_ERR_MEMORY.
treb_recording *treb_simulate_shot(const treb_config *config, const treb_ground *ground,
                                   treb_problem *problem);

/// As treb_simulate_shot(), but fails with TREB_ERR_TOO_LONG after `max_steps` steps.
treb_recording *treb_simulate_bounded_shot(const treb_config *config, const treb_ground *ground,
                                           int max_steps, treb_problem *problem);
