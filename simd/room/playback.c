#include "room/playback.h"

#include "engine/config/scatter.h"
#include "room/impact.h"
#include "room/persistence.h"
#include "room/recording_cache.h"
#include "room/room_config.h"

#include <limits.h>

/// Publishes the result of the shot, at its impact or at an earlier reset.
static void end_shot(treb_room *room) {
    room->shot.is_redacted = false;
    treb_kept_list_add(&room->kept.list, &room->shot.config, room->shot.breaches);
    treb_room_mark_changed(room, TREB_CHANGED_LOG);
    if (room->shot.log_number == 0) return;
    if (room->group->policy) room->group->policy->handle_shot_end(room);
    treb_room_mark_changed(room, TREB_CHANGED_DOCUMENT);
}

static void land_shot(treb_room *room) {
    const treb_fired_shot *shot = &room->shot;
    room->playback.has_landed = true;
    if (shot->log_number > 0)
        treb_room_apply_impact(room, shot->recording, shot->log_number, shot->id);
    end_shot(room);
    if (shot->log_number > 0) treb_room_group_save_now(room->group);
}

static void move_cursor(treb_room *room, int cursor) {
    const bool may_land = !room->playback.has_landed && cursor >= treb_room_get_last_tick(room);
    if (may_land && !treb_room_load_recordings(room, TREB_SHOT_TICKS)) return;
    const treb_phase previous_phase = treb_room_get_phase(room);
    const int limit = treb_room_get_cursor_limit(room);
    if (cursor > room->playback.cursor) room->playback.cursor = cursor < limit ? cursor : limit;

    const treb_phase phase = treb_room_get_phase(room);
    const bool is_landing = phase == TREB_PHASE_IMPACT && !room->playback.has_landed;
    if (is_landing) land_shot(room);
    if (is_landing || phase != previous_phase) treb_room_mark_changed(room, TREB_CHANGED_STATE);
}

void treb_room_seek(treb_room *room, int cursor, double now) {
    move_cursor(room, cursor);
    room->playback.start_cursor = room->playback.cursor;
    room->playback.start_time = now;
}

void treb_room_resume_playback(treb_room *room) {
    if (!room->playback.is_paused) return;
    room->playback.is_paused = false;
    room->playback.start_time = NAN;
    treb_room_mark_changed(room, TREB_CHANGED_STATE);
}

void treb_room_advance(treb_room *room, double now) {
    const treb_playback *playback = &room->playback;
    if (!treb_room_is_playing(room)) return;
    if (isnan(playback->start_time)) treb_room_seek(room, playback->cursor, now);
    const double elapsed_ticks =
        treb_min((now - playback->start_time) * TREB_TICK_RATE, TREB_MAX_FRAMES);
    move_cursor(room, playback->start_cursor + (int)floor(elapsed_ticks + 1e-6));
}

void treb_room_reset_playback(treb_room *room) {
    const treb_fired_shot *shot = &room->shot;
    const bool was_in_flight = room->playback.is_active && !room->playback.has_landed;
    // A replay from the log is drawn with the damage that it met.
    if (room->playback.is_active && shot->log_number == 0)
        treb_room_mark_changed(room, TREB_CHANGED_DECALS);
    room->playback = (treb_playback){0};
    if (!was_in_flight) return;
    if (shot->log_number > 0) treb_room_apply_early_reset(room);
    end_shot(room);
}

static treb_result predict_result(const treb_room *room, const treb_config *config,
                                  treb_breaches breaches) {
    const treb_config without_scatter = treb_remove_scatter(config);
    treb_recording *prediction =
        treb_room_record_shot(room, &without_scatter, breaches, INT_MAX, &(treb_problem){0});
    const treb_result result = prediction ? prediction->result : treb_make_empty_result();
    treb_recording_release(prediction);
    return result;
}

bool treb_room_start_shot(treb_room *room, const treb_config *config, treb_breaches breaches,
                          bool is_hidden, double now, treb_problem *problem) {
    // A shot with no scatter is a prediction, which has met the step limit already.
    const bool has_scatter = treb_has_scatter(config);
    treb_recording *recording = treb_room_record_shot(
        room, config, breaches, has_scatter ? 2 * TREB_MAX_ROOM_STEPS : INT_MAX, problem);
    if (!recording) return false;

    const treb_fired_shot shot = {
        .recording = recording,
        .config = *config,
        .breaches = breaches,
        .broken_structure = treb_damage_predict_break(&room->damage, recording),
        .predicted = has_scatter ? predict_result(room, config, breaches) : recording->result,
        .id = room->shot.id + 1,
        .was_fired_hidden = is_hidden,
        .is_redacted = is_hidden,
    };
    treb_recording_release(room->shot.recording);
    room->shot = shot;
    room->playback = (treb_playback){.is_active = true, .start_time = now};
    treb_room_leave_cache(room);
    return true;
}

void treb_room_group_advance(treb_room_group *group, double now) {
    TREB_FOREACH_ROOM (room, group) {
        treb_room_advance(room, now);
    }
}

bool treb_room_group_is_playing(const treb_room_group *group) {
    TREB_FOREACH_ROOM (room, group) {
        if (treb_room_is_playing(room)) return true;
    }
    return false;
}
