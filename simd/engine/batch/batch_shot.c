#include "engine/batch/batch_shot.h"

#include "engine/batch/launch_conversion.h"
#include "engine/impulse.h"
#include "engine/release.h"

static const double max_pin_angle = 360.0; // [°]

// ESTIMATE_PIN stops at slack if ψ − θ is already this far past its best clean angle [rad].
static const double completed_peak_margin = 15.0 * TREB_RADIANS_PER_DEGREE;

// Otherwise ESTIMATE_PIN continues for this time after slack, in units of √(a/g).
static const double slack_estimate_timeout = 3.0;

void treb_count_completed_steps(treb_kernel_launch *launch) {
    while (launch->control.time >=
           (launch->control.step + 1.0) / launch->control.steps_per_second) {
        launch->control.step++;
    }
}

void treb_batch_shot_record_liftoff(treb_batch_mode mode, treb_batch_shot *shot, double time,
                                    double whip_angle) {
    shot->phase = TREB_BATCH_PHASE_SLING;
    shot->liftoff_time = time;
    if (mode != TREB_BATCH_ESTIMATE_PIN) return;
    shot->liftoff_state = shot->launch;
    shot->launch.statistics.max_angle = whip_angle;
    shot->launch.control.stride = shot->launch.control.max_stride = 1.0; // Resolves the best pin.
}

/// Opens the contact of the just released `shot` if it would pull without the stone.
static void open_unloaded_contact(treb_batch_shot *shot) {
    treb_evaluated_state unloaded = {.state = treb_load_kernel_state(shot->launch.state),
                                     .sling_state = TREB_SLING_EMPTY};
    treb_evaluate_state(&shot->machine.model, &unloaded);
    if (unloaded.solution.acceleration.contact_force > 0.0) return;
    treb_open_contact(&unloaded.state.mechanism);
    memcpy(shot->launch.state, unloaded.state.values, sizeof shot->launch.state);
}

void treb_batch_shot_record_release(treb_batch_mode mode, treb_batch_shot *shot,
                                    const treb_evaluated_state *current) {
    const treb_release release = treb_make_release(&shot->machine, current);
    treb_throw *result = &shot->result;
    result->outcome = treb_classify_launch(TREB_LAUNCH_RELEASED, !isnan(shot->slack_time));
    result->release_time = shot->launch.control.time;
    result->release_speed = release.speed;
    result->launch_angle = release.launch_angle;
    result->efficiency = release.efficiency;
    shot->release_distance = release.stone.position.x;
    shot->release_height = release.stone.position.y;
    if (current->state.mechanism.is_closed > 0.0) open_unloaded_contact(shot);
    treb_batch_flight_start(&shot->flight, &shot->machine, &release.stone, result->release_time);
    const bool needs_flight = mode == TREB_BATCH_THROW || mode == TREB_BATCH_TRACK_LOADS;
    shot->phase = needs_flight ? TREB_BATCH_PHASE_FLIGHT : TREB_BATCH_PHASE_FINISHED;
}

double treb_batch_shot_get_estimate_deadline(treb_batch_mode mode, const treb_batch_shot *shot) {
    if (mode != TREB_BATCH_ESTIMATE_PIN) return NAN;
    return shot->slack_time + slack_estimate_timeout * shot->machine.time_scale;
}

void treb_batch_shot_record_slack(treb_batch_mode mode, treb_batch_shot *shot, double slack_time) {
    const bool is_first_slack = isnan(shot->slack_time);
    shot->slack_time = slack_time;
    if (mode != TREB_BATCH_ESTIMATE_PIN) return;

    if (is_first_slack) {
        shot->clean_range = shot->launch.statistics.best_range;
        shot->clean_angle = shot->launch.statistics.best_angle;
        shot->stops_at_slack =
            shot->clean_range > 0.0 &&
            shot->launch.statistics.max_angle > shot->clean_angle + completed_peak_margin;
        shot->launch.statistics.best_range = 0.0;
    }
    if (shot->launch.control.time >= treb_batch_shot_get_estimate_deadline(mode, shot))
        shot->stops_at_slack = true;
    shot->launch.statistics.max_angle = -INFINITY; // A slack sling can skip any pin angle.
}

