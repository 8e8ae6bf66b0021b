// The flight kernel: level ground, with the same strides and landing as engine/flight.c.
#pragma once

#include "engine/batch/kernels/lane_copy.h"
#include "engine/math/root_finder.h"

enum {
    MAX_VECTORS = TREB_KERNEL_BATCH_SIZE / TREB_LANES
};

typedef struct flight_lanes {
    treb_stone stone;
    TREB_FLIGHT_CONTROL(treb_lane) control;
    treb_mask is_airborne;
    treb_spatial_vector
        stage_velocity; ///< The next RK4 stage's input; no rate depends on position.
    treb_lane sum[TREB_KERNEL_FLIGHT_VALUE_COUNT];
    treb_lane end_time;
} flight_lanes;

static_assert(offsetof(treb_kernel_flight, state) == 0, "a flight starts with its lane values");

TREB_INLINE treb_flight_state predict_state(const flight_lanes *lanes, treb_lane duration) {
    const treb_lane *state = lanes->control.state;
    treb_flight_state next = {.position = {state[0], state[1], state[2]},
                              .velocity = {state[3], state[4], state[5]}};
    treb_step_flight(&lanes->stone, &next, duration);
    return next;
}

TREB_INLINE void set_lane_states(flight_lanes *lanes, treb_mask mask, const treb_flight_state *to,
                                 treb_lane time) {
#pragma GCC unroll 8
    for (int i = 0; i < TREB_KERNEL_FLIGHT_VALUE_COUNT; i++) {
        lanes->control.state[i] = treb_lane_select(mask, to->values[i], lanes->control.state[i]);
    }
    lanes->control.time = treb_lane_select(mask, time, lanes->control.time);
}

/// Returns the state for the next stage, or after stage 3 that at the stride's end.
TREB_INLINE treb_flight_state take_flight_stage(flight_lanes *lanes, int stage) {
    const treb_lane *start = lanes->control.state;
    if (stage == 0) lanes->end_time = lanes->control.stride_end / lanes->control.steps_per_second;
    const treb_lane duration = lanes->end_time - lanes->control.time;
    treb_flight_state state = {.velocity = {start[3], start[4], start[5]}};
    if (stage > 0) state.velocity = lanes->stage_velocity;
    treb_flight_state rates;
    treb_compute_flight_rates(&lanes->stone, state.values, rates.values);
#pragma GCC unroll 8
    for (int i = 0; i < TREB_KERNEL_FLIGHT_VALUE_COUNT; i++) {
        state.values[i] =
            start[i] + treb_rk4_accumulate_stage(stage, rates.values[i], &lanes->sum[i], duration);
    }
    return state;
}

TREB_INLINE void record_rising_state(flight_lanes *lanes) {
    const treb_mask is_rising = lanes->control.state[4] > 0.0;
    treb_lane *rising = lanes->control.rising_state;
#pragma GCC unroll 8
    for (int i = 0; i < TREB_KERNEL_FLIGHT_VALUE_COUNT; i++) {
        rising[i] = treb_lane_select(is_rising, lanes->control.state[i], rising[i]);
    }
    lanes->control.rising_time =
        treb_lane_select(is_rising, lanes->control.time, lanes->control.rising_time);
}

/// Takes RK4 stage 3, and accepts the stride in each lane that stays above `ground_height`. Returns
/// whether any did.
TREB_INLINE bool end_stride(flight_lanes *lanes) {
    const treb_flight_state state = take_flight_stage(lanes, 3);
    const treb_lane end = lanes->control.stride_end;
    const treb_mask mask = state.position.y > lanes->control.ground_height;
    set_lane_states(lanes, mask, &state, lanes->end_time);
    record_rising_state(lanes);
    lanes->control.step = treb_lane_select(mask, end, lanes->control.step);
    lanes->control.stride_end = treb_lane_select(mask, end + lanes->control.stride, end);
    lanes->is_airborne = mask;
    return treb_mask_any(mask);
}

/// Interleaves the RK4 stages of `count` vectors to hide the latency of sqrt. Compacts `airborne`
/// to the vectors that still have an airborne lane, and returns their number.
static int take_stride(flight_lanes **airborne, int count) {
#pragma GCC unroll 3
    for (int stage = 0; stage < 3; stage++) {
        for (int i = 0; i < count; i++) {
            airborne[i]->stage_velocity = take_flight_stage(airborne[i], stage).velocity;
        }
    }
    int airborne_count = 0;
    for (int i = 0; i < count; i++) {
        if (end_stride(airborne[i])) airborne[airborne_count++] = airborne[i];
    }
    return airborne_count;
}

/// The stone's height at the end of one step of its last stride.
typedef struct height_sample {
    treb_lane step, time, height;
} height_sample;

static treb_lane predict_height(const flight_lanes *lanes, treb_lane duration) {
    return predict_state(lanes, duration).position.y;
}

