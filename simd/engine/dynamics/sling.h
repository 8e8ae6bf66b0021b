// Solves the sling, trough and seat constraints in closed form. Symbols follow docs/physics.md.
#pragma once

#include "engine/dynamics/flight_step.h"
#include "engine/dynamics/mechanism.h"

/// Constants in SI units.
typedef struct treb_sling {
    treb_lane length;          ///< L
    treb_lane damping;         ///< Torque per rate of ψ − θ [N·m·s].
    treb_lane trough_friction; ///< μ
    treb_lane creep_speed;     ///< Trough friction is smoothed below this [m/s].
    treb_lane inverse_length, inverse_mass, inverse_moment; ///< 1/L, 1/m and 1/(L m).
} treb_sling;

/// All the constants of a launch.
typedef struct treb_model {
    treb_mechanism mechanism;
    treb_sling sling;
    treb_stone stone; ///< Includes the sling's mass and drag.
} treb_model;

/// Properties of every lane that let the compiler omit zero terms. They never change a result.
typedef struct treb_specialization {
    bool is_lossless; ///< No friction or damping, and only drag of a constant coefficient.
    bool is_lifted;   ///< The stone has left its trough or seat.
} treb_specialization;

/// The forces on the stone, excluding the sling's tension and the trough's support.
typedef struct treb_stone_forces {
    treb_angle sling;         ///< ψ
    treb_angle relative;      ///< θ − ψ
    treb_vec2 velocity;       ///< The stone's [m/s].
    treb_vec2 acceleration;   ///< From gravity, drag and damping [m/s²].
    treb_vec2 trough;         ///< Force per newton of support; 0 after lift-off.
    treb_lane damping_torque; ///< On the beam [N·m].
    treb_lane drag_power;     ///< [W]
    treb_mask is_seated;
    treb_specialization flags;
} treb_stone_forces;

/// The solution of the three equations of motion at one state.
typedef struct treb_constraint_solution {
    treb_accelerations acceleration;
    treb_lane sling_acceleration; ///< [rad/s²]
    treb_lane tension;            ///< [N]; negative if the sling would push.
    treb_lane support;            ///< [N]; negative if the trough or seat would pull.
    treb_vec2 tip_force;          ///< [N]
} treb_constraint_solution;

TREB_INLINE treb_vec2 treb_get_slung_position(const treb_model *model,
                                              const treb_mechanism_state *motion,
                                              treb_angle sling) {
    const treb_vec2 tip = treb_get_tip_position(&model->mechanism, motion);
    return (treb_vec2){tip.x - model->sling.length * sling.sin,
                       tip.y - model->sling.length * sling.cos};
}

TREB_INLINE treb_vec2 treb_get_slung_velocity(const treb_model *model,
                                              const treb_mechanism_state *motion,
                                              treb_angle sling) {
    const treb_vec2 tip = treb_get_tip_velocity(&model->mechanism, motion);
    const treb_lane speed = model->sling.length * sling.rate;
    return (treb_vec2){tip.x - speed * sling.cos, tip.y + speed * sling.sin};
}

/// Returns the trough's horizontal force per newton of support on a stone that slides at `speed`.
TREB_INLINE treb_lane treb_get_trough_friction(const treb_sling *sling, treb_lane speed) {
    return -sling->trough_friction * treb_smooth_sign(speed, sling->creep_speed);
}

/// Limits `friction` to half of the value at which a stone sliding under a steep sling wedges. At
/// that value, rigid bodies with dry friction have no solution (Painlevé's paradox).
TREB_INLINE treb_lane treb_limit_wedging_friction(treb_lane friction, treb_angle sling) {
    const treb_lane wedging = friction * sling.sin * sling.cos;
    const treb_lane max_wedging = 0.5 * sling.sin * sling.sin;
    if (!treb_mask_any(wedging > max_wedging)) return friction;
    return treb_lane_select(wedging > max_wedging, friction * max_wedging / wedging, friction);
}

/// Returns the lanes whose stone is in a seat on the beam, given those where it `is_supported`.
TREB_INLINE treb_mask treb_get_seated_mask(const treb_mechanism *mechanism,
                                           treb_mask is_supported) {
    if (TREB_GET_DYNAMICS(mechanism) != TREB_DYNAMICS_CARRIAGE) return treb_mask_broadcast(false);
    return is_supported & (mechanism->has_seat > 0.0);
}

