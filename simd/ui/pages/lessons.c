#include "ui/pages/lessons.h"

#include "classroom/homework.h"
#include "room/lesson/lesson_text.h"
#include "room/lesson/lesson_url.h"
#include "shot_log/csv_headings.h"
#include "ui/authoring/sharing.h"
#include "ui/pages/class_answers.h"
#include "ui/pages/controls.h"
#include "ui/pages/homework.h"
#include "ui/pages/join_info.h"
#include "ui/pages/lesson_list.h"
#include "ui/pages/lesson_shots.h"
#include "ui/pages/lesson_step.h"
#include "ui/pages/reveal.h"

#include <string.h>

// The text that fits above a plot in one column of a 1280 × 720 projector.
static const size_t projector_line_size = 45; // [bytes]
static const size_t max_projector_line_count = 9;

typedef struct lesson_payload {
    /// Its lesson's `file` is NULL if the room has no lesson. Its progress is the pacing room's.
    treb_reveal reveal;
    treb_short_string next_key; ///< Of the next built-in lesson; or empty.
    const treb_param *plotted_param;
    bool is_self_paced;
    bool is_demo;
    bool is_homework; ///< Open or closed.
    bool is_homework_open;
    treb_string join_line; ///< For the projector; empty if nobody can join.
    bool has_write_error;
    bool has_draft;
    treb_message footnote;
    treb_buffer link_path;  ///< Only for an owner.
    bool has_class_answers; ///< In this lesson or an earlier one.

    treb_step_status status;
    bool is_step_done;            ///< The viewer may move on from the current step.
    treb_answer_list own_answers; ///< Of a pupil, or of an ordinary room.
    treb_class_answers class_answers;
} lesson_payload;

static void add_export_buttons(treb_page *page) {
    treb_page_end_row(page);
    treb_page_add_button(page, _("Save the marks as CSV"),
                         treb_make_flag_command("export_answers", "marks", true));
    treb_page_add_button(page, _("Save the answers as CSV"),
                         treb_json_make_message("export_answers"));
    treb_page_add_button(page, _("Save answers and shots as CSV"),
                         treb_make_flag_command("export_answers", "shots", true));
    treb_page_end_row(page);
}

static void prepare_steps(lesson_payload *payload, const treb_principal *principal) {
    payload->reveal.lesson.progress = treb_get_pacing_room(principal->room)->lesson->progress;
    payload->status = treb_principal_get_step_status(principal);
    if (principal->role & (TREB_ROLE_TEACHER | TREB_ROLE_PROJECTOR)) {
        treb_class_answers_prepare(&payload->class_answers, principal);
        return;
    }
    payload->is_step_done = treb_principal_check_step_done(principal, &(treb_problem){0});
    for (int i = 0; i < principal->room->lesson->step_count; i++) {
        const treb_answer *answer = treb_principal_find_answer(principal, i);
        if (answer) treb_answer_list_put_copy(&payload->own_answers, answer);
    }
}

static bool is_reveal_visible(const treb_room *room, treb_role role) {
    if (!room->lesson->is_revealed) return false;
    // The projector shares the teacher's room, whose reveal is private during homework.
    if (treb_get_classroom(room->group) && treb_room_is_self_paced(room))
        return role != TREB_ROLE_PROJECTOR;
    return !treb_room_get_rules(room).hides_prediction;
}

static void prepare_page(treb_page_build *build, const treb_viewer *viewer) {
    const treb_room *room = viewer->principal->room;
    const treb_classroom *classroom = treb_get_classroom(room->group);
    const treb_lesson *lesson = treb_room_get_level(room) ? NULL : room->lesson;
    const treb_rules rules = treb_room_get_rules(room);
    const bool is_owner = (build->role & TREB_ROLES_OWNER) != 0;
    lesson_payload *payload = build->payload;
    payload->has_class_answers = build->role == TREB_ROLE_TEACHER &&
                                 treb_answer_list_count(&classroom->answer_registry.answers) > 0;
    payload->has_draft = room->lesson_draft != NULL;
    if (!lesson && is_owner)
        treb_page_add_authoring_buttons(&build->page, NULL, payload->has_draft);
    if (!lesson && is_owner) treb_page_add_lesson_list(&build->page);
    if (!lesson && payload->has_class_answers) add_export_buttons(&build->page);
    if (!lesson && !is_owner)
        treb_page_add_text(&build->page, "text", _("The teacher has not set a lesson."));
    if (!lesson) return;

    treb_page_add_homework_notice(&build->page, viewer->principal);
    payload->footnote = treb_make_pupil_footnote(viewer->principal);
    if (is_owner) treb_lesson_write_url(lesson, &payload->link_path);
    treb_reveal_prepare(&payload->reveal, build, lesson, &rules,
                        is_reveal_visible(room, build->role));
    if (is_owner && payload->reveal.is_revealed)
        payload->next_key = treb_find_next_lesson_key(lesson);
    payload->plotted_param = room->plotted_param ? room->plotted_param : lesson->plotted_param;
    payload->is_self_paced = treb_room_is_self_paced(room);
    payload->is_demo = classroom && !classroom->settings.is_lab;
    payload->is_homework = classroom && classroom->settings.homework != TREB_HOMEWORK_OFF;
    payload->is_homework_open = classroom && classroom->settings.homework == TREB_HOMEWORK_OPEN;
    if (build->role == TREB_ROLE_PROJECTOR) payload->join_line = treb_format_join_line(room->group);
    payload->has_write_error = treb_room_group_has_write_error(room->group);
    if (lesson->step_count > 0) prepare_steps(payload, viewer->principal);
}

