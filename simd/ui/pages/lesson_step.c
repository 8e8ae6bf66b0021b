#include "ui/pages/lesson_step.h"

#include "room/lesson/lesson_text.h"
#include "ui/pages/controls.h"

#include <stdio.h>
#include <string.h>

/// A button's label does not wrap in every viewer, so longer choices are listed as text [bytes].
static const size_t max_button_label_size = 48;

cJSON *treb_make_step_command(const char *type, const treb_lesson *lesson, int index) {
    cJSON *command = treb_make_number_command(type, "step", index + 1);
    treb_json_put(command, "lesson", treb_json_make_number(lesson->number));
    return command;
}

void treb_page_add_step_task(treb_page *page, const treb_lesson *lesson, int index) {
    static const char *const heading_ids[TREB_STEP_KIND_COUNT] = {
        TREB_ID("Step {1} of {2}: Predict"), TREB_ID("Step {1} of {2}: Experiment"),
        TREB_ID("Step {1} of {2}: Explain")};
    const treb_lesson_step *step = &lesson->steps[index];
    treb_page_add_message(page, "heading",
                          TREB_MESSAGE(heading_ids[step->kind], TREB_INTEGER(index + 1),
                                       TREB_INTEGER(lesson->step_count)));
    treb_page_add_lesson_text(page, "text", lesson, step->text);
}

treb_short_string treb_format_choice_letter(int number) {
    return (treb_short_string){{(char)('A' + number - 1)}};
}

static treb_string format_choice(const treb_lesson *lesson, int index, int number) {
    return treb_format_string(
        "%s) %s", treb_format_choice_letter(number).text,
        treb_lesson_translate(lesson, lesson->steps[index].choices[number - 1]));
}

treb_string treb_format_answer(const treb_lesson *lesson, const treb_answer *answer,
                               treb_unit_system units) {
    const treb_lesson_step *step = &lesson->steps[answer->key.step_index];
    if (answer->number >= 1.0 && answer->number <= step->choice_count)
        return format_choice(lesson, answer->key.step_index, (int)answer->number);
    const treb_unit unit = treb_get_display_unit(units, step->unit);
    return treb_format_string("%s", treb_format_setting_in(unit, answer->number).text);
}

treb_message treb_describe_expected_answer(const treb_lesson *lesson, int index) {
    const treb_lesson_step *step = &lesson->steps[index];
    if (step->answer_type == TREB_ANSWER_NUMBER) {
        return TREB_MESSAGE("The simulation gives {1}. An answer within {2} of that is right.",
                            TREB_MEASURE(step->expected, 4, step->unit),
                            TREB_MEASURE(step->tolerance, 2, step->unit));
    }
    if (step->correct_choice == 0) return (treb_message){0};
    return TREB_MESSAGE("The right answer: {1}",
                        TREB_TEXT(format_choice(lesson, index, step->correct_choice).text));
}

void treb_page_add_step_choices(treb_page *page, const treb_lesson *lesson, int index) {
    for (int number = 1; number <= lesson->steps[index].choice_count; number++) {
        treb_page_add_text(page, "text", format_choice(lesson, index, number).text);
    }
}

static cJSON *make_answer_command(const treb_lesson *lesson, int index, bool is_preview) {
    return is_preview ? treb_json_make_message("ping")
                      : treb_make_step_command("answer", lesson, index);
}

static void add_choice_buttons(treb_page *page, const treb_lesson *lesson, int index,
                               const treb_answer *answer, bool is_preview) {
    const int count = lesson->steps[index].choice_count;
    bool has_long_choice = false;
    for (int number = 1; number <= count; number++) {
        has_long_choice = has_long_choice ||
                          strlen(format_choice(lesson, index, number).text) > max_button_label_size;
    }
    if (has_long_choice) treb_page_add_step_choices(page, lesson, index);
    for (int number = 1; number <= count; number++) {
        cJSON *command = make_answer_command(lesson, index, is_preview);
        if (!is_preview) treb_json_put(command, "value", treb_json_make_number(number));
        treb_page_add_toggle(page,
                             has_long_choice ? treb_format_choice_letter(number).text
                                             : format_choice(lesson, index, number).text,
                             command, answer && answer->number == number);
        if (!has_long_choice || number == count) treb_page_end_row(page);
    }
}

/// Returns the text for the box of a number step. It means the same if it is sent again, although
/// the viewer's units or language may have changed since `answer` was typed.
static treb_short_string format_box_number(const treb_lesson_step *step, const treb_answer *answer,
                                           treb_unit_system units) {
    if (!answer) return (treb_short_string){""};
    return treb_format_setting_number(treb_get_display_unit(units, step->unit), answer->number);
}

