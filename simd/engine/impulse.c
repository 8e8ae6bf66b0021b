#include "engine/impulse.h"

#include "engine/dynamics/slack_sling.h"
#include "engine/math/vec3.h"

double treb_get_slack_whip_angle(const treb_model *model, const treb_evaluated_state *evaluated,
                                 double reference_angle) {
    const treb_vec2 to_tip = treb_get_slack_vector(model, &evaluated->state);
    const treb_angle relative = treb_angle_subtract((treb_angle){.sin = to_tip.x, .cos = to_tip.y},
                                                    evaluated->state.mechanism.beam);
    return treb_atan2_near(relative.sin, relative.cos, reference_angle);
}

void treb_slacken_sling(const treb_model *model, treb_evaluated_state *evaluated) {
    treb_vec2 position = treb_get_stone_position(model, evaluated);
    treb_vec2 velocity = treb_get_stone_velocity(model, evaluated);
    if (evaluated->is_supported) position.y = velocity.y = 0.0;
    evaluated->state.slack.position = position;
    evaluated->state.slack.velocity = velocity;
    evaluated->sling_state = TREB_SLING_SLACK;
    evaluated->solution = (treb_constraint_solution){0};
}

/// Adds `change`, the response to an impulse, to the rates of `motion`.
static void add_rates(treb_mechanism_state *motion, treb_accelerations change) {
    motion->beam.rate += change.beam;
    motion->weight.rate += change.weight;
    motion->travel_rate += change.travel;
}

/// Applies an impulse of `size` [N·s] against the direction of `tip_response`.
static void apply_tip_impulse(const treb_mechanism *mechanism, treb_mechanism_state *motion,
                              const treb_beam_response *response, treb_accelerations tip_response,
                              double size) {
    add_rates(motion, treb_subtract_tip_response(mechanism, response, (treb_accelerations){0},
                                                 tip_response, size));
}

/// Returns treb_get_tip_response(), and sets `*response`. First opens a contact that could not
/// transmit a pull against `direction`.
static treb_accelerations get_pull_response(const treb_mechanism *mechanism,
                                            treb_mechanism_state *motion, treb_vec2 direction,
                                            double lever, treb_beam_response *response) {
    for (;; treb_open_contact(motion)) {
        *response = treb_get_beam_response(mechanism, motion);
        const treb_accelerations tip_response =
            treb_get_tip_response(mechanism, response, direction, lever);
        if (!(tip_response.contact_force > 0.0)) return tip_response;
    }
}

static treb_vec2 get_relative_tip_velocity(const treb_model *model,
                                           const treb_mechanism_state *motion,
                                           treb_vec2 stone_velocity) {
    const treb_vec2 tip = treb_get_tip_velocity(&model->mechanism, motion);
    return (treb_vec2){tip.x - stone_velocity.x, tip.y - stone_velocity.y};
}

treb_snap_result treb_apply_snap_impulse(const treb_model *model, treb_evaluated_state *evaluated,
                                         double whip_angle, bool is_take_up) {
    const treb_mechanism *mechanism = &model->mechanism;
    treb_mechanism_state *motion = &evaluated->state.mechanism;
    const treb_vec2 to_tip = treb_get_slack_vector(model, &evaluated->state);
    const double distance = treb_planar_length(to_tip);
    treb_angle sling = {.sin = to_tip.x / distance, .cos = to_tip.y / distance};
    treb_vec2 velocity = evaluated->state.slack.velocity;

    const treb_vec2 before = get_relative_tip_velocity(model, motion, velocity);
    const double separation_speed = treb_max(treb_project_along_sling(before, sling), 0.0);
    const bool is_negligible = separation_speed < 0.1 * model->sling.creep_speed;
    evaluated->is_supported = evaluated->is_supported && (is_negligible || is_take_up);
    if (evaluated->is_supported) sling = treb_get_trough_sling_angle(model, motion, sling.sin);
    const double vertical_part = evaluated->is_supported ? 0.0 : sling.cos;

    const double lever = mechanism->long_arm * treb_angle_subtract(motion->beam, sling).sin;
    treb_beam_response response;
    const treb_accelerations tip_response =
        get_pull_response(mechanism, motion, (treb_vec2){sling.sin, sling.cos}, lever, &response);
    // The two forms are equal for a fixed axle, but round differently.
    const double tip_compliance =
        TREB_IS_FIXED(mechanism)
            ? lever * lever * response.factors.mobility
            : lever * tip_response.beam + treb_project_along_sling(tip_response.axle, sling);
    const double impulse =
        separation_speed /
        ((sling.sin * sling.sin + vertical_part * vertical_part) / model->stone.mass +
         tip_compliance);
    apply_tip_impulse(mechanism, motion, &response, tip_response, impulse);
    velocity.x += impulse * sling.sin / model->stone.mass;
    velocity.y += impulse * vertical_part / model->stone.mass;

    const treb_vec2 after = get_relative_tip_velocity(model, motion, velocity);
    sling.rate = treb_project_across_sling(after, sling) / model->sling.length;
    evaluated->state.taut.sling = sling;
    evaluated->state.taut.whip_angle = whip_angle;
    evaluated->sling_state = TREB_SLING_TAUT;
    return (treb_snap_result){.loss = 0.5 * impulse * separation_speed,
                              .is_negligible = is_negligible};
}

