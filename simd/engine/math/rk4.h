// The classical fourth-order Runge–Kutta step, over any state made of lanes.
#pragma once

#include "engine/math/lane.h"

enum {
    TREB_RK4_MAX_VALUES = 20
};

/// Writes the time derivative of each value of `state`.
typedef void treb_rates_fn(const void *model, const treb_lane *state, treb_lane *rates);

/// Adds `rate`, one value's derivative at RK4 stage `stage` (0 to 3), to `*sum`. Returns the
/// value's change from the step's start to the next evaluation, or after stage 3 to the step's end.
TREB_INLINE treb_lane treb_rk4_accumulate_stage(int stage, treb_lane rate, treb_lane *sum,
                                                treb_lane duration) {
    if (stage == 3) return (1.0 / 6.0) * duration * (*sum + rate);
    *sum = stage == 0 ? rate : treb_lane_add_exact_product(2.0, rate, *sum);
    return (stage == 2 ? duration : 0.5 * duration) * rate;
}

/// Advances `state` by `duration`. `first_rates` is the derivative at `state`, which the caller has
/// from the previous step's event check. `value_count` must not exceed TREB_RK4_MAX_VALUES.
TREB_INLINE void treb_rk4_step(treb_rates_fn *compute_rates, const void *model, int value_count,
                               treb_lane *state, const treb_lane *first_rates, treb_lane duration) {
    treb_lane stage_state[TREB_RK4_MAX_VALUES];
    treb_lane rates[TREB_RK4_MAX_VALUES];
    treb_lane sum[TREB_RK4_MAX_VALUES];
#pragma GCC unroll 4
    for (int stage = 0; stage < 4; stage++) {
        if (stage > 0) compute_rates(model, stage_state, rates);
#pragma GCC unroll 20
        for (int i = 0; i < value_count; i++) {
            const treb_lane rate = stage == 0 ? first_rates[i] : rates[i];
            (stage == 3 ? state : stage_state)[i] =
                state[i] + treb_rk4_accumulate_stage(stage, rate, &sum[i], duration);
        }
    }
}
