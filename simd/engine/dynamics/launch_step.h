// The launch state, its derivatives for a taut, slack or empty sling, and the taut RK4 step.
#pragma once

#include "engine/dynamics/sling.h"

enum {
    TREB_MECHANISM_VALUE_COUNT = sizeof(treb_mechanism_state) / sizeof(treb_lane),
    TREB_LAUNCH_VALUE_COUNT = 20,
};

typedef union treb_launch_state {
    treb_lane values[TREB_LAUNCH_VALUE_COUNT];
    struct {
        treb_mechanism_state mechanism;
        treb_lane trough_loss; ///< [J]
        treb_lane air_loss;    ///< [J]
        treb_lane sling_loss;  ///< [J]
        union {
            struct {
                treb_angle sling;     ///< ψ
                treb_lane whip_angle; ///< ψ − θ, unwrapped [rad].
            } taut;
            struct {
                treb_vec2 position;
                treb_vec2 velocity;
            } slack;
        };
    };
} treb_launch_state;

static_assert(sizeof(treb_launch_state) == TREB_LAUNCH_VALUE_COUNT * sizeof(treb_lane),
              "`values` covers every field");
static_assert(TREB_LAUNCH_VALUE_COUNT <= (int)TREB_RK4_MAX_VALUES, "the state fits RK4's arrays");
static_assert(offsetof(treb_launch_state, mechanism) == 0, "an unloaded step advances a prefix");

/// The constant inputs of the derivative during one step.
typedef struct treb_ode_context {
    treb_mask is_supported; ///< The stone is in its trough or seat.
    const treb_model *model;
    treb_specialization flags;
} treb_ode_context;

/// The terms of the derivative that do not depend on the sling's tension.
typedef struct treb_unconstrained_terms {
    treb_beam_response response;
    treb_stone_forces forces;
    treb_sling_compliance compliance;
} treb_unconstrained_terms;

// A taut sling is evaluated in three passes, which the launch kernel runs separately.

TREB_INLINE treb_unconstrained_terms treb_prepare_taut_terms(const treb_ode_context *ode,
                                                             const treb_launch_state *state) {
    const treb_mechanism_state *motion = &state->mechanism;
    const treb_beam_response response = treb_get_beam_response(&ode->model->mechanism, motion);
    const treb_stone_forces forces =
        treb_get_stone_forces(ode->model, motion, state->taut.sling, ode->is_supported, ode->flags);
    return (treb_unconstrained_terms){response, forces,
                                      treb_get_sling_compliance(ode->model, &response, &forces)};
}

/// Returns the friction of the bearings and the track, computed from the frictionless loads.
TREB_INLINE treb_friction treb_compute_taut_friction(const treb_model *model,
                                                     const treb_mechanism_state *motion,
                                                     const treb_unconstrained_terms *terms) {
    const treb_constraint_solution solution =
        treb_solve_constraints(model, motion->beam.rate, &terms->response, &terms->forces,
                               terms->compliance, TREB_NO_FORCES);
    const treb_bearing_forces bearings = treb_get_bearing_forces(
        &model->mechanism, motion, solution.acceleration, solution.tip_force);
    return treb_get_friction(&model->mechanism, motion, bearings);
}

/// Writes `*rates` and returns the constraint forces. `friction` is NULL if there is none.
TREB_INLINE treb_constraint_solution treb_solve_taut_sling(const treb_model *model,
                                                           const treb_mechanism_state *motion,
                                                           const treb_unconstrained_terms *terms,
                                                           const treb_friction *friction,
                                                           treb_launch_state *rates) {
    const treb_stone_forces forces = terms->forces;
    const treb_constraint_solution solution = treb_solve_constraints(
        model, motion->beam.rate, &terms->response, &forces, terms->compliance,
        friction ? treb_get_friction_forces(&model->mechanism, *friction) : TREB_NO_FORCES);
    rates->mechanism = treb_make_mechanism_rates(&model->mechanism, motion, solution.acceleration,
                                                 friction ? *friction : (treb_friction){0});
    rates->trough_loss = -forces.trough.x * solution.support * forces.velocity.x;
    rates->air_loss = forces.drag_power;
    rates->sling_loss = -forces.damping_torque * forces.relative.rate;
    rates->taut.sling = treb_angle_differentiate(forces.sling, solution.sling_acceleration);
    rates->taut.whip_angle = -forces.relative.rate;
    return solution;
}

