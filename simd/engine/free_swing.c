#define TREB_ONLY_DYNAMICS TREB_DYNAMICS_FIXED_AXLE
#include "engine/free_swing.h"

#include "engine/launch_loads.h"

/// Each step depends on the last, so the speed is that of the chain of its operations. The state is
/// in locals and `is_frictionless` is a constant, which keeps stores and branches out of the chain.
TREB_INLINE bool advance_steps(treb_launch *launch, double end_time, bool is_frictionless) {
    const treb_model *restrict model = &launch->machine->model;
    const treb_mechanism *restrict mechanism = &model->mechanism;
    // Lets the compiler fold the tests of `mechanism->is_frictionless` in the equations.
    if (mechanism->is_frictionless != is_frictionless) __builtin_unreachable();
    const int steps_per_tick = launch->machine->launch_steps_per_tick;
    treb_evaluated_state *current = &launch->current;
    treb_launch_state state = {.mechanism = current->state.mechanism};
    treb_launch_state rates = {.mechanism = current->rates.mechanism};
    treb_constraint_solution solution = {0};
    double time = launch->time;
    for (int step = treb_get_next_step(time, steps_per_tick); time < end_time; step++) {
        const double step_end_time =
            treb_min(treb_get_step_end_time(step, steps_per_tick), end_time);
        solution.acceleration = treb_step_unloaded(mechanism, &state, &rates, step_end_time - time);
        if (!(treb_get_tip_clearance(model, &state) > 0.0)) return false;
        launch->time = time = step_end_time;
        current->state.mechanism = state.mechanism;
        current->rates.mechanism = rates.mechanism;
        current->solution.acceleration = solution.acceleration;
        treb_launch_record_loads(launch,
                                 treb_compute_loads(mechanism, &state.mechanism, &solution));
    }
    return true;
}

bool treb_advance_free_swing(treb_launch *launch, double end_time) {
    return launch->machine->model.mechanism.is_frictionless
               ? advance_steps(launch, end_time, true)
               : advance_steps(launch, end_time, false);
}
