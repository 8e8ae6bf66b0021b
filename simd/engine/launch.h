// Integrates one machine from the trigger, locating and applying the events within each step.
#pragma once

#include "engine/launch_types.h"

/// The maximum time to lift-off, and from lift-off to release, in units of √(a/g).
#define TREB_PHASE_TIMEOUT 12.0

/// Peak loads are tracked for at least this time after release, in units of √(a/g).
#define TREB_LOAD_TRACKING_TIME 8.0

/// Returns the last launch step that counts toward the peak loads: the later of the end of the tick
/// that contains `impact_time`, and TREB_LOAD_TRACKING_TIME after `release_time` [s].
static inline int treb_get_last_load_step(const treb_machine *machine, double release_time,
                                          double impact_time) {
    const double settled_time = release_time + TREB_LOAD_TRACKING_TIME * machine->time_scale;
    return (int)treb_max(ceil(impact_time * TREB_TICK_RATE) * machine->launch_steps_per_tick,
                         ceil(settled_time * TREB_TICK_RATE * machine->launch_steps_per_tick));
}

/// Returns the `ground_height` of a launch whose stone lifts off in the state `liftoff` [m].
double treb_get_ground_threshold(const treb_machine *machine, const treb_evaluated_state *liftoff);

/// Initializes `launch` with a zero state, for a caller that restores a saved one.
void treb_launch_init(treb_launch *launch, const treb_machine *machine, treb_result *result);

/// Initializes `launch` at time 0. Returns RUNNING, or STALLED if the weight cannot move the arm.
treb_launch_status treb_launch_start(treb_launch *launch, const treb_machine *machine,
                                     treb_result *result);

/// Advances to `end_time`, which must be the end of the next step. Stops early at release or at a
/// ground strike. Do not change `pin_angle` while `is_within_stride` is set.
treb_launch_status treb_launch_advance(treb_launch *launch, double end_time);

/// Advances a `launch` that has released its stone to the end of the step `last_step`.
void treb_launch_advance_unloaded(treb_launch *launch, int last_step);

/// Advances by one step, and then to the end of its stride.
treb_launch_status treb_launch_take_stride(treb_launch *launch);

/// Returns the stone's state before release, in aim coordinates.
treb_flight_state treb_launch_get_stone(const treb_launch *launch);

/// Removes the stone from the sling. Call after RELEASED, once the stone's state has been read.
void treb_launch_release_stone(treb_launch *launch);
