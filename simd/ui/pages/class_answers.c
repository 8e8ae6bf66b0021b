#include "ui/pages/class_answers.h"

#include "room/lesson/lesson_text.h"
#include "ui/pages/answer_plots.h"
#include "ui/pages/controls.h"
#include "ui/pages/lesson_step.h"

#include <stdlib.h>

enum {
    ROWS_PER_PAGE = 30,
    SENTENCES_PER_PAGE = 12, ///< The projector shows one page, which must stay legible.
    MAX_UNANSWERED_NAMES = 8,
};

static bool is_projectable(const treb_lesson_record *record, const treb_answer *answer) {
    return !isnan(answer->number) || (answer->serial >= record->projection.first_serial &&
                                      answer->serial <= record->projection.last_serial &&
                                      !treb_record_is_withheld(record, answer->key));
}

/// Returns the index of the first step from `start_index` that takes an answer, or `start_index`.
static int find_answerable_step(const treb_lesson *lesson, int start_index) {
    for (int i = start_index; i < lesson->step_count; i++) {
        if (lesson->steps[i].answer_type != TREB_ANSWER_NONE) return i;
    }
    return start_index;
}

void treb_class_answers_prepare(treb_class_answers *view, const treb_principal *principal) {
    const treb_classroom *classroom = treb_get_classroom(principal->room->group);
    const treb_answer_registry *registry = &classroom->answer_registry;
    const treb_lesson *lesson = principal->room->lesson;
    const treb_lesson_record *record = treb_answer_registry_find_record(registry, lesson);
    const bool is_teacher = principal->role == TREB_ROLE_TEACHER;
    if (record) view->projection = record->projection;
    const int number = is_teacher ? registry->reviewed_step_number : view->projection.step_number;
    view->step_index =
        number > 0 && number <= lesson->step_count ? number - 1 : lesson->progress.step_index;
    // In homework the teacher's own step is arbitrary, and may have no answers to read.
    if (is_teacher && number == 0 && classroom->settings.homework != TREB_HOMEWORK_OFF)
        view->step_index = find_answerable_step(lesson, view->step_index);
    view->page_index = registry->reviewed_page_index;
    view->pupil_count = classroom->pupil_count;
    if (is_teacher) view->log = treb_log_view_create(principal);
    if (!record) return;

    const treb_answer *answers = treb_answer_list_get_items(&registry->answers);
    for (int i = treb_answer_list_find_index(&registry->answers,
                                             (treb_answer_key){lesson->number, 0, 0});
         i < treb_answer_list_count(&registry->answers); i++) {
        const treb_answer *answer = &answers[i];
        if (answer->key.step_index != view->step_index) continue;
        view->answer_count++;
        if (is_teacher ||
            (treb_class_answers_are_projected(view) && is_projectable(record, answer)))
            treb_answer_list_put_copy(&view->answers, answer);
    }
    if (is_teacher) {
        treb_buffer_append(&view->record.withheld_keys,
                           treb_buffer_get_text(&record->withheld_keys),
                           record->withheld_keys.size);
    }
}

static int compare_serials(const void *a, const void *b) {
    return ((const treb_answer *)a)->serial - ((const treb_answer *)b)->serial;
}

/// Returns the answers of `view` in order of arrival, borrowing their text. The caller frees it.
static treb_buffer sort_by_arrival(const treb_class_answers *view) {
    treb_buffer sorted = {0};
    treb_buffer_append(&sorted, treb_buffer_get_text(&view->answers.items),
                       view->answers.items.size);
    if (sorted.size > 0)
        qsort(sorted.data, sorted.size / sizeof(treb_answer), sizeof(treb_answer), compare_serials);
    return sorted;
}

static treb_message describe_count(const treb_class_answers *view) {
    return TREB_MESSAGE("Pupils who have answered: {1} of {2}.", TREB_INTEGER(view->answer_count),
                        TREB_INTEGER(view->pupil_count));
}

static void add_projected_sentences(treb_page *page, const treb_class_answers *view) {
    treb_buffer sorted = sort_by_arrival(view);
    const treb_answer *answers = (const treb_answer *)sorted.data;
    for (size_t i = 0; i < sorted.size / sizeof *answers && i < SENTENCES_PER_PAGE; i++) {
        treb_buffer line = {0};
        treb_buffer_printf(&line, "• %s", answers[i].text);
        treb_page_add_text(page, "text", treb_buffer_get_text(&line));
        treb_buffer_free(&line);
    }
    treb_buffer_free(&sorted);
}

void treb_page_add_projected_step(treb_page *page, const treb_lesson *lesson,
                                  const treb_class_answers *view, bool shows_marks) {
    const treb_lesson_step *step = &lesson->steps[view->step_index];
    treb_page_add_step_task(page, lesson, view->step_index);
    treb_page_add_step_choices(page, lesson, view->step_index);
    if (step->answer_type == TREB_ANSWER_NONE) return;
    treb_page_add_message(page, "note", describe_count(view));
    treb_page_add_answer_plot(page, step, &view->answers, shows_marks);
    if (step->answer_type == TREB_ANSWER_SENTENCE) add_projected_sentences(page, view);
    if (shows_marks)
        treb_page_add_message(page, "text",
                              treb_describe_expected_answer(lesson, view->step_index));
}

