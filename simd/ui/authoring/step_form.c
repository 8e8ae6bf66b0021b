#include "ui/authoring/step_form.h"

#include "room/lesson/lesson_steps.h"
#include "ui/authoring/draft_studies.h"
#include "ui/authoring/form_controls.h"
#include "ui/authoring/step_edits.h"

#include <string.h>

static cJSON *add_step_choice(treb_page *page, const char *label, const char *value,
                              const char *edit, int step_number) {
    return treb_page_add_choice(page, label, value, treb_make_edit_command(edit, step_number, 0),
                                "value");
}

static void add_figure_choice(treb_page *page, const treb_answer_source *source, int step_number) {
    const char *key = source->figure_key.text;
    cJSON *choice = add_step_choice(page, _("Quantity"), key, "figure", step_number);
    for (int i = 0; i < TREB_RESULT_FIELD_COUNT; i++) {
        treb_choice_add_option(choice, treb_result_fields[i].key,
                               treb_translate(treb_result_fields[i].label));
    }
    treb_choice_add_option(choice, "pin_angle", treb_get_figure_label("pin_angle"));
    if (!treb_get_figure_label(key)) treb_choice_add_option(choice, key, key);
}

static void add_source_choice(treb_page *page, const cJSON *file, const treb_answer_source *source,
                              int step_number) {
    cJSON *choice =
        add_step_choice(page, _("Of which shot"), source->key.text, "source", step_number);
    treb_choice_add_option(choice, "setup", _("As it is set up"));
    treb_choice_add_option(choice, "best", _("With the best pin"));
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        const bool is_unlocked = treb_draft_find_text(file, "unlocked", param->key) >= 0;
        if (param != source->param && !(is_unlocked && param->kind == TREB_PARAM_NUMBER)) continue;
        treb_choice_add_option(
            choice, treb_format_string("set:%s", param->key).text,
            // TRANSLATORS: A shot in which the setting {1} has another value.
            TREB_FORMAT(page->units, "With a change: {1}", TREB_LABEL(param->label)));
    }
    if (!source->param && strchr(source->key.text, ':')) {
        treb_choice_add_option(
            choice, source->key.text,
            TREB_FORMAT(page->units, "The file's study {1}", TREB_QUOTED(source->study_name.text)));
    }
}

static void add_number_fields(treb_page *page, const cJSON *file, const cJSON *step,
                              int step_number) {
    const treb_answer_source source = treb_draft_get_source(file, step);
    add_figure_choice(page, &source, step_number);
    add_source_choice(page, file, &source, step_number);
    if (source.param) {
        treb_page_add_quantity_box(page, treb_translate(source.param->label),
                                   treb_get_param_unit(page->units, source.param), source.value,
                                   treb_make_edit_command("changed_value", step_number, 0));
    }
    treb_page_add_text_box(page, _("Tolerance"),
                           treb_draft_format_tolerance(file, step, page->units).text,
                           treb_make_edit_command("tolerance", step_number, 0), "value", NULL);
    treb_page_add_text(page, "note",
                       _("The largest error that is still right: an amount, or a percentage."));
}

static treb_string format_choice_label(const treb_page *page, int number) {
    return treb_format_message(TREB_MESSAGE("Choice {1}", TREB_INTEGER(number)), page->units);
}

static void add_numbered_option(cJSON *choice, int number, const char *label) {
    treb_choice_add_option(choice, treb_format_string("%d", number).text, label);
}

static void add_choice_fields(treb_page *page, const cJSON *step, int step_number) {
    static const int min_choice_count = 2;
    const int count = treb_draft_count_items(step, "choices");
    for (int number = 1; number <= count; number++) {
        treb_page_add_prose_box(
            page, format_choice_label(page, number).text,
            cJSON_GetStringValue(treb_draft_get_item(step, "choices", number - 1)),
            treb_make_edit_command("choice", step_number, number), false);
    }
    if (count < TREB_MAX_CHOICES)
        treb_page_add_button(page, _("Add a choice"),
                             treb_make_edit_command("add_choice", step_number, 0));
    for (int number = 1; count > min_choice_count && number <= count; number++) {
        treb_page_add_button(page,
                             TREB_FORMAT(page->units, "Remove choice {1}", TREB_INTEGER(number)),
                             treb_make_edit_command("remove_choice", step_number, number));
    }
    const treb_string correct = treb_format_string("%d", treb_read_stored_count(step, "correct"));
    cJSON *choice = add_step_choice(page, _("Right answer"), correct.text, "correct", step_number);
    add_numbered_option(choice, 0, _("None: it is a poll"));
    for (int number = 1; number <= count; number++) {
        add_numbered_option(choice, number, format_choice_label(page, number).text);
    }
}

void treb_page_add_step_form(treb_page *page, const cJSON *file, int step_index) {
    const cJSON *step = treb_draft_get_item(file, "steps", step_index);
    const char *answer_type = treb_json_get_string(step, "answer");
    const int number = step_index + 1;
    cJSON *kind = add_step_choice(page, _("Kind of step"), treb_json_get_string(step, "kind"),
                                  "kind", number);
    treb_choice_add_option(kind, "predict", _("Predict, before any shot"));
    treb_choice_add_option(kind, "experiment", _("Experiment, by firing"));
    treb_choice_add_option(kind, "explain", _("Explain what happened"));
    treb_page_add_prose_box(page, _("Task"), treb_json_get_string(step, "text"),
                            treb_make_edit_command("text", number, 0), true);

    cJSON *answer = add_step_choice(page, _("Pupils answer with"),
                                    answer_type[0] ? answer_type : "none", "answer", number);
    treb_choice_add_option(answer, "none", _("No answer"));
    treb_choice_add_option(answer, "number", _("A number"));
    treb_choice_add_option(answer, "choice", _("A choice"));
    treb_choice_add_option(answer, "sentence", _("A sentence"));
    if (strcmp(answer_type, "number") == 0) add_number_fields(page, file, step, number);
    if (strcmp(answer_type, "choice") == 0) add_choice_fields(page, step, number);
}

void treb_page_add_step_footer(treb_page *page, const cJSON *file, int step_index) {
    const cJSON *step = treb_draft_get_item(file, "steps", step_index);
    const int number = step_index + 1;
    treb_page_add_text(page, "heading", _("For you alone"));
    treb_page_add_prose_box(page, _("Note for the teacher"), treb_json_get_string(step, "note"),
                            treb_make_edit_command("step_note", number, 0), false);
    treb_page_add_move_buttons(page, treb_make_edit_command("move_step", number, 0), step_index,
                               treb_draft_count_items(file, "steps"));
    treb_page_add_button(page, _("Remove this step"),
                         treb_make_edit_command("remove_step", number, 0));
}
