// The launch kernel: event-free RK4 steps. An evaluation is latency-bound, so GROUP_COUNT vectors
// are interleaved. A lane whose launch stops is refilled from the queue.
#pragma once

#include "engine/batch/kernels/find_stops.h"

typedef struct launch_queue {
    treb_kernel_options options;
    treb_kernel_launch *const *next, *const *end;
    int64_t step_count;
} launch_queue;

static bool has_statistics(const launch_queue *queue) {
    return queue->options.tracks_peak_loads || queue->options.estimates_best_pin;
}

static void load_lane(const launch_queue *queue, lane_group *lanes, int lane,
                      const treb_kernel_launch *launch) {
    set_lane_model(&lanes->model, lane, launch);
    set_lane_state(&lanes->stage_state, lane, launch->state);
    set_lane(&lanes->control, sizeof lanes->control, lane, &launch->control);
    if (has_statistics(queue))
        set_lane(&lanes->statistics, sizeof lanes->statistics, lane, &launch->statistics);
}

/// Loads each lane of `free_lane_mask` with its own launch if it is in `rejected_mask`, and
/// otherwise with the next in `queue`.
static __attribute__((noinline)) void refill_lanes(launch_queue *queue, lane_group *lanes) {
    for (unsigned remaining = lanes->free_lane_mask; remaining != 0; remaining &= remaining - 1) {
        const int lane = __builtin_ctz(remaining);
        const unsigned bit = 1U << (unsigned)lane;
        if ((lanes->rejected_mask & bit) == 0) {
            if (queue->next == queue->end) continue;
            lanes->launches[lane] = *queue->next++;
        }
        load_lane(queue, lanes, lane, lanes->launches[lane]);
        lanes->active_mask |= bit;
        lanes->is_newly_loaded[lane] = -1;
    }
    lanes->free_lane_mask = lanes->rejected_mask = 0;
}

/// Stores the launch of `lane` as it was before its last step.
static void retire_lane(launch_queue *queue, const lane_group *lanes, int lane,
                        const stop_reasons *stops) {
    treb_kernel_launch *launch = lanes->launches[lane];
    const double step = HAS_MOVING_AXLE ? lanes->start_step[lane] : lanes->control.step[lane] - 1.0;
    queue->step_count += (int64_t)(step - launch->control.step) + 1;
    get_lane_state(&lanes->start, lane, launch->state);
    if (has_statistics(queue))
        get_lane(&lanes->statistics, sizeof lanes->statistics, lane, &launch->statistics);
    launch->control.step = step;
    launch->control.stride = lanes->control.step[lane] - step;
    launch->control.time = lanes->start_time[lane];
    launch->duration = lanes->duration[lane];
    launch->event_value = stops->event_value[lane];
    launch->has_only_phase_event = stops->has_event[lane] != 0;
    launch->is_contact_opening = stops->is_contact_opening[lane] != 0;
}

/// Retires the lanes of `stop_mask`. Those that are also in `rejected_mask` will repeat
/// their stride with fewer steps. Refilling a lane now would need a second evaluation of the whole
/// vector, so it stays inactive for one step.
static __attribute__((noinline)) void retire_lanes(launch_queue *queue, lane_group *lanes,
                                                   const stop_reasons *stops, unsigned stop_mask,
                                                   unsigned rejected_mask) {
    const treb_lane half_stride = treb_halve_stride(lanes->control.step - lanes->start_step);
    for (unsigned remaining = stop_mask; remaining != 0; remaining &= remaining - 1) {
        const int lane = __builtin_ctz(remaining);
        retire_lane(queue, lanes, lane, stops);
        if ((rejected_mask >> (unsigned)lane & 1U) != 0)
            lanes->launches[lane]->control.stride = half_stride[lane];
    }
    lanes->active_mask &= ~stop_mask;
    lanes->free_lane_mask = stop_mask;
    lanes->rejected_mask = rejected_mask;
}

