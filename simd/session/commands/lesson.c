#include "session/commands/lesson.h"

#include "classroom/answers.h"
#include "classroom/homework.h"
#include "classroom/rounds.h"
#include "room/lesson/lesson_file.h"
#include "room/lesson/lesson_url.h"
#include "room/lesson/step_progress.h"
#include "room/persistence.h"
#include "room/playback.h"
#include "room/room_config.h"
#include "session/deferred_reply.h"
#include "session/reply.h"
#include "ui/pages/author.h"
#include "ui/pages/lessons.h"
#include "ui/worksheet.h"

#include <string.h>

static treb_action make_action(const treb_room *room, const treb_lesson *lesson) {
    if (!lesson)
        return (treb_action){.kind = treb_room_get_level(room) ? TREB_ACTION_LEAVE_LEVEL
                                                               : TREB_ACTION_LEAVE_LESSON};
    return (treb_action){.kind = lesson->level ? TREB_ACTION_BEGIN_LEVEL : TREB_ACTION_BEGIN_LESSON,
                         .title = treb_make_excerpt(treb_json_get_string(lesson->file, "title")),
                         .is_title_translatable = treb_lesson_is_built_in(lesson)};
}

static int get_last_lesson_number(const treb_room *room) {
    const treb_classroom *classroom = treb_get_classroom(room->group);
    const int recorded =
        classroom ? treb_answer_registry_get_last_number(&classroom->answer_registry) : 0;
    const int current = room->lesson ? room->lesson->number : (int)room->lesson_count;
    return recorded > current ? recorded : current;
}

bool treb_command_change_lesson(treb_command_context *context, treb_lesson *lesson) {
    treb_room *room = context->room;
    treb_classroom *classroom = treb_get_classroom(room->group);
    const treb_design before = {.preset = room->preset, .config = room->config};
    if (!treb_classroom_check_no_homework(classroom, &context->problem) ||
        (lesson && !treb_lesson_compute_expected_values(lesson, room->world, &context->problem)) ||
        !treb_room_configure(room, lesson ? &lesson->setup : &room->saved_design.config,
                             &context->problem)) {
        treb_lesson_destroy(lesson);
        return false;
    }
    const bool had_lesson = room->lesson != NULL;
    if (!had_lesson) room->saved_design = before;
    treb_room_reset_playback(room);
    const double target_distance = room->target_distance; // Unused until the lesson is left.
    treb_room_set_preset(room, lesson ? lesson->preset : room->saved_design.preset);
    treb_room_set_target_distance(room, target_distance);
    context->action = make_action(room, lesson);
    if (lesson) lesson->number = get_last_lesson_number(room) + 1;
    if (classroom) treb_classroom_end_lesson_record(classroom);
    treb_room_set_lesson(room, lesson);
    if (lesson) treb_room_begin_steps(room);
    room->plotted_param = NULL;
    room->lesson_count += lesson != NULL;
    if (classroom) treb_classroom_handle_lesson_change(classroom, had_lesson);
    return true;
}

static treb_lesson *read_lesson(treb_command_context *context) {
    const cJSON *text = treb_json_get_member(context->json, "text");
    const treb_lesson *current = context->room->lesson;
    if (cJSON_IsString(text))
        return treb_lesson_parse_text_or_url(text->valuestring, strlen(text->valuestring),
                                             &context->problem);
    if (current && treb_json_member_equals(context->json, "lesson", "again"))
        return treb_lesson_recreate(current, &context->problem);
    return treb_lesson_load_built_in(treb_json_get_string(context->json, "lesson"),
                                     &context->problem);
}

bool treb_handle_lesson(treb_command_context *context) {
    if (treb_json_member_equals(context->json, "lesson", "none"))
        return !context->room->lesson || treb_command_change_lesson(context, NULL);
    treb_lesson *lesson = read_lesson(context);
    const treb_lesson *current = context->room->lesson;
    if (!lesson) return false;
    // A link may be opened many times, and must not discard the answers in its lesson.
    if (current && treb_is_lesson_url(treb_json_get_string(context->json, "text")) &&
        cJSON_Compare(current->file, lesson->file, true)) {
        treb_lesson_destroy(lesson);
    } else if (!treb_command_change_lesson(context, lesson)) {
        return false;
    }
    treb_session *session = context->requester->session;
    if (session && session->viewer.view.page == &treb_author_page) {
        session->viewer.view.page = &treb_lessons_page;
        session->viewer.page_version = 0;
    }
    return true;
}

