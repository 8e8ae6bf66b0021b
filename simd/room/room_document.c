#include "room/room_document.h"

#include "format/design_diff.h"
#include "room/campaign/attempt.h"
#include "room/damage/damage_document.h"
#include "room/impact.h"
#include "room/lesson/lesson_file.h"
#include "room/recording_cache.h"
#include "room/room_config.h"

#include <limits.h>

static cJSON *make_in_flight_document(const treb_room *room) {
    cJSON *document = cJSON_CreateObject();
    treb_json_put(document, "shot", treb_json_make_number(room->shot.log_number));
    treb_json_put(document, "changes",
                  treb_make_design_diff_json(&room->config, &room->shot.config));
    return document;
}

/// Returns the design that `room->history` leads back from.
static treb_design_snapshot get_snapshot_outside_lesson(const treb_room *room) {
    treb_design_snapshot snapshot = treb_room_get_snapshot(room);
    if (room->lesson) {
        snapshot.preset = room->saved_design.preset;
        snapshot.config = room->saved_design.config;
    }
    return snapshot;
}

cJSON *treb_make_room_document(const treb_room *room) {
    const treb_design_snapshot outside_lesson = get_snapshot_outside_lesson(room);
    cJSON *document = cJSON_CreateObject();
    treb_json_put(document, "design", treb_make_design_file_json(room->preset, &room->config));
    treb_json_put(document, "target", treb_json_make_string(treb_targets[room->target_index].key));
    treb_json_put(document, "damage", treb_make_damage_document(&room->damage));
    if (room->has_opened)
        treb_json_put(document, "opened", treb_make_design_file_json(room->preset, &room->opened));
    if (treb_room_has_pending_impact(room))
        treb_json_put(document, "in_flight", make_in_flight_document(room));
    if (room->target_distance > 0.0)
        treb_json_put(document, "target_distance", treb_json_make_number(room->target_distance));
    treb_json_put(document, "history", treb_history_encode_json(&room->history, &outside_lesson));
    if (room->kept.list.count > 0)
        treb_json_put(document, "kept_shots",
                      treb_kept_list_encode_json(&room->kept.list, &room->config));
    cJSON *throws = treb_throw_log_encode_json(&room->throw_log);
    if (throws) treb_json_put(document, "throws", throws);
    cJSON *campaign = treb_make_star_record_document(&room->star_record);
    if (campaign) treb_json_put(document, "campaign", campaign);
    if (room->lesson_draft)
        treb_json_put(document, "lesson_draft", cJSON_Duplicate(room->lesson_draft, true));
    if (!room->lesson) return document;

    const treb_design_snapshot current = treb_room_get_snapshot(room);
    treb_json_put(document, "lesson_history",
                  treb_history_encode_json(&room->lesson_history, &current));
    treb_json_put(document, "lesson", treb_make_lesson_document(room->lesson));
    if (room->lesson->level)
        treb_json_put(document, "saved_damage", treb_make_damage_document(&room->saved_damage));
    treb_json_put(document, "put_aside",
                  treb_make_design_file_json(outside_lesson.preset, &outside_lesson.config));
    return document;
}

static bool restore_settings(treb_room *room, const cJSON *document, treb_problem *problem) {
    const treb_target *target = treb_target_find(treb_json_get_string(document, "target"), problem);
    const cJSON *opened = treb_json_get_member(document, "opened");
    treb_design design = {0};
    if (!target || (opened && !treb_design_parse_json(&design, opened, problem))) return false;
    treb_kept_list_decode_json(&room->kept.list, treb_json_get_member(document, "kept_shots"),
                               &room->config);
    room->lesson_draft = cJSON_Duplicate(treb_json_get_member(document, "lesson_draft"), true);
    room->has_opened = opened != NULL;
    room->opened = design.config;
    room->target_index = (int)(target - treb_targets);
    room->target_distance =
        treb_read_stored_number(document, "target_distance", TREB_MAX_GOAL_DISTANCE);
    if (!treb_damage_restore(&room->damage, room->world,
                             treb_json_get_member(document, "damage")) ||
        !treb_star_record_restore(&room->star_record, treb_json_get_member(document, "campaign")))
        return treb_fail_memory(problem);
    return treb_throw_log_decode_json(&room->throw_log, treb_json_get_member(document, "throws"),
                                      problem);
}

static bool restore_lesson(treb_room *room, const cJSON *document, treb_problem *problem) {
    const cJSON *lesson = treb_json_get_member(document, "lesson");
    if (!lesson) return true;
    room->lesson_count = 1;
    room->lesson = treb_lesson_create_unchecked(
        cJSON_Duplicate(treb_json_get_member(lesson, "file"), true), problem);
    if (!room->lesson) return false;
    treb_lesson_restore_progress(room->lesson, lesson);
    if (!treb_damage_restore(&room->saved_damage, room->world,
                             treb_json_get_member(document, "saved_damage")))
        return treb_fail_memory(problem);
    treb_room_apply_level_bounds(room);
    treb_room_update_prediction(room);
    treb_room_award_stars(room);
    return treb_design_parse_json(&room->saved_design, treb_json_get_member(document, "put_aside"),
                                  problem);
}

static bool restore_histories(treb_room *room, const cJSON *document, treb_problem *problem) {
    const treb_design_snapshot outside_lesson = get_snapshot_outside_lesson(room);
    const treb_design_snapshot current = treb_room_get_snapshot(room);
    const cJSON *history = treb_json_get_member(document, "history");
    const cJSON *lesson_history = treb_json_get_member(document, "lesson_history");
    return treb_history_decode_json(&room->history, history, &outside_lesson, problem) &&
           treb_history_decode_json(&room->lesson_history, lesson_history, &current, problem);
}

/// Applies the impact of a shot that was in the air when `room` was last saved.
static bool land_stored_shot(treb_room *room, const cJSON *in_flight, treb_problem *problem) {
    const cJSON *changes = treb_json_get_member(in_flight, "changes");
    treb_config config = room->config;
    if (!cJSON_IsObject(changes)) return true;
    if (!treb_design_apply(&config, changes, NULL, problem)) return false;
    treb_recording *recording =
        treb_room_record_shot(room, &config, treb_room_get_breaches(room), INT_MAX, problem);
    if (!recording) return false;
    treb_kept_list_add(&room->kept.list, &config, treb_room_get_breaches(room));
    treb_room_apply_impact(room, recording, treb_read_stored_count(in_flight, "shot"), 1);
    treb_recording_release(recording);
    return true;
}

/// Shot ids restart at 1, so a stored mark must match none of them.
static void detach_marks(treb_damage *damage) {
    for (int i = 0; i < damage->mark_count; i++) {
        damage->marks[i].shot = -fabsf(damage->marks[i].shot);
    }
}

treb_room *treb_room_restore(treb_room_group *group, const cJSON *document, treb_problem *problem) {
    treb_design design;
    const bool has_design =
        treb_design_parse_json(&design, treb_json_get_member(document, "design"), problem);
    treb_room *room = has_design ? treb_room_create(group, &design, problem) : NULL;
    if (room && restore_settings(room, document, problem) &&
        restore_lesson(room, document, problem) && restore_histories(room, document, problem) &&
        land_stored_shot(room, treb_json_get_member(document, "in_flight"), problem)) {
        detach_marks(&room->damage);
        detach_marks(&room->saved_damage);
        return room;
    }

    treb_room_destroy(room);
    const treb_problem cause = *problem;
    TREB_FAIL(problem, TREB_ERR_STORE, "The stored room cannot be read, and is left as it is. {1}",
              TREB_NESTED(cause.detail));
    return NULL;
}
