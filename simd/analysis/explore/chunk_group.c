#include "analysis/explore/chunk_group.h"

#include "engine/idle_workers.h"

enum {
    MAX_CAPACITY = 8 ///< Bounds a sweep's memory: a chunk takes about 0.8 MB once it is used.
};

int treb_get_chunk_group_capacity(void) {
    return (int)treb_min(treb_get_max_worker_count(), MAX_CAPACITY);
}

void treb_chunk_group_start(treb_chunk_group *group, const treb_grid *grid, int64_t first) {
    const int max_count = (int)treb_min(group->capacity, 1 + treb_count_idle_workers());
    for (group->count = 0; group->count < max_count && first < grid->size; group->count++) {
        treb_resumable_chunk *chunk = &group->chunks[group->count];
        chunk->point_count = (int)treb_min(TREB_SHOT_BATCH_SIZE, (double)(grid->size - first));
        chunk->is_finished = false;
        treb_sweep_job_start(&chunk->job, grid, first, chunk->point_count, chunk->points);
        first += chunk->point_count;
    }
}

static void advance_chunk(void *context, int index) {
    treb_resumable_chunk *chunk = ((treb_resumable_chunk **)context)[index];
    chunk->is_finished = treb_sweep_job_advance(&chunk->job, &chunk->budget);
}

bool treb_chunk_group_advance(treb_chunk_group *group, treb_work_units *budget) {
    for (;;) {
        treb_resumable_chunk *unfinished[MAX_CAPACITY];
        int unfinished_count = 0;
        const treb_work_units initial_budget = *budget;
        for (int i = 0; i < group->count; i++) {
            group->chunks[i].budget = initial_budget;
            if (!group->chunks[i].is_finished) unfinished[unfinished_count++] = &group->chunks[i];
        }
        if (unfinished_count == 0) return true;
        if (initial_budget <= 0) return false;
        treb_offer_tasks(advance_chunk, (void *)unfinished, unfinished_count);
        for (int i = 0; i < unfinished_count; i++) {
            *budget -= initial_budget - unfinished[i]->budget;
        }
    }
}