/// `is_supported` is set until lift-off, while the stone is in its trough or seat.
TREB_INLINE treb_stone_forces treb_get_stone_forces(const treb_model *model,
                                                    const treb_mechanism_state *motion,
                                                    treb_angle sling, treb_mask is_supported,
                                                    treb_specialization flags) {
    const treb_stone *stone = &model->stone;
    const treb_angle beam = motion->beam;
    const treb_mask is_seated = treb_get_seated_mask(&model->mechanism, is_supported);
    const treb_mask in_trough = is_supported ^ is_seated;
    const treb_vec2 velocity = treb_get_slung_velocity(model, motion, sling);
    const treb_spatial_vector velocity_3d = {velocity.x, velocity.y, TREB_ZERO};
    const treb_spatial_vector drag = treb_compute_drag(stone, velocity_3d, !flags.is_lossless);
    treb_stone_forces forces = {
        .sling = sling,
        .relative = treb_angle_subtract(beam, sling),
        .velocity = velocity,
        .acceleration = {drag.x, drag.y},
        .trough.y = treb_lane_select(in_trough, TREB_ZERO + 1.0, TREB_ZERO),
        .drag_power = treb_get_drag_power(stone, velocity_3d, drag),
        .is_seated = is_seated,
        .flags = flags,
    };
    if (!flags.is_lossless) {
        forces.damping_torque = -model->sling.damping * forces.relative.rate;
        const treb_lane braking = forces.damping_torque * model->sling.inverse_moment;
        forces.acceleration =
            (treb_vec2){drag.x + braking * sling.cos, drag.y - braking * sling.sin};
    }
    if (!flags.is_lossless && !flags.is_lifted) {
        const treb_lane friction =
            treb_limit_wedging_friction(treb_get_trough_friction(&model->sling, velocity.x), sling);
        forces.trough.x = treb_lane_select(in_trough, friction, TREB_ZERO);
    }
    forces.acceleration.y -= stone->gravity;
    return forces;
}

/// The components of `vector` along `sling` (toward the tip) and perpendicular to `sling`.
TREB_INLINE treb_lane treb_project_along_sling(treb_vec2 vector, treb_angle sling) {
    return vector.x * sling.sin + vector.y * sling.cos;
}

TREB_INLINE treb_lane treb_project_across_sling(treb_vec2 vector, treb_angle sling) {
    return vector.x * sling.cos - vector.y * sling.sin;
}

/// The same components of `forces->trough`, which is vertical without friction.
TREB_INLINE treb_lane treb_project_trough_along_sling(const treb_stone_forces *forces) {
    return forces->flags.is_lossless ? forces->trough.y * forces->sling.cos
                                     : treb_project_along_sling(forces->trough, forces->sling);
}

TREB_INLINE treb_lane treb_project_trough_across_sling(const treb_stone_forces *forces) {
    return forces->flags.is_lossless ? -(forces->trough.y * forces->sling.sin)
                                     : treb_project_across_sling(forces->trough, forces->sling);
}

/// How the taut sling and its mechanism yield to the sling's tension.
typedef struct treb_sling_compliance {
    treb_accelerations tip_response; ///< Per newton toward the tip.
    treb_lane inverse;               ///< Tension per stretch acceleration [kg].
} treb_sling_compliance;

TREB_INLINE treb_sling_compliance treb_get_sling_compliance(const treb_model *model,
                                                            const treb_beam_response *response,
                                                            const treb_stone_forces *forces) {
    const treb_vec2 along = {forces->sling.sin, forces->sling.cos};
    const treb_lane lever = model->mechanism.long_arm * forces->relative.sin;
    const treb_accelerations tip_response =
        treb_get_tip_response(&model->mechanism, response, along, lever);
    treb_lane stone = model->sling.inverse_mass;
    if (!forces->flags.is_lifted) stone *= 1.0 - along.y * treb_project_trough_along_sling(forces);
    const treb_lane tip =
        treb_add_axle_component(&model->mechanism, lever * tip_response.beam, tip_response, along);
    return (treb_sling_compliance){tip_response, 1.0 / (stone + tip)};
}

/// Returns the sling's stretch acceleration at zero tension, when the mechanism's motion is
/// `unconstrained` [m/s²].
TREB_INLINE treb_lane treb_get_stretch(const treb_model *model, treb_lane beam_rate,
                                       const treb_stone_forces *forces,
                                       treb_accelerations unconstrained) {
    const treb_angle sling = forces->sling;
    const treb_lane lever = model->mechanism.long_arm * forces->relative.sin;
    const treb_lane tip_centripetal = model->mechanism.long_arm * (beam_rate * beam_rate);
    const treb_lane centrifugal = model->sling.length * sling.rate * sling.rate;
    treb_lane stretch = tip_centripetal * forces->relative.cos + centrifugal +
                        lever * unconstrained.beam -
                        treb_project_along_sling(forces->acceleration, sling);
    if (!forces->flags.is_lifted)
        stretch += forces->acceleration.y * treb_project_trough_along_sling(forces);
    return treb_add_axle_component(&model->mechanism, stretch, unconstrained,
                                   (treb_vec2){sling.sin, sling.cos});
}

