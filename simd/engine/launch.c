#include "engine/launch.h"

#include "engine/dynamics/stride.h"
#include "engine/free_swing.h"
#include "engine/impulse.h"
#include "engine/launch_events.h"
#include "engine/launch_loads.h"
#include "engine/start_conditions.h"

#include <string.h>

static const double max_drift_time = 0.05; // After lift-off, in units of √(a/g).
static const int max_events_per_step = 16; // Bounds the work of one step.

double treb_get_ground_threshold(const treb_machine *machine, const treb_evaluated_state *liftoff) {
    const treb_model *model = &machine->model;
    const double height = treb_get_stone_position(model, liftoff).y;
    const double threshold =
        treb_min(height, 0.0) - TREB_GROUND_TOLERANCE * model->mechanism.long_arm;
    if (machine->max_launch_stride == 1 || model->mechanism.has_seat != 0.0) return threshold;
    // The error of strides leaves the stone a vertical speed, which the sling takes time to cancel.
    const double drift_speed = treb_min(treb_get_stone_velocity(model, liftoff).y, 0.0);
    return threshold + drift_speed * max_drift_time * machine->time_scale;
}

static void record_liftoff(treb_launch *launch) {
    launch->current.is_supported = false;
    launch->result->liftoff_time = launch->time;
    launch->ground_height = treb_get_ground_threshold(launch->machine, &launch->current);
}

static void record_slack(treb_launch *launch) {
    launch->crest_count++;
    if (isnan(launch->result->slack_time) && launch->time >= launch->machine->drop_time)
        launch->result->slack_time = launch->time;
}

static void slacken_sling(treb_launch *launch) {
    treb_slacken_sling(&launch->machine->model, &launch->current);
    record_slack(launch);
}

/// After an event, drops each constraint whose force is not positive, one at a time. The contact is
/// tested again after each of the others, since it may have opened only because of that one.
static void release_inactive_constraints(treb_launch *launch) {
    treb_evaluated_state *current = &launch->current;
    treb_mechanism_state *motion = &current->state.mechanism;
    for (;;) {
        treb_evaluate_state(&launch->machine->model, current);
        if (motion->is_closed > 0.0 && current->solution.acceleration.contact_force <= 0.0) {
            treb_open_contact(motion);
            continue;
        }
        if (treb_launch_is_event_armed(launch, TREB_EVENT_LIFTOFF) &&
            current->solution.support <= 0.0) {
            record_liftoff(launch);
        } else if (treb_launch_is_event_armed(launch, TREB_EVENT_SLACK) &&
                   current->solution.tension <= 0.0) {
            slacken_sling(launch);
        } else {
            return;
        }
        if (treb_launch_is_touching(launch)) motion->is_closed = 1.0;
    }
}

static void record_impact(treb_launch *launch, bool is_seat) {
    treb_evaluated_state *current = &launch->current;
    const treb_sling_state previous_state = current->sling_state;
    const bool was_supported = current->is_supported;
    launch->impact_loss += treb_apply_contact_impulse(&launch->machine->model, current, is_seat);
    if (current->sling_state != previous_state) record_slack(launch);
    if (was_supported && !current->is_supported) record_liftoff(launch);
    if (is_seat) launch->result->liftoff_time = NAN;
}

static void record_loads(treb_launch *launch) {
    const treb_evaluated_state *current = &launch->current;
    treb_launch_record_loads(launch,
                             treb_compute_loads(&launch->machine->model.mechanism,
                                                &current->state.mechanism, &current->solution));
}

static void record_snap(treb_launch *launch) {
    const bool was_supported = launch->current.is_supported;
    const treb_snap_result snap =
        treb_apply_snap_impulse(&launch->machine->model, &launch->current, launch->whip_angle,
                                isnan(launch->result->slack_time));
    launch->snap_loss += snap.loss;
    launch->is_held_taut = snap.is_negligible;
    if (was_supported && !launch->current.is_supported) record_liftoff(launch);
}

