// Lets a job's slice use the workers of its executor that have no job of their own. A job must
// finish, with the same result, whether or not there are any.
#pragma once

/// Does a slice of the work that has the number `index`.
typedef void treb_task_fn(void *context, int index);

/// The first member of an executor's struct. The functions implement those below.
typedef struct treb_worker_set {
    int max_worker_count;
    int (*count_idle)(struct treb_worker_set *workers);
    void (*run_tasks)(struct treb_worker_set *workers, treb_task_fn *task, void *context,
                      int task_count);
} treb_worker_set;

/// Makes the calling thread a member of `workers`, or of no set if that is NULL. Keeps the pointer.
void treb_join_worker_set(treb_worker_set *workers);

/// Returns the size of the calling thread's worker set, or 1 if it has none.
int treb_get_max_worker_count(void);

int treb_count_idle_workers(void);

/// Runs `task` for index 0 on the calling thread, and offers indices 1 to `task_count` − 1 to the
/// idle workers meanwhile. Waits for the tasks that have started, and skips the rest.
void treb_offer_tasks(treb_task_fn *task, void *context, int task_count);
