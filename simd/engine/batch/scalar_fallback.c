#include "engine/batch/scalar_fallback.h"

#include "engine/batch/launch_conversion.h"
#include "engine/dynamics/loads.h"
#include "engine/impulse.h"

#include <limits.h>

void treb_batch_shot_store_scalar_launch(treb_batch_mode mode, treb_batch_shot *shot,
                                         treb_launch *launch, treb_launch_status status) {
    const treb_result *events = launch->result;
    treb_launch_copy_to_kernel(launch, &shot->launch);
    treb_count_completed_steps(&shot->launch);
    shot->whip_angle = launch->whip_angle;
    shot->launch.statistics.loads[TREB_LOAD_AXLE_FORCE] = events->max_axle_force;
    shot->launch.statistics.loads[TREB_LOAD_TENSION] = events->max_tension;
    shot->launch.statistics.loads[TREB_LOAD_BENDING_MOMENT] = events->max_bending_moment;
    if (shot->phase != TREB_BATCH_PHASE_UNLOADED)
        shot->min_tension = shot->launch.statistics.min_tension = events->min_tension;
    // A whipper's stone can return to its seat, which invalidates `liftoff_state`.
    const bool is_reseated =
        !isnan(shot->liftoff_time) && shot->liftoff_time != events->liftoff_time;
    if (is_reseated && mode == TREB_BATCH_ESTIMATE_PIN) {
        shot->phase = TREB_BATCH_PHASE_FINISHED;
        return;
    }
    if (is_reseated) shot->liftoff_time = NAN;
    if (isnan(shot->liftoff_time) && !launch->current.is_supported) {
        treb_batch_shot_record_liftoff(mode, shot, events->liftoff_time, launch->whip_angle);
    }
    if (!isnan(events->slack_time)) treb_batch_shot_record_slack(mode, shot, events->slack_time);

    const bool has_gone_slack = !isnan(shot->slack_time);
    if ((shot->stops_at_slack && has_gone_slack) || status == TREB_LAUNCH_GROUNDED ||
        status == TREB_LAUNCH_STALLED) {
        shot->result.outcome = treb_classify_launch(status, has_gone_slack);
        shot->phase = TREB_BATCH_PHASE_FINISHED;
    } else if (status == TREB_LAUNCH_RELEASED) {
        treb_batch_shot_record_release(mode, shot, &launch->current);
    } else if (launch->current.sling_state == TREB_SLING_SLACK) {
        shot->phase = TREB_BATCH_PHASE_SLACK;
    } else if (launch->current.sling_state == TREB_SLING_TAUT) {
        shot->phase =
            launch->current.is_supported ? TREB_BATCH_PHASE_TROUGH : TREB_BATCH_PHASE_SLING;
    }
}

static treb_sling_state get_sling_state(treb_batch_phase phase) {
    if (phase == TREB_BATCH_PHASE_SLACK) return TREB_SLING_SLACK;
    return phase == TREB_BATCH_PHASE_UNLOADED ? TREB_SLING_EMPTY : TREB_SLING_TAUT;
}

/// Adds the loads of `launch` to the peaks of `record`, as a kernel does within a stride.
static void track_peak_loads(const treb_launch *launch, treb_kernel_launch *record) {
    double loads[TREB_LOAD_KIND_COUNT];
    treb_sample_loads(&launch->machine->model.mechanism, &launch->current.state.mechanism,
                      &launch->current.solution, record->control.tipping_ratio, loads);
    for (int kind = 0; kind < TREB_LOAD_KIND_COUNT; kind++) {
        record->statistics.loads[kind] = treb_max(loads[kind], record->statistics.loads[kind]);
    }
}

/// Sets `*launch` and `*events` to the state of `shot`.
static void load_scalar_launch(treb_batch_mode mode, const treb_batch_shot *shot,
                               treb_launch *launch, treb_result *events) {
    const treb_kernel_launch *record = &shot->launch;
    *events =
        (treb_result){.slack_time = shot->slack_time,
                      .liftoff_time = shot->liftoff_time,
                      .max_bending_moment = record->statistics.loads[TREB_LOAD_BENDING_MOMENT],
                      .max_axle_force = record->statistics.loads[TREB_LOAD_AXLE_FORCE],
                      .min_tension = record->statistics.min_tension,
                      .max_tension = record->statistics.loads[TREB_LOAD_TENSION]};
    treb_launch_init(launch, &shot->machine, events);
    treb_evaluated_state *current = &launch->current;
    current->state = treb_load_kernel_state(record->state);
    current->sling_state = get_sling_state(shot->phase);
    current->is_supported = isnan(shot->liftoff_time);
    treb_evaluate_state(&shot->machine.model, current);
    launch->whip_angle =
        current->sling_state == TREB_SLING_TAUT ? current->state.taut.whip_angle : shot->whip_angle;
    if (current->sling_state == TREB_SLING_SLACK)
        launch->whip_angle =
            treb_get_slack_whip_angle(&shot->machine.model, current, shot->whip_angle);
    launch->pin_angle = treb_batch_shot_get_launch_pin(mode, shot);
    launch->time = record->control.time;
    launch->ground_height = record->control.ground_height;
    launch->stride = (int)record->control.stride;
    launch->skips_samples = mode != TREB_BATCH_TRACK_LOADS;
    launch->max_stride = (int)record->control.max_stride;
}

int treb_batch_shot_step_scalar(treb_batch_mode mode, treb_batch_shot *shot) {
    treb_result events;
    treb_launch launch;
    load_scalar_launch(mode, shot, &launch, &events);

    const int first_step = (int)shot->launch.control.step + 1;
    const int last_step = shot->phase == TREB_BATCH_PHASE_UNLOADED ? shot->last_load_step : INT_MAX;
    treb_launch_status status;
    int step = first_step;
    for (;; step++) {
        status = treb_launch_advance(
            &launch, treb_get_step_end_time(step, shot->machine.launch_steps_per_tick));
        if (step >= last_step || status != TREB_LAUNCH_RUNNING) break;
        const bool is_still_slack = treb_batch_shot_has_scalar_slack(mode, shot) &&
                                    launch.current.sling_state == TREB_SLING_SLACK &&
                                    step - first_step + 1 < TREB_STEPS_PER_ROUND;
        if (!launch.is_within_stride && !is_still_slack) break;
        if (launch.is_within_stride && !launch.skips_samples)
            track_peak_loads(&launch, &shot->launch);
    }
    shot->launch.control.step = step - 1;
    treb_batch_shot_store_scalar_launch(mode, shot, &launch, status);
    return step - first_step + 1;
}
