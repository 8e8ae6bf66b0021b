#include "session/room_job.h"

#include "room/work_limit.h"

#include <stdlib.h>

// About 0.3 s before the first report, so that a quick job shows none, and 0.1 s between reports.
static const treb_work_units first_progress_delay = 80000000;
static const treb_work_units progress_interval = 25000000;

static void finish_job(treb_room_job *job) {
    if (job->analyses) treb_queue_abort(job->analyses);
    if (job->type->write_output) job->type->write_output(job, job->payload);
}

static bool run_slice(treb_room_job *job, treb_work_units *budget) {
    const treb_work_units initial_budget = *budget;
    const bool is_finished = !job->analyses || treb_queue_advance(job->analyses, budget);
    job->work_limit -= initial_budget - *budget;
    job->work_until_progress -= initial_budget - *budget;
    job->is_paused = !is_finished && job->work_limit > 0;
    if (!job->is_paused) {
        finish_job(job);
        return true;
    }
    if (job->work_until_progress > 0) return false;
    job->work_until_progress = progress_interval;
    job->type->write_progress(job, job->payload);
    return true;
}

static bool advance_job(treb_job *base, treb_work_units *budget) {
    treb_room_job *job = (treb_room_job *)base;
    const treb_language *previous_language = treb_use_language(job->language);
    const bool has_output = run_slice(job, budget);
    treb_use_language(previous_language);
    return has_output;
}

void treb_room_job_destroy(treb_room_job *job) {
    if (job->type->free_payload) job->type->free_payload(job->payload);
    treb_buffer_free(&job->output);
    treb_buffer_free(&job->progress);
    treb_buffer_free(&job->key);
    cJSON_Delete(job->id);
    free(job);
}

static void destroy_job(treb_job *base) {
    treb_room_job_destroy((treb_room_job *)base);
}

treb_room_job *treb_room_job_create(treb_room *room, const treb_room_job_type *type) {
    treb_room_job *job = calloc(1, sizeof *job + type->payload_size);
    if (!job) return NULL;
    job->base = (treb_job){.advance = advance_job, .destroy = destroy_job};
    job->type = type;
    job->room = room;
    job->language = treb_get_language();
    job->work_limit = TREB_MAX_ROOM_WORK;
    job->work_until_progress = TREB_UNLIMITED_WORK;
    return job;
}

void treb_room_job_enable_progress(treb_room_job *job, bool is_immediate) {
    job->work_until_progress = is_immediate ? 0 : first_progress_delay;
}

static bool start_job(treb_room_job *job) {
    const treb_executor *executor = &job->room->group->platform.executor;
    return executor->start(executor->context, &job->base);
}

bool treb_room_job_submit(treb_room_job *job, treb_room_job **slot, treb_problem *problem) {
    if (!start_job(job)) {
        treb_room_job_destroy(job);
        return treb_fail_memory(problem);
    }
    *slot = job;
    return true;
}

void treb_room_job_complete_now(treb_room_job *job) {
    finish_job(job);
    job->is_complete = true;
}

void treb_room_job_discard(treb_room_job **slot) {
    treb_room_job *job = *slot;
    *slot = NULL;
    if (job && job->is_complete) {
        treb_room_job_destroy(job);
    } else if (job) {
        const treb_executor *executor = &job->room->group->platform.executor;
        executor->cancel(executor->context, &job->base);
    }
}

void treb_room_job_collect(treb_job *returned, double now) {
    treb_room_job *job = (treb_room_job *)returned;
    if (job->is_paused) {
        treb_buffer_free(&job->progress);
        job->progress = job->output;
        job->output = (treb_buffer){0};
        job->progress_count++;
        if (start_job(job)) return;
    }
    const treb_language *previous_language = treb_use_language(job->language);
    if (job->is_paused) finish_job(job);
    job->is_complete = true;
    if (job->handle_completion) job->handle_completion(job, now);
    treb_use_language(previous_language);
}
