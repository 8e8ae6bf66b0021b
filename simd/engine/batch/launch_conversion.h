// Converts between the scalar launch and the record that the kernels use.
#pragma once

#include "engine/batch/kernels.h"
#include "engine/launch.h"

#include <string.h>

static inline bool treb_model_is_lossless(const treb_model *model) {
    return model->mechanism.is_frictionless && model->sling.trough_friction == 0.0 &&
           model->sling.damping == 0.0 && model->stone.curve.reynolds_per_speed == 0.0;
}

/// Copies the model and state of `launch`. Preserves the step counts and statistics of `record`.
static inline void treb_launch_copy_to_kernel(const treb_launch *launch,
                                              treb_kernel_launch *record) {
    const treb_model *model = &launch->machine->model;
    record->mechanism = &model->mechanism;
    record->sling = &model->sling;
    record->stone = &model->stone;
    memcpy(record->state, launch->current.state.values, sizeof record->state);
    record->control.time = launch->time;
    record->control.stride = launch->stride;
    record->control.ground_height = launch->ground_height;
    record->control.is_supported = launch->current.is_supported;
    record->control.pin_angle = treb_get_release_angle(launch->machine, launch->pin_angle);
}

static inline treb_launch_state treb_load_kernel_state(const double *values) {
    treb_launch_state state;
    memcpy(state.values, values, sizeof state.values);
    return state;
}
