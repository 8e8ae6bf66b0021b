#include "ui/authoring/basics_form.h"

#include "engine/config/applicability.h"
#include "format/design_diff.h"
#include "ui/authoring/draft_edits.h"
#include "ui/authoring/form_controls.h"

static void add_file_box(treb_page *page, const char *label, const cJSON *file, const char *key,
                         bool is_multiline) {
    treb_page_add_prose_box(page, label, treb_json_get_string(file, key),
                            treb_make_edit_command(key, 0, 0), is_multiline);
}

static void add_machine_controls(treb_page *page, const cJSON *file, const treb_config *setup,
                                 const treb_room *room) {
    treb_config current_config = room->config;
    current_config.field = setup->field;
    if (treb_config_equals(setup, &current_config)) {
        treb_page_add_text(page, "note", _("The lesson starts from the machine that you see now."));
        return;
    }
    treb_page_add_text(page, "note",
                       _("The lesson starts from another machine than the one that you see now."));
    treb_page_add_button(page, _("Use the machine that I see"),
                         treb_make_edit_command("setup", 0, 0));
    if (room->lesson) return;
    treb_buffer text = {0};
    treb_json_write(cJSON_Duplicate(treb_json_get_member(file, "setup"), true), &text);
    treb_page_add_button(page, _("Load the lesson's machine"),
                         treb_make_text_command("open", "text", treb_buffer_get_text(&text)));
    treb_buffer_free(&text);
}

static void add_lock_controls(treb_page *page, const cJSON *file, const treb_config *setup) {
    treb_page_add_text(page, "note",
                       treb_draft_count_items(file, "unlocked") > 0
                           ? _("Pupils may change what is blue. Press one to lock it.")
                           : _("Pupils may change nothing."));
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        if (treb_draft_find_text(file, "unlocked", param->key) < 0) continue;
        cJSON *command = treb_make_edit_command("lock", 0, 0);
        treb_page_add_toggle(page, treb_translate(param->label),
                             treb_put_edit_value(command, treb_json_make_string(param->key)), true);
    }
    cJSON *choice = treb_page_add_choice(page, _("Unlock a setting"), NULL,
                                         treb_make_edit_command("unlock", 0, 0), "value");
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        if (treb_param_applies(param, setup) && param->offset != offsetof(treb_config, field) &&
            treb_draft_find_text(file, "unlocked", param->key) < 0)
            treb_choice_add_option(choice, param->key, treb_translate(param->label));
    }
}

static void add_field_choice(treb_page *page, const treb_config *setup) {
    const treb_param *param = treb_param_find("field");
    cJSON *choice =
        treb_page_add_choice(page, treb_translate(param->label), param->choices[(int)setup->field],
                             treb_make_edit_command("field", 0, 0), "value");
    for (int i = 0; i <= (int)param->limits.max; i++) {
        treb_choice_add_option(choice, param->choices[i], treb_translate(param->choice_labels[i]));
    }
}

static void add_goal_controls(treb_page *page, const cJSON *file) {
    const treb_unit unit = treb_get_display_unit(page->units, "m");
    treb_page_add_quantity_box(
        page, TREB_FORMAT(page->units, "Target distance, in {1}", TREB_TEXT(unit.symbol)), unit,
        treb_draft_get_goal_length(file, "distance"), treb_make_edit_command("distance", 0, 0));
    if (treb_json_get_member(file, "goal")) {
        treb_page_add_quantity_box(
            page, TREB_FORMAT(page->units, "Target radius, in {1}", TREB_TEXT(unit.symbol)), unit,
            treb_draft_get_goal_length(file, "radius"), treb_make_edit_command("radius", 0, 0));
    }
    treb_page_add_text(
        page, "note",
        _("Leave the distance empty for no target. A target moves the lesson to the flat field."));
}

void treb_page_add_basics_form(treb_page *page, const cJSON *file, const treb_room *room) {
    const treb_config setup = treb_draft_get_design(file).config;
    const bool is_hidden = cJSON_IsTrue(treb_json_get_member(file, "hide_prediction"));
    add_file_box(page, _("Title"), file, "title", false);
    add_file_box(page, _("Question"), file, "question", true);
    add_machine_controls(page, file, &setup, room);
    add_lock_controls(page, file, &setup);
    cJSON *visibility_choice =
        treb_page_add_choice(page, _("Prediction"), is_hidden ? "hidden" : "shown",
                             treb_make_edit_command("prediction", 0, 0), "value");
    treb_choice_add_option(visibility_choice, "hidden", _("Hidden until the reveal"));
    treb_choice_add_option(visibility_choice, "shown", _("Always shown"));
    add_goal_controls(page, file);
    if (!treb_json_get_member(file, "goal")) add_field_choice(page, &setup);
}

void treb_page_add_note_form(treb_page *page, const cJSON *file) {
    treb_buffer note = {0};
    treb_draft_write_note(file, &note);
    treb_page_add_prose_box(page, _("Teacher's note"), treb_buffer_get_text(&note),
                            treb_make_edit_command("note", 0, 0), true);
    treb_page_add_text(page, "note",
                       _("Pupils in a class do not see it. An empty line starts a new paragraph."));
    treb_buffer_free(&note);
}
