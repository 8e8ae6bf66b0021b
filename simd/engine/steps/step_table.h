// The initializer of a treb_scalar_steps, for the TREB_ONLY_DYNAMICS that the including file
// defines.
#pragma once

#include "engine/evaluated_state.h"

static void evaluate_state(const treb_model *model, treb_evaluated_state *evaluated) {
    const treb_ode_context ode = {.model = model, .is_supported = evaluated->is_supported};
    switch (evaluated->sling_state) {
    case TREB_SLING_TAUT:
        evaluated->solution = treb_evaluate_taut_sling(&ode, &evaluated->state, &evaluated->rates);
        break;
    case TREB_SLING_SLACK:
        evaluated->solution.acceleration =
            treb_evaluate_slack_sling(&ode, &evaluated->state, &evaluated->rates);
        break;
    case TREB_SLING_EMPTY:
        evaluated->solution.acceleration = treb_evaluate_unloaded(
            &model->mechanism, &evaluated->state.mechanism, &evaluated->rates.mechanism);
        break;
    }
}

static void step_state(const treb_model *model, treb_evaluated_state *evaluated, double duration) {
    const treb_ode_context ode = {.model = model, .is_supported = evaluated->is_supported};
    treb_launch_state *state = &evaluated->state;
    const treb_launch_state *rates = &evaluated->rates;
    if (evaluated->sling_state == TREB_SLING_TAUT) {
        treb_step_taut_sling(&ode, state, rates, duration);
    } else if (evaluated->sling_state == TREB_SLING_SLACK) {
        treb_rk4_step(treb_compute_slack_rates, &ode, TREB_LAUNCH_VALUE_COUNT, state->values,
                      rates->values, duration);
        treb_normalize_mechanism(&state->mechanism);
    } else {
        evaluated->solution.acceleration =
            treb_step_unloaded(&model->mechanism, state, &evaluated->rates, duration);
        return;
    }
    evaluate_state(model, evaluated);
}

#define SCALAR_STEPS {evaluate_state, step_state}