TREB_INLINE treb_constraint_solution treb_evaluate_taut_sling(const treb_ode_context *ode,
                                                              const treb_launch_state *state,
                                                              treb_launch_state *rates) {
    const treb_model *model = ode->model;
    const treb_unconstrained_terms terms = treb_prepare_taut_terms(ode, state);
    if (ode->flags.is_lossless || model->mechanism.is_frictionless)
        return treb_solve_taut_sling(model, &state->mechanism, &terms, NULL, rates);
    const treb_friction friction = treb_compute_taut_friction(model, &state->mechanism, &terms);
    return treb_solve_taut_sling(model, &state->mechanism, &terms, &friction, rates);
}

TREB_INLINE void treb_compute_taut_rates(const void *ode, const treb_lane *state,
                                         treb_lane *rates) {
    treb_evaluate_taut_sling(ode, (const treb_launch_state *)state, (treb_launch_state *)rates);
}

/// The derivative with a slack sling: the arm is unloaded, and the stone falls or slides.
/// `support` and `friction` are per kilogram.
TREB_INLINE treb_accelerations treb_evaluate_slack_sling(const treb_ode_context *ode,
                                                         const treb_launch_state *state,
                                                         treb_launch_state *rates) {
    const treb_stone *stone = &ode->model->stone;

    const treb_vec2 velocity = state->slack.velocity;
    const treb_spatial_vector velocity_3d = {velocity.x, velocity.y, TREB_ZERO};
    const treb_spatial_vector drag = treb_get_drag_acceleration(stone, velocity_3d);
    const treb_lane fall_acceleration = stone->gravity - drag.y;
    const treb_lane support = treb_lane_select(ode->is_supported, fall_acceleration, TREB_ZERO);
    const treb_lane friction = support * treb_get_trough_friction(&ode->model->sling, velocity.x);

    rates->trough_loss = -stone->mass * friction * velocity.x;
    rates->air_loss = treb_get_drag_power(stone, velocity_3d, drag);
    rates->sling_loss = TREB_ZERO;
    rates->slack.position = velocity;
    rates->slack.velocity = (treb_vec2){drag.x + friction, support - fall_acceleration};
    return treb_evaluate_unloaded(&ode->model->mechanism, &state->mechanism, &rates->mechanism);
}

TREB_INLINE void treb_compute_slack_rates(const void *ode, const treb_lane *state,
                                          treb_lane *rates) {
    treb_evaluate_slack_sling(ode, (const treb_launch_state *)state, (treb_launch_state *)rates);
}

TREB_INLINE void treb_compute_unloaded_rates(const void *mechanism, const treb_lane *state,
                                             treb_lane *rates) {
    treb_evaluate_unloaded(mechanism, (const treb_mechanism_state *)state,
                           (treb_mechanism_state *)rates);
}

TREB_INLINE void treb_normalize_mechanism(treb_mechanism_state *motion) {
    treb_angle_normalize(&motion->beam);
    treb_angle_normalize(&motion->weight);
}

/// Advances `*state` by `duration`. `rates` must be the derivative at `*state`.
TREB_INLINE void treb_step_taut_sling(const treb_ode_context *ode, treb_launch_state *state,
                                      const treb_launch_state *rates, treb_lane duration) {
    treb_rk4_step(treb_compute_taut_rates, ode, TREB_LAUNCH_VALUE_COUNT, state->values,
                  rates->values, duration);
    treb_normalize_mechanism(&state->mechanism);
    treb_angle_normalize(&state->taut.sling);
}
