#include "classroom/lab_room.h"

#include "engine/validation.h"
#include "format/design_diff.h"
#include "room/lesson/lesson_file.h"
#include "room/playback.h"
#include "room/room_config.h"
#include "room/room_document.h"

static void copy_reveal_state(treb_room *room) {
    const treb_lesson *lesson = room->group->main_room->lesson;
    if (treb_get_classroom(room->group)->settings.homework != TREB_HOMEWORK_OFF) return;
    if (room->lesson && lesson) room->lesson->is_revealed = lesson->is_revealed;
}

static bool load_room(treb_classroom *classroom, treb_pupil *pupil) {
    treb_room_group *group = classroom->group;
    treb_problem problem;
    const bool is_stored = pupil->room_document && pupil->round == classroom->round;
    pupil->room = is_stored ? treb_room_restore(group, pupil->room_document, &problem)
                            : treb_room_create(group, &classroom->round_design, &problem);
    if (!pupil->room) return false;
    if (!is_stored) {
        // Measured throws outlast a round. Any that cannot be read must not lock the pupil out.
        treb_throw_log_decode_json(&pupil->room->throw_log,
                                   treb_json_get_member(pupil->room_document, "throws"), &problem);
        pupil->round = 0;
    }
    pupil->room->owner = pupil;
    copy_reveal_state(pupil->room);
    TAILQ_INSERT_TAIL(&group->rooms, pupil->room, group_link);
    cJSON_Delete(pupil->room_document);
    pupil->room_document = NULL;
    return true;
}

static bool set_up_round(treb_classroom *classroom, treb_pupil *pupil) {
    const treb_lesson *lesson = classroom->group->main_room->lesson;
    treb_room *room = pupil->room;
    treb_problem problem;
    if (!treb_room_configure(room, &classroom->round_design.config, &problem)) return false;

    treb_room_reset_playback(room);
    treb_room_set_preset(room, classroom->round_design.preset);
    treb_damage_clear(&room->damage);
    treb_damage_clear(&room->saved_damage);
    treb_room_set_lesson(room, lesson ? treb_lesson_recreate(lesson, &problem) : NULL);
    copy_reveal_state(room);
    room->saved_design = classroom->round_design;
    room->target_distance = 0.0;
    treb_history_clear(&room->history);
    pupil->round = classroom->round;
    pupil->shot_count = 0;
    treb_room_mark_changed(room, TREB_CHANGED_RULES | TREB_CHANGED_DOCUMENT);
    return true;
}

/// Sets each locked parameter of `*config` to its value in `classroom->round_design`.
static void reset_locked_params(treb_config *config, const treb_classroom *classroom) {
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const treb_param *param = &treb_params[i];
        if (classroom->settings.rules.is_locked[i])
            treb_param_set(param, config, treb_param_get(param, &classroom->round_design.config));
    }
}

static bool rewrite_history_step(treb_config *config, const void *classroom) {
    reset_locked_params(config, classroom);
    const treb_machine machine = treb_machine_assemble(config);
    return treb_machine_get_status(&machine) == TREB_OK;
}

static bool apply_locks(treb_classroom *classroom, treb_pupil *pupil) {
    treb_room *room = pupil->room;
    treb_config config = room->config;
    treb_problem problem;
    pupil->locks_version = classroom->version;
    reset_locked_params(&config, classroom);
    if (treb_config_equals(&config, &room->config)) return true;
    if (!treb_room_configure(room, &config, &problem) &&
        !treb_room_configure(room, &classroom->round_design.config, &problem))
        return false;

    const treb_design_snapshot current = treb_room_get_snapshot(room);
    treb_history_rewrite(TREB_ACTIVE_HISTORY(room), &current, rewrite_history_step, classroom);
    treb_room_mark_changed(room, TREB_CHANGED_STATE | TREB_CHANGED_DOCUMENT);
    return true;
}

treb_room *treb_classroom_prepare_lab_room(treb_classroom *classroom, treb_pupil *pupil) {
    const bool is_ready =
        (pupil->room || load_room(classroom, pupil)) &&
        (pupil->round == classroom->round || set_up_round(classroom, pupil)) &&
        (pupil->locks_version == classroom->version || apply_locks(classroom, pupil));
    return is_ready ? pupil->room : NULL;
}
