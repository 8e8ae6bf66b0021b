// A thread pool that time-slices jobs round-robin, so a long job never blocks a short one. A worker
// with no job to run takes the tasks that others offer through engine/idle_workers.h. Only the
// pool's owner thread may call these functions.
#pragma once

#include "engine/job.h"
#include "pool/fair_queue.h"

typedef struct treb_pool treb_pool;

/// Called on a worker when a job has finished.
typedef void treb_wake_fn(void *context);

/// Starts up to `max_threads` low-priority threads on demand. If `max_threads` is 0, only
/// treb_pool_run_slice() runs jobs. Returns NULL if allocation fails.
treb_pool *treb_pool_create(int max_threads, treb_wake_fn *wake, void *context);

/// Waits for the running slices and joins the threads. Jobs may still be cancelled afterward.
void treb_pool_stop(treb_pool *pool);

/// Stops `pool` and destroys every job. Accepts NULL.
void treb_pool_destroy(treb_pool *pool);

/// Queues `job`. Each `flow` gets an equal share of the slices, whatever its job count. Only the
/// pool may access `*flow`, which must last until `job` is collected or cancelled. Returns false,
/// and the caller keeps `job`, if allocation or thread creation fails.
bool treb_pool_submit(treb_pool *pool, treb_job *job, void *user_data, treb_flow *flow);

/// Destroys `job` once no thread is running it. `job` must not have been collected.
void treb_pool_cancel(treb_pool *pool, treb_job *job);

/// Returns ownership of a finished job and sets `*user_data`, or returns NULL if there is none.
treb_job *treb_pool_collect(treb_pool *pool, void **user_data);

/// Runs one slice on the calling thread. Returns false if no job was waiting.
bool treb_pool_run_slice(treb_pool *pool);