static height_sample sample_height(const flight_lanes *lanes, treb_lane step) {
    const treb_lane time = step / lanes->control.steps_per_second;
    return (height_sample){step, time, predict_height(lanes, time - lanes->control.time)};
}

TREB_INLINE void select_sample(treb_mask mask, height_sample *selected, height_sample sample) {
    selected->step = treb_lane_select(mask, sample.step, selected->step);
    selected->time = treb_lane_select(mask, sample.time, selected->time);
    selected->height = treb_lane_select(mask, sample.height, selected->height);
}

/// Bisects the last stride until `*above` and `*below` are one step apart, around `ground_height`.
static void find_last_step(const flight_lanes *lanes, height_sample *above, height_sample *below) {
    *above = (height_sample){lanes->control.step, lanes->control.time, lanes->control.state[1]};
    *below = sample_height(lanes, lanes->control.stride_end);
    for (treb_mask is_active; treb_mask_any(is_active = below->step - above->step > 1.0);) {
        const height_sample middle =
            sample_height(lanes, treb_lane_round(0.5 * (above->step + below->step)));
        const treb_mask is_above = middle.height > lanes->control.ground_height;
        select_sample(is_active & is_above, above, middle);
        select_sample(is_active & ~is_above, below, middle);
    }
}

typedef struct landing_search {
    const flight_lanes *lanes;
    treb_lane offset;        ///< From the stride's start to the step's start [s].
    treb_lane ground_height; ///< As rounded along the step's chord [m].
} landing_search;

static treb_lane predict_clearance(const void *context, treb_lane duration) {
    const landing_search *search = context;
    return predict_height(search->lanes, search->offset + duration) - search->ground_height;
}

/// Moves each lane that lands within its last stride to its impact. Returns their mask.
static treb_mask locate_landings(flight_lanes *lanes) {
    height_sample above;
    height_sample below;
    find_last_step(lanes, &above, &below);
    const treb_lane fraction =
        (above.height - lanes->control.ground_height) / (above.height - below.height);
    const landing_search search = {lanes, above.time - lanes->control.time,
                                   above.height + (below.height - above.height) * fraction};
    const treb_lane start_clearance = above.height - search.ground_height;
    const treb_lane end_clearance = below.height - search.ground_height;
    const treb_mask has_landed = ~lanes->is_airborne &
                                 (lanes->control.state[1] > lanes->control.ground_height) &
                                 (start_clearance > 0.0) & (end_clearance <= 0.0);

    const treb_lane step_duration =
        treb_lane_select(has_landed, below.time - above.time, TREB_ZERO);
    const treb_lane duration =
        treb_find_root(predict_clearance, &search, start_clearance, end_clearance, step_duration);
    const treb_flight_state end = predict_state(lanes, search.offset + duration);
    set_lane_states(lanes, has_landed, &end, above.time + duration);
    return has_landed;
}

/// Copies `lanes` back to `flights`. Returns the number of strides taken.
static int64_t store_flights(flight_lanes *lanes, treb_kernel_flight *const *flights, int count) {
    const treb_mask has_landed = locate_landings(lanes);
    double stride_count = 0.0;
    for (int lane = 0; lane < TREB_LANES && lane < count; lane++) {
        treb_kernel_flight *flight = flights[lane];
        stride_count += (lanes->control.stride_end[lane] - flight->stride_end) / flight->stride;
        get_lane(&lanes->control, sizeof lanes->control, lane, flight);
        flight->is_airborne = lanes->is_airborne[lane] != 0;
        flight->has_landed = has_landed[lane] != 0;
    }
    return (int64_t)stride_count;
}

static int64_t integrate_flights(treb_kernel_flight *const *flights, int count, int max_strides) {
    flight_lanes vectors[MAX_VECTORS];
    flight_lanes *airborne[MAX_VECTORS];
    int airborne_count = 0;
    for (int first = 0; first < count; first += TREB_LANES) {
        flight_lanes *lanes = airborne[airborne_count++] = &vectors[first / TREB_LANES];
        lanes->is_airborne = treb_mask_broadcast(true);
        for (int lane = 0; lane < TREB_LANES; lane++) {
            const treb_kernel_flight *flight = flights[get_shot_index(first, lane, count)];
            set_lane(&lanes->stone, sizeof lanes->stone, lane, flight->stone);
            set_lane(&lanes->control, sizeof lanes->control, lane, flight);
        }
    }
    for (int stride = 0; stride < max_strides && airborne_count > 0; stride++) {
        airborne_count = take_stride(airborne, airborne_count);
    }
    int64_t stride_count = 0;
    for (int first = 0; first < count; first += TREB_LANES) {
        stride_count += store_flights(&vectors[first / TREB_LANES], &flights[first], count - first);
    }
    return stride_count;
}
