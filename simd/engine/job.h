// Resumable jobs and their executor. A job advances in slices and creates no threads, so it can run
// on a worker, be cancelled between slices, or share a browser's only thread.
#pragma once

#include <stdbool.h>
#include <stdint.h>

/// One unit is one flight step of one lane: a few nanoseconds. An `advance` function runs until
/// `*budget` is exhausted, with a small overrun, and returns true once the job is finished.
typedef int64_t treb_work_units;

#define TREB_UNLIMITED_WORK INT64_MAX

enum {
    TREB_LAUNCH_STEP_WORK = 60,
    TREB_SLICE_WORK = 1000000, ///< A few milliseconds.
};

/// The first member of any struct that is submitted to an executor.
typedef struct treb_job {
    bool (*advance)(struct treb_job *job, treb_work_units *budget);
    void (*destroy)(struct treb_job *job);
    void *executor_data; ///< Private to the executor.
} treb_job;

/// Runs a room's jobs. Each implementation has its own way to return finished jobs.
typedef struct treb_executor {
    bool (*start)(void *context, treb_job *job);  ///< Returns false if allocation fails.
    void (*cancel)(void *context, treb_job *job); ///< Also destroys `job`.
    void *context;
} treb_executor;
