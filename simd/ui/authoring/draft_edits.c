#include "ui/authoring/draft_edits.h"

#include "format/quantity.h"
#include "room/lesson/lesson_file.h"
#include "ui/authoring/draft_studies.h"
#include "ui/authoring/step_edits.h"

#include <string.h>

static const double goal_radius_fraction = 0.025; // Of the goal's distance.

static bool set_file_text(const treb_edit *edit) {
    const bool is_omitted = !edit->text[0] && strcmp(edit->name, "summary") == 0;
    treb_draft_set_member(edit->file, edit->name,
                          is_omitted ? NULL : treb_json_make_string(edit->text));
    return true;
}

void treb_draft_write_note(const cJSON *file, treb_buffer *out) {
    treb_buffer_printf(out, "%s", treb_json_get_string(file, "note"));
    for (int i = 0; i < treb_draft_count_items(file, "note"); i++) {
        const char *paragraph = cJSON_GetStringValue(treb_draft_get_item(file, "note", i));
        treb_buffer_printf(out, "%s%s", i > 0 ? "\n\n" : "", paragraph ? paragraph : "");
    }
}

static bool set_note(const treb_edit *edit) {
    cJSON *paragraphs = cJSON_CreateArray();
    treb_buffer paragraph = {0};
    for (const char *text = edit->text; *(text += strspn(text, " \r\n"));) {
        const char *end = strstr(text, "\n\n");
        size_t length = end ? (size_t)(end - text) : strlen(text);
        while (strchr(" \r\n", text[length - 1])) {
            length--;
        }
        treb_buffer_clear(&paragraph);
        treb_buffer_append(&paragraph, text, length);
        treb_json_append(paragraphs, treb_json_make_string(treb_buffer_get_text(&paragraph)));
        text += length;
    }
    treb_buffer_free(&paragraph);
    const bool is_empty = cJSON_GetArraySize(paragraphs) == 0;
    treb_draft_set_member(edit->file, "note", paragraphs);
    if (is_empty) treb_draft_set_member(edit->file, "note", NULL);
    return true;
}

static bool set_prediction_visibility(const treb_edit *edit) {
    treb_draft_set_member(edit->file, "hide_prediction",
                          cJSON_CreateBool(strcmp(edit->text, "shown") != 0));
    return true;
}

static bool set_lock(const treb_edit *edit) {
    if (!treb_require_param(edit->text, edit->problem)) return false;
    const int index = treb_draft_find_text(edit->file, "unlocked", edit->text);
    cJSON *keys = treb_draft_require_list(edit->file, "unlocked");
    if (strcmp(edit->name, "lock") == 0) {
        cJSON_DeleteItemFromArray(keys, index);
    } else if (index < 0) {
        treb_json_append(keys, treb_json_make_string(edit->text));
    }
    return true;
}

double treb_draft_get_goal_length(const cJSON *file, const char *key) {
    const cJSON *item = treb_json_get_member(treb_json_get_member(file, "goal"), key);
    const treb_language *language = treb_use_language(NULL); // That of every file's numbers.
    double length = NAN;
    if (item)
        treb_parse_quantity_json(treb_get_goal_param(key), item, treb_get_unit("m"), &length,
                                 &(treb_problem){0});
    treb_use_language(language);
    return length;
}

/// A lesson's target is on the flat field.
static void fit_field_to_goal(cJSON *file) {
    if (treb_json_get_member(file, "goal") &&
        treb_draft_get_design(file).config.field != TREB_FIELD_FLAT) {
        treb_draft_set_member(
            cJSON_GetObjectItemCaseSensitive(file, "setup"), "field",
            treb_make_param_value_json(treb_param_find("field"), TREB_FIELD_FLAT));
    }
}

static bool set_goal(const treb_edit *edit) {
    const bool is_distance = strcmp(edit->name, "distance") == 0;
    double length = 0.0;
    if (is_distance && treb_json_is_empty_string(edit->value)) {
        treb_draft_set_member(edit->file, "goal", NULL);
        return true;
    }
    if (!treb_parse_quantity_json(treb_get_goal_param(edit->name), edit->value,
                                  treb_get_display_unit(edit->units, "m"), &length, edit->problem))
        return false;
    if (is_distance && !treb_json_get_member(edit->file, "goal")) {
        const treb_param *radius_param = treb_get_goal_param("radius");
        const double radius = fmin(fmax(goal_radius_fraction * length, radius_param->limits.min),
                                   radius_param->limits.max);
        cJSON *goal = cJSON_AddObjectToObject(edit->file, "goal");
        cJSON_AddNumberToObject(goal, "distance", length);
        cJSON_AddNumberToObject(goal, "radius", treb_round_to_decimal(radius));
    }
    treb_draft_set_member(cJSON_GetObjectItemCaseSensitive(edit->file, "goal"), edit->name,
                          cJSON_CreateNumber(length));
    fit_field_to_goal(edit->file);
    return true;
}

static bool copy_room_setup(const treb_edit *edit) {
    const treb_field field = (treb_field)treb_draft_get_design(edit->file).config.field;
    treb_draft_set_member(edit->file, "setup", treb_make_setup_json(edit->room, field));
    return true;
}

