#include "session/page_job.h"

#include "room/lesson/lesson_studies.h"
#include "session/shared_job.h"
#include "ui/pages/auto_open.h"
#include "ui/pages/page_build.h"
#include "ui/pages/page_key.h"

// With more shared jobs than this, a group frees each page once it has been sent.
static const int max_retained_job_count = 16;

/// A job belongs to the main room, since any other room may be freed while the job has subscribers.
static treb_room_job *create_job(const treb_session *session, const treb_room_job_type *type) {
    return treb_room_job_create(session->viewer.principal->room->group->main_room, type);
}

static void copy_key(treb_room_job *job, const treb_buffer *key) {
    if (key->size > 0 && !key->failed) treb_buffer_append(&job->key, key->data, key->size);
}

static void complete_studies(treb_room_job *job, void *payload) {
    (void)payload;
    treb_complete_study_summaries(job->analyses);
}

static void release_studies(void *payload) {
    treb_page_analyses_release(*(treb_analysis_queue **)payload);
}

static void invalidate_waiting_pages(treb_room_job *job, double now) {
    (void)now;
    TREB_FOREACH_SUBSCRIPTION (subscription, job) {
        subscription->session->viewer.page_version = 0;
    }
}

/// Subscribes `session` to a job for the studies that `build` has queued.
static bool subscribe_to_studies(treb_session *session, const treb_page_build *build) {
    static const treb_room_job_type job_type = {sizeof(treb_analysis_queue *), complete_studies,
                                                .free_payload = release_studies};
    treb_room_group *group = session->viewer.principal->room->group;
    if (treb_subscribe_by_key(&session->studies, group, &build->studies_key)) return true;
    treb_room_job *job = create_job(session, &job_type);
    if (!job) return false;
    job->analyses = treb_page_analyses_retain(build->analyses);
    *(treb_analysis_queue **)treb_room_job_get_payload(job) = job->analyses;
    job->handle_completion = invalidate_waiting_pages;
    copy_key(job, &build->studies_key);
    return treb_subscribe_to_new_job(&session->studies, job);
}

static void write_page(treb_room_job *job, void *build) {
    treb_page_build_write(build, &job->output);
}

static void write_page_progress(treb_room_job *job, void *build) {
    treb_page_build_write_progress(build, &job->output);
}

static void free_build(void *build) {
    treb_page_build_free(build);
}

static void deliver_page(treb_room_job *job, double now) {
    (void)now;
    treb_page_build *build = treb_room_job_get_payload(job);
    TREB_FOREACH_SUBSCRIPTION (subscription, job) {
        treb_page_build_deliver(build, &subscription->session->viewer);
    }
    treb_page_build_set_analyses(build, NULL);
    job->analyses = NULL;
}

/// Starts a job with `key` for the page of `session`. If the page needs studies that have not
/// finished, it has no job until they have. Returns false if allocation fails.
static bool start_page_job(treb_session *session, const treb_buffer *key) {
    static const treb_room_job_type job_type = {sizeof(treb_page_build), write_page,
                                                write_page_progress, free_build};
    treb_unsubscribe(&session->page);
    treb_room_job *job = create_job(session, &job_type);
    if (!job) return false;
    treb_page_build *build = treb_room_job_get_payload(job);
    treb_page_build_prepare(build, &session->viewer);
    if (build->studies_key.size == 0) {
        treb_unsubscribe(&session->studies);
        job->analyses = build->analyses;
    } else {
        const bool is_subscribed = subscribe_to_studies(session, build);
        if (!is_subscribed || !session->studies.job->is_complete) {
            treb_room_job_destroy(job);
            return is_subscribed;
        }
        treb_page_build_set_analyses(build, session->studies.job->analyses);
    }
    job->handle_completion = deliver_page;
    copy_key(job, key);
    if (build->progress_mode != TREB_PROGRESS_NONE)
        treb_room_job_enable_progress(job, build->progress_mode == TREB_PROGRESS_IMMEDIATE);
    // For a page that only needs encoding, a worker would cost more: its return polls every
    // session.
    if (treb_page_build_is_composed(build)) treb_room_job_complete_now(job);
    return treb_subscribe_to_new_job(&session->page, job);
}

/// Returns false if no job has `key`.
static bool share_page_job(treb_session *session, const treb_buffer *key) {
    if (!treb_subscribe_by_key(&session->page, session->viewer.principal->room->group, key))
        return false;
    treb_unsubscribe(&session->studies);
    if (session->page.job->is_complete)
        treb_page_build_deliver(treb_room_job_get_payload(session->page.job), &session->viewer);
    return true;
}

static bool has_unsent_page(const treb_session *session) {
    return session->page.job && !session->is_page_sent;
}

void treb_session_refresh_page(treb_session *session) {
    treb_viewer *viewer = &session->viewer;
    treb_viewer_auto_open_page(viewer);
    const uint32_t version = treb_viewer_compute_page_version(viewer);
    if (version == viewer->page_version ||
        (has_unsent_page(session) && treb_viewer_should_finish_page(viewer)))
        return;

    treb_viewer_record_workshop_page(viewer);
    treb_buffer_clear(&session->page_fields);
    treb_viewer_write_page_fields(viewer, &session->page_fields);
    session->is_page_sent = false;
    session->page_progress_count = 0;
    treb_buffer key = {0};
    treb_viewer_write_page_key(viewer, &key);
    if (share_page_job(session, &key) || start_page_job(session, &key))
        viewer->page_version = version;
    treb_buffer_free(&key);
}

bool treb_session_has_page_message(const treb_session *session) {
    const treb_room_job *job = session->page.job;
    return has_unsent_page(session) &&
           (job->is_complete || job->progress_count > session->page_progress_count);
}

/// Appends one JSON object with the members of the encoded objects `first` and `second`. Each must
/// have a member.
static void merge_objects(const treb_buffer *first, const treb_buffer *second, treb_buffer *out) {
    out->failed = out->failed || first->failed || second->failed;
    if (out->failed) return;
    treb_buffer_append(out, first->data, first->size - 1);
    treb_buffer_append(out, ",", 1);
    treb_buffer_append(out, second->data + 1, second->size - 1);
}

/// Returns whether the page of `session` should stay available for others who open it later.
static bool should_retain_page(const treb_session *session) {
    const treb_room *room = session->viewer.principal->room;
    return session->page.job->is_shared && (room->viewer_count > 1 || room->owner) &&
           room->group->shared_job_count <= max_retained_job_count;
}

bool treb_session_write_page_message(treb_session *session, treb_buffer *out) {
    treb_room_job *job = session->page.job;
    merge_objects(job->is_complete ? &job->output : &job->progress, &session->page_fields, out);
    session->page_progress_count = job->progress_count;
    if (!job->is_complete) return false;

    const treb_page_build *build = treb_room_job_get_payload(job);
    const bool has_new_decals = build->decals.size + session->page_decals.size > 0;
    treb_buffer_free(&session->page_decals);
    if (build->decals.size > 0)
        treb_buffer_append(&session->page_decals, build->decals.data, build->decals.size);
    treb_buffer_free(&session->page_fields);
    session->is_page_sent = true;
    if (!should_retain_page(session)) treb_unsubscribe(&session->page);
    return has_new_decals;
}

void treb_session_release_page(treb_session *session) {
    treb_unsubscribe(&session->page);
    treb_unsubscribe(&session->studies);
    treb_buffer_free(&session->page_fields);
    treb_buffer_free(&session->page_decals);
}