static treb_launch_status apply_event(treb_launch *launch, treb_launch_event kind) {
    launch->event_count++;
    launch->stride = 1;
    switch (kind) {
    case TREB_EVENT_CONTACT:
        if (launch->current.state.mechanism.is_closed > 0.0) {
            treb_open_contact(&launch->current.state.mechanism);
        } else {
            record_impact(launch, false);
        }
        break;
    case TREB_EVENT_SEATED:
        record_impact(launch, true);
        break;
    case TREB_EVENT_LIFTOFF:
        record_liftoff(launch);
        break;
    case TREB_EVENT_SLACK:
        slacken_sling(launch);
        break;
    case TREB_EVENT_SNAP:
        record_snap(launch);
        break;
    case TREB_EVENT_RELEASE:
        launch->result->release_time = launch->time;
        return TREB_LAUNCH_RELEASED;
    default:
        if (launch->current.sling_state != TREB_SLING_EMPTY) return TREB_LAUNCH_GROUNDED;
        treb_apply_rebound_impulse(&launch->machine->model, &launch->current);
    }
    release_inactive_constraints(launch);
    record_loads(launch);
    return TREB_LAUNCH_RUNNING;
}

/// Updates `crest_count` and `release_interval` for a `step` from the taut state `start`.
static void track_whip_angle(treb_launch *launch, const treb_evaluated_state *start,
                             const treb_trial_step *step) {
    const double rate = start->rates.taut.whip_angle;
    const bool has_crest = rate > 0.0 && step->end.rates.taut.whip_angle < 0.0;
    if (has_crest && step->ended_by != TREB_EVENT_RELEASE) launch->crest_count++;
    if (start->is_supported) return;

    const double start_angle = start->state.taut.whip_angle;
    const double extrapolated = start_angle + rate * step->duration; // Upper bound of any crest.
    treb_interval *interval = &launch->release_interval;
    interval->min = treb_min(interval->min, start_angle);
    interval->max =
        treb_max(interval->max, treb_max(extrapolated, step->end.state.taut.whip_angle));
}

/// Updates `whip_angle` and the loads from `launch->current`.
static void record_sample(treb_launch *launch) {
    if (launch->current.sling_state == TREB_SLING_TAUT) {
        launch->whip_angle = launch->current.state.taut.whip_angle;
    } else if (launch->current.sling_state == TREB_SLING_SLACK) {
        launch->whip_angle = treb_get_slack_whip_angle(&launch->machine->model, &launch->current,
                                                       launch->whip_angle);
    }
    record_loads(launch);
}

/// Moves `launch` to the end of `launch->pending`.
static void accept_step(treb_launch *launch) {
    const treb_trial_step *step = &launch->pending;
    const bool is_long = launch->is_within_stride;
    const double start_time = is_long ? launch->stride_start_time : launch->time;
    if (launch->current.sling_state == TREB_SLING_TAUT)
        track_whip_angle(launch, is_long ? &launch->stride_start : &launch->current, step);
    launch->current = step->end;
    launch->time =
        step->ended_by == TREB_EVENT_NONE ? launch->pending_end_time : start_time + step->duration;
    launch->is_within_stride = false;
    record_sample(launch);
}

static bool has_timed_out(const treb_launch *launch) {
    if (launch->current.sling_state == TREB_SLING_EMPTY) return false;
    const double phase_start_time =
        launch->current.is_supported ? 0.0 : launch->result->liftoff_time;
    return launch->time - phase_start_time >= TREB_PHASE_TIMEOUT * launch->machine->time_scale;
}

static bool is_free_swing(const treb_launch *launch) {
    return launch->current.sling_state == TREB_SLING_EMPTY &&
           TREB_IS_FIXED(&launch->machine->model.mechanism);
}

static bool takes_strides(const treb_launch *launch) {
    return launch->max_stride > 1;
}

