// Locates an event within a step by bracketed root finding, independently in each lane.
#pragma once

#include "engine/math/lane.h"

/// Returns the event function at `duration` into the step; positive before the event.
typedef treb_lane treb_event_fn(const void *context, treb_lane duration);

typedef struct treb_bracket_end {
    treb_lane time, value;
    treb_mask has_moved; ///< In the previous iteration.
} treb_bracket_end;

/// Moves `end` to (`time`, `value`) in the lanes of `should_move`. If `end` moves twice in a row,
/// scales `other->value` by the Anderson–Björck factor, so that both ends converge.
TREB_INLINE void treb_move_bracket_end(treb_bracket_end *end, treb_bracket_end *other,
                                       treb_mask should_move, treb_lane time, treb_lane value) {
    const treb_lane gain = 1.0 - value / end->value;
    const treb_lane damping = treb_lane_select(gain > 0.0, gain, TREB_ZERO + 0.5);
    other->value =
        treb_lane_select(should_move & end->has_moved, damping * other->value, other->value);
    end->time = treb_lane_select(should_move, time, end->time);
    end->value = treb_lane_select(should_move, value, end->value);
    end->has_moved = should_move;
}

/// Returns the first time at which `evaluate` is not positive, to about 1e-12 of `duration`, by
/// false position. Requires `start_value` > 0 (at time 0) and `end_value` <= 0 (at `duration`).
static inline treb_lane treb_find_root(treb_event_fn *evaluate, const void *context,
                                       treb_lane start_value, treb_lane end_value,
                                       treb_lane duration) {
    const int max_iterations = 60;
    const treb_lane tolerance = 1e-12 * duration;
    treb_bracket_end lower = {.time = TREB_ZERO, .value = start_value};
    treb_bracket_end upper = {.time = duration, .value = end_value};
    for (int iteration = 0; iteration < max_iterations; iteration++) {
        const treb_lane width = upper.time - lower.time;
        const treb_mask is_unconverged = width > 2.0 * tolerance;
        if (!treb_mask_any(is_unconverged)) break;

        const treb_lane min_time = lower.time + tolerance;
        const treb_lane max_time = upper.time - tolerance;
        treb_lane time = lower.time + width * lower.value / (lower.value - upper.value);
        time = treb_lane_select(time > min_time, time, min_time);
        time = treb_lane_select(time < max_time, time, max_time);

        const treb_lane value = evaluate(context, time);
        const treb_mask is_early = is_unconverged & (value > 0.0);
        treb_move_bracket_end(&lower, &upper, is_early, time, value);
        treb_move_bracket_end(&upper, &lower, is_unconverged ^ is_early, time, value);
    }
    return upper.time;
}
