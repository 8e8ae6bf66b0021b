// Simulates one machine with consecutive seeds, on its own field, and records the landings.
#pragma once

#include "analysis/explore/ellipse.h"
#include "engine/batch/shot_batch.h"
#include "world/world.h"

/// Self-referential: do not copy or move after treb_scatter_job_start().
typedef struct treb_scatter_job {
    treb_config config;
    treb_collision_query query;
    treb_landing *landings;
    int count, finished_count;
    int batch_index; ///< Index of the next shot of `batch` to record.
    treb_shot_batch batch;
} treb_scatter_job;

/// Fails with TREB_ERR_RANGE unless `count` is from 2 to TREB_MAX_SCATTER_SHOTS.
bool treb_check_scatter_count(int count, treb_problem *problem);

/// `config` must be buildable. `world` may be NULL for the flat field.
void treb_scatter_job_start(treb_scatter_job *job, const treb_world *world,
                            const treb_config *config, treb_landing *landings, int count);

bool treb_scatter_job_advance(treb_scatter_job *job, treb_work_units *budget);