/// Returns the stride to take after the accepted `step`, whose estimated error is `error`.
static int choose_next_stride(const treb_launch *launch, const treb_trial_step *step,
                              double error) {
    const treb_machine *machine = launch->machine;
    const treb_evaluated_state *end = &step->end;
    const double stride = treb_adapt_stride(launch->stride, launch->max_stride, error);
    const double duration = stride / (TREB_TICK_RATE * machine->launch_steps_per_tick);
    if (treb_predict_mechanism_event(&machine->model, &end->state, duration)) return 1;
    if (end->sling_state == TREB_SLING_SLACK)
        return launch->time + step->duration + duration < machine->drop_time ? (int)stride : 1;
    if (end->sling_state == TREB_SLING_EMPTY) return (int)stride;
    const double tension = end->solution.tension;
    return treb_predict_sling_event(&machine->model, &end->state, end->is_supported, tension,
                                    tension - launch->current.solution.tension,
                                    launch->ground_height, duration)
               ? 1
               : (int)stride;
}

/// Computes `launch->pending` for the longest acceptable stride whose first step ends at
/// `end_time`, and chooses the stride after it.
static void try_stride(treb_launch *launch, double end_time) {
    const treb_machine *machine = launch->machine;
    const treb_evaluated_state *start = &launch->current;
    treb_trial_step *step = &launch->pending;
    const int steps_per_tick = machine->launch_steps_per_tick;
    const int step_count = (int)(end_time * (TREB_TICK_RATE * steps_per_tick) - 0.5);
    for (;; launch->stride = (int)treb_halve_stride(launch->stride)) {
        launch->pending_end_time =
            treb_get_step_end_time(step_count + launch->stride, steps_per_tick);
        treb_launch_try_step(launch, launch->pending_end_time - launch->time, TREB_EVENT_NONE,
                             step);
        const treb_step_ends ends = {&start->state, &start->rates, &step->end.state,
                                     &step->end.rates, step->duration};
        const double error = treb_estimate_stride_error(&machine->model.mechanism, ends,
                                                        start->sling_state == TREB_SLING_TAUT);
        if (!treb_get_accepted_mask(launch->stride, error)) continue;
        launch->stride = choose_next_stride(launch, step, error);
        return;
    }
}

/// Computes `launch->pending` from `launch->current`, up to its first event if `finds_events`.
static void begin_step(treb_launch *launch, double end_time, bool finds_events) {
    treb_trial_step *step = &launch->pending;
    if (takes_strides(launch)) {
        try_stride(launch, end_time);
    } else {
        launch->pending_end_time = end_time;
        treb_launch_try_step(launch, end_time - launch->time, TREB_EVENT_NONE, step);
    }
    if (finds_events) treb_launch_stop_at_first_event(launch, step);
    if (step->ended_by != TREB_EVENT_NONE)
        launch->pending_end_time =
            treb_min(launch->pending_end_time, launch->time + step->duration);
}

/// Moves `launch` to `time`, which is before the end of `launch->pending`.
static void interpolate_stride(treb_launch *launch, double time) {
    treb_evaluated_state *current = &launch->current;
    if (!launch->is_within_stride) {
        launch->is_within_stride = true;
        launch->stride_start = *current;
        launch->stride_start_time = launch->time;
    }
    launch->time = time;
    if (launch->skips_samples) return;

    const treb_evaluated_state *start = &launch->stride_start;
    const treb_trial_step *step = &launch->pending;
    const treb_step_ends ends = {&start->state, &start->rates, &step->end.state, &step->end.rates,
                                 step->duration};
    const treb_hermite_weights weights =
        treb_get_hermite_weights(time - launch->stride_start_time, step->duration);
    const int value_count = current->sling_state == TREB_SLING_EMPTY ? TREB_MECHANISM_VALUE_COUNT
                                                                     : TREB_LAUNCH_VALUE_COUNT;
    for (int i = 0; i < value_count; i++) {
        current->state.values[i] = treb_interpolate_value(ends, weights, i);
    }
    treb_normalize_mechanism(&current->state.mechanism);
    if (current->sling_state == TREB_SLING_TAUT) treb_angle_normalize(&current->state.taut.sling);
    treb_evaluate_state(&launch->machine->model, current);
    record_sample(launch);
}

