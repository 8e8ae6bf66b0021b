// Solves for the traverse and pin angle that send the stone through a point. Each iteration on an
// arc scans the pins, refines a bracket, and corrects the traverse for drift. If no clean throw
// reaches the point, a second pass allows slack throws.
#pragma once

#include "analysis/pin/pin_search.h"
#include "world/world.h"

typedef enum treb_arc {
    TREB_ARC_LOB,
    TREB_ARC_FLAT,
    TREB_ARC_COUNT,
} treb_arc;

/// Self-referential: do not copy or move after treb_aim_job_start().
typedef struct treb_aim_job {
    treb_aim aim;
    /// For each arc with no solution, the outcome that blocks it: TREB_OUTCOME_OK for a
    /// discontinuity, TREB_OUTCOME_COUNT if the cause is unknown.
    treb_outcome obstacles[TREB_ARC_COUNT];

    const treb_world *world;
    treb_config config; ///< Holds the current iteration's traverse.
    treb_vec3 point;
    double distance;      ///< Horizontal distance to `point` [m].
    bool has_clean_throw; ///< Some pin angle throws cleanly, at any range.
    bool allows_slack;
    treb_aim clean_aim; ///< The first pass's `aim`, once `allows_slack` is set.
    treb_outcome clean_obstacles[TREB_ARC_COUNT];

    treb_arc arc;
    int iteration_count;              ///< Traverse corrections made for `arc`.
    double last_traverse, last_error; ///< [°]
    bool is_searching;
    treb_pin_scan scan;
    treb_dial_shot shots[TREB_ALL_PINS_COUNT];
    treb_pin_search search;
} treb_aim_job;

/// Fails with TREB_ERR_RANGE unless `point` is finite and from 1 cm to 100 km away.
bool treb_check_aim_point(treb_vec3 point, treb_problem *problem);

/// `config` must be buildable and have no scatter. `world` may be NULL for the flat field.
void treb_aim_job_start(treb_aim_job *job, const treb_world *world, const treb_config *config,
                        treb_vec3 point);

bool treb_aim_job_advance(treb_aim_job *job, treb_work_units *budget);