/// Adds the loads at `state` to the peaks of the lanes in `mask`.
TREB_INLINE void track_peak_loads(lane_group *lanes, const treb_launch_state *state,
                                  const treb_constraint_solution *solution, treb_mask mask) {
    treb_lane loads[TREB_LOAD_KIND_COUNT];
    treb_lane *peaks = lanes->statistics.loads;
    treb_sample_loads(&lanes->model.mechanism, &state->mechanism, solution,
                      lanes->control.tipping_ratio, loads);
#pragma GCC unroll 16
    for (int kind = 0; kind < TREB_LOAD_KIND_COUNT; kind++) {
        peaks[kind] =
            treb_lane_select(mask & (loads[kind] > peaks[kind]), loads[kind], peaks[kind]);
    }
    treb_lane *min_tension = &lanes->statistics.min_tension;
    *min_tension = treb_lane_select(mask & (solution->tension < *min_tension), solution->tension,
                                    *min_tension);
}

static void estimate_best_pin(lane_group *lanes) {
    const treb_mechanism_state *motion = &lanes->start.mechanism;
    const treb_angle sling = lanes->start.taut.sling;
    const treb_lane gravity = lanes->model.stone.gravity;
    const treb_vec2 position = treb_get_slung_position(&lanes->model, motion, sling);
    const treb_vec2 velocity = treb_get_slung_velocity(&lanes->model, motion, sling);
    const treb_lane landing_speed =
        treb_lane_sqrt(velocity.y * velocity.y + 2.0 * gravity * position.y);
    const treb_lane range = position.x + velocity.x * (velocity.y + landing_speed) / gravity;

    const treb_lane angle = lanes->start.taut.whip_angle;
    const treb_mask is_best =
        (angle > lanes->statistics.max_angle) & (range > lanes->statistics.best_range);
    lanes->statistics.best_range = treb_lane_select(is_best, range, lanes->statistics.best_range);
    lanes->statistics.best_angle = treb_lane_select(is_best, angle, lanes->statistics.best_angle);
    lanes->statistics.max_angle = treb_lane_max(angle, lanes->statistics.max_angle);
}

TREB_INLINE void normalize_angles(treb_kernel_phase phase, treb_launch_state *state) {
    treb_angle_normalize(&state->mechanism.beam);
    if (!IS_FLOATING_ARM) treb_angle_normalize(&state->mechanism.weight);
    if (is_taut_phase(phase)) treb_angle_normalize(&state->taut.sling);
}

/// Returns whether the derivative of `values[index]` ends in a negation. Summing its opposite and
/// subtracting gives the same result with one operation fewer.
TREB_INLINE bool has_negated_rate(treb_kernel_phase phase, int index) {
    if (index == TREB_VALUE_INDEX(taut.sling.cos) || index == TREB_VALUE_INDEX(taut.whip_angle))
        return is_taut_phase(phase);
    return index == TREB_VALUE_INDEX(mechanism.beam.cos) ||
           index == TREB_VALUE_INDEX(mechanism.weight.cos);
}

TREB_INLINE void take_stage(lane_group *lanes, treb_kernel_phase phase, bool is_lossless, int stage,
                            const treb_launch_state *rates) {
    const treb_lane duration = lanes->duration;
#pragma GCC unroll 20
    for (int i = 0; i < TREB_LAUNCH_VALUE_COUNT; i++) {
        if (!is_integrated_value(phase, i)) continue;
        if (HAS_MOVING_AXLE && stage == 0) lanes->start_rates.values[i] = rates->values[i];
        const bool is_negated = has_negated_rate(phase, i);
        const treb_lane change =
            treb_rk4_accumulate_stage(stage, is_negated ? -rates->values[i] : rates->values[i],
                                      &lanes->sum.values[i], duration);
        const bool is_whip_angle = is_taut_phase(phase) && i == TREB_VALUE_INDEX(taut.whip_angle);
        if (stage < 3 && is_whip_angle) continue; // No rate depends on it.
        const treb_lane start = lanes->start.values[i];
        lanes->stage_state.values[i] = is_negated ? start - change : start + change;
    }
    if (stage == 3) normalize_angles(phase, &lanes->stage_state);
    cache_terms(lanes, phase, is_lossless);
}

