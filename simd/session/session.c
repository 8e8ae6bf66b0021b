#include "session/session.h"

#include "room/playback.h"
#include "session/deferred_reply.h"
#include "session/page_job.h"
#include "session/reply.h"

#include <stdlib.h>

/// Reports `viewer_count` only after a 3% change, since a state for every viewer at each arrival
/// would cost the square of the count.
static void update_viewer_count(treb_room *room, int change) {
    room->viewer_count += change;
    if (32 * abs(room->viewer_count - room->reported_viewer_count) > room->viewer_count)
        treb_room_mark_changed(room, TREB_CHANGED_STATE);
}

static void attach_session(treb_session *session, treb_room *room) {
    session->requester.principal.room = room;
    session->viewer.number = ++room->last_viewer_number;
    session->has_hello = session->needs_relabel = false;
    session->design_version = session->shot_id = session->redaction_level = 0;
    session->decals_version = session->state_version = 0;
    session->next_frame = session->fetch_next = session->fetch_end = 0;
    // An open page is rebuilt. No `page` message is sent for a closed side panel.
    session->viewer.page_version = session->viewer.view.page ? 0 : TREB_CLOSED_PAGE_VERSION;
    update_viewer_count(room, 1);
}

static void detach_session(treb_session *session) {
    treb_room *room = session->requester.principal.room;
    treb_session_release_page(session);
    update_viewer_count(room, -1);
    // A paused shot in an empty lab room would never appear in the log.
    if (room->owner && room->viewer_count == 0) treb_room_resume_playback(room);
}

void treb_session_open(treb_session *session, treb_room_group *group) {
    treb_principal *principal = &session->requester.principal;
    *session = (treb_session){.requester = {.principal.has_session = true, .session = session},
                              .viewer.principal = principal,
                              .page.session = session,
                              .studies.session = session};
    attach_session(session, treb_principal_resolve_room(principal, group));
}

void treb_session_close(treb_session *session) {
    treb_room_group *group = session->requester.principal.room->group;
    treb_room_job_discard(&session->answer_job);
    detach_session(session);
    free(session->viewer.workshop);
    treb_requester_close(&session->requester, group);
}

bool treb_session_reassign_room(treb_session *session) {
    treb_principal *principal = &session->requester.principal;
    treb_room_group *group = principal->room->group;
    if (!treb_requester_poll_reply(&session->requester)) return false;

    treb_room *room = treb_principal_resolve_room(principal, group);
    const bool has_moved = room != principal->room;
    if (has_moved) {
        treb_session_cancel_answer(session);
        detach_session(session);
        attach_session(session, room);
        session->viewer.has_moved = true;
    }
    if (principal->role != TREB_ROLE_VISITOR) {
        session->viewer.notice = TREB_NOTICE_NONE;
    } else if (principal->pupil) {
        if (treb_principal_is_revoked(principal))
            session->viewer.notice = TREB_NOTICE_UNKNOWN_SECRET;
        if (principal->pupil->is_removed && !group->is_missing)
            session->viewer.notice = TREB_NOTICE_REMOVED;
        treb_principal_detach_pupil(principal, treb_get_classroom(group));
    }
    return has_moved;
}

void treb_session_set_units(treb_session *session, treb_unit_system units) {
    treb_viewer *viewer = &session->viewer;
    units = treb_sliders_refit_units(&viewer->principal->room->sliders, units);
    if (units == viewer->view.units) return;
    viewer->view.units = units;
    session->design_version = session->shot_id = 0;
    session->state_version = session->membership_version = 0;
    if (viewer->view.page) viewer->page_version = 0;
}

void treb_session_set_language(treb_session *session, const treb_language *language) {
    const treb_language *previous = session->requester.language;
    if (language == (previous ? previous : &treb_english)) return;
    session->requester.language = language;
    session->needs_relabel = session->has_hello;
    session->state_version = session->membership_version = 0;
    if (session->viewer.view.page) session->viewer.page_version = 0;
}

bool treb_requester_open(treb_requester *requester, treb_room_group *group, const char *token) {
    treb_classroom *classroom = treb_get_classroom(group);
    treb_command_context context = {.requester = requester};
    if (classroom &&
        !treb_principal_authenticate(&requester->principal, classroom, token, &context.problem)) {
        treb_command_finish(&context, false);
        return false;
    }
    requester->principal.room = treb_principal_resolve_room(&requester->principal, group);
    return true;
}

void treb_requester_close(treb_requester *requester, treb_room_group *group) {
    if (requester->pending_transaction) requester->pending_transaction->observer = NULL;
    treb_room_job_discard(&requester->pending_job);
    treb_principal_detach_pupil(&requester->principal, treb_get_classroom(group));
    treb_buffer_free(&requester->reply);
    cJSON_Delete(requester->pending_id);
}
