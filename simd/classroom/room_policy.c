#include "classroom/room_policy.h"

#include "classroom/answers.h"
#include "classroom/classroom_document.h"
#include "classroom/guessing.h"
#include "room/lesson/step_progress.h"

#include <string.h>

static void apply_teacher_rules(const treb_classroom *classroom, const treb_room *room,
                                treb_rules *rules) {
    const treb_rules *teacher_rules = &classroom->settings.rules;
    if (room->owner) {
        *rules = *teacher_rules;
        rules->keeps_machine = true;
        rules->is_locked[treb_param_find("field") - treb_params] = true;
    }
    // The projector shares the teacher's room, so a private reveal there shows no prediction.
    const bool has_own_reveal = classroom->settings.homework != TREB_HOMEWORK_OFF && room->owner &&
                                room->lesson && room->lesson->is_revealed;
    rules->hides_prediction = teacher_rules->hides_prediction && !has_own_reveal;
    rules->goal = teacher_rules->goal;
    rules->goal_radius = teacher_rules->goal_radius;
    // In a lab the teacher's room has the pupils' target, so that both agree on each hit.
    rules->has_fixed_target = room->config.field == TREB_FIELD_FLAT
                                  ? rules->goal > 0.0
                                  : room->owner || classroom->settings.is_lab;
    if (room->owner || !room->lesson) rules->source = TREB_RULES_FROM_TEACHER;
}

static void adjust_rules(const treb_room *room, treb_rules *rules) {
    const treb_classroom *classroom = treb_get_classroom(room->group);
    if (room == classroom->lobby) {
        // The lobby's machine may equal the teacher's, so its prediction is always hidden.
        *rules = (treb_rules){.source = TREB_RULES_FROM_TEACHER, .hides_prediction = true};
        return;
    }
    if (!treb_room_get_level(room)) apply_teacher_rules(classroom, room, rules);
    if (treb_room_is_predicting(treb_get_pacing_room(room))) rules->hides_prediction = true;
    if (classroom->guessing_phase == TREB_GUESSING_OFF || room->owner) return;

    rules->hides_prediction = true; // Also between rounds, while the teacher sets up the next.
    rules->arc_duration = 0.0;
    if (classroom->guessing_phase == TREB_GUESSING_REVEALED) return;
    rules->source = TREB_RULES_FROM_GUESSING;
    rules->keeps_machine = true;
    memset(rules->is_locked, true, sizeof rules->is_locked);
}

static void handle_shot_end(treb_room *room) {
    treb_classroom *classroom = treb_get_classroom(room->group);
    if (room == room->group->main_room && classroom->guessing_phase == TREB_GUESSING_CLOSED)
        treb_classroom_set_guessing_phase(classroom, TREB_GUESSING_REVEALED);
}

static void handle_deletion(treb_room_group *group) {
    treb_classroom *classroom = treb_get_classroom(group);
    treb_classroom_remove_all_pupils(classroom);
    treb_answer_registry_free(&classroom->answer_registry);
    group->is_missing = true;
    classroom->version++;
}

static size_t get_memory_size(const treb_room_group *group) {
    return treb_answer_registry_get_size(&treb_get_classroom(group)->answer_registry);
}

const treb_room_policy treb_classroom_policy = {
    .adjust_rules = adjust_rules,
    .handle_shot_end = handle_shot_end,
    .add_documents = treb_classroom_add_documents,
    .handle_write_failure = treb_classroom_mark_all_unsaved,
    .handle_deletion = handle_deletion,
    .get_memory_size = get_memory_size,
};
