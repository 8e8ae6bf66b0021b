#include "engine/batch/shot_batch.h"

#include "engine/batch/launch_conversion.h"
#include "engine/batch/scalar_fallback.h"
#include "engine/dynamics/loads.h"

enum {
    KERNEL_STEP_WORK = 5,
    SETUP_WORK = 2 * TREB_LAUNCH_STEP_WORK,
    EVENT_WORK = TREB_LAUNCH_STEP_WORK,
};

void treb_shot_batch_reset(treb_shot_batch *batch, treb_batch_mode mode) {
    batch->kernels = treb_get_supported_kernels(0);
    batch->mode = mode;
    batch->is_lossless = true;
    batch->count = 0;
}

void treb_shot_batch_add(treb_shot_batch *batch, const treb_config *config,
                         treb_work_units *budget) {
    treb_batch_shot *shot = &batch->shots[batch->count++];
    *budget -= SETUP_WORK;
    treb_machine_assemble_dynamics(&shot->machine, config);
    treb_shot_batch_start_shot(batch, shot);
}

/// Initializes `shot` at the trigger, for a `shot->machine` whose validity is `status`.
static void reset_shot(treb_batch_shot *shot, treb_status status) {
    shot->result = treb_make_empty_throw(status, shot->machine.config.pin_angle);
    shot->stops_at_slack = shot->is_restarted = false;
    shot->phase = status == TREB_OK ? TREB_BATCH_PHASE_TROUGH : TREB_BATCH_PHASE_FINISHED;
    shot->liftoff_time = shot->slack_time = NAN;
    shot->launch = (treb_kernel_launch){
        .control = {.steps_per_second = TREB_TICK_RATE * shot->machine.launch_steps_per_tick,
                    .max_stride = shot->machine.max_launch_stride,
                    .min_energy = -INFINITY}};
}

treb_batch_shot *treb_shot_batch_add_released(treb_shot_batch *batch, treb_launch *launch,
                                              double min_energy) {
    treb_batch_shot *shot = &batch->shots[batch->count++];
    shot->machine = *launch->machine;
    shot->machine.config.pin_angle = launch->pin_angle;
    reset_shot(shot, TREB_OK);
    shot->launch.control.step =
        treb_get_next_step(launch->time, shot->machine.launch_steps_per_tick) - 1;
    shot->launch.control.min_energy = min_energy;
    const treb_model *model = &shot->machine.model;
    batch->is_lossless = batch->is_lossless && treb_model_is_lossless(model);
    treb_batch_shot_store_scalar_launch(batch->mode, shot, launch, TREB_LAUNCH_RELEASED);
    if (treb_get_swing_energy(&model->mechanism, &launch->current.state.mechanism) < min_energy)
        shot->phase = TREB_BATCH_PHASE_FINISHED;
    return shot;
}

void treb_shot_batch_start_shot(treb_shot_batch *batch, treb_batch_shot *shot) {
    reset_shot(shot, treb_machine_get_status(&shot->machine));
    if (shot->phase == TREB_BATCH_PHASE_FINISHED) return;

    treb_result events = {.liftoff_time = NAN, .slack_time = NAN, .min_tension = NAN};
    treb_launch launch;
    const treb_launch_status status = treb_launch_start(&launch, &shot->machine, &events);
    launch.pin_angle = treb_batch_shot_get_launch_pin(batch->mode, shot);
    batch->is_lossless = batch->is_lossless && treb_model_is_lossless(&shot->machine.model);
    treb_batch_shot_store_scalar_launch(batch->mode, shot, &launch, status);
}

/// Returns the last step before the phase's timeout, which only the scalar code detects.
static double get_last_kernel_step(const treb_shot_batch *batch, const treb_batch_shot *shot) {
    if (shot->phase == TREB_BATCH_PHASE_UNLOADED) return shot->last_load_step;
    const double phase_start_time = isnan(shot->liftoff_time) ? 0.0 : shot->liftoff_time;
    const double deadline = fmin(phase_start_time + TREB_PHASE_TIMEOUT * shot->machine.time_scale,
                                 treb_batch_shot_get_estimate_deadline(batch->mode, shot));
    return deadline * shot->launch.control.steps_per_second - 1.0;
}

static treb_batch_shot *get_owning_shot(treb_kernel_launch *launch) {
    return (treb_batch_shot *)((char *)launch - offsetof(treb_batch_shot, launch));
}

