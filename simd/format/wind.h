// The direction of the wind relative to the throw, for messages that name it.
#pragma once

#include "trebuchet.h"

#include <math.h>

/// Returns 0 if the wind of `config` is from behind, 1 from the left, 2 from ahead and 3 from the
/// right.
static inline int treb_get_wind_quadrant(const treb_config *config) {
    return ((int)lround((config->wind_direction - config->traverse) / 90.0) + 8) % 4;
}