static void add_shots(treb_page *page, const lesson_payload *payload, treb_role role) {
    const treb_reveal *reveal = &payload->reveal;
    if (treb_table_count_rows(&reveal->shots) == 0) return;
    const bool can_replay = (role & (TREB_ROLES_OWNER | TREB_ROLE_LAB_PUPIL)) != 0;
    cJSON *commands = can_replay ? treb_make_replay_commands(&reveal->lesson) : NULL;
    treb_page_add_text(page, "heading",
                       role == TREB_ROLE_SPECTATOR ? _("The shots") : _("Your shots"));
    cJSON *block = treb_page_add_linked_table(page, &reveal->shots, "shots", commands);
    treb_translate_table_csv(block, &reveal->shots, page->units);
    if (commands) treb_page_add_text(page, "note", _("Click a shot to play it again."));
    treb_page_add_shot_plot(page, &reveal->lesson, &reveal->shots, payload->plotted_param,
                            (role & TREB_ROLES_CONTROLLING) != 0);
}

static const treb_answer *find_own_answer(const lesson_payload *payload, int step_index) {
    for (int i = 0; i < treb_answer_list_count(&payload->own_answers); i++) {
        const treb_answer *answer = &treb_answer_list_get_items(&payload->own_answers)[i];
        if (answer->key.step_index == step_index) return answer;
    }
    return NULL;
}

static void add_demo_notice(treb_page *page, treb_role role) {
    if (role == TREB_ROLE_SPECTATOR)
        treb_page_add_text(page, "note", _("This is a demo: watch the teacher's machine."));
    if (role != TREB_ROLE_TEACHER) return;
    treb_page_add_text(page, "note", _("This is a demo, so pupils watch your machine."));
    treb_page_add_button(page, _("Give every pupil a machine"),
                         treb_make_text_command("class", "mode", "lab"));
    treb_page_end_row(page);
}

static void add_current_step(treb_page *page, const lesson_payload *payload, treb_role role) {
    const treb_lesson *lesson = &payload->reveal.lesson;
    const int index = lesson->progress.step_index;
    const treb_answer *answer = find_own_answer(payload, index);
    treb_page_add_step_task(page, lesson, index);
    if (payload->is_demo && lesson->steps[index].kind == TREB_STEP_EXPERIMENT)
        add_demo_notice(page, role);
    const bool can_fire = (role & (TREB_ROLES_OWNER | TREB_ROLE_CONTROLLER)) != 0;
    // In homework each pupil has their own prediction, which no shot of the teacher's closes.
    const bool is_shared_prediction =
        lesson->steps[index].kind == TREB_STEP_PREDICT && !payload->is_homework;
    if (can_fire && is_shared_prediction && payload->status == TREB_STEP_OPEN)
        treb_page_add_text(page, "note", _("Do not fire yet: a shot closes this prediction."));
    if (role == TREB_ROLE_TEACHER) {
        treb_page_add_step_choices(page, lesson, index);
        if (is_shared_prediction && payload->status == TREB_STEP_RESULT_SHOWN)
            treb_page_add_text(page, "note",
                               treb_translate(treb_get_step_status_id(payload->status)));
        return;
    }
    treb_page_add_step_input(page, lesson, index, answer, payload->status);
    if (answer && role == TREB_ROLE_USER && payload->has_write_error) {
        treb_page_add_text(page, "warning",
                           _("Your answer could not be saved, and may be lost. Copy it down."));
    } else if (answer && payload->status == TREB_STEP_OPEN) {
        treb_page_add_text(page, "note",
                           _("Your answer is saved. You can change it while this step is open."));
    }
}

static void add_confirmation(cJSON *button, const char *question) {
    treb_json_put(button, "confirm", treb_json_make_string(question));
}

