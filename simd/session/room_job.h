// Work that a room runs on its executor: some analyses, and then a function that writes the output.
// While the executor has a job, the job shares nothing with the room except the world.
#pragma once

#include "report/queue.h"
#include "room/room.h"

typedef struct treb_room_job treb_room_job;

/// Every function may be NULL.
typedef struct treb_room_job_type {
    size_t payload_size;
    /// On the worker, after the analyses. Writes `job->output`.
    void (*write_output)(treb_room_job *job, void *payload);
    /// On the worker, at intervals during the analyses. Writes a message to `job->output`.
    void (*write_progress)(treb_room_job *job, void *payload);
    /// Frees what `payload` owns, on either thread.
    void (*free_payload)(void *payload);
} treb_room_job_type;

struct treb_room_job {
    treb_job base;
    const treb_room_job_type *type;
    treb_analysis_queue *analyses; ///< Owned by the payload; NULL if there are none.
    treb_work_units work_limit;
    treb_work_units work_until_progress; ///< TREB_UNLIMITED_WORK to report no progress.
    bool is_paused;                      ///< Returned only to deliver a progress message.
    cJSON *id;                           ///< Of the command being answered, or NULL. Owned.
    bool is_for_session;                 ///< A file is then wrapped in a message.
    const treb_language *language;       ///< The thread's when the job was created.
    treb_buffer output;
    treb_status status;    ///< Of `output`.
    const char *extension; ///< Such as "csv", if `output` is a file.

    // Only for the main thread.
    treb_room *room;
    void (*handle_completion)(treb_room_job *job, double now); ///< May be NULL.
    struct treb_requester *requester;
    bool is_complete;
    treb_buffer progress; ///< The newest progress message.
    int progress_count;   ///< Of the progress messages so far.

    // Only for session/shared_job.h, on the main thread.
    treb_buffer key; ///< Encodes every input of the job; empty if it may not be shared.
    bool is_shared;  ///< Other sessions can find the job by `key`.
    LIST_HEAD(, treb_subscription) subscriptions;

    max_align_t payload[];
};

/// Returns a job with a zeroed payload, or NULL if allocation fails.
treb_room_job *treb_room_job_create(treb_room *room, const treb_room_job_type *type);

static inline void *treb_room_job_get_payload(treb_room_job *job) {
    return job->payload;
}

/// Frees a `job` that has not been submitted.
void treb_room_job_destroy(treb_room_job *job);

/// Makes `job` report progress: after its first slice if `is_immediate`, or else after about 0.3 s.
void treb_room_job_enable_progress(treb_room_job *job, bool is_immediate);

/// Submits `job` to the executor and stores it in `*slot`. On failure, frees `job`.
bool treb_room_job_submit(treb_room_job *job, treb_room_job **slot, treb_problem *problem);

/// Writes the output of `job`, which has no analyses, on this thread and in its language. Does not
/// call `job->handle_completion`.
void treb_room_job_complete_now(treb_room_job *job);

/// Cancels or frees any job in `*slot`, and sets `*slot` to NULL.
void treb_room_job_discard(treb_room_job **slot);

/// Call on the main thread for each job that the executor returns.
void treb_room_job_collect(treb_job *returned, double now);

/// Returns whether `job`, which may be NULL, has output or progress to send.
static inline bool treb_room_job_has_message(const treb_room_job *job) {
    return job && (job->is_complete || job->progress.size > 0);
}