// A viewer keeps half-typed text for as long as the label of its box stays the same. So the label
// names the step, and does not depend on whether it has been answered.
static void add_answer_box(treb_page *page, const treb_lesson *lesson, int index,
                           const treb_answer *answer, bool is_preview) {
    const treb_lesson_step *step = &lesson->steps[index];
    const bool is_sentence = step->answer_type == TREB_ANSWER_SENTENCE;
    const char *symbol = treb_get_display_unit(page->units, step->unit).symbol;
    const treb_message label =
        is_sentence || !symbol[0]
            ? TREB_MESSAGE("Answer {1}", TREB_INTEGER(index + 1))
            // TRANSLATORS: The label of a text box. {1} is the step's number, and {2} a unit.
            : TREB_MESSAGE("Answer {1}, in {2}", TREB_INTEGER(index + 1), TREB_TEXT(symbol));
    const treb_short_string number = format_box_number(step, answer, page->units);
    cJSON *box = treb_page_add_text_box(page, treb_format_message(label, page->units).text,
                                        is_sentence && answer ? answer->text : number.text,
                                        make_answer_command(lesson, index, is_preview),
                                        is_preview ? "id" : "value", _("Send"));
    if (!is_sentence) return;
    treb_json_put(box, "multiline", cJSON_CreateTrue());
    treb_json_put(box, "wraps", cJSON_CreateTrue());
    if (!is_preview) treb_json_put(box, "sends_draft", cJSON_CreateTrue());
}

static void add_controls(treb_page *page, const treb_lesson *lesson, int index,
                         const treb_answer *answer, bool is_preview) {
    const treb_answer_type type = lesson->steps[index].answer_type;
    if (type == TREB_ANSWER_CHOICE) {
        add_choice_buttons(page, lesson, index, answer, is_preview);
    } else if (type != TREB_ANSWER_NONE) {
        add_answer_box(page, lesson, index, answer, is_preview);
    }
}

void treb_page_add_step_preview(treb_page *page, const treb_lesson *lesson, int index) {
    treb_page_add_step_task(page, lesson, index);
    add_controls(page, lesson, index, NULL, true);
}

static void add_answer_text(treb_page *page, const char *kind, const treb_lesson *lesson,
                            const treb_answer *answer) {
    if (lesson->steps[answer->key.step_index].answer_type == TREB_ANSWER_SENTENCE) {
        treb_page_add_text(page, kind, answer->text); // It may not fit a message.
    } else {
        treb_page_add_message(
            page, kind,
            TREB_MESSAGE("Your answer: {1}",
                         TREB_TEXT(treb_format_answer(lesson, answer, page->units).text)));
    }
}

void treb_page_add_step_input(treb_page *page, const treb_lesson *lesson, int index,
                              const treb_answer *answer, treb_step_status status) {
    if (lesson->steps[index].answer_type == TREB_ANSWER_NONE) return;
    if (status == TREB_STEP_OPEN) {
        add_controls(page, lesson, index, answer, false);
        return;
    }
    if (answer) add_answer_text(page, "text", lesson, answer);
    treb_page_add_text(page, "note", treb_translate(treb_get_step_status_id(status)));
}

static void add_mark(treb_page *page, const treb_lesson *lesson, int index,
                     const treb_answer *answer) {
    const treb_mark mark = treb_mark_answer(&lesson->steps[index], answer);
    if (mark == TREB_MARK_NONE) return;
    const treb_message verdict = TREB_MESSAGE(
        mark == TREB_MARK_RIGHT ? TREB_ID("That is right.") : TREB_ID("That is not right."));
    const bool is_redundant = mark == TREB_MARK_RIGHT && lesson->steps[index].choice_count > 0;
    treb_page_add_message(
        page, mark == TREB_MARK_RIGHT ? "note" : "warning",
        is_redundant ? verdict
                     : treb_join_messages(verdict, treb_describe_expected_answer(lesson, index)));
}

void treb_page_add_own_answers(treb_page *page, const treb_lesson *lesson,
                               const treb_answer_list *answers, int end_index, bool is_revealed) {
    for (int i = 0; i < treb_answer_list_count(answers); i++) {
        const treb_answer *answer = &treb_answer_list_get_items(answers)[i];
        const int index = answer->key.step_index;
        if (index >= (is_revealed ? lesson->step_count : end_index)) return;
        if (i == 0) treb_page_add_text(page, "heading", _("Your answers"));
        treb_page_add_lesson_text(page, "text", lesson, lesson->steps[index].text);
        add_answer_text(page, "note", lesson, answer);
        if (is_revealed) add_mark(page, lesson, index, answer);
    }
}
