// Copies scalar structs into and out of vector lanes.
#pragma once

#include "engine/batch/kernels.h"
#include "engine/dynamics/stride.h"

// The layouts that the kernels rely on when they treat a struct as an array of lanes.
#define LANE_OFFSET(type, field) (offsetof(type, field) / sizeof(treb_lane))
static_assert(TREB_KERNEL_LAUNCH_VALUE_COUNT == (int)TREB_LAUNCH_VALUE_COUNT, "same state size");
static_assert(sizeof(treb_mechanism) / sizeof(treb_lane) <=
                  LANE_OFFSET(treb_mechanism, is_frictionless) + 1,
              "is_frictionless is last");
static_assert(offsetof(treb_mechanism_state, travel) == 2 * sizeof(treb_angle), "angles first");
static_assert(TREB_KERNEL_DYNAMICS_COUNT == (int)TREB_DYNAMICS_COUNT, "one table for each");
static_assert(LANE_OFFSET(treb_launch_state, taut) == TREB_MECHANISM_VALUE_COUNT + 3,
              "only the three losses lie between the mechanism and the sling");
static_assert(LANE_OFFSET(treb_flight_state, position) == 0 &&
                  LANE_OFFSET(treb_flight_state, air_loss) == TREB_KERNEL_FLIGHT_VALUE_COUNT,
              "position, then velocity");

/// Copies `doubles` into index `lane` of each vector in the `size` bytes at `lanes`.
TREB_INLINE void set_lane(void *lanes, size_t size, int lane, const void *doubles) {
#pragma GCC unroll 40
    for (size_t i = 0; i < size / sizeof(treb_lane); i++) {
        ((treb_lane *)lanes)[i][lane] = ((const double *)doubles)[i];
    }
}

TREB_INLINE void get_lane(const void *lanes, size_t size, int lane, void *doubles) {
#pragma GCC unroll 40
    for (size_t i = 0; i < size / sizeof(treb_lane); i++) {
        ((double *)doubles)[i] = ((const treb_lane *)lanes)[i][lane];
    }
}

#ifdef TREB_ONLY_DYNAMICS
#define HAS_MOVING_AXLE (TREB_ONLY_DYNAMICS != TREB_DYNAMICS_FIXED_AXLE)
#define IS_FLOATING_ARM (TREB_ONLY_DYNAMICS == TREB_DYNAMICS_FLOATING_ARM)
#else
#define HAS_MOVING_AXLE true
#define IS_FLOATING_ARM false
#endif

static inline void set_lane_model(treb_model *model, int lane, const treb_kernel_launch *launch) {
    set_lane(&model->mechanism,
             HAS_MOVING_AXLE ? offsetof(treb_mechanism, is_frictionless)
                             : offsetof(treb_mechanism, travel_mass),
             lane, launch->mechanism);
    set_lane(&model->sling, sizeof model->sling, lane, launch->sling);
    set_lane(&model->stone, sizeof model->stone, lane, launch->stone);
}

/// Returns the shot for `lane` of the vector that starts at shot `first`. Pads with the last shot.
static inline int get_shot_index(int first, int lane, int count) {
    return first + lane < count ? first + lane : count - 1;
}

TREB_INLINE bool is_taut_phase(treb_kernel_phase phase) {
    return phase == TREB_KERNEL_TROUGH || phase == TREB_KERNEL_SLING;
}

/// Returns whether the kernels use `values[index]` of a launch state in `phase`. They omit losses.
TREB_INLINE bool is_motion_value(treb_kernel_phase phase, int index) {
    const size_t offset = (size_t)index * sizeof(treb_lane);
    return offset < (HAS_MOVING_AXLE ? offsetof(treb_mechanism_state, axle_loss)
                                     : offsetof(treb_mechanism_state, travel)) ||
           (phase != TREB_KERNEL_UNLOADED && offset >= offsetof(treb_launch_state, taut));
}

/// Returns whether `values[index]` is a motion value that can change between events.
TREB_INLINE bool is_integrated_value(treb_kernel_phase phase, int index) {
    const int weight_index = TREB_VALUE_INDEX(mechanism.weight);
    const bool is_weight = index >= weight_index && index < TREB_VALUE_INDEX(mechanism.travel);
    return is_motion_value(phase, index) && index != TREB_VALUE_INDEX(mechanism.is_closed) &&
           !(is_weight && IS_FLOATING_ARM);
}

/// Copies only the motion values, which makes the computation of the losses dead code.
TREB_INLINE void copy_motion(treb_kernel_phase phase, treb_launch_state *to,
                             const treb_launch_state *from) {
#pragma GCC unroll 20
    for (int i = 0; i < TREB_LAUNCH_VALUE_COUNT; i++) {
        if (is_motion_value(phase, i)) to->values[i] = from->values[i];
    }
}

/// Copies the motion values among `values` into index `lane` of `state`.
TREB_INLINE void set_lane_state(treb_launch_state *state, int lane, const double *values) {
#pragma GCC unroll 20
    for (int i = 0; i < TREB_LAUNCH_VALUE_COUNT; i++) {
        if (is_motion_value(TREB_KERNEL_SLING, i)) state->values[i][lane] = values[i];
    }
}

TREB_INLINE void get_lane_state(const treb_launch_state *state, int lane, double *values) {
#pragma GCC unroll 20
    for (int i = 0; i < TREB_LAUNCH_VALUE_COUNT; i++) {
        if (is_motion_value(TREB_KERNEL_SLING, i)) values[i] = state->values[i][lane];
    }
}

TREB_INLINE treb_ode_context make_ode_context(const treb_model *model, treb_kernel_phase phase,
                                              bool is_lossless) {
    const bool is_supported = phase == TREB_KERNEL_TROUGH;
    return (treb_ode_context){
        treb_mask_broadcast(is_supported), model, {is_lossless, !is_supported}};
}

/// Evaluates a taut sling out of line, for the code that runs too seldom to be specialized.
static __attribute__((noinline, unused)) treb_constraint_solution
solve_constraints(const treb_model *model, treb_kernel_phase phase, bool is_lossless,
                  const treb_launch_state *state, treb_launch_state *rates) {
    const treb_ode_context ode = make_ode_context(model, phase, is_lossless);
    return treb_evaluate_taut_sling(&ode, state, rates);
}