treb_launch_status treb_launch_advance(treb_launch *launch, double end_time) {
    if (is_free_swing(launch) && treb_advance_free_swing(launch, end_time))
        return TREB_LAUNCH_RUNNING;
    launch->is_held_taut = false;
    launch->release_interval = (treb_interval){INFINITY, -INFINITY};
    for (int event_count = 0; launch->time < end_time; event_count++) {
        if (!launch->is_within_stride)
            begin_step(launch, end_time, event_count < max_events_per_step);
        if (launch->pending_end_time > end_time) {
            interpolate_stride(launch, end_time);
            return TREB_LAUNCH_RUNNING;
        }
        accept_step(launch);
        if (launch->pending.ended_by == TREB_EVENT_NONE) break;

        const treb_launch_status status = apply_event(launch, launch->pending.ended_by);
        if (status != TREB_LAUNCH_RUNNING) return status;
    }
    return has_timed_out(launch) ? TREB_LAUNCH_STALLED : TREB_LAUNCH_RUNNING;
}

void treb_launch_advance_unloaded(treb_launch *launch, int last_step) {
    const int steps_per_tick = launch->machine->launch_steps_per_tick;
    const double end_time = treb_get_step_end_time(last_step, steps_per_tick);
    if (is_free_swing(launch) && treb_advance_free_swing(launch, end_time)) return;
    for (int step = treb_get_next_step(launch->time, steps_per_tick); step <= last_step; step++) {
        treb_launch_advance(launch, treb_get_step_end_time(step, steps_per_tick));
    }
}

treb_launch_status treb_launch_take_stride(treb_launch *launch) {
    const int steps_per_tick = launch->machine->launch_steps_per_tick;
    for (int step = treb_get_next_step(launch->time, steps_per_tick);; step++) {
        const treb_launch_status status =
            treb_launch_advance(launch, treb_get_step_end_time(step, steps_per_tick));
        if (!launch->is_within_stride) return status;
    }
}

void treb_launch_init(treb_launch *launch, const treb_machine *machine, treb_result *result) {
    memset(launch, 0, offsetof(treb_launch, pending)); // The rest is written before it is read.
    launch->machine = machine;
    launch->result = result;
    launch->current.sling_state = TREB_SLING_TAUT;
    launch->current.is_supported = true;
    launch->pin_angle = machine->config.pin_angle;
    launch->stride = 1;
    launch->max_stride = machine->max_launch_stride;
}

/// Sets `launch` to the trigger, with every constraint active and nothing evaluated.
static void reset_launch(treb_launch *launch, const treb_machine *machine, treb_result *result) {
    const treb_angle sling = treb_get_initial_sling(machine);
    treb_launch_init(launch, machine, result);
    launch->whip_angle = treb_launch_is_seated(launch)
                             ? machine->model.mechanism.seat_whip_angle
                             : treb_atan2(sling.sin, sling.cos) -
                                   machine->config.cocked_angle * TREB_RADIANS_PER_DEGREE;
    treb_launch_state *state = &launch->current.state;
    state->mechanism = machine->start;
    state->taut.sling = sling;
    state->taut.whip_angle = launch->whip_angle;
}

treb_launch_status treb_launch_start(treb_launch *launch, const treb_machine *machine,
                                     treb_result *result) {
    reset_launch(launch, machine, result);
    const treb_angle sling = launch->current.state.taut.sling;
    release_inactive_constraints(launch);
    const bool is_moving = TREB_IS_FIXED(&machine->model.mechanism)
                               ? treb_can_start_fixed_axle(machine, sling)
                               : treb_can_start_moving_axle(machine, &launch->current);
    if (!is_moving) {
        result->liftoff_time = result->slack_time = NAN;
        reset_launch(launch, machine, result);
    }
    record_loads(launch);
    return is_moving ? TREB_LAUNCH_RUNNING : TREB_LAUNCH_STALLED;
}

treb_flight_state treb_launch_get_stone(const treb_launch *launch) {
    return treb_get_stone_state(&launch->machine->model, &launch->current);
}

void treb_launch_release_stone(treb_launch *launch) {
    launch->released_stone = treb_launch_get_stone(launch);
    launch->current.sling_state = TREB_SLING_EMPTY;
    launch->current.solution = (treb_constraint_solution){0};
    release_inactive_constraints(launch);
    record_loads(launch);
}
