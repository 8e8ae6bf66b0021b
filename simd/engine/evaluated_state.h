// A scalar launch state with its derivative and constraint forces, and event-free integration.
#pragma once

#include "engine/dynamics/events.h"

typedef enum treb_sling_state {
    TREB_SLING_TAUT,
    TREB_SLING_SLACK,
    TREB_SLING_EMPTY, ///< After release; only `state.mechanism` is integrated.
} treb_sling_state;

typedef struct treb_evaluated_state {
    treb_launch_state state;
    treb_launch_state rates;           ///< The derivative of `state`.
    treb_constraint_solution solution; ///< Only `acceleration` is nonzero unless the sling is taut.
    treb_sling_state sling_state;
    bool is_supported; ///< The stone is in its trough or seat.
} treb_evaluated_state;

/// Advances the mechanism of `*state`, whose derivative is in `*rates`, by `duration` [s] with no
/// sling force. Updates `*rates`, and returns the new accelerations.
TREB_INLINE treb_accelerations treb_step_unloaded(const treb_mechanism *restrict mechanism,
                                                  treb_launch_state *restrict state,
                                                  treb_launch_state *restrict rates,
                                                  double duration) {
    treb_rk4_step(treb_compute_unloaded_rates, mechanism, TREB_MECHANISM_VALUE_COUNT, state->values,
                  rates->values, duration);
    treb_normalize_mechanism(&state->mechanism);
    return treb_evaluate_unloaded(mechanism, &state->mechanism, &rates->mechanism);
}

/// The next two functions, compiled in steps/ for each treb_dynamics.
typedef struct treb_scalar_steps {
    void (*evaluate)(const treb_model *model, treb_evaluated_state *evaluated);
    void (*step)(const treb_model *model, treb_evaluated_state *evaluated, double duration);
} treb_scalar_steps;

extern const treb_scalar_steps treb_fixed_axle_steps, treb_carriage_steps, treb_floating_arm_steps;

/// Recomputes `rates` and `solution`. Call after changing any other field of `evaluated`.
void treb_evaluate_state(const treb_model *model, treb_evaluated_state *evaluated);

/// Takes one RK4 step of `duration` [s], with `sling_state` and `is_supported` held fixed.
void treb_step_state(const treb_model *model, treb_evaluated_state *evaluated, double duration);

// The stone's position and velocity in the throwing plane. Valid before release.
treb_vec2 treb_get_stone_position(const treb_model *model, const treb_evaluated_state *evaluated);
treb_vec2 treb_get_stone_velocity(const treb_model *model, const treb_evaluated_state *evaluated);

/// Returns the stone's position and velocity as the initial state of a flight.
treb_flight_state treb_get_stone_state(const treb_model *model,
                                       const treb_evaluated_state *evaluated);

/// Returns the angle of a taut sling at rest whose stone is at y = 0: behind the tip if `side` is
/// positive, otherwise ahead of the tip.
treb_angle treb_get_trough_sling_angle(const treb_model *model, const treb_mechanism_state *motion,
                                       double side);
