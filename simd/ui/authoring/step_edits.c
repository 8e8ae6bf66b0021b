#include "ui/authoring/step_edits.h"

#include "format/quantity.h"
#include "report/queue.h"
#include "room/lesson/lesson_steps.h"
#include "ui/authoring/draft_studies.h"

#include <stdio.h>
#include <string.h>

static const char default_tolerance[] = "5%";

static void show_step(treb_draft *draft, int index) {
    draft->section = TREB_SECTION_STEP;
    draft->step_index = index;
}

static bool move_step(const treb_edit *edit) {
    const int index = treb_edit_move_item(edit, edit->file, "steps", edit->step_index);
    if (index >= 0) show_step(edit->draft, index);
    return index >= 0;
}

static bool remove_step(const treb_edit *edit) {
    treb_edit_remove_item(edit, edit->file, "steps", edit->step_index);
    if (treb_draft_count_items(edit->file, "steps") == 0)
        treb_draft_set_member(edit->file, "steps", NULL);
    show_step(edit->draft, edit->step_index > 0 ? edit->step_index - 1 : 0);
    return true;
}

static bool set_step_text(const treb_edit *edit) {
    treb_draft_set_member(edit->step, edit->name, treb_json_make_string(edit->text));
    return true;
}

static bool set_step_note(const treb_edit *edit) {
    treb_draft_set_member(edit->step, "note",
                          edit->text[0] ? treb_json_make_string(edit->text) : NULL);
    return true;
}

static bool set_answer_type(const treb_edit *edit) {
    static const char *const keys[] = {"answer", "expected", "tolerance", "choices", "correct"};
    if (treb_json_member_equals(edit->step, "answer", edit->text)) return true;
    for (int i = 0; i < TREB_COUNT(keys); i++) {
        treb_draft_set_member(edit->step, keys[i], NULL);
    }
    if (strcmp(edit->text, "none") == 0) return true;
    cJSON_AddStringToObject(edit->step, "answer", edit->text);
    if (strcmp(edit->text, "choice") == 0)
        treb_json_put(edit->step, "choices", cJSON_CreateStringArray((const char *[]){"", ""}, 2));
    if (strcmp(edit->text, "number") != 0) return true;

    const treb_answer_source source = {.key = {"setup"}, .figure_key = {"range"}};
    cJSON_AddStringToObject(edit->step, "tolerance", default_tolerance);
    return treb_draft_set_source(edit->file, edit->step, &source, edit->problem);
}

/// New steps cycle through the kinds, each with its likeliest answer.
static bool add_step(const treb_edit *edit) {
    static const char *const answer_types[TREB_STEP_KIND_COUNT] = {"number", "none", "sentence"};
    const int count = treb_draft_count_items(edit->file, "steps");
    const int kind = count % TREB_STEP_KIND_COUNT;
    if (count >= TREB_MAX_STEPS) return treb_edit_fail_missing(edit);
    treb_edit answer_edit = *edit;
    answer_edit.step = treb_json_add_object(treb_draft_require_list(edit->file, "steps"));
    answer_edit.text = answer_types[kind];
    cJSON_AddStringToObject(answer_edit.step, "kind", treb_step_kind_names[kind]);
    cJSON_AddStringToObject(answer_edit.step, "text", "");
    show_step(edit->draft, count);
    const int study_count = cJSON_GetArraySize(treb_json_get_member(edit->file, "studies"));
    return (kind == TREB_STEP_PREDICT && study_count >= TREB_MAX_ANALYSIS_RUNS) ||
           set_answer_type(&answer_edit);
}

static bool is_percentage(const char *text) {
    return strchr(text, '%') != NULL;
}

static bool set_figure(const treb_edit *edit) {
    treb_answer_source source = treb_draft_get_source(edit->file, edit->step);
    const char *old_unit = treb_get_figure_unit(source.figure_key.text);
    const char *new_unit = treb_get_figure_unit(edit->text);
    const bool keeps_unit = old_unit && new_unit && strcmp(old_unit, new_unit) == 0;
    // An absolute tolerance would silently become one of another quantity.
    if (!keeps_unit && !is_percentage(treb_json_get_string(edit->step, "tolerance")))
        treb_draft_set_member(edit->step, "tolerance", treb_json_make_string(default_tolerance));
    snprintf(source.figure_key.text, sizeof source.figure_key.text, "%s", edit->text);
    return treb_draft_set_source(edit->file, edit->step, &source, edit->problem);
}

static bool set_source(const treb_edit *edit) {
    treb_answer_source source = treb_draft_get_source(edit->file, edit->step);
    if (strcmp(source.key.text, edit->text) == 0) return true;
    source.key = treb_format_string("%s", edit->text);
    source.value = NAN;
    return treb_draft_set_source(edit->file, edit->step, &source, edit->problem);
}

