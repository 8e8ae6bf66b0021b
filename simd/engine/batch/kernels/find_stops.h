// Finds the lanes whose last step may contain an event, and so must leave the launch kernel.
#pragma once

#include "engine/batch/kernels/lane_group.h"
#include "engine/dynamics/loads.h"
#include "engine/dynamics/slack_sling.h"

/// The lanes that must reject their last step, and those where the phase's event is the reason.
typedef struct stop_reasons {
    treb_mask is_stopped, has_event;
    treb_mask
        is_contact_opening; ///< The lanes of `has_event` whose event is the contact's opening.
    treb_lane event_value;
} stop_reasons;

/// Also stops a lane where ψ − θ crests within reach of the pin angle, because it can pass the pin
/// and fall back within one step.
TREB_INLINE stop_reasons find_sling_stops(const lane_group *lanes,
                                          const treb_constraint_solution *solution) {
    const treb_launch_state *start = &lanes->start;
    const treb_launch_state *end = &lanes->stage_state;
    const treb_lane start_rate = start->taut.sling.rate - start->mechanism.beam.rate;
    const treb_lane start_value = treb_get_release_gap(start, lanes->control.pin_angle);
    const treb_lane end_value = treb_get_release_gap(end, lanes->control.pin_angle);
    const treb_lane clearance =
        treb_get_stone_clearance(&lanes->model, end, lanes->control.ground_height);

    const treb_mask is_below_pin = start_value > 0.0;
    const treb_mask is_released = is_below_pin & (end_value <= 0.0);
    const treb_mask has_crest =
        is_below_pin & (end->taut.sling.rate < end->mechanism.beam.rate) &
        ((end_value <= 0.0) | (start_value < 2.0 * start_rate * lanes->duration));
    const treb_mask is_ambiguous = has_crest | ~(solution->tension > 0.0);
    return (stop_reasons){.is_stopped = is_released | is_ambiguous | (clearance <= 0.0),
                          .has_event = is_released & ~is_ambiguous,
                          .event_value = end_value};
}

/// Returns the lanes whose slack stone is on the side of the beam where sin(ψ − θ) is positive.
TREB_INLINE treb_mask get_slack_side(const treb_model *model, const treb_launch_state *state) {
    const treb_vec2 to_tip = treb_get_slack_vector(model, state);
    return to_tip.x * state->mechanism.beam.cos > to_tip.y * state->mechanism.beam.sin;
}

/// Also stops a lane whose stone crosses the line of the beam. The scalar code thus sees ψ − θ in
/// every half turn, and can unwrap it.
TREB_INLINE treb_mask find_slack_stops(const lane_group *lanes) {
    const treb_launch_state *end = &lanes->stage_state;
    const treb_mask is_grounded = (lanes->control.is_supported == 0.0) &
                                  (end->slack.position.y <= lanes->control.ground_height);
    return is_grounded | ~(treb_get_snap_gap(&lanes->model, end) > 0.0) |
           (get_slack_side(&lanes->model, &lanes->start) ^ get_slack_side(&lanes->model, end));
}

/// Stops each lane whose contact or seat changes. The scalar code takes that step, unless the only
/// event in it is a closed contact's opening under a taut sling.
TREB_INLINE void add_contact_stops(const lane_group *lanes, treb_kernel_phase phase,
                                   const treb_constraint_solution *solution, stop_reasons *stops) {
    const treb_launch_state *end = &lanes->stage_state;
    const treb_lane guard = treb_get_contact_guard(end, solution);
    const treb_mask is_changing = guard <= 0.0;
    if (phase == TREB_KERNEL_SLING) {
        const treb_mask is_seated = treb_get_seat_gap(&lanes->model, end) <= 0.0;
        stops->is_stopped |= is_seated;
        stops->has_event &= ~is_seated;
    }
    if (is_taut_phase(phase)) {
        stops->is_contact_opening =
            is_changing & (end->mechanism.is_closed > 0.0) & ~stops->is_stopped;
    }
    stops->has_event = (stops->has_event & ~is_changing) | stops->is_contact_opening;
    stops->is_stopped |= is_changing;
    stops->event_value = treb_lane_select(is_changing, guard, stops->event_value);
}

TREB_INLINE stop_reasons find_stops(const lane_group *lanes, treb_kernel_phase phase,
                                    const treb_constraint_solution *solution) {
    stop_reasons stops = {0};
    if (phase == TREB_KERNEL_SLING) stops = find_sling_stops(lanes, solution);
    if (phase == TREB_KERNEL_SLACK) stops.is_stopped = find_slack_stops(lanes);
    if (phase == TREB_KERNEL_TROUGH) {
        const treb_mask is_seated =
            treb_get_seated_mask(&lanes->model.mechanism, treb_mask_broadcast(true));
        stops.has_event = solution->support <= 0.0;
        stops.is_stopped = stops.has_event | ~(is_seated | (solution->tension > 0.0));
        stops.event_value = solution->support;
    }
    if (phase == TREB_KERNEL_UNLOADED) {
        const treb_lane energy =
            treb_get_swing_energy(&lanes->model.mechanism, &lanes->stage_state.mechanism);
        stops.is_stopped = stops.has_event = energy < lanes->control.min_energy;
    }
    const treb_lane tip_clearance = treb_get_tip_clearance(&lanes->model, &lanes->stage_state);
    stops.is_stopped |= (tip_clearance <= 0.0) | (lanes->control.step > lanes->control.last_step);
    if (HAS_MOVING_AXLE) add_contact_stops(lanes, phase, solution, &stops);
    return stops;
}
