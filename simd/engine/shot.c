#include "engine/shot.h"

#include "engine/config/scatter.h"
#include "engine/launch_sample.h"
#include "engine/release.h"

#include <limits.h>

static const double released_phase_duration = 0.25; // In units of √(a/g).
static const double max_energy_error = 1e-3;        // Fraction of `reference_energy`.
static const int unrecorded_step_ratio = 4;         // Scales `max_steps` for steps after impact.

typedef struct shot_builder {
    treb_recording *recording;
    treb_launch launch;
    treb_flight flight; ///< Valid once released.
    treb_launch_status status;
    bool is_level; ///< The flight ends on the machine's `level`.
} shot_builder;

static bool is_released(const shot_builder *shot) {
    return shot->launch.current.sling_state == TREB_SLING_EMPTY;
}

static bool is_finished(const shot_builder *shot) {
    return shot->status != TREB_LAUNCH_RUNNING || treb_flight_has_landed(&shot->flight);
}

static treb_phase get_phase(const shot_builder *shot) {
    const treb_launch *launch = &shot->launch;
    if (is_finished(shot)) return TREB_PHASE_IMPACT;
    if (!is_released(shot))
        return launch->current.is_supported ? TREB_PHASE_FALLING : TREB_PHASE_SLING;

    const double since_release = launch->time - launch->result->release_time;
    const bool is_recent = since_release < released_phase_duration * launch->machine->time_scale;
    return is_recent ? TREB_PHASE_RELEASED : TREB_PHASE_FLIGHT;
}

static void release_stone(shot_builder *shot) {
    const treb_release release = treb_make_release(shot->launch.machine, &shot->launch.current);
    treb_result *result = &shot->recording->result;
    result->release_speed = release.speed;
    result->release_height = release.stone.position.y;
    result->release_distance = release.stone.position.x;
    result->launch_angle = release.launch_angle;
    result->efficiency = release.efficiency;
    treb_flight_begin(&shot->flight, release.stone, shot->launch.time);
    treb_launch_sample(&shot->launch, &release.stone, &shot->recording->release_tick);
    treb_launch_release_stone(&shot->launch);
}

static void advance_machine(shot_builder *shot, int tick) {
    const int steps_per_tick = shot->launch.machine->launch_steps_per_tick;
    const int last_step = tick * steps_per_tick;
    for (int step = last_step - steps_per_tick + 1; !is_released(shot); step++) {
        if (step > last_step || shot->status != TREB_LAUNCH_RUNNING) return;
        const treb_launch_status status =
            treb_launch_advance(&shot->launch, treb_get_step_end_time(step, steps_per_tick));
        if (status == TREB_LAUNCH_RELEASED) {
            release_stone(shot);
        } else {
            shot->status = status;
        }
    }
    treb_launch_advance_unloaded(&shot->launch, last_step);
}

static void finalize_result(const shot_builder *shot) {
    treb_result *result = &shot->recording->result;
    result->end_time = shot->launch.time;
    if (is_released(shot)) treb_flight_record_impact(&shot->flight, result);
    const bool has_gone_slack = !isnan(result->slack_time);
    const bool is_too_low = shot->is_level && treb_is_below_level(shot->recording->machine.level,
                                                                  result->impact_point.y);
    result->outcome =
        is_released(shot)
            ? treb_classify_landing(has_gone_slack, !treb_is_forward_throw(result), is_too_low)
            : treb_classify_launch(shot->status, has_gone_slack);
    result->hash = treb_recording_compute_hash(shot->recording);
}

static bool fail_long_flight(const treb_flight *flight, treb_problem *problem) {
    TREB_FAIL(problem, TREB_ERR_TOO_LONG,
              "The stone would still be {1} up after {2}, the longest flight allowed. Raise "
              "{@projectile_mass} or gravity.",
              TREB_QUANTITY(flight->state.position.y, 4, "m"),
              TREB_FIXED(TREB_MAX_FLIGHT_SECONDS, 0, "s"));
    problem->keys[0] = "projectile_mass";
    problem->keys[1] = "gravity";
    return false;
}