static void add_step_selector(treb_page *page, const treb_lesson *lesson, int selected_index) {
    for (int i = 0; i < lesson->step_count && lesson->step_count > 1; i++) {
        if (lesson->steps[i].answer_type == TREB_ANSWER_NONE) continue;
        treb_page_add_toggle(page, TREB_FORMAT(page->units, "Step {1}", TREB_INTEGER(i + 1)),
                             treb_make_step_command("answers", lesson, i), i == selected_index);
    }
    treb_page_end_row(page);
}

/// Names the pupils who have not answered, once few enough are left.
static void add_unanswered_names(treb_page *page, const treb_lesson *lesson,
                                 const treb_class_answers *view) {
    const treb_roster_entry *roster = (const treb_roster_entry *)view->log.roster.data;
    treb_message names = TREB_LIST(", ", " and ");
    if (view->answer_count == 0 || view->pupil_count - view->answer_count > MAX_UNANSWERED_NAMES)
        return;
    for (size_t i = 0; i < view->log.roster.size / sizeof *roster; i++) {
        const treb_answer_key key = {lesson->number, roster[i].id, view->step_index};
        if (!treb_answer_list_find(&view->answers, key))
            treb_message_append(&names, TREB_TEXT(roster[i].nickname));
    }
    if (!treb_message_is_empty(&names))
        treb_page_add_message(page, "note",
                              TREB_MESSAGE("No answer from {1}.", TREB_NESTED(names)));
}

static treb_message describe_marks(const treb_lesson *lesson, const treb_class_answers *view) {
    const treb_lesson_step *step = &lesson->steps[view->step_index];
    int right_count = 0;
    for (int i = 0; i < treb_answer_list_count(&view->answers); i++) {
        right_count += treb_mark_answer(step, &treb_answer_list_get_items(&view->answers)[i]) ==
                       TREB_MARK_RIGHT;
    }
    if (!treb_step_is_marked(step) || view->answer_count == 0) return (treb_message){0};
    return TREB_MESSAGE("Right answers: {1}.", TREB_INTEGER(right_count));
}

static const char *get_nickname(const treb_class_answers *view, const treb_answer *answer) {
    const treb_roster_entry *pupil = treb_log_view_find_pupil(&view->log, answer->key.pupil_id);
    return pupil ? pupil->nickname : "";
}

/// The answers on the page of the list that the teacher is reading.
typedef struct answer_page {
    const treb_answer *items;
    int count;
} answer_page;

static void add_answer_table(treb_page *page, const treb_lesson *lesson,
                             const treb_class_answers *view, answer_page answers) {
    const treb_lesson_step *step = &lesson->steps[view->step_index];
    const bool is_marked = treb_step_is_marked(step);
    treb_text_table table = {.column_count = is_marked ? 3 : 2};
    treb_text_table_add_cell(&table, _("Pupil"));
    treb_text_table_add_cell(&table, _("Answer"));
    // TRANSLATORS: Heads a column that says whether each answer is right or wrong.
    if (is_marked) treb_text_table_add_cell(&table, C_("answer", "Mark"));
    for (const treb_answer *answer = answers.items; answer < answers.items + answers.count;
         answer++) {
        const bool is_right = treb_mark_answer(step, answer) == TREB_MARK_RIGHT;
        const bool is_choice = answer->number >= 1.0 && answer->number <= step->choice_count;
        treb_text_table_add_cell(&table, get_nickname(view, answer));
        treb_text_table_add_cell(&table,
                                 is_choice ? treb_format_choice_letter((int)answer->number).text
                                           : treb_format_answer(lesson, answer, page->units).text);
        if (is_marked)
            treb_text_table_add_cell(&table,
                                     is_right ? C_("answer", "right") : C_("answer", "wrong"));
    }
    treb_page_add_text_table(page, &table);
}

static void add_sentences(treb_page *page, const treb_lesson *lesson,
                          const treb_class_answers *view, answer_page answers) {
    for (const treb_answer *answer = answers.items; answer < answers.items + answers.count;
         answer++) {
        const bool is_withheld = treb_record_is_withheld(&view->record, answer->key);
        const char *nickname = get_nickname(view, answer);
        treb_buffer line = {0};
        treb_buffer_printf(&line, "%s: %s", nickname, answer->text);
        treb_page_add_text(page, "text", treb_buffer_get_text(&line));
        treb_buffer_free(&line);
        cJSON *command = treb_make_step_command("answers", lesson, view->step_index);
        treb_json_put(command, "pupil", treb_json_make_number(answer->key.pupil_id));
        treb_json_put(command, "withhold", cJSON_CreateBool(!is_withheld));
        treb_page_add_toggle(
            // TRANSLATORS: A toggle that keeps the sentence of the pupil {1} off the projector.
            page, TREB_FORMAT(page->units, "Withhold: {1}", TREB_TEXT(nickname)), command,
            is_withheld);
        treb_page_end_row(page);
    }
}

