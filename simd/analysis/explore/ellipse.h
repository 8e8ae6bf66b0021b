// Statistics of a sample of landings: the misfire count and the 95% confidence ellipse.
#pragma once

#include "engine/math/vec3.h"

typedef struct treb_landing {
    double seed;
    treb_status status;
    treb_outcome outcome;
    treb_hit hit;    ///< TREB_HIT_NOTHING if the stone was not released.
    treb_vec3 point; ///< In world coordinates [m].
    bool is_upright; ///< The surface at `point` slopes by more than 60°.
    bool is_forward; ///< As treb_is_forward_throw().
} treb_landing;

static inline bool treb_landing_is_near(const treb_landing *landing, treb_vec3 point,
                                        double radius) {
    return landing->is_forward && treb_length(treb_sub(landing->point, point)) <= radius;
}

/// Sets every field of the result but `hits`. `aim` is the machine's traverse.
treb_spread treb_compute_spread(const treb_landing *landings, int count, treb_sincos aim);

/// Returns the point of `ellipse` at the parametric angle `degrees` from its major axis.
treb_vec3 treb_ellipse_get_point(const treb_ellipse *ellipse, double degrees);
