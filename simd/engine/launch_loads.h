// Records the loads of a launch in progress, and their extremes.
#pragma once

#include "engine/dynamics/loads.h"
#include "engine/launch_types.h"

TREB_INLINE treb_loads treb_compute_loads(const treb_mechanism *mechanism,
                                          const treb_mechanism_state *motion,
                                          const treb_constraint_solution *solution) {
    const treb_accelerations acceleration = solution->acceleration;
    const treb_bearing_forces bearings =
        treb_get_bearing_forces(mechanism, motion, acceleration, solution->tip_force);
    return (treb_loads){
        .tension = treb_max(solution->tension, 0.0),
        .axle_force = treb_planar_length(bearings.axle),
        .bending_moment = treb_get_bending_moment(mechanism, motion, acceleration, bearings.hinge),
        .track_force = treb_get_track_load(mechanism, bearings),
    };
}

/// Sets `launch->loads`, and updates the extremes in `launch->result`.
TREB_INLINE void treb_launch_record_loads(treb_launch *launch, treb_loads loads) {
    treb_result *result = launch->result;
    launch->loads = loads;
    // The extremes start as NaN, for which treb_min() and treb_max() return the new load.
    result->max_axle_force = treb_max(result->max_axle_force, loads.axle_force);
    result->max_bending_moment = treb_max(result->max_bending_moment, fabs(loads.bending_moment));
    if (launch->current.sling_state != TREB_SLING_EMPTY) {
        result->min_tension = treb_min(result->min_tension, loads.tension);
        result->max_tension = treb_max(result->max_tension, loads.tension);
    }
}