bool treb_command_read_step(treb_command_context *context, int *step_index) {
    const treb_lesson *lesson = context->room->lesson;
    const cJSON *run = treb_json_get_member(context->json, "lesson");
    const double number = treb_json_get_number(context->json, "step");
    if (run && (!lesson || treb_json_get_number(context->json, "lesson") != lesson->number))
        return TREB_FAIL(&context->problem, TREB_ERR_PHASE, "That lesson is over.");
    if (!lesson || lesson->step_count == 0)
        return TREB_FAIL(&context->problem, TREB_ERR_PHASE, "There is no lesson with steps.");
    if (!(number >= 1.0 && number <= lesson->step_count && number == floor(number)))
        return TREB_FAIL(&context->problem, TREB_ERR_VALUE, "step must be from 1 to {1}.",
                         TREB_INTEGER(lesson->step_count));
    *step_index = (int)number - 1;
    return true;
}

/// Checks that the sender may go to the step at `index`, where the step count stands for the
/// reveal. A pupil goes only in homework, and only to the next step.
static bool check_can_go_to(treb_command_context *context, int index) {
    const treb_room *room = context->room;
    const treb_principal *principal = &context->requester->principal;
    if (!principal->pupil) return true;
    if (!treb_room_check_homework_open(room, &context->problem)) return false;
    if (!treb_room_is_self_paced(room))
        return TREB_FAIL(&context->problem, TREB_ERR_FORBIDDEN, "Only the teacher can do that.");
    const int current = room->lesson->progress.step_index;
    if (room->lesson->step_count == 0 || index == current) return true;
    if (index != current + 1)
        return TREB_FAIL(&context->problem, TREB_ERR_LOCKED, "Take the steps in order.");
    return treb_principal_check_step_done(principal, &context->problem);
}

bool treb_handle_lesson_step(treb_command_context *context) {
    treb_room *room = context->room;
    treb_classroom *classroom = treb_get_classroom(room->group);
    int index = 0;
    if (!treb_command_read_step(context, &index) || !check_can_go_to(context, index)) return false;
    treb_room_open_step(room, index);
    if (classroom) treb_classroom_handle_step_change(classroom, room);
    treb_command_await_write(context);
    return true;
}

bool treb_handle_reveal(treb_command_context *context) {
    treb_room *room = context->room;
    treb_classroom *classroom = treb_get_classroom(room->group);
    if (!room->lesson) {
        return room->owner
                   ? TREB_FAIL(&context->problem, TREB_ERR_FORBIDDEN,
                               "Only the teacher can do that.")
                   : TREB_FAIL(&context->problem, TREB_ERR_PHASE, "There is no lesson to reveal.");
    }
    if (!check_can_go_to(context, room->lesson->step_count)) return false;
    if (room->lesson->is_revealed &&
        (room->lesson->level || !treb_room_get_rules(room).hides_prediction))
        return true;

    room->lesson->is_revealed = true;
    treb_room_record_step_close(room);
    treb_room_mark_changed(room, TREB_CHANGED_RULES | TREB_CHANGED_DOCUMENT);
    if (classroom) treb_classroom_handle_step_change(classroom, room);
    if (!treb_room_is_self_paced(room)) treb_classroom_reveal_lesson(classroom);
    context->action.kind = TREB_ACTION_REVEAL;
    // A restart must not reopen steps whose answers have been shown.
    if (classroom) treb_room_group_save_now(room->group);
    return true;
}

bool treb_handle_plot(treb_command_context *context) {
    const treb_param *param =
        treb_require_axis(treb_json_get_string(context->json, "across"), &context->problem);
    if (!param) return false;
    context->room->plotted_param = param;
    treb_room_mark_changed(context->room, TREB_CHANGED_PAGES);
    return true;
}

typedef struct worksheet_payload {
    treb_lesson *lesson;
    treb_unit_system units;
} worksheet_payload;

static void write_worksheet(treb_room_job *job, void *data) {
    const worksheet_payload *payload = data;
    treb_write_worksheet(payload->lesson, payload->units, &job->output);
    treb_finish_job_file(job, "worksheet", "svg");
}

static void free_worksheet(void *payload) {
    treb_lesson_destroy(((worksheet_payload *)payload)->lesson);
}

bool treb_handle_worksheet(treb_command_context *context) {
    static const treb_room_job_type job_type = {sizeof(worksheet_payload), write_worksheet, NULL,
                                                free_worksheet};
    const treb_lesson *lesson = context->room->lesson;
    treb_unit_system units = treb_command_get_units(context);
    if (!lesson || lesson->level)
        return TREB_FAIL(&context->problem, TREB_ERR_PHASE, "Start a lesson first.");
    if (treb_json_get_member(context->json, "format") &&
        !treb_json_member_equals(context->json, "format", "svg"))
        return TREB_FAIL(&context->problem, TREB_ERR_VALUE, "format must be svg.");
    if (!treb_command_read_units(context, &units)) return false;

    treb_lesson *copy = treb_lesson_copy_definition(lesson);
    treb_room_job *job = copy ? treb_room_job_create(context->room, &job_type) : NULL;
    if (!job) {
        treb_lesson_destroy(copy);
        return treb_fail_memory(&context->problem);
    }
    *(worksheet_payload *)treb_room_job_get_payload(job) = (worksheet_payload){copy, units};
    return treb_command_await_answer(context, job);
}