double treb_batch_shot_get_launch_pin(treb_batch_mode mode, const treb_batch_shot *shot) {
    return mode == TREB_BATCH_ESTIMATE_PIN ? max_pin_angle : shot->result.pin_angle;
}

/// Returns whether every event function of a moving axle is positive at `current`, other than that
/// of the event which has just been located there.
static bool has_no_other_event(const treb_batch_shot *shot, treb_evaluated_state *current,
                               bool skips_support, bool skips_contact) {
    const treb_model *model = &shot->machine.model;
    treb_evaluate_state(model, current);
    const treb_constraint_solution *solution = &current->solution;
    const bool is_seated = treb_get_seated_mask(&model->mechanism, current->is_supported);
    const bool is_before_pin =
        current->is_supported ||
        treb_get_release_gap(&current->state, shot->launch.control.pin_angle) > 0.0;
    return (is_seated || solution->tension > 0.0) && is_before_pin &&
           (skips_support || !current->is_supported || solution->support > 0.0) &&
           (skips_contact || treb_get_contact_guard(&current->state, solution) > 0.0);
}

/// Applies a lift-off or a contact's opening to `current`, for a moving axle. Returns false if any
/// other constraint would change with it.
static bool open_constraint(const treb_batch_shot *shot, treb_evaluated_state *current) {
    const bool is_contact = shot->launch.is_contact_opening;
    current->is_supported = shot->phase == TREB_BATCH_PHASE_TROUGH;
    if (!has_no_other_event(shot, current, !is_contact, is_contact)) return false;
    if (is_contact) {
        treb_open_contact(&current->state.mechanism);
    } else {
        current->is_supported = false;
    }
    return has_no_other_event(shot, current, false, false);
}

/// Call before the step in which `shot` releases.
static void save_checkpoint(treb_batch_shot *shot) {
    const double pin_angle = shot->launch.control.pin_angle;
    // ψ − θ can have passed higher pins on its way to one that was below it at lift-off.
    const double liftoff_angle = treb_load_kernel_state(shot->liftoff_state.state).taut.whip_angle;
    if (pin_angle > liftoff_angle && pin_angle < shot->checkpoint.control.pin_angle)
        shot->checkpoint = shot->launch;
}

bool treb_batch_shot_apply_event(treb_batch_mode mode, treb_batch_shot *shot,
                                 const treb_kernel_event *event) {
    const treb_model *model = &shot->machine.model;
    treb_kernel_launch *launch = &shot->launch;
    treb_evaluated_state current;
    current.state = treb_load_kernel_state(event->state);
    current.sling_state = TREB_SLING_TAUT;
    const bool is_grounded =
        treb_get_tip_clearance(model, &current.state) <= 0.0 ||
        (shot->phase == TREB_BATCH_PHASE_SLING &&
         treb_get_stone_clearance(model, &current.state, launch->control.ground_height) <= 0.0);
    if (is_grounded || !event->is_taut) return false;
    const bool is_release = shot->phase == TREB_BATCH_PHASE_SLING && !launch->is_contact_opening;
    if (!TREB_IS_FIXED(&model->mechanism) && !is_release && !open_constraint(shot, &current))
        return false;

    if (is_release && shot->is_restarted) save_checkpoint(shot);
    memcpy(launch->state, current.state.values, sizeof launch->state);
    launch->control.time += event->time_offset;
    launch->control.stride = 1.0;
    treb_count_completed_steps(launch);
    if (launch->is_contact_opening) return true;
    if (shot->phase == TREB_BATCH_PHASE_SLING) {
        treb_batch_shot_record_release(mode, shot, &current);
    } else {
        launch->control.ground_height = treb_get_ground_threshold(&shot->machine, &current);
        treb_batch_shot_record_liftoff(mode, shot, launch->control.time,
                                       current.state.taut.whip_angle);
    }
    return true;
}