/// Adds a button that is highlighted if `is_primary`, and returns it.
static cJSON *add_button(treb_page *page, const char *label, cJSON *command, bool is_primary) {
    cJSON *button = treb_page_add_button(page, label, command);
    if (is_primary) treb_json_put(button, "offered", cJSON_CreateTrue());
    return button;
}

static void add_step_buttons(treb_page *page, const lesson_payload *payload, treb_role role) {
    const treb_lesson *lesson = &payload->reveal.lesson;
    const int index = lesson->progress.step_index;
    const bool is_owner = (role & TREB_ROLES_OWNER) != 0;
    const bool is_last = index + 1 >= lesson->step_count;
    const bool is_done =
        lesson->step_count > 0 &&
        (role == TREB_ROLE_TEACHER || find_own_answer(payload, index) ||
         lesson->steps[index].answer_type == TREB_ANSWER_NONE || payload->status != TREB_STEP_OPEN);
    if (!is_owner && lesson->step_count > 0 && !payload->is_step_done) return;
    if (is_owner && index > 0)
        treb_page_add_button(page, _("Previous step"),
                             treb_make_step_command("lesson_step", lesson, index - 1));
    if (!is_last) {
        cJSON *next = add_button(page, _("Next step"),
                                 treb_make_step_command("lesson_step", lesson, index + 1), is_done);
        if (!is_done) add_confirmation(next, _("You have not sent an answer to this step. Go on?"));
    }
    if (!is_last && !is_owner) return;
    cJSON *reveal =
        add_button(page, _("Reveal"), treb_json_make_message("reveal"), is_last && is_done);
    if (!is_last && role == TREB_ROLE_TEACHER && payload->has_class_answers)
        add_confirmation(reveal, _("The reveal closes every step. Go on?"));
}

static void add_lesson_buttons(treb_page *page, const lesson_payload *payload) {
    if (payload->next_key.text[0]) {
        treb_page_add_primary_button(
            page, _("Next lesson"),
            treb_make_text_command("lesson", "lesson", payload->next_key.text));
    }
    cJSON *buttons[] = {
        treb_page_add_button(page, _("Start again"),
                             treb_make_text_command("lesson", "lesson", "again")),
        treb_page_add_button(page, _("Leave the lesson"),
                             treb_make_text_command("lesson", "lesson", "none")),
    };
    if (payload->reveal.is_revealed || payload->reveal.lesson.step_count == 0) return;
    for (int i = 0; i < TREB_COUNT(buttons); i++) {
        if (treb_answer_list_count(&payload->own_answers) > 0)
            add_confirmation(buttons[i], _("This discards your answers. Go on?"));
        if (payload->has_class_answers)
            add_confirmation(buttons[i],
                             _("This closes every step. The answers so far are kept. Go on?"));
    }
}

static void add_note(treb_page *page, const treb_lesson *lesson) {
    const cJSON *note = treb_json_get_member(lesson->file, "note");
    if (cJSON_IsString(note) ? !note->valuestring[0] : cJSON_GetArraySize(note) == 0) return;
    treb_page_add_text(page, "heading", _("Teacher's note"));
    if (cJSON_IsString(note)) treb_page_add_lesson_text(page, "text", lesson, note->valuestring);
    const cJSON *paragraph = NULL;
    cJSON_ArrayForEach (paragraph, note) {
        treb_page_add_lesson_text(page, "text", lesson, paragraph->valuestring);
    }
}

static void add_file_buttons(treb_page *page, const lesson_payload *payload, treb_role role) {
    treb_page_end_row(page);
    treb_page_add_print_button(page, _("Print the worksheet"), treb_json_make_message("worksheet"));
    if (payload->has_class_answers) {
        add_export_buttons(page);
    } else if (role == TREB_ROLE_USER && treb_answer_list_count(&payload->own_answers) > 0) {
        treb_page_add_button(page, _("Save the answers as CSV"),
                             treb_json_make_message("export_answers"));
    }
}

/// Returns whether `page` has sentences or much text. Only a wide page is scaled to fit.
static bool needs_columns(const treb_page *page, const treb_lesson *lesson,
                          const treb_class_answers *answers) {
    size_t text_size = 0;
    const cJSON *block = NULL;
    cJSON_ArrayForEach (block, page->blocks) {
        if (treb_json_member_equals(block, "kind", "text"))
            text_size += strlen(treb_json_get_string(block, "text")) + projector_line_size / 2;
    }
    return text_size > max_projector_line_count * projector_line_size ||
           (lesson->steps[answers->step_index].answer_type == TREB_ANSWER_SENTENCE &&
            treb_class_answers_are_projected(answers));
}

