// One vector of launches in the launch kernel, and the evaluation of its derivative.
#pragma once

#include "engine/batch/kernels/lane_copy.h"

enum {
    GROUP_COUNT = 2
};

/// One vector of launches.
typedef struct lane_group {
    treb_model model;
    treb_launch_state start;       ///< At the start of the current step.
    treb_launch_state stage_state; ///< The next RK4 stage's input, or the step's end.
    treb_launch_state sum;
    // At `stage_state`, if has_separate_passes().
    treb_unconstrained_terms terms;
    treb_lane axle_friction, hinge_friction; ///< [N·m]
    TREB_STEP_CONTROL(treb_lane) control;    ///< At the end of the step.
    TREB_LAUNCH_STATISTICS(treb_lane) statistics;
    treb_lane start_time, duration;
    // Only a moving axle, which takes strides, uses the next three.
    treb_launch_state start_rates;
    treb_lane start_step, start_tension;
    treb_kernel_launch *launches[TREB_LANES];
    treb_mask is_newly_loaded; ///< The lanes that have not yet taken a step.
    // One bit per lane. An inactive lane keeps stepping, but is ignored.
    unsigned active_mask;
    unsigned free_lane_mask, rejected_mask; ///< As for refill_lanes().
} lane_group;

static_assert(TREB_LANES < 4 || (sizeof(lane_group) + 512) % 4096 >= 1024,
              "a load waits for any earlier store to the same address modulo 4096");

/// Returns whether an evaluation takes three passes. With losses, its dependency chain is too long
/// for the processor to overlap those of two groups.
TREB_INLINE bool has_separate_passes(treb_kernel_phase phase, bool is_lossless) {
    return !is_lossless && is_taut_phase(phase) && !HAS_MOVING_AXLE;
}

/// Copies the terms that are cheaper to cache than to recompute, except for the compliance.
TREB_INLINE void copy_cached_terms(treb_unconstrained_terms *to,
                                   const treb_unconstrained_terms *from, treb_kernel_phase phase) {
    to->response.bias.beam = from->response.bias.beam;
    to->response.bias.weight = from->response.bias.weight;
    to->response.factors.coupling_ratio = from->response.factors.coupling_ratio;
    to->response.factors.mobility = from->response.factors.mobility;
    to->forces.relative.sin = from->forces.relative.sin;
    to->forces.relative.cos = from->forces.relative.cos;
    to->forces.acceleration.x = from->forces.acceleration.x;
    to->forces.acceleration.y = from->forces.acceleration.y;
    if (phase == TREB_KERNEL_TROUGH) to->forces.trough.x = from->forces.trough.x;
}

/// The first pass, if the evaluation at `stage_state` has separate passes.
TREB_INLINE void cache_terms(lane_group *lanes, treb_kernel_phase phase, bool is_lossless) {
    if (!has_separate_passes(phase, is_lossless)) return;
    const treb_ode_context ode = make_ode_context(&lanes->model, phase, false);
    const treb_unconstrained_terms terms = treb_prepare_taut_terms(&ode, &lanes->stage_state);
    copy_cached_terms(&lanes->terms, &terms, phase);
    lanes->terms.compliance.inverse = terms.compliance.inverse;
}

/// Returns the terms at `stage_state`. The computation of the cached ones is dead code.
TREB_INLINE treb_unconstrained_terms load_terms(const lane_group *lanes, treb_kernel_phase phase) {
    const treb_ode_context ode = make_ode_context(&lanes->model, phase, false);
    treb_unconstrained_terms terms = treb_prepare_taut_terms(&ode, &lanes->stage_state);
    copy_cached_terms(&terms, &lanes->terms, phase);
    terms.compliance = treb_get_sling_compliance(&lanes->model, &terms.response, &terms.forces);
    terms.compliance.inverse = lanes->terms.compliance.inverse;
    return terms;
}

/// The second pass, for each of `groups`.
TREB_INLINE void cache_friction(lane_group *groups, treb_kernel_phase phase, bool is_lossless) {
    if (!has_separate_passes(phase, is_lossless)) return;
    for (lane_group *lanes = groups; lanes < &groups[GROUP_COUNT]; lanes++) {
        if (!lanes->active_mask) continue;
        const treb_unconstrained_terms terms = load_terms(lanes, phase);
        const treb_friction friction =
            treb_compute_taut_friction(&lanes->model, &lanes->stage_state.mechanism, &terms);
        lanes->axle_friction = friction.axle;
        lanes->hinge_friction = friction.hinge;
    }
}

/// Evaluates `stage_state`, or takes the last pass of that evaluation.
TREB_INLINE treb_constraint_solution evaluate_rates(const lane_group *lanes,
                                                    treb_kernel_phase phase, bool is_lossless,
                                                    treb_launch_state *rates) {
    if (has_separate_passes(phase, is_lossless)) {
        const treb_unconstrained_terms terms = load_terms(lanes, phase);
        const treb_friction friction = {.axle = lanes->axle_friction,
                                        .hinge = lanes->hinge_friction};
        return treb_solve_taut_sling(&lanes->model, &lanes->stage_state.mechanism, &terms,
                                     &friction, rates);
    }
    if (is_taut_phase(phase)) {
        const treb_ode_context ode = make_ode_context(&lanes->model, phase, is_lossless);
        return treb_evaluate_taut_sling(&ode, &lanes->stage_state, rates);
    }
    if (phase == TREB_KERNEL_SLACK) {
        const treb_ode_context ode = {.is_supported = lanes->control.is_supported > 0.0,
                                      .model = &lanes->model};
        return (treb_constraint_solution){
            .acceleration = treb_evaluate_slack_sling(&ode, &lanes->stage_state, rates)};
    }
    return (treb_constraint_solution){
        .acceleration = treb_evaluate_unloaded(&lanes->model.mechanism,
                                               &lanes->stage_state.mechanism, &rates->mechanism)};
}