/// Takes the pending step of each of `launches`. Only the scalar code records the loads at an
/// event, so it takes every such step if `options.tracks_peak_loads` is set.
static void take_stopped_steps(const treb_shot_batch *batch, const treb_launch_kernels *kernels,
                               treb_kernel_options options, treb_kernel_launch **launches,
                               int count, treb_work_units *budget) {
    int event_count = 0;
    for (int i = 0; i < count; i++) {
        treb_batch_shot *shot = get_owning_shot(launches[i]);
        if (shot->launch.has_only_phase_event && !options.tracks_peak_loads) {
            launches[event_count++] = launches[i];
        } else if (shot->phase == TREB_BATCH_PHASE_UNLOADED &&
                   (shot->launch.has_only_phase_event ||
                    shot->launch.control.step >= shot->last_load_step)) {
            shot->phase = TREB_BATCH_PHASE_FINISHED;
        } else {
            treb_batch_shot_step_scalar(batch->mode, shot);
            *budget -= 4L * TREB_LAUNCH_STEP_WORK;
        }
    }
    treb_kernel_event events[TREB_SHOT_BATCH_SIZE];
    kernels->locate_events(options, launches, events, event_count);
    for (int i = 0; i < event_count; i++) {
        treb_batch_shot *shot = get_owning_shot(launches[i]);
        if (!treb_batch_shot_apply_event(batch->mode, shot, &events[i]))
            treb_batch_shot_step_scalar(batch->mode, shot);
    }
    *budget -= (treb_work_units)EVENT_WORK * event_count;
}

/// Runs the launch kernel on the shots in `phase` that have the same dynamics as the first. Returns
/// whether there were any.
static bool integrate_phase(treb_shot_batch *batch, treb_batch_phase phase,
                            treb_work_units *budget) {
    treb_kernel_launch *launches[TREB_SHOT_BATCH_SIZE];
    treb_dynamics dynamics = TREB_DYNAMICS_FIXED_AXLE;
    int count = 0;
    for (treb_batch_shot *shot = batch->shots; shot < &batch->shots[batch->count]; shot++) {
        if (shot->phase != phase) continue;
        if (count == 0) dynamics = shot->machine.model.mechanism.dynamics;
        if (shot->machine.model.mechanism.dynamics != dynamics) continue;
        shot->launch.control.last_step = treb_min(get_last_kernel_step(batch, shot),
                                                  shot->launch.control.step + TREB_STEPS_PER_ROUND);
        launches[count++] = &shot->launch;
    }
    if (count == 0) return false;

    const treb_kernel_options options = {.phase = (treb_kernel_phase)phase,
                                         .is_lossless = batch->is_lossless,
                                         .tracks_peak_loads = batch->mode == TREB_BATCH_TRACK_LOADS,
                                         .estimates_best_pin =
                                             batch->mode == TREB_BATCH_ESTIMATE_PIN};
    const treb_launch_kernels *kernels = batch->kernels->launch[dynamics];
    const int step_work =
        dynamics == TREB_DYNAMICS_FIXED_AXLE ? KERNEL_STEP_WORK : 2 * KERNEL_STEP_WORK;
    *budget -= step_work * kernels->integrate_launches(options, launches, count);
    take_stopped_steps(batch, kernels, options, launches, count, budget);
    return true;
}

/// Steps the shots for which treb_batch_shot_has_scalar_slack(). Returns whether there were any.
static bool step_slack_shots(treb_shot_batch *batch, treb_work_units *budget) {
    bool has_slack = false;
    for (int i = 0; i < batch->count && (*budget > 0 || !has_slack); i++) {
        if (!treb_batch_shot_has_scalar_slack(batch->mode, &batch->shots[i])) continue;
        has_slack = true;
        *budget -= (treb_work_units)TREB_LAUNCH_STEP_WORK *
                   treb_batch_shot_step_scalar(batch->mode, &batch->shots[i]);
    }
    return has_slack;
}

/// Advances up to TREB_KERNEL_BATCH_SIZE flights. Returns whether there were any.
static bool integrate_flights(treb_shot_batch *batch, treb_work_units *budget) {
    treb_batch_shot *shots[TREB_KERNEL_BATCH_SIZE];
    treb_batch_flight *flights[TREB_KERNEL_BATCH_SIZE];
    int count = 0;
    for (int i = 0; i < batch->count && count < TREB_KERNEL_BATCH_SIZE; i++) {
        if (batch->shots[i].phase != TREB_BATCH_PHASE_FLIGHT) continue;
        shots[count] = &batch->shots[i];
        flights[count++] = &batch->shots[i].flight;
    }
    if (count == 0) return false;
    treb_advance_batch_flights(batch->kernels, flights, count, budget);
    for (int i = 0; i < count; i++) {
        if (!flights[i]->record.is_airborne) treb_batch_shot_record_landing(batch->mode, shots[i]);
    }
    return true;
}

bool treb_shot_batch_advance(treb_shot_batch *batch, treb_work_units *budget) {
    while (*budget > 0) {
        // A phase runs only when the earlier phases are empty, which keeps its vectors full.
        if (!step_slack_shots(batch, budget) &&
            !integrate_phase(batch, TREB_BATCH_PHASE_TROUGH, budget) &&
            !integrate_phase(batch, TREB_BATCH_PHASE_SLING, budget) &&
            !integrate_phase(batch, TREB_BATCH_PHASE_SLACK, budget) &&
            !integrate_flights(batch, budget) &&
            !integrate_phase(batch, TREB_BATCH_PHASE_UNLOADED, budget)) {
            return true;
        }
    }
    return false;
}
