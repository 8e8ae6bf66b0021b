#include "classroom/answers.h"

#include "classroom/homework.h"
#include "room/lesson/step_progress.h"
#include "room/persistence.h"

static const double draft_grace_period = 60000.0; // [ms]

const treb_room *treb_get_pacing_room(const treb_room *room) {
    const bool is_homework = treb_get_homework_round(treb_get_classroom(room->group)) > 0;
    const treb_room *main_room = room->group->main_room;
    // The lessons differ only until the pupil's room is set up for a new round.
    const bool has_same_steps = room->lesson && main_room->lesson &&
                                room->lesson->step_count == main_room->lesson->step_count;
    return room->owner && !is_homework && has_same_steps ? main_room : room;
}

const treb_answer_list *treb_room_get_answers(const treb_room *room) {
    const treb_classroom *classroom = treb_get_classroom(room->group);
    return classroom ? &classroom->answer_registry.answers : &room->lesson->answers;
}

const treb_answer *treb_principal_find_answer(const treb_principal *principal, int step_index) {
    const treb_answer_key key = {principal->room->lesson->number,
                                 principal->pupil ? principal->pupil->id : 0, step_index};
    return treb_answer_list_find(treb_room_get_answers(principal->room), key);
}

treb_step_status treb_principal_get_step_status(const treb_principal *principal) {
    const treb_room *room = treb_get_pacing_room(principal->room);
    const treb_lesson_step *step = treb_room_get_step(room);
    if (!step || principal->room->lesson->is_revealed ||
        !treb_room_check_homework_open(principal->room, &(treb_problem){0}))
        return TREB_STEP_CLOSED;
    if (step->kind == TREB_STEP_PREDICT && !treb_room_is_result_unseen(room))
        return TREB_STEP_RESULT_SHOWN;
    // Otherwise a pupil who had seen the reveal could correct their answers in a new round.
    const treb_answer *answer =
        treb_principal_find_answer(principal, room->lesson->progress.step_index);
    const bool is_final =
        answer && treb_step_is_marked(step) &&
        answer->homework_round != treb_get_homework_round(treb_get_classroom(room->group));
    return is_final ? TREB_STEP_FINAL : TREB_STEP_OPEN;
}

const char *treb_get_step_status_id(treb_step_status status) {
    static const char *const ids[] = {
        [TREB_STEP_OPEN] = "",
        [TREB_STEP_RESULT_SHOWN] =
            TREB_ID("This prediction is closed, since the result has been shown."),
        [TREB_STEP_FINAL] = TREB_ID("You answered this step earlier, and that answer stands."),
        [TREB_STEP_CLOSED] = TREB_ID("This step is closed."),
    };
    return ids[status];
}

bool treb_principal_check_step_done(const treb_principal *principal, treb_problem *problem) {
    const treb_room *room = principal->room;
    const treb_lesson_step *step = treb_room_get_step(room);
    return !principal->pupil || !step || step->answer_type == TREB_ANSWER_NONE ||
           treb_principal_find_answer(principal, room->lesson->progress.step_index) ||
           treb_principal_get_step_status(principal) != TREB_STEP_OPEN ||
           TREB_FAIL(problem, TREB_ERR_LOCKED, "Send your answer to this step first.");
}

bool treb_room_check_step_allows_shot(const treb_room *room, treb_problem *problem) {
    const treb_room *pacing_room = treb_get_pacing_room(room);
    if (!room->owner || !treb_room_is_predicting(pacing_room) ||
        !treb_room_is_result_unseen(pacing_room))
        return true;
    return TREB_FAIL(
        problem, TREB_ERR_LOCKED,
        pacing_room == room
            ? TREB_ID("Predict first. You can fire in a later step.")
            : TREB_ID("The class is predicting. You can fire when the teacher moves on."));
}

bool treb_lesson_accepts_late_draft(const treb_lesson *lesson, int step_index,
                                    double elapsed_time) {
    return step_index < lesson->step_count && step_index <= lesson->progress.furthest_index &&
           lesson->steps[step_index].answer_type == TREB_ANSWER_SENTENCE &&
           elapsed_time <= draft_grace_period;
}