static void add_projection_buttons(treb_page *page, const treb_lesson *lesson,
                                   const treb_class_answers *view, answer_page answers) {
    const bool is_projected = treb_class_answers_are_projected(view);
    const bool has_sentences =
        lesson->steps[view->step_index].answer_type == TREB_ANSWER_SENTENCE && answers.items;
    const int first = has_sentences ? answers.items[0].serial : 0;
    const int last = has_sentences ? answers.items[answers.count - 1].serial : 0;
    const bool is_outdated = has_sentences && (first < view->projection.first_serial ||
                                               last > view->projection.last_serial);
    if (!is_projected || is_outdated) {
        cJSON *command = treb_make_step_command("answers", lesson, view->step_index);
        treb_json_put(command, "project", cJSON_CreateTrue());
        treb_json_put(command, "first", treb_json_make_number(first));
        treb_json_put(command, "last", treb_json_make_number(last));
        treb_page_add_button(
            page, is_projected ? _("Update the projector") : _("Project without names"), command);
    }
    if (view->projection.step_number > 0) {
        cJSON *command = treb_make_step_command("answers", lesson, view->step_index);
        treb_json_put(command, "project", cJSON_CreateFalse());
        treb_page_add_button(page, _("Stop projecting"), command);
    }
    treb_page_end_row(page);
}

static int get_page_size(const treb_lesson_step *step) {
    return step->answer_type == TREB_ANSWER_SENTENCE ? SENTENCES_PER_PAGE : ROWS_PER_PAGE;
}

static void add_page_buttons(treb_page *page, const treb_lesson *lesson, int step_index,
                             int answer_count, int page_index) {
    const int page_size = get_page_size(&lesson->steps[step_index]);
    for (int i = 0; answer_count > page_size && i * page_size < answer_count; i++) {
        const int last = (int)treb_min((i + 1) * page_size, answer_count);
        cJSON *command = treb_make_step_command("answers", lesson, step_index);
        treb_json_put(command, "page", treb_json_make_number(i));
        treb_page_add_toggle(page, treb_format_string("%d–%d", i * page_size + 1, last).text,
                             command, i == page_index);
    }
    treb_page_end_row(page);
}

static void add_answer_list(treb_page *page, const treb_lesson *lesson,
                            const treb_class_answers *view) {
    const treb_lesson_step *step = &lesson->steps[view->step_index];
    const int page_size = get_page_size(step);
    treb_buffer sorted = sort_by_arrival(view);
    const int count = (int)(sorted.size / sizeof(treb_answer));
    const int page_index = view->page_index <= (count - 1) / page_size ? view->page_index : 0;
    const int first = page_index * page_size;
    const answer_page answers = {count > 0 ? (const treb_answer *)sorted.data + first : NULL,
                                 (int)treb_min(count - first, page_size)};
    add_projection_buttons(page, lesson, view, answers);
    treb_page_add_answer_plot(page, step, &view->answers, true);
    add_page_buttons(page, lesson, view->step_index, count, page_index);
    if (count > 0)
        (step->answer_type == TREB_ANSWER_SENTENCE ? add_sentences
                                                   : add_answer_table)(page, lesson, view, answers);
    treb_buffer_free(&sorted);
}

void treb_page_add_teacher_answers(treb_page *page, const treb_lesson *lesson,
                                   const treb_class_answers *view) {
    const treb_lesson_step *step = &lesson->steps[view->step_index];
    treb_page_add_text(page, "heading", _("The class's answers"));
    add_step_selector(page, lesson, view->step_index);
    if (view->step_index != lesson->progress.step_index || lesson->is_revealed) {
        treb_page_add_lesson_text(page, "text", lesson, step->text);
        treb_page_add_step_choices(page, lesson, view->step_index);
    }
    if (step->note[0]) treb_page_add_lesson_text(page, "note", lesson, step->note);
    if (step->answer_type == TREB_ANSWER_NONE) {
        treb_page_add_text(page, "note", _("This step asks for no answer."));
        return;
    }
    treb_page_add_message(page, "note", treb_describe_expected_answer(lesson, view->step_index));
    treb_page_add_message(page, "text",
                          treb_join_messages(describe_count(view), describe_marks(lesson, view)));
    add_unanswered_names(page, lesson, view);
    add_answer_list(page, lesson, view);
}

void treb_class_answers_free(treb_class_answers *view) {
    treb_answer_list_free(&view->answers);
    treb_buffer_free(&view->record.withheld_keys);
    treb_log_view_free(&view->log);
}