/// Returns the linear response of a stone off the trough to a couple of 1 N·m at the tip that
/// raises ψ − θ, as a seat exerts it.
TREB_INLINE treb_constraint_solution treb_get_couple_response(const treb_model *model,
                                                              const treb_beam_response *response,
                                                              const treb_stone_forces *forces) {
    const treb_mechanism *mechanism = &model->mechanism;
    const treb_sling_compliance compliance = treb_get_sling_compliance(model, response, forces);
    const treb_vec2 along = {forces->sling.sin, forces->sling.cos};
    const treb_vec2 across = {along.y, -along.x};
    const treb_lane inverse_length = model->sling.inverse_length;
    const treb_lane across_lever = -mechanism->long_arm * forces->relative.cos;
    const treb_vec2 shear = {across.x * inverse_length, across.y * inverse_length};
    const treb_accelerations unconstrained =
        treb_get_tip_response(mechanism, response, shear, across_lever * inverse_length - 1.0);

    treb_constraint_solution unit;
    unit.support = inverse_length;
    unit.tension = compliance.inverse *
                   treb_add_axle_component(
                       mechanism, mechanism->long_arm * forces->relative.sin * unconstrained.beam,
                       unconstrained, along);
    unit.tip_force =
        (treb_vec2){shear.x - unit.tension * along.x, shear.y - unit.tension * along.y};
    unit.acceleration = treb_subtract_tip_response(mechanism, response, unconstrained,
                                                   compliance.tip_response, unit.tension);
    unit.sling_acceleration =
        inverse_length *
        treb_add_axle_component(mechanism,
                                across_lever * unit.acceleration.beam + model->sling.inverse_moment,
                                unit.acceleration, across);
    return unit;
}

/// Adds to `*solution` the seat's couple, which keeps ψ − θ constant in each seated lane.
TREB_INLINE void treb_add_seat_couple(const treb_model *model, const treb_beam_response *response,
                                      const treb_stone_forces *forces,
                                      treb_constraint_solution *solution) {
    const treb_constraint_solution unit = treb_get_couple_response(model, response, forces);
    const treb_lane inertia = 1.0 / (unit.sling_acceleration - unit.acceleration.beam);
    const treb_lane couple = treb_lane_select(
        forces->is_seated, (solution->acceleration.beam - solution->sling_acceleration) * inertia,
        TREB_ZERO);
    solution->acceleration =
        treb_add_accelerations(solution->acceleration, unit.acceleration, couple);
    solution->sling_acceleration += couple * unit.sling_acceleration;
    solution->tension += couple * unit.tension;
    solution->tip_force.x += couple * unit.tip_force.x;
    solution->tip_force.y += couple * unit.tip_force.y;
    solution->support =
        treb_lane_select(forces->is_seated, couple * unit.support, solution->support);
}

/// Solves for the tension, the support and the accelerations, with the additional forces `applied`.
TREB_INLINE treb_constraint_solution treb_solve_constraints(const treb_model *model,
                                                            treb_lane beam_rate,
                                                            const treb_beam_response *response,
                                                            const treb_stone_forces *forces,
                                                            treb_sling_compliance compliance,
                                                            treb_applied_forces applied) {
    const treb_mechanism *mechanism = &model->mechanism;
    const treb_lane long_arm = mechanism->long_arm;
    const treb_angle sling = forces->sling;

    // Damping is a couple at the tip, balanced by a shear force across the sling.
    const treb_lane shear = forces->damping_torque * model->sling.inverse_length;
    if (!forces->flags.is_lossless) {
        applied.beam += forces->damping_torque + shear * long_arm * forces->relative.cos;
        applied.axle.x -= shear * sling.cos;
        applied.axle.y += shear * sling.sin;
    }
    const treb_accelerations unconstrained = treb_get_accelerations(mechanism, response, applied);

    treb_constraint_solution solution;
    solution.tension =
        treb_get_stretch(model, beam_rate, forces, unconstrained) * compliance.inverse;
    solution.support = -model->stone.mass * forces->acceleration.y - solution.tension * sling.cos;
    solution.tip_force = (treb_vec2){-solution.tension * sling.sin - shear * sling.cos,
                                     -solution.tension * sling.cos + shear * sling.sin};
    solution.acceleration = treb_subtract_tip_response(mechanism, response, unconstrained,
                                                       compliance.tip_response, solution.tension);

    treb_lane stone_across = treb_project_across_sling(forces->acceleration, sling);
    if (!forces->flags.is_lifted) {
        stone_across +=
            treb_project_trough_across_sling(forces) * model->sling.inverse_mass * solution.support;
    }
    const treb_lane tip_across =
        treb_add_axle_component(mechanism,
                                long_arm * (beam_rate * beam_rate) * forces->relative.sin -
                                    long_arm * forces->relative.cos * solution.acceleration.beam,
                                solution.acceleration, (treb_vec2){sling.cos, -sling.sin});
    solution.sling_acceleration = (tip_across - stone_across) * model->sling.inverse_length;
    if (TREB_GET_DYNAMICS(mechanism) == TREB_DYNAMICS_CARRIAGE && !forces->flags.is_lifted &&
        treb_mask_any(forces->is_seated))
        treb_add_seat_couple(model, response, forces, &solution);
    return solution;
}