const treb_lesson *treb_classroom_find_ended_lesson(const treb_classroom *classroom, double number,
                                                    int step_index) {
    const treb_lesson_record *record =
        treb_answer_registry_find_numbered_record(&classroom->answer_registry, number);
    if (!record) return NULL;
    // `step_close_time` is 0 in the record of the current lesson, and after a restart.
    const double elapsed_time =
        (double)classroom->group->platform.get_date() - record->lesson->step_close_time;
    return treb_lesson_accepts_late_draft(record->lesson, step_index, elapsed_time) ? record->lesson
                                                                                    : NULL;
}

void treb_classroom_handle_step_change(treb_classroom *classroom, const treb_room *room) {
    treb_answer_registry *registry = &classroom->answer_registry;
    treb_lesson_record *record = treb_answer_registry_find_record(registry, room->lesson);
    if (room->owner) {
        treb_classroom_mark_pupil_changed(classroom, treb_get_room_pupil(room));
        return;
    }
    registry->reviewed_step_number = registry->reviewed_page_index = 0;
    if (record && record->projection.step_number > 0) {
        record->projection.step_number = 0;
        record->is_unsaved = true;
    }
    treb_classroom_mark_changed(classroom);
}

static bool may_receive_draft(const treb_lesson *lesson, double elapsed_time) {
    for (int i = 0; i < lesson->step_count; i++) {
        if (treb_lesson_accepts_late_draft(lesson, i, elapsed_time)) return true;
    }
    return false;
}

void treb_classroom_end_lesson_record(treb_classroom *classroom) {
    treb_answer_registry *registry = &classroom->answer_registry;
    const treb_lesson *lesson = classroom->group->main_room->lesson;
    registry->reviewed_step_number = registry->reviewed_page_index = 0;
    if (!lesson) return;

    const double now = (double)classroom->group->platform.get_date();
    const double close_time = lesson->is_revealed ? lesson->step_close_time : now;
    // A draft may be the first answer to `lesson`, which then needs a record.
    const bool needs_record = classroom->pupil_count > 0 &&
                              treb_answer_registry_has_capacity(registry) &&
                              may_receive_draft(lesson, now - close_time);
    treb_lesson_record *record = needs_record ? treb_answer_registry_open_record(registry, lesson)
                                              : treb_answer_registry_find_record(registry, lesson);
    if (!record) return;
    record->lesson->progress.furthest_index = lesson->progress.furthest_index;
    record->lesson->step_close_time = close_time;
    record->last_shot_number = classroom->group->shot_count;
    record->is_unsaved = true;
}

static treb_lesson_progress get_step_position(const treb_classroom *classroom,
                                              const treb_pupil *pupil) {
    const treb_lesson *lesson = classroom->group->main_room->lesson;
    if (treb_get_homework_round(classroom) > 0) {
        if (pupil->round != classroom->round) return (treb_lesson_progress){0};
        lesson = pupil->room ? pupil->room->lesson : NULL;
    }
    if (lesson) {
        return (treb_lesson_progress){.step_index = lesson->progress.step_index,
                                      .is_revealed = lesson->is_revealed};
    }
    const cJSON *document = treb_json_get_member(pupil->room_document, "lesson");
    return (treb_lesson_progress){
        .step_index = (int)treb_read_stored_number(document, "step_index", TREB_MAX_STEPS - 1),
        .is_revealed = cJSON_IsTrue(treb_json_get_member(document, "revealed"))};
}

treb_lesson_progress treb_pupil_get_lesson_progress(const treb_classroom *classroom,
                                                    const treb_pupil *pupil) {
    const treb_lesson *lesson = classroom->group->main_room->lesson;
    treb_lesson_progress progress = get_step_position(classroom, pupil);
    for (int i = 0; lesson && i < lesson->step_count; i++) {
        const treb_answer *answer = treb_answer_list_find(
            &classroom->answer_registry.answers, (treb_answer_key){lesson->number, pupil->id, i});
        if (!answer) continue;
        progress.answered_count++;
        progress.correct_count += treb_mark_answer(&lesson->steps[i], answer) == TREB_MARK_RIGHT;
    }
    return progress;
}