void treb_batch_shot_record_landing(treb_batch_mode mode, treb_batch_shot *shot) {
    const treb_kernel_flight *flight = &shot->flight.record;
    const bool tracks_loads = mode == TREB_BATCH_TRACK_LOADS && flight->has_landed;
    shot->phase = tracks_loads ? TREB_BATCH_PHASE_UNLOADED : TREB_BATCH_PHASE_FINISHED;
    if (!flight->has_landed) {
        shot->result.status = TREB_ERR_TOO_LONG;
        return;
    }
    treb_throw *result = &shot->result;
    if (tracks_loads)
        shot->last_load_step =
            treb_get_last_load_step(&shot->machine, result->release_time, flight->time);
    result->range = flight->state[0];
    result->drift = flight->state[2];
    result->outcome = treb_classify_landing(
        !isnan(shot->slack_time),
        treb_is_backward(result->range, result->launch_angle, shot->release_distance),
        treb_batch_flight_is_too_low(&shot->flight));
}

treb_result treb_batch_shot_get_result(treb_batch_mode mode, const treb_batch_shot *shot,
                                       bool finds_apex) {
    treb_result result = treb_make_empty_result();
    result.outcome = shot->result.outcome;
    result.liftoff_time = shot->liftoff_time;
    result.slack_time = shot->slack_time;
    result.end_time = shot->launch.control.time;
    const bool is_released = !isnan(shot->result.release_time);
    if (mode == TREB_BATCH_TRACK_LOADS) {
        const double *peaks = shot->launch.statistics.loads;
        result.min_tension = treb_max(shot->min_tension, 0.0);
        result.max_tension = peaks[TREB_LOAD_TENSION];
        result.max_axle_force = peaks[TREB_LOAD_AXLE_FORCE];
        result.max_bending_moment = peaks[TREB_LOAD_BENDING_MOMENT];
    }
    if (!is_released) return result;

    result.release_time = shot->result.release_time;
    result.release_speed = shot->result.release_speed;
    result.release_height = shot->release_height;
    result.release_distance = shot->release_distance;
    result.launch_angle = shot->result.launch_angle;
    result.efficiency = shot->result.efficiency;
    const treb_flight flight = {
        .machine = &shot->machine,
        .state = treb_batch_flight_get_stone(&shot->flight),
        .time = shot->flight.record.time,
        .apex = finds_apex ? treb_batch_flight_find_apex(&shot->flight) : NAN,
        .contact = {.hit = TREB_HIT_GROUND, .normal = {0.0, 1.0, 0.0}},
    };
    treb_flight_record_impact(&flight, &result);
    return result;
}

void treb_batch_shot_remove_stone(treb_batch_shot *shot, double duration) {
    if (shot->result.status != TREB_OK) return;
    shot->phase = TREB_BATCH_PHASE_UNLOADED;
    shot->last_load_step = (int)ceil(duration * shot->launch.control.steps_per_second);
}

void treb_batch_shot_restart(treb_batch_shot *shot, double pin_angle) {
    shot->result = treb_make_empty_throw(TREB_OK, pin_angle);
    if (!shot->is_restarted) shot->checkpoint.control.pin_angle = INFINITY;
    const double release_angle = treb_get_release_angle(&shot->machine, pin_angle);
    shot->launch = release_angle >= shot->checkpoint.control.pin_angle ? shot->checkpoint
                                                                       : shot->liftoff_state;
    shot->launch.control.pin_angle = release_angle;
    shot->slack_time = NAN;
    shot->stops_at_slack = shot->is_restarted = true;
    shot->phase = TREB_BATCH_PHASE_SLING;
}