// The projector cannot scroll, so it shows one thing at a time.
static void compose_projector_page(treb_page_build *build) {
    const lesson_payload *payload = build->payload;
    const treb_reveal *reveal = &payload->reveal;
    const treb_lesson *lesson = &reveal->lesson;
    const treb_class_answers *answers = &payload->class_answers;
    const bool shows_answers = lesson->step_count > 0 && treb_class_answers_are_projected(answers);
    if (reveal->is_revealed && !shows_answers) {
        treb_reveal_add_blocks(reveal, build);
        return;
    }
    if (!shows_answers && lesson->progress.step_index == 0) treb_reveal_add_question(reveal, build);
    if (lesson->step_count > 0)
        treb_page_add_projected_step(&build->page, lesson, answers, reveal->is_revealed);
    if (!shows_answers)
        treb_page_add_shot_plot(&build->page, lesson, &reveal->shots, payload->plotted_param,
                                false);
    if (!shows_answers && lesson->progress.step_index == 0 && payload->join_line.text[0])
        treb_page_add_text(&build->page, "note", payload->join_line.text);
    build->is_wide = lesson->step_count > 0 && needs_columns(&build->page, lesson, answers);
}

static void compose_page(treb_page_build *build) {
    lesson_payload *payload = build->payload;
    const treb_reveal *reveal = &payload->reveal;
    const treb_lesson *lesson = &reveal->lesson;
    const treb_role role = build->role;
    const bool is_owner = (role & TREB_ROLES_OWNER) != 0;
    treb_page *page = &build->page;
    if (!lesson->file) return;
    treb_reveal_tabulate(&payload->reveal, build);
    treb_page_add_text(page, "heading", treb_lesson_get_text(lesson, "title"));
    if (role == TREB_ROLE_PROJECTOR) {
        compose_projector_page(build);
        return;
    }
    // A phone shows few lines, so after the first step the question moves below the step.
    const bool leads_with_question = reveal->is_revealed || lesson->progress.step_index == 0;
    if (leads_with_question) treb_reveal_add_question(reveal, build);
    if (reveal->is_revealed) {
        treb_page_add_text(page, "heading", _("The reveal"));
        treb_reveal_add_blocks(reveal, build);
        treb_page_add_own_answers(page, lesson, &payload->own_answers, 0, true);
    } else {
        if (lesson->step_count > 0) add_current_step(page, payload, role);
        if (is_owner || payload->is_self_paced) add_step_buttons(page, payload, role);
        if (lesson->step_count > 0) treb_page_end_row(page);
    }
    if (is_owner && !payload->is_homework_open) add_lesson_buttons(page, payload);
    if (!leads_with_question && role != TREB_ROLE_TEACHER)
        treb_page_add_lesson_text(page, "note", lesson,
                                  treb_json_get_string(lesson->file, "question"));
    if (role == TREB_ROLE_TEACHER && lesson->step_count > 0)
        treb_page_add_teacher_answers(page, lesson, &payload->class_answers);
    add_shots(page, payload, role);
    if (!reveal->is_revealed)
        treb_page_add_own_answers(page, lesson, &payload->own_answers, lesson->progress.step_index,
                                  false);
    treb_page_add_message(page, "note", payload->footnote);
    add_file_buttons(page, payload, role);
    if (is_owner)
        treb_page_add_authoring_buttons(page, treb_buffer_get_text(&payload->link_path),
                                        payload->has_draft);
    // Outside a class the user may be a pupil, and the note may give the answers.
    if (role == TREB_ROLE_TEACHER || (is_owner && reveal->is_revealed)) add_note(page, lesson);
}

static uint32_t get_version(const treb_viewer *viewer) {
    const treb_principal *principal = viewer->principal;
    const treb_room *room = principal->room;
    const treb_classroom *classroom = treb_get_classroom(room->group);
    if (!room->lesson || room->lesson->step_count == 0) return 0;
    const uint32_t version = treb_principal_get_step_status(principal) == TREB_STEP_RESULT_SHOWN;
    if (!classroom) return 2 * version + treb_room_group_has_write_error(room->group);
    if (principal->pupil) return version;
    return version + classroom->answer_registry.version + classroom->roster_version;
}

static void free_payload(void *data) {
    lesson_payload *payload = data;
    treb_reveal_free(&payload->reveal);
    treb_buffer_free(&payload->link_path);
    treb_answer_list_free(&payload->own_answers);
    treb_class_answers_free(&payload->class_answers);
}

const treb_page_kind treb_lessons_page = {
    .name = "lessons",
    .label = TREB_ID("Lessons"),
    .roles = TREB_ROLES_MEMBER | TREB_ROLE_PROJECTOR,
    .flags = TREB_PAGE_RUNS_ANALYSES,
    .prepare = prepare_page,
    .compose = compose_page,
    .payload_size = sizeof(lesson_payload),
    .free_payload = free_payload,
    .get_version = get_version,
};
