#include "session/message_scheduler.h"

#include "session/message_cache.h"
#include "session/page_job.h"
#include "session/room_job.h"
#include "session/session.h"
#include "session/target_props.h"
#include "ui/hud/hello.h"
#include "ui/hud/membership.h"

enum {
    CHUNK_FRAME_COUNT = 4,               ///< Lasts for one broadcast interval.
    MAX_LAG_FRAMES = TREB_TICK_RATE / 2, ///< A session with more lag skips to the live chunk.
    FETCH_FRAME_COUNT = 256,             ///< In each message of requested frames.
};

typedef enum message_kind {
    MESSAGE_NONE,
    MESSAGE_HELLO,
    MESSAGE_MEMBERSHIP,
    MESSAGE_DESIGN,
    MESSAGE_SHOT,
    MESSAGE_LIVE_FRAMES,
    MESSAGE_DECALS,
    MESSAGE_STATE,
    MESSAGE_FETCHED_FRAMES,
    MESSAGE_REPLY,
    MESSAGE_PAGE,
    MESSAGE_ANSWER,
} message_kind;

int treb_get_published_frame_count(const treb_room *room) {
    const int cursor = room->playback.cursor;
    if (room->shot.is_redacted) return cursor + 1;
    const int limit = treb_room_get_cursor_limit(room);
    return room->playback.is_active && cursor + CHUNK_FRAME_COUNT <= limit
               ? cursor + CHUNK_FRAME_COUNT
               : limit + 1;
}

/// A pupil's guess is among the decals of the teacher's room only.
static uint32_t get_decals_version(const treb_principal *principal) {
    const treb_room *room = principal->room;
    return room->decals_version +
           (principal->pupil && !room->owner ? principal->pupil->version : 0);
}

/// Orders `state` after the messages that it refers to, and a reply after its command's changes.
static message_kind choose_next_message(const treb_session *session) {
    const treb_principal *principal = &session->requester.principal;
    const treb_room *room = principal->room;
    if (!session->has_hello || session->needs_relabel) return MESSAGE_HELLO;
    if (session->membership_version != treb_get_membership_version(principal))
        return MESSAGE_MEMBERSHIP;
    if (session->design_version != room->design_version) return MESSAGE_DESIGN;
    if (session->shot_id != room->shot.id ||
        session->redaction_level != treb_get_redaction_level(room))
        return MESSAGE_SHOT;
    if (room->playback.is_active && session->next_frame < treb_get_published_frame_count(room))
        return MESSAGE_LIVE_FRAMES;
    if (session->decals_version != get_decals_version(principal) ||
        session->props_version != treb_get_props_version(session))
        return MESSAGE_DECALS;
    if (session->state_version != room->state_version) return MESSAGE_STATE;
    if (session->fetch_next < session->fetch_end) return MESSAGE_FETCHED_FRAMES;
    if (session->requester.reply.size > 0) return MESSAGE_REPLY;
    if (treb_session_has_page_message(session)) return MESSAGE_PAGE;
    return treb_room_job_has_message(session->answer_job) ? MESSAGE_ANSWER : MESSAGE_NONE;
}

treb_message_priority treb_session_poll(treb_session *session) {
    treb_session_set_units(session, session->viewer.view.units);
    const treb_language *previous_language = treb_use_language(session->requester.language);
    treb_session_refresh_page(session);
    treb_use_language(previous_language);
    const message_kind kind = choose_next_message(session);
    if (kind == MESSAGE_LIVE_FRAMES) return TREB_PRIORITY_FRAMES;
    if (kind == MESSAGE_NONE) return TREB_PRIORITY_NONE;
    const treb_room *room = session->requester.principal.room;
    const bool awaits_shot = room->playback.is_active && session->shot_id != room->shot.id;
    return awaits_shot ? TREB_PRIORITY_SHOT : TREB_PRIORITY_NORMAL;
}

static void append_buffer(treb_buffer *out, const treb_buffer *source) {
    treb_buffer_append(out, source->data, source->size);
    out->failed = out->failed || source->failed;
}