void treb_apply_rebound_impulse(const treb_model *model, treb_evaluated_state *evaluated) {
    const treb_mechanism *mechanism = &model->mechanism;
    treb_mechanism_state *motion = &evaluated->state.mechanism;
    const double lever = -mechanism->long_arm * motion->beam.sin;
    treb_beam_response response;
    const treb_accelerations tip_response =
        get_pull_response(mechanism, motion, (treb_vec2){0.0, -1.0}, lever, &response);
    if (TREB_IS_FIXED(mechanism)) { // Reverses the rate exactly.
        apply_tip_impulse(mechanism, motion, &response, (treb_accelerations){.beam = 2.0},
                          motion->beam.rate);
        return;
    }
    const double compliance = lever * tip_response.beam - tip_response.axle.y;
    const double closing_speed = -treb_get_tip_velocity(mechanism, motion).y;
    apply_tip_impulse(mechanism, motion, &response, tip_response, 2.0 * closing_speed / compliance);
}

void treb_open_contact(treb_mechanism_state *motion) {
    motion->is_closed = motion->gap = 0.0;
}

/// Returns the change of each rate, and the impulse of each closed constraint, for a unit impulse
/// at the seat or else at the mechanism's contact.
static treb_constraint_solution
get_impact_response(const treb_model *model, const treb_evaluated_state *evaluated, bool is_seat) {
    const treb_mechanism_state *motion = &evaluated->state.mechanism;
    const treb_beam_response unbiased = {
        .factors = treb_get_beam_response(&model->mechanism, motion).factors};
    const treb_applied_forces normal = treb_get_contact_normal(&model->mechanism);
    if (evaluated->sling_state != TREB_SLING_TAUT) {
        return (treb_constraint_solution){
            .acceleration = treb_get_accelerations(&model->mechanism, &unbiased, normal)};
    }
    const treb_stone_forces forces =
        treb_get_stone_forces(model, motion, evaluated->state.taut.sling, evaluated->is_supported,
                              (treb_specialization){0});
    const treb_stone_forces at_rest = {.sling = {forces.sling.sin, forces.sling.cos, 0.0},
                                       .relative = forces.relative,
                                       .trough.y = forces.trough.y,
                                       .is_seated = forces.is_seated};
    return is_seat ? treb_get_couple_response(model, &unbiased, &at_rest)
                   : treb_solve_constraints(model, 0.0, &unbiased, &at_rest,
                                            treb_get_sling_compliance(model, &unbiased, &at_rest),
                                            normal);
}

/// Opens one constraint that would have to pull in `response`. Returns whether there was one.
static bool open_pulling_constraint(const treb_model *model, treb_evaluated_state *evaluated,
                                    const treb_constraint_solution *response, bool is_seat) {
    const double tolerance = 1e-9; // A resting contact's impulse is zero only up to rounding.
    const bool is_taut = evaluated->sling_state == TREB_SLING_TAUT;
    const bool is_seated =
        is_seat || treb_get_seated_mask(&model->mechanism, evaluated->is_supported);
    if (response->acceleration.contact_force < -tolerance) {
        treb_open_contact(&evaluated->state.mechanism);
    } else if (is_taut && !is_seated && response->tension < -tolerance) {
        treb_slacken_sling(model, evaluated);
    } else if (is_taut && evaluated->is_supported && response->support < -tolerance) {
        evaluated->is_supported = false;
    } else {
        return false;
    }
    return true;
}

double treb_apply_contact_impulse(const treb_model *model, treb_evaluated_state *evaluated,
                                  bool is_seat) {
    const treb_mechanism *mechanism = &model->mechanism;
    treb_launch_state *state = &evaluated->state;
    treb_mechanism_state *motion = &state->mechanism;
    treb_constraint_solution response;
    do {
        response = get_impact_response(model, evaluated, is_seat);
    } while (open_pulling_constraint(model, evaluated, &response, is_seat));

    const treb_applied_forces normal = treb_get_contact_normal(mechanism);
    const double closing_rate = is_seat ? motion->beam.rate - state->taut.sling.rate
                                        : -treb_get_gap_rate(mechanism, motion);
    const double compliance = is_seat ? response.sling_acceleration - response.acceleration.beam
                                      : treb_project_accelerations(normal, response.acceleration);
    const double impulse = closing_rate / compliance;
    add_rates(motion,
              treb_add_accelerations((treb_accelerations){0}, response.acceleration, impulse));
    if (evaluated->sling_state == TREB_SLING_TAUT)
        state->taut.sling.rate += impulse * response.sling_acceleration;
    if (is_seat) {
        evaluated->is_supported = true;
        state->taut.whip_angle = mechanism->seat_whip_angle;
    } else {
        motion->is_closed = 1.0;
        motion->gap = 0.0;
    }
    return 0.5 * impulse * closing_rate;
}