/// Adds the loads at the end of each step within the last stride of the lanes in `lane_mask`, by
/// interpolation as in the scalar code. `end_rates` is the derivative at `stage_state`.
static __attribute__((noinline)) void track_stride_loads(lane_group *lanes,
                                                         treb_kernel_options options,
                                                         const treb_launch_state *end_rates,
                                                         unsigned lane_mask) {
    const treb_step_ends ends = {&lanes->start, &lanes->start_rates, &lanes->stage_state, end_rates,
                                 lanes->duration};
    treb_mask is_selected;
    for (unsigned lane = 0; lane < TREB_LANES; lane++) {
        is_selected[lane] = (lane_mask >> lane & 1U) != 0 ? -1 : 0;
    }
    treb_launch_state state = lanes->start;
    treb_launch_state rates;
    for (treb_lane step = lanes->start_step + 1.0;; step += 1.0) {
        const treb_mask is_within = is_selected & (step < lanes->control.step);
        if (!treb_mask_any(is_within)) return;
        const treb_hermite_weights weights = treb_get_hermite_weights(
            step / lanes->control.steps_per_second - lanes->start_time, lanes->duration);
#pragma GCC unroll 20
        for (int i = 0; i < TREB_LAUNCH_VALUE_COUNT; i++) {
            if (is_integrated_value(options.phase, i))
                state.values[i] = treb_interpolate_value(ends, weights, i);
        }
        normalize_angles(options.phase, &state);
        treb_constraint_solution solution = {0};
        if (options.phase == TREB_KERNEL_UNLOADED) {
            solution.acceleration =
                treb_evaluate_unloaded(&lanes->model.mechanism, &state.mechanism, &rates.mechanism);
        } else {
            solution = solve_constraints(&lanes->model, options.phase, options.is_lossless, &state,
                                         &rates);
        }
        track_peak_loads(lanes, &state, &solution, is_within);
    }
}

/// Sets `control.stride` for the next stride, from the `rates` and `tension` at the end of the last
/// one. Returns one bit for each lane that rejects the last one.
TREB_INLINE unsigned adapt_strides(lane_group *lanes, treb_kernel_phase phase,
                                   const treb_launch_state *rates, treb_lane tension) {
    const treb_model *model = &lanes->model;
    const treb_launch_state *end = &lanes->stage_state;
    const treb_step_ends ends = {&lanes->start, &lanes->start_rates, end, rates, lanes->duration};
    const treb_lane error =
        treb_estimate_stride_error(&model->mechanism, ends, is_taut_phase(phase));
    const treb_mask is_accepted = treb_get_accepted_mask(lanes->control.stride, error);
    const treb_lane stride =
        treb_adapt_stride(lanes->control.stride, lanes->control.max_stride, error);
    const treb_lane duration = stride / lanes->control.steps_per_second;
    treb_mask is_near_event = treb_predict_mechanism_event(model, end, duration);
    if (is_taut_phase(phase)) {
        is_near_event |= treb_predict_sling_event(model, end, phase == TREB_KERNEL_TROUGH, tension,
                                                  tension - lanes->start_tension,
                                                  lanes->control.ground_height, duration);
    }
    lanes->control.stride =
        treb_lane_select(lanes->is_newly_loaded, lanes->control.stride,
                         treb_lane_select(is_near_event, TREB_ZERO + 1.0, stride));
    return ~treb_mask_get_bits(is_accepted);
}

/// Ends the last step or stride, given the `rates` and `solution` at its end.
TREB_INLINE void end_step(launch_queue *queue, lane_group *lanes, treb_kernel_phase phase,
                          const treb_launch_state *rates,
                          const treb_constraint_solution *solution) {
    const unsigned stepped_mask = lanes->active_mask & ~treb_mask_get_bits(lanes->is_newly_loaded);
    const stop_reasons stops = find_stops(lanes, phase, solution);
    const unsigned rejected_mask =
        HAS_MOVING_AXLE ? adapt_strides(lanes, phase, rates, solution->tension) & stepped_mask : 0;
    const unsigned stop_mask =
        (treb_mask_get_bits(stops.is_stopped) & stepped_mask) | rejected_mask;
    lanes->is_newly_loaded = treb_mask_broadcast(false);
    if (HAS_MOVING_AXLE && queue->options.tracks_peak_loads) {
        copy_motion(phase, &lanes->sum, rates); // Unused until stage 0; keeps `rates` in registers.
        track_stride_loads(lanes, queue->options, &lanes->sum, stepped_mask & ~stop_mask);
    }
    if (__builtin_expect(stop_mask == 0, true)) return;
    const stop_reasons spilled_stops = stops; // Keeps `stops` in registers on the usual path.
    retire_lanes(queue, lanes, &spilled_stops, stop_mask, rejected_mask);
}