/// Fails with TREB_ERR_INACCURATE if the total energy drifts by more than `max_energy_error`, as it
/// can at extreme ratios such as a 10 g weight with a 5 t stone.
static bool check_energy_balance(const treb_recording *recording, treb_problem *problem) {
    const treb_machine *machine = &recording->machine;
    const treb_tick *ticks = recording->ticks;
    const double initial_total = treb_sum_energy(&ticks[0].energy, 0, TREB_ENERGY_TERM_COUNT);
    for (int i = 1; i < recording->tick_count; i++) {
        const double total = treb_sum_energy(&ticks[i].energy, 0, TREB_ENERGY_TERM_COUNT);
        if (fabs(total - initial_total) <= max_energy_error * machine->reference_energy) continue;

        const double ratio = machine->config.counterweight_mass / machine->config.projectile_mass;
        TREB_FAIL(problem, TREB_ERR_INACCURATE,
                  "The energy of this shot does not add up, so it cannot be trusted "
                  "({@counterweight_mass} / {@projectile_mass} is {1}).",
                  TREB_QUANTITY(ratio, 3, ""));
        problem->keys[0] = "counterweight_mass";
        problem->keys[1] = "projectile_mass";
        return false;
    }
    return true;
}

static bool fail_step_limit(int max_steps, treb_problem *problem) {
    return TREB_FAIL(
        problem, TREB_ERR_TOO_LONG,
        "This shot needs over {1} steps, too many for a shared room: the machine has a very fast "
        "motion and a very long throw. The trebuchet command can shoot it.",
        TREB_INTEGER(max_steps));
}

/// Continues the unloaded machine without recording ticks, because its peak loads can follow a
/// short flight. Fails if the step count would exceed `unrecorded_step_ratio` × `max_steps`.
static bool track_loads_after_impact(shot_builder *shot, int max_steps, treb_problem *problem) {
    treb_launch *launch = &shot->launch;
    const treb_machine *machine = launch->machine;
    const int last_step =
        treb_get_last_load_step(machine, launch->result->release_time, shot->flight.time);
    if (last_step / unrecorded_step_ratio > max_steps) return fail_step_limit(max_steps, problem);
    treb_launch_advance_unloaded(launch, last_step);
    return true;
}

static bool record_shot(treb_recording *recording, const treb_ground *ground, int max_steps,
                        treb_problem *problem) {
    const treb_machine *machine = &recording->machine;
    const int max_ticks =
        max_steps / (machine->launch_steps_per_tick + machine->flight_steps_per_tick);
    treb_result *result = &recording->result;
    const treb_ground level_ground = treb_make_level_ground(&recording->machine.level);
    shot_builder shot = {.recording = recording, .is_level = ground == &treb_level_ground};
    shot.flight =
        (treb_flight){.machine = machine, .ground = shot.is_level ? &level_ground : ground};
    shot.status = treb_launch_start(&shot.launch, machine, result);
    for (;;) {
        treb_tick *tick = treb_recording_append(recording, get_phase(&shot));
        if (!tick) return treb_fail_memory(problem);
        const treb_flight_state stone =
            is_released(&shot) ? shot.flight.state : treb_launch_get_stone(&shot.launch);
        treb_launch_sample(&shot.launch, &stone, tick);
        if (is_finished(&shot)) break;
        if (shot.launch.time - result->release_time > TREB_MAX_FLIGHT_SECONDS) {
            return fail_long_flight(&shot.flight, problem);
        }
        if (recording->tick_count > max_ticks) return fail_step_limit(max_steps, problem);
        advance_machine(&shot, recording->tick_count);
        if (is_released(&shot)) treb_flight_advance(&shot.flight, recording->tick_count);
    }
    finalize_result(&shot);
    return check_energy_balance(recording, problem) &&
           (!is_released(&shot) || track_loads_after_impact(&shot, max_steps, problem));
}

treb_recording *treb_simulate_bounded_shot(const treb_config *config, const treb_ground *ground,
                                           int max_steps, treb_problem *problem) {
    if (!treb_config_check(config, problem)) return NULL;

    const treb_config sampled = treb_sample_scatter(config);
    treb_machine machine;
    if (!treb_machine_build(&sampled, &machine, problem)) return NULL;

    treb_recording *recording = treb_recording_create(&machine);
    if (recording && record_shot(recording, ground, max_steps, problem)) return recording;
    if (!recording) treb_fail_memory(problem);
    treb_recording_release(recording);
    return NULL;
}

treb_recording *treb_simulate_shot(const treb_config *config, const treb_ground *ground,
                                   treb_problem *problem) {
    return treb_simulate_bounded_shot(config, ground, INT_MAX, problem);
}
