// Simulates whole shots of many machines on level ground in vector lanes. Each shot is
// bit-identical to a scalar one, for any vector width and any other shots in its vector.
#pragma once

#include "engine/batch/batch_shot.h"
#include "engine/validation.h"

enum {
    TREB_SHOT_BATCH_SIZE = 256
};

/// Self-referential: do not copy or move a batch that has shots.
typedef struct treb_shot_batch {
    const treb_kernels *kernels; ///< The widest supported, by default.
    treb_batch_mode mode;
    bool is_lossless;
    int count;
    treb_batch_shot shots[TREB_SHOT_BATCH_SIZE];
} treb_shot_batch;

void treb_shot_batch_reset(treb_shot_batch *batch, treb_batch_mode mode);

/// Adds a shot of `config`, ignoring scatter. Requires `count` < TREB_SHOT_BATCH_SIZE, and each
/// field of `config` within its limits.
void treb_shot_batch_add(treb_shot_batch *batch, const treb_config *config,
                         treb_work_units *budget);

/// Adds a shot that continues `launch`, which has just returned RELEASED. Its
/// swing ends once the energy is below `min_energy` [J]; if it starts there, it has no flight
/// either. Requires TREB_BATCH_TRACK_LOADS.
treb_batch_shot *treb_shot_batch_add_released(treb_shot_batch *batch, treb_launch *launch,
                                              double min_energy);

/// Starts `shot` from the trigger, with the pin angle of `shot->machine`.
void treb_shot_batch_start_shot(treb_shot_batch *batch, treb_batch_shot *shot);

bool treb_shot_batch_advance(treb_shot_batch *batch, treb_work_units *budget);

static inline bool treb_throw_is_clean(const treb_throw *shot) {
    return shot->status == TREB_OK && shot->outcome == TREB_OUTCOME_OK;
}

static inline double treb_throw_get_goal_value(const treb_throw *shot, treb_goal goal) {
    return goal == TREB_GOAL_RANGE ? shot->range : shot->efficiency;
}
