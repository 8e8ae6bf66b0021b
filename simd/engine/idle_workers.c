#include "engine/idle_workers.h"

static _Thread_local treb_worker_set *current_workers;

void treb_join_worker_set(treb_worker_set *workers) {
    current_workers = workers;
}

int treb_get_max_worker_count(void) {
    return current_workers ? current_workers->max_worker_count : 1;
}

int treb_count_idle_workers(void) {
    return current_workers ? current_workers->count_idle(current_workers) : 0;
}

void treb_offer_tasks(treb_task_fn *task, void *context, int task_count) {
    if (current_workers && task_count > 1) {
        current_workers->run_tasks(current_workers, task, context, task_count);
    } else {
        task(context, 0);
    }
}
