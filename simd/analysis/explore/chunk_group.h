// Simulates consecutive chunks of a sweep at once: one on the calling thread, and one on each idle
// worker of its executor. The points do not depend on the number of workers.
#pragma once

#include "analysis/explore/sweep.h"

typedef struct treb_resumable_chunk {
    treb_sweep_job job;
    treb_sweep_point points[TREB_SHOT_BATCH_SIZE];
    int point_count;
    bool is_finished;
    treb_work_units budget; ///< Of the present slice.
} treb_resumable_chunk;

/// The caller sets `chunks` and `capacity`.
typedef struct treb_chunk_group {
    treb_resumable_chunk *chunks; ///< May be uninitialized.
    int capacity, count;
} treb_chunk_group;

/// Returns the `capacity` that a group can use on the calling thread's executor.
int treb_get_chunk_group_capacity(void);

/// Starts at least one chunk, at the point `first` of `grid`, which must outlive `group`.
void treb_chunk_group_start(treb_chunk_group *group, const treb_grid *grid, int64_t first);

/// Subtracts the work of every thread from `*budget`. Returns true once all chunks are finished.
bool treb_chunk_group_advance(treb_chunk_group *group, treb_work_units *budget);
