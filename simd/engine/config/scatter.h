// Seeded random variation of a shot: wind gusts and release-angle error.
#pragma once

#include "engine/config/config.h"

/// Returns `config` with `gust_speed` and `release_scatter` set to 0, as used for a prediction.
treb_config treb_remove_scatter(const treb_config *config);

/// Returns `config` with wind and `pin_angle` perturbed by the draws of its seed, and scatter
/// removed. `config` must be within the parameter limits; the result is clamped to them.
treb_config treb_sample_scatter(const treb_config *config);

bool treb_has_scatter(const treb_config *config);
