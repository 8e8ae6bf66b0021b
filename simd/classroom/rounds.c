#include "classroom/rounds.h"

#include "room/campaign/attempt.h"
#include "room/playback.h"

static treb_round_goal get_configured_goal(const treb_classroom *classroom) {
    const treb_rules *rules = &classroom->settings.rules;
    treb_round_goal goal = {.round = classroom->round};
    if (treb_room_get_level(classroom->group->main_room)) {
        goal.is_level = true;
    } else if (classroom->round_design.config.field == TREB_FIELD_FLAT) {
        goal.distance = rules->goal;
        goal.radius = rules->goal_radius;
    } else {
        goal.target = &treb_targets[classroom->group->main_room->target_index];
    }
    return goal;
}

treb_round_goal treb_classroom_get_round_goal(const treb_classroom *classroom) {
    const treb_round_goal *frozen = treb_classroom_find_frozen_goal(classroom);
    return frozen ? *frozen : get_configured_goal(classroom);
}

void treb_classroom_freeze_goal(treb_classroom *classroom) {
    if (treb_classroom_find_frozen_goal(classroom)) return;
    const treb_round_goal goal = get_configured_goal(classroom);
    treb_buffer_append(&classroom->goals, &goal, sizeof goal);
    classroom->is_unsaved = true;
}

static void advance_round(treb_classroom *classroom) {
    treb_room_group *group = classroom->group;
    TREB_FOREACH_ROOM (room, group) {
        if (room->owner) treb_room_reset_playback(room);
    }
    classroom->round++;
    classroom->is_round_stale = false;
    classroom->round_first_shot = group->shot_count + 1;
    classroom->plotted_since = 0;
    treb_classroom_mark_changed(classroom);
}

void treb_classroom_begin_round(treb_classroom *classroom) {
    const treb_room *main_room = classroom->group->main_room;
    classroom->round_design =
        (treb_design){.preset = main_room->preset, .config = main_room->config};
    if (treb_room_get_level(main_room)) { // The teacher's machine may hold the answer.
        classroom->round_design.config = main_room->lesson->setup;
        main_room->lesson->is_revealed = false;
        treb_room_mark_changed(classroom->group->main_room, TREB_CHANGED_DOCUMENT);
    }
    advance_round(classroom);
}

void treb_classroom_handle_goal_change(treb_classroom *classroom) {
    const treb_round_goal *frozen = treb_classroom_find_frozen_goal(classroom);
    const treb_round_goal configured = get_configured_goal(classroom);
    if (!classroom->settings.is_lab || !frozen || treb_goals_are_equal(frozen, &configured)) return;

    TREB_FOREACH_PUPIL (pupil, classroom) {
        if (pupil->round != classroom->round) continue;
        pupil->round++;
        pupil->shot_count = 0;
        treb_classroom_mark_pupil_changed(classroom, pupil);
    }
    advance_round(classroom);
}

/// Returns the first numeric parameter other than the pin that differs between `a` and `b`.
static const treb_param *find_varied_param(const treb_config *a, const treb_config *b) {
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        if (param->kind == TREB_PARAM_NUMBER && param->offset != offsetof(treb_config, pin_angle) &&
            treb_param_get(param, a) != treb_param_get(param, b)) {
            return param;
        }
    }
    return NULL;
}

void treb_classroom_count_shot(treb_classroom *classroom, const treb_room *room) {
    treb_pupil *pupil = treb_get_room_pupil(room);
    pupil->shot_count++;
    pupil->version++;
    treb_classroom_freeze_goal(classroom);
    const treb_param *varied = find_varied_param(&classroom->round_design.config, &room->config);
    if (classroom->plotted_since > 0 || !varied) return;
    classroom->plotted_param = varied;
    classroom->plotted_since = classroom->group->shot_count + 1;
    classroom->is_unsaved = true;
}

/// During homework no teacher is there to let a late pupil in.
static bool requires_late_admission(const treb_classroom *classroom) {
    if (classroom->settings.homework == TREB_HOMEWORK_OPEN) return false;
    return classroom->settings.rules.shot_limit > 0 ||
           treb_room_get_level(classroom->group->main_room);
}

bool treb_classroom_is_join_late(const treb_classroom *classroom) {
    return requires_late_admission(classroom) && treb_classroom_find_frozen_goal(classroom);
}

bool treb_pupil_is_late(const treb_classroom *classroom, const treb_pupil *pupil) {
    return requires_late_admission(classroom) && pupil->late_round > 0 &&
           pupil->late_round == classroom->round;
}

void treb_classroom_admit_late_pupils(treb_classroom *classroom) {
    TREB_FOREACH_PUPIL (pupil, classroom) {
        if (pupil->late_round == 0) continue;
        pupil->late_round = 0;
        treb_classroom_mark_pupil_changed(classroom, pupil);
    }
}

int treb_room_get_shots_left(const treb_room *room) {
    const int limit = treb_room_get_rules(room).shot_limit;
    const treb_pupil *pupil = treb_get_room_pupil(room);
    if (pupil && treb_pupil_is_late(treb_get_classroom(room->group), pupil)) return 0;
    if (treb_room_get_level(room)) return treb_room_count_stones_left(room);
    if (!pupil || limit == 0) return -1;
    return limit > pupil->shot_count ? limit - pupil->shot_count : 0;
}

treb_level_score treb_pupil_get_level_score(const treb_classroom *classroom,
                                            const treb_pupil *pupil) {
    if (pupil->round != classroom->round) return treb_read_level_score(NULL);
    if (pupil->room && treb_room_get_level(pupil->room)) return pupil->room->lesson->level->score;
    const cJSON *lesson = treb_json_get_member(pupil->room_document, "lesson");
    return treb_read_level_score(treb_json_get_member(lesson, "level"));
}

void treb_classroom_handle_lesson_change(treb_classroom *classroom, bool had_lesson) {
    const treb_lesson *lesson = classroom->group->main_room->lesson;
    treb_classroom_settings *settings = &classroom->settings;
    const int shot_limit = settings->rules.shot_limit;
    if (!had_lesson) classroom->was_hidden_before_lesson = settings->rules.hides_prediction;
    settings->rules = lesson
                          ? lesson->rules
                          : (treb_rules){.hides_prediction = classroom->was_hidden_before_lesson};
    settings->rules.shot_limit = shot_limit;
    settings->homework = TREB_HOMEWORK_OFF;
    classroom->guessing_phase = TREB_GUESSING_OFF;
    classroom->is_round_stale = true;
    // A projected lesson repeats the join code in its first step, but a level's board does not.
    if (lesson && (settings->projector_view != TREB_PROJECTOR_CODE ||
                   (classroom->pupil_count > 0 && !lesson->level)))
        settings->projector_view = lesson->level ? TREB_PROJECTOR_BOARD : TREB_PROJECTOR_LESSON;
    if (lesson && lesson->level) {
        settings->is_lab = true;
        settings->controller_id = 0;
    }
    if (settings->is_lab) treb_classroom_begin_round(classroom);
    treb_classroom_mark_changed(classroom);
}

void treb_classroom_reveal_lesson(treb_classroom *classroom) {
    classroom->settings.homework = TREB_HOMEWORK_OFF;
    classroom->settings.rules.hides_prediction = false;
    classroom->settings.projector_view = TREB_PROJECTOR_LESSON;
    classroom->guessing_phase = TREB_GUESSING_OFF; // Its page would cover the answer.
    TREB_FOREACH_ROOM (room, classroom->group) {
        if (room->lesson) room->lesson->is_revealed = true;
    }
    treb_classroom_mark_changed(classroom);
}