static void write_shot(treb_session *session, treb_room *room, treb_buffer *out) {
    treb_write_shot_message(room, session->viewer.view.units, out);
    if (session->shot_id != room->shot.id)
        session->next_frame = session->fetch_next = session->fetch_end = 0;
    session->shot_id = room->shot.id;
    session->redaction_level = treb_get_redaction_level(room);
}

static void write_live_frames(treb_session *session, treb_room *room, treb_buffer *out) {
    const int end = treb_get_published_frame_count(room);
    const bool is_lagging = end - session->next_frame > MAX_LAG_FRAMES;
    treb_write_frames_message(room, is_lagging ? end - CHUNK_FRAME_COUNT : session->next_frame, end,
                              out);
    session->next_frame = end;
}

static void write_fetched_frames(treb_session *session, treb_room *room, treb_buffer *out) {
    const int first = session->fetch_next;
    session->fetch_next = (int)treb_min(first + FETCH_FRAME_COUNT, session->fetch_end);
    treb_write_frames_message(room, first, session->fetch_next, out);
}

static void write_job_message(treb_room_job **slot, treb_buffer *out) {
    treb_room_job *job = *slot;
    append_buffer(out, job->is_complete ? &job->output : &job->progress);
    treb_buffer_clear(&job->progress);
    if (job->is_complete) treb_room_job_discard(slot);
}

static void write_hello(treb_session *session, treb_buffer *out) {
    cJSON *hello = treb_make_hello_json(&session->viewer);
    if (session->needs_relabel) treb_json_put(hello, "relabel", cJSON_CreateTrue());
    treb_json_write(hello, out);
    session->has_hello = true;
    session->needs_relabel = false;
}

static treb_payload_type write_next_message(treb_session *session, treb_buffer *out) {
    treb_session_set_units(session, session->viewer.view.units);
    const treb_principal *principal = &session->requester.principal;
    const treb_unit_system units = session->viewer.view.units;
    treb_room *room = principal->room;
    switch (choose_next_message(session)) {
    case MESSAGE_HELLO:
        write_hello(session, out);
        return TREB_PAYLOAD_TEXT;
    case MESSAGE_MEMBERSHIP:
        treb_json_write(treb_make_membership_json(&session->viewer), out);
        session->membership_version = treb_get_membership_version(principal);
        return TREB_PAYLOAD_TEXT;
    case MESSAGE_DESIGN:
        treb_write_design_message(room, units, out);
        session->design_version = room->design_version;
        return TREB_PAYLOAD_BINARY;
    case MESSAGE_SHOT:
        write_shot(session, room, out);
        return TREB_PAYLOAD_BINARY;
    case MESSAGE_LIVE_FRAMES:
        write_live_frames(session, room, out);
        return TREB_PAYLOAD_BINARY;
    case MESSAGE_DECALS:
        treb_write_marks_message(session, out);
        session->decals_version = get_decals_version(principal);
        return TREB_PAYLOAD_BINARY;
    case MESSAGE_STATE:
        treb_write_state_message(room, units, out);
        session->state_version = room->state_version;
        return TREB_PAYLOAD_TEXT;
    case MESSAGE_FETCHED_FRAMES:
        write_fetched_frames(session, room, out);
        return TREB_PAYLOAD_BINARY;
    case MESSAGE_REPLY:
        append_buffer(out, &session->requester.reply);
        treb_buffer_free(&session->requester.reply);
        return TREB_PAYLOAD_TEXT;
    case MESSAGE_PAGE:
        if (treb_session_write_page_message(session, out))
            session->decals_version = ~get_decals_version(principal);
        return TREB_PAYLOAD_TEXT;
    case MESSAGE_ANSWER:
        write_job_message(&session->answer_job, out);
        return TREB_PAYLOAD_TEXT;
    default:
        return TREB_PAYLOAD_NONE;
    }
}

treb_payload_type treb_session_write_next_message(treb_session *session, treb_buffer *out) {
    const treb_language *previous_language = treb_use_language(session->requester.language);
    const treb_payload_type type = write_next_message(session, out);
    treb_use_language(previous_language);
    return type;
}
