// Takes the steps of a batch's shot that the kernels cannot, with the scalar launch.
#pragma once

#include "engine/batch/batch_shot.h"

enum {
    TREB_STEPS_PER_ROUND = 512 ///< Per launch; bounds the work between budget checks.
};

/// Copies the scalar `launch` into `shot`, and sets the next phase from `status`.
void treb_batch_shot_store_scalar_launch(treb_batch_mode mode, treb_batch_shot *shot,
                                         treb_launch *launch, treb_launch_status status);

/// Returns whether `shot` is in TREB_BATCH_PHASE_SLACK, and no kernel can take its steps.
static inline bool treb_batch_shot_has_scalar_slack(treb_batch_mode mode,
                                                    const treb_batch_shot *shot) {
    return shot->phase == TREB_BATCH_PHASE_SLACK &&
           (mode == TREB_BATCH_TRACK_LOADS || !TREB_IS_FIXED(&shot->machine.model.mechanism));
}

/// Takes the pending stride in scalar code. If treb_batch_shot_has_scalar_slack(), continues while
/// the sling is slack, for about TREB_STEPS_PER_ROUND steps. Returns the step count.
int treb_batch_shot_step_scalar(treb_batch_mode mode, treb_batch_shot *shot);