static bool set_field(const treb_edit *edit) {
    if (!treb_design_set(&(treb_config){0}, "field", edit->text, edit->problem)) return false;
    treb_draft_set_member(cJSON_GetObjectItemCaseSensitive(edit->file, "setup"), "field",
                          treb_json_make_string(edit->text));
    fit_field_to_goal(edit->file);
    return true;
}

static bool add_paragraph(const treb_edit *edit) {
    treb_json_append(treb_draft_require_list(edit->file, "reveal"), treb_json_make_string(""));
    return true;
}

static bool add_plot(const treb_edit *edit) {
    return treb_draft_add_plot(edit->file, edit->text, edit->problem);
}

static bool set_paragraph(const treb_edit *edit) {
    return treb_edit_replace_text(edit, treb_draft_get_item(edit->file, "reveal", edit->item_index),
                                  edit->text);
}

/// `edit->text` is "setup.KEY", "best.KEY", or ".STUDY.KEY" for a study that the file has.
static bool append_figure(const treb_edit *edit) {
    cJSON *paragraph = treb_draft_get_item(edit->file, "reveal", edit->item_index);
    const char *old_text = cJSON_IsString(paragraph) ? paragraph->valuestring : "";
    const int stem_length = (int)strcspn(edit->text, ".");
    const treb_string stem = treb_format_string("%.*s", stem_length, edit->text);
    cJSON *study = treb_make_shot_study(stem.text);
    treb_short_string name = {""};
    if (study) treb_draft_require_study(edit->file, stem.text, study, &name);

    const bool needs_space = old_text[0] && old_text[strlen(old_text) - 1] != ' ';
    const char *suffix = &edit->text[stem_length + (!name.text[0] && edit->text[stem_length])];
    treb_buffer text = {0};
    treb_buffer_printf(&text, "%s%s{%s%s}", old_text, needs_space ? " " : "", name.text, suffix);
    const bool is_replaced = treb_edit_replace_text(edit, paragraph, treb_buffer_get_text(&text));
    treb_buffer_free(&text);
    return is_replaced;
}

static bool move_reveal_item(const treb_edit *edit) {
    return treb_edit_move_item(edit, edit->file, "reveal", edit->item_index) >= 0;
}

static bool remove_reveal_item(const treb_edit *edit) {
    return treb_edit_remove_item(edit, edit->file, "reveal", edit->item_index);
}

static const treb_edit_kind file_edit_kinds[] = {
    {"title", set_file_text, 0},
    {"summary", set_file_text, 0},
    {"question", set_file_text, 0},
    {"note", set_note, 0},
    {"prediction", set_prediction_visibility, 0},
    {"lock", set_lock, 0},
    {"unlock", set_lock, 0},
    {"distance", set_goal, 0},
    {"radius", set_goal, 0},
    {"field", set_field, 0},
    {"setup", copy_room_setup, TREB_EDIT_REMOVES},
    {"add_paragraph", add_paragraph, 0},
    {"add_plot", add_plot, TREB_EDIT_CHANGES_STUDIES},
    {"paragraph", set_paragraph, 0},
    {"add_figure", append_figure, TREB_EDIT_CHANGES_STUDIES},
    {"move_item", move_reveal_item, 0},
    {"remove_item", remove_reveal_item, TREB_EDIT_REMOVES | TREB_EDIT_CHANGES_STUDIES},
    {0},
};

static const treb_edit_kind *find_edit_kind(const treb_edit_kind *kind, const char *name) {
    while (kind->name && strcmp(kind->name, name) != 0) {
        kind++;
    }
    return kind->name ? kind : NULL;
}

bool treb_draft_apply_edit(treb_draft *draft, const treb_room *room, const cJSON *command,
                           treb_unit_system units, treb_problem *problem) {
    const char *name = treb_json_get_string(command, "edit");
    const treb_edit_kind *kind = find_edit_kind(file_edit_kinds, name);
    const int step_index = treb_read_stored_count(command, "step") - 1;
    const treb_edit edit = {.name = name,
                            .draft = draft,
                            .room = room,
                            .file = draft->file,
                            .step = treb_draft_get_item(draft->file, "steps", step_index),
                            .step_index = step_index,
                            .item_index = treb_read_stored_count(command, "item") - 1,
                            .value = treb_json_get_member(command, "value"),
                            .text = treb_json_get_string(command, "value"),
                            .units = units,
                            .problem = problem};
    if (!kind) kind = find_edit_kind(treb_step_edit_kinds, name);
    if (!kind)
        return TREB_FAIL(problem, TREB_ERR_VALUE, "There is no edit {1}.", TREB_QUOTED(name));
    if ((kind->flags & TREB_EDIT_NEEDS_STEP) && !cJSON_IsObject(edit.step))
        return treb_edit_fail_missing(&edit);

    const bool is_removal =
        (kind->flags & TREB_EDIT_REMOVES) ||
        ((kind->flags & TREB_EDIT_REPLACES_ANSWER) && treb_json_get_member(edit.step, "answer"));
    cJSON *original = cJSON_Duplicate(draft->file, true);
    const bool is_applied =
        kind->apply(&edit) && (!(kind->flags & TREB_EDIT_CHANGES_STUDIES) ||
                               treb_draft_prune_studies(draft->file, original, problem));
    cJSON_Delete(draft->previous);
    draft->previous = is_removal ? original : NULL;
    if (!draft->previous) cJSON_Delete(original);
    return is_applied;
}