/// Checks the last step for events and takes RK4 stage 0 of the next, from a single evaluation.
TREB_INLINE void begin_step(launch_queue *queue, lane_group *lanes, treb_kernel_phase phase,
                            bool is_lossless) {
    treb_launch_state rates;
    const treb_constraint_solution solution = evaluate_rates(lanes, phase, is_lossless, &rates);
    end_step(queue, lanes, phase, &rates, &solution);
    if (queue->options.tracks_peak_loads)
        track_peak_loads(lanes, &lanes->stage_state, &solution, treb_mask_broadcast(true));
    copy_motion(phase, &lanes->start, &lanes->stage_state);
    lanes->start_time = lanes->control.time;
    if (HAS_MOVING_AXLE) {
        lanes->start_step = lanes->control.step;
        lanes->start_tension = solution.tension;
    }
    lanes->control.step += HAS_MOVING_AXLE ? lanes->control.stride : TREB_ZERO + 1.0;
    lanes->control.time = lanes->control.step / lanes->control.steps_per_second;
    lanes->duration = lanes->control.time - lanes->start_time;
    take_stage(lanes, phase, is_lossless, 0, &rates);
}

/// Takes one step in every group. Returns false if no launch remains.
TREB_INLINE bool step_groups(launch_queue *queue, lane_group *groups, treb_kernel_phase phase,
                             bool is_lossless) {
    unsigned active_mask = 0;
    for (lane_group *lanes = groups; lanes < &groups[GROUP_COUNT]; lanes++) {
        if (__builtin_expect(lanes->free_lane_mask != 0, false)) {
            refill_lanes(queue, lanes);
            cache_terms(lanes, phase, is_lossless);
        }
        active_mask |= lanes->active_mask;
    }
    if (active_mask == 0) return false;
    cache_friction(groups, phase, is_lossless);
    for (lane_group *lanes = groups; lanes < &groups[GROUP_COUNT]; lanes++) {
        if (lanes->active_mask) begin_step(queue, lanes, phase, is_lossless);
        if (lanes->active_mask && phase == TREB_KERNEL_SLING && queue->options.estimates_best_pin)
            estimate_best_pin(lanes);
    }
#pragma GCC unroll 3
    for (int stage = 1; stage < 4; stage++) {
        cache_friction(groups, phase, is_lossless);
        for (lane_group *lanes = groups; lanes < &groups[GROUP_COUNT]; lanes++) {
            if (!lanes->active_mask) continue;
            treb_launch_state rates;
            evaluate_rates(lanes, phase, is_lossless, &rates);
            take_stage(lanes, phase, is_lossless, stage, &rates);
        }
    }
    return true;
}

TREB_INLINE void run_groups(launch_queue *queue, lane_group *groups, treb_kernel_phase phase,
                            bool is_lossless) {
    while (step_groups(queue, groups, phase, is_lossless)) {
    }
}

static int64_t integrate_launches(treb_kernel_options options, treb_kernel_launch *const *launches,
                                  int count) {
    launch_queue queue = {.options = options, .next = launches, .end = &launches[count]};
    lane_group groups[GROUP_COUNT];
    for (int i = 0; i < GROUP_COUNT; i++) {
        groups[i].active_mask = groups[i].free_lane_mask = 0;
        if (i * TREB_LANES >= count) continue;
        groups[i] = (lane_group){.model.mechanism.is_frictionless = options.is_lossless,
                                 .free_lane_mask = (1U << TREB_LANES) - 1};
    }
    // Constant arguments specialize each call, removing the terms that it does not need.
    if (options.phase == TREB_KERNEL_UNLOADED) {
        run_groups(&queue, groups, TREB_KERNEL_UNLOADED, false);
    } else if (options.phase == TREB_KERNEL_SLACK && !HAS_MOVING_AXLE) {
        run_groups(&queue, groups, TREB_KERNEL_SLACK, false);
    } else if (options.phase == TREB_KERNEL_TROUGH && options.is_lossless) {
        run_groups(&queue, groups, TREB_KERNEL_TROUGH, true);
    } else if (options.phase == TREB_KERNEL_TROUGH) {
        run_groups(&queue, groups, TREB_KERNEL_TROUGH, false);
    } else if (options.is_lossless) {
        run_groups(&queue, groups, TREB_KERNEL_SLING, true);
    } else {
        run_groups(&queue, groups, TREB_KERNEL_SLING, false);
    }
    return queue.step_count;
}
