// The geometry of a slack sling, shared by the scalar code and the batch kernels.
#pragma once

#include "engine/dynamics/launch_step.h"

/// How far the sling stretches before it snaps, as a fraction of its length. Exceeds a step's
/// error.
#define TREB_SNAP_TOLERANCE 1e-8

/// Returns the vector from the stone to the tip in the slack `state` [m].
TREB_INLINE treb_vec2 treb_get_slack_vector(const treb_model *model,
                                            const treb_launch_state *state) {
    const treb_vec2 tip = treb_get_tip_position(&model->mechanism, &state->mechanism);
    return (treb_vec2){tip.x - state->slack.position.x, tip.y - state->slack.position.y};
}

/// Returns the event function of the snap, which is positive while the sling is slack [m].
TREB_INLINE treb_lane treb_get_snap_gap(const treb_model *model, const treb_launch_state *state) {
    return model->sling.length * (1.0 + TREB_SNAP_TOLERANCE) -
           treb_planar_length(treb_get_slack_vector(model, state));
}
