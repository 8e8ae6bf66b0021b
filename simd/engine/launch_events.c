#include "engine/launch_events.h"

#include "engine/dynamics/events.h"
#include "engine/dynamics/slack_sling.h"
#include "engine/math/root_finder.h"

static const double max_resting_rate = 1e-9; // Of a contact; exceeds rounding [m/s or rad/s].

static double get_pin_radians(const treb_launch *launch) {
    return treb_get_release_angle(launch->machine, launch->pin_angle);
}

bool treb_launch_is_seated(const treb_launch *launch) {
    return treb_get_seated_mask(&launch->machine->model.mechanism, launch->current.is_supported);
}

bool treb_launch_is_touching(const treb_launch *launch) {
    const treb_mechanism *mechanism = &launch->machine->model.mechanism;
    const treb_mechanism_state *motion = &launch->current.state.mechanism;
    return !TREB_IS_FIXED(mechanism) && motion->gap == 0.0 &&
           fabs(treb_get_gap_rate(mechanism, motion)) < max_resting_rate;
}

bool treb_launch_is_event_armed(const treb_launch *launch, treb_launch_event kind) {
    const treb_mechanism *mechanism = &launch->machine->model.mechanism;
    const treb_evaluated_state *current = &launch->current;
    const treb_mechanism_state *motion = &current->state.mechanism;
    const bool is_taut = current->sling_state == TREB_SLING_TAUT;
    switch (kind) {
    case TREB_EVENT_CONTACT:
        return !TREB_IS_FIXED(mechanism) &&
               (motion->is_closed > 0.0 || !treb_launch_is_touching(launch));
    case TREB_EVENT_SEATED:
        return is_taut && !current->is_supported && mechanism->has_seat > 0.0 &&
               fabs(current->state.taut.whip_angle - mechanism->seat_whip_angle) >
                   TREB_CONTACT_TOLERANCE;
    case TREB_EVENT_LIFTOFF:
        return is_taut && current->is_supported;
    case TREB_EVENT_SLACK:
        return is_taut && !launch->is_held_taut && !treb_launch_is_seated(launch);
    case TREB_EVENT_SNAP:
        return current->sling_state == TREB_SLING_SLACK;
    case TREB_EVENT_RELEASE:
        return is_taut && !current->is_supported &&
               current->state.taut.whip_angle < get_pin_radians(launch);
    case TREB_EVENT_STONE_DOWN:
        return current->sling_state != TREB_SLING_EMPTY && !current->is_supported;
    default:
        return true;
    }
}

/// Returns the event function of `kind` at `evaluated`, which is positive before the event.
static double evaluate_event(const treb_launch *launch, treb_launch_event kind,
                             const treb_evaluated_state *evaluated) {
    const treb_model *model = &launch->machine->model;
    switch (kind) {
    case TREB_EVENT_CONTACT:
        return treb_get_contact_guard(&evaluated->state, &evaluated->solution);
    case TREB_EVENT_SEATED:
        return treb_get_seat_gap(model, &evaluated->state);
    case TREB_EVENT_LIFTOFF:
        return evaluated->solution.support;
    case TREB_EVENT_SLACK:
        return evaluated->solution.tension;
    case TREB_EVENT_SNAP:
        return treb_get_snap_gap(model, &evaluated->state);
    case TREB_EVENT_RELEASE:
        return treb_get_release_gap(&evaluated->state, get_pin_radians(launch));
    case TREB_EVENT_STONE_DOWN:
        if (evaluated->sling_state == TREB_SLING_SLACK)
            return evaluated->state.slack.position.y - launch->ground_height;
        return treb_get_stone_clearance(model, &evaluated->state, launch->ground_height);
    default:
        return treb_get_tip_clearance(model, &evaluated->state);
    }
}

void treb_launch_try_step(const treb_launch *launch, double duration, treb_launch_event ended_by,
                          treb_trial_step *step) {
    step->end = launch->current;
    step->duration = duration;
    step->ended_by = ended_by;
    if (duration > 0.0) treb_step_state(&launch->machine->model, &step->end, duration);
}

typedef struct event_search {
    const treb_launch *launch;
    treb_launch_event kind;
} event_search;

static double predict_event_value(const void *context, double duration) {
    const event_search *search = context;
    treb_trial_step trial;
    treb_launch_try_step(search->launch, duration, TREB_EVENT_NONE, &trial);
    return evaluate_event(search->launch, search->kind, &trial.end);
}

/// ψ − θ can pass the pin angle and fall back within one step. In that case, truncates `step` at
/// the crest, so that the release is detected.
static void stop_at_crest_past_pin(const treb_launch *launch, treb_trial_step *step) {
    const double start_rate = launch->current.rates.taut.whip_angle;
    const double end_rate = step->end.rates.taut.whip_angle;
    if (!(start_rate > 0.0 && end_rate < 0.0)) return;

    treb_trial_step crest;
    treb_launch_try_step(launch, step->duration * start_rate / (start_rate - end_rate),
                         TREB_EVENT_NONE, &crest);
    if (evaluate_event(launch, TREB_EVENT_RELEASE, &crest.end) <= 0.0) *step = crest;
}

void treb_launch_stop_at_first_event(const treb_launch *launch, treb_trial_step *step) {
    const bool is_fixed = TREB_IS_FIXED(&launch->machine->model.mechanism);
    for (treb_launch_event kind = is_fixed ? TREB_EVENT_LIFTOFF : 0; kind < TREB_EVENT_NONE;
         kind++) {
        if (!treb_launch_is_event_armed(launch, kind)) continue;
        if (kind == TREB_EVENT_RELEASE) stop_at_crest_past_pin(launch, step);

        const double end_value = evaluate_event(launch, kind, &step->end);
        if (end_value > 0.0) continue;

        const double start_value = evaluate_event(launch, kind, &launch->current);
        const event_search search = {launch, kind};
        const double duration = start_value > 0.0
                                    ? treb_find_root(predict_event_value, &search, start_value,
                                                     end_value, step->duration)
                                    : 0.0;
        treb_launch_try_step(launch, duration, kind, step);
    }
}