static bool set_changed_value(const treb_edit *edit) {
    treb_answer_source source = treb_draft_get_source(edit->file, edit->step);
    if (!source.param) return treb_edit_fail_missing(edit);
    treb_param param = *source.param;
    param.allows_auto = false;
    return treb_parse_quantity_json(&param, edit->value,
                                    treb_get_param_unit(edit->units, source.param), &source.value,
                                    edit->problem) &&
           treb_draft_set_source(edit->file, edit->step, &source, edit->problem);
}

/// Returns "" for a figure that only a file's own study has, whose tolerance is in its base unit.
static const char *get_tolerance_unit(const cJSON *file, const cJSON *step) {
    const char *unit = treb_get_figure_unit(treb_draft_get_source(file, step).figure_key.text);
    return unit ? unit : "";
}

static bool set_tolerance(const treb_edit *edit) {
    const char *unit = get_tolerance_unit(edit->file, edit->step);
    const bool is_relative = is_percentage(edit->text) || strcmp(unit, TREB_FRACTION) == 0;
    const treb_param param = {.key = "tolerance",
                              .unit = is_relative ? "" : unit,
                              .limits = {0, is_relative ? 100 : 1e9}};
    const treb_string number =
        treb_format_string("%.*s", (int)strcspn(edit->text, "%"), edit->text);
    double tolerance = 0.0;
    if (!treb_parse_quantity(&param, number.text, treb_get_display_unit(edit->units, param.unit),
                             &tolerance, edit->problem))
        return false;
    treb_draft_set_member(edit->step, "tolerance",
                          is_relative
                              ? treb_json_make_string(treb_format_string("%.10g%%", tolerance).text)
                              : cJSON_CreateNumber(tolerance));
    return true;
}

treb_short_string treb_draft_format_tolerance(const cJSON *file, const cJSON *step,
                                              treb_unit_system units) {
    const double tolerance = treb_json_get_number(step, "tolerance");
    if (isnan(tolerance)) return treb_format_numbers("%s", treb_json_get_string(step, "tolerance"));
    return treb_format_setting_in(treb_get_display_unit(units, get_tolerance_unit(file, step)),
                                  tolerance);
}

static bool add_choice(const treb_edit *edit) {
    if (!treb_json_member_equals(edit->step, "answer", "choice"))
        return treb_edit_fail_missing(edit);
    treb_json_append(treb_draft_require_list(edit->step, "choices"), treb_json_make_string(""));
    return true;
}

static bool set_choice(const treb_edit *edit) {
    return treb_edit_replace_text(
        edit, treb_draft_get_item(edit->step, "choices", edit->item_index), edit->text);
}

static bool remove_choice(const treb_edit *edit) {
    const int correct_index = treb_read_stored_count(edit->step, "correct") - 1;
    if (correct_index >= edit->item_index) {
        treb_draft_set_member(edit->step, "correct",
                              correct_index > edit->item_index ? cJSON_CreateNumber(correct_index)
                                                               : NULL);
    }
    return treb_edit_remove_item(edit, edit->step, "choices", edit->item_index);
}

static bool set_correct_choice(const treb_edit *edit) {
    const treb_param param = {.key = "value",
                              .unit = "",
                              .kind = TREB_PARAM_INTEGER,
                              .limits = {0, treb_draft_count_items(edit->step, "choices")}};
    double number = 0.0;
    if (!treb_parse_quantity_json(&param, edit->value, treb_get_unit(""), &number, edit->problem))
        return false;
    treb_draft_set_member(edit->step, "correct", number > 0.0 ? cJSON_CreateNumber(number) : NULL);
    return true;
}

enum {
    CHANGES_STUDIES = TREB_EDIT_NEEDS_STEP | TREB_EDIT_CHANGES_STUDIES
};

const treb_edit_kind treb_step_edit_kinds[] = {
    {"add_step", add_step, 0},
    {"move_step", move_step, TREB_EDIT_NEEDS_STEP},
    {"remove_step", remove_step, CHANGES_STUDIES | TREB_EDIT_REMOVES},
    {"kind", set_step_text, TREB_EDIT_NEEDS_STEP},
    {"text", set_step_text, TREB_EDIT_NEEDS_STEP},
    {"step_note", set_step_note, TREB_EDIT_NEEDS_STEP},
    {"answer", set_answer_type, CHANGES_STUDIES | TREB_EDIT_REPLACES_ANSWER},
    {"figure", set_figure, CHANGES_STUDIES},
    {"source", set_source, CHANGES_STUDIES},
    {"changed_value", set_changed_value, CHANGES_STUDIES},
    {"tolerance", set_tolerance, TREB_EDIT_NEEDS_STEP},
    {"add_choice", add_choice, TREB_EDIT_NEEDS_STEP},
    {"choice", set_choice, TREB_EDIT_NEEDS_STEP},
    {"remove_choice", remove_choice, TREB_EDIT_NEEDS_STEP | TREB_EDIT_REMOVES},
    {"correct", set_correct_choice, TREB_EDIT_NEEDS_STEP},
    {0},
};
