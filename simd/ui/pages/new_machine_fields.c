#include "ui/pages/new_machine_fields.h"

#include "engine/config/catalogue.h"
#include "engine/config/machine_kind.h"
#include "engine/config/new_machine.h"
#include "format/quantity.h"
#include "report/assumptions.h"
#include "ui/pages/controls.h"

#include <string.h>

/// The text that precedes a field, and its label if that is not the parameter's or catalogue's.
static const struct {
    const char *heading, *note, *label;
} captions[TREB_FORM_FIELD_COUNT] = {
    [TREB_FORM_LONG_ARM] =
        {.heading = TREB_ID("Measurements"),
         .note = TREB_ID("Measure between centres. Any unit can be typed: 6 ft 9 in, 85 cm.")},
    [TREB_FORM_WHEELED] = {.label = TREB_ID("The frame is")},
    [TREB_FORM_FRAME_MASS] = {.label = TREB_ID("Frame, if weighed")},
    [TREB_FORM_HINGED] = {.label = TREB_ID("The weight is")},
    [TREB_FORM_PROJECTILE] = {.heading = TREB_ID("Projectile"), .label = TREB_ID("Kind")},
    [TREB_FORM_PROJECTILE_MASS] = {.label = TREB_ID("Its mass")},
    [TREB_FORM_PROJECTILE_DIAMETER] = {.label = TREB_ID("Diameter, if known")},
    [TREB_FORM_ARM_STOCK] = {.heading = TREB_ID("Arm"),
                             .note = TREB_ID("Give its stock, its mass, or both.")},
    [TREB_FORM_AXLE_STOCK] = {.heading = TREB_ID("Axle and frame"),
                              .note =
                                  TREB_ID("These are optional, but the build sheet checks them.")},
};

static cJSON *make_entry_command(treb_form_field field) {
    return treb_make_text_command("new_machine", "key", treb_form_keys[field]);
}

static cJSON *add_choice(treb_page *page, treb_form_field field, const char *default_label,
                         const char *selected) {
    const char *label = captions[field].label ? captions[field].label : default_label;
    cJSON *choice = treb_page_add_choice(page, treb_translate(label), selected,
                                         make_entry_command(field), "text");
    treb_json_put(choice, "narrow", cJSON_CreateTrue());
    return choice;
}

static void add_catalogue_choice(treb_page *page, treb_form_field field, const char *selected) {
    const treb_catalogue *catalogue = treb_catalogue_find(treb_form_keys[field]);
    const bool is_stock = field != TREB_FORM_PROJECTILE && field != TREB_FORM_BEARINGS;
    cJSON *choice = add_choice(page, field, catalogue->label, selected);
    if (is_stock) treb_choice_add_option(choice, "unknown", _("Not given"));
    for (int i = 0; i < catalogue->item_count; i++) {
        treb_choice_add_option(choice, catalogue->items[i].name,
                               treb_translate(catalogue->items[i].label));
    }
    if (is_stock || strcmp(selected, "other") == 0)
        treb_choice_add_option(choice, "other", is_stock ? _("Another size") : _("Other"));
}

static void add_kind_choice(treb_page *page, treb_machine_kind selected) {
    cJSON *choice = add_choice(page, TREB_FORM_KIND, TREB_ID("Kind of machine"),
                               treb_machine_kinds[selected].name);
    for (treb_machine_kind kind = 0; kind < TREB_KIND_COUNT; kind++) {
        treb_choice_add_option(choice, treb_machine_kinds[kind].name,
                               treb_translate(treb_machine_kinds[kind].label));
    }
}

static void add_param_choice(treb_page *page, treb_form_field field, const treb_param *param,
                             double value) {
    cJSON *choice =
        add_choice(page, field, param->label, treb_format_param_value(param, value).text);
    if (param->kind == TREB_PARAM_BOOLEAN) {
        treb_choice_add_option(choice, "true",
                               field == TREB_FORM_HINGED ? _("Hinged") : _("On wheels"));
        treb_choice_add_option(choice, "false",
                               field == TREB_FORM_HINGED ? _("Bolted") : _("Fixed"));
        return;
    }
    for (int i = 0; i <= (int)param->limits.max; i++) {
        treb_choice_add_option(choice, param->choices[i], treb_translate(param->choice_labels[i]));
    }
}

/// Returns the entry as typed, unless it was typed in another language, or is a bare number in
/// another unit than `unit`. `status` is that of parsing the entry.
static treb_short_string format_box_text(const treb_form_entry *entry, const treb_param *param,
                                         treb_unit unit, double value, treb_status status) {
    const treb_unit typed_unit =
        treb_find_quantity_unit(entry->text, treb_get_param_unit(entry->units, param));
    const treb_unit shown_unit = treb_find_quantity_unit(entry->text, unit);
    const bool has_same_unit = strcmp(typed_unit.symbol, shown_unit.symbol) == 0;
    if (status == TREB_ERR_RANGE && !has_same_unit)
        return treb_make_excerpt(treb_format_string("%s %s", entry->text, typed_unit.symbol).text);
    if (status != TREB_OK) return treb_make_excerpt(entry->text);
    if (isnan(value) || value == TREB_AUTO) return (treb_short_string){""};
    const bool has_same_language = entry->language == treb_get_language();
    return entry->text[0] && has_same_unit && has_same_language
               ? treb_make_excerpt(entry->text)
               : treb_format_setting_number(unit, value);
}

static const char *get_box_label(treb_form_field field, const treb_config *entered) {
    if (field == TREB_FORM_ARM_DEPTH && entered->arm_shape == TREB_ARM_ROUND)
        return TREB_ID("Arm diameter");
    return captions[field].label ? captions[field].label
                                 : treb_param_find(treb_form_keys[field])->label;
}

/// Returns whether the engine's refusal of `draft` is best corrected at `field`.
static bool is_at_fault(const treb_machine_form *form, const treb_form_draft *draft,
                        treb_form_field field) {
    const treb_problem *problem = &draft->problem;
    const char *key = problem->fix_key ? problem->fix_key : problem->keys[0];
    return problem->status != TREB_OK && !draft->is_incomplete && key &&
           strcmp(key, treb_form_keys[field]) == 0 &&
           treb_form_shows_field(form, field, &draft->entered);
}

/// Adds a button that enters the value that `problem` suggests for `field`.
static void add_fix_button(treb_page *page, treb_form_field field, const treb_problem *problem,
                           treb_unit unit) {
    const double value = treb_convert_to_unit(unit, problem->fix_value);
    const double step = problem->fix_side * pow(10.0, floor(log10(fabs(value))) - 3.0);
    const treb_short_string text =
        treb_format_setting(value == 0.0 ? 0.0 : step * ceil(value / step - 1e-9), unit.symbol);
    cJSON *command = make_entry_command(field);
    treb_json_put(command, "text", treb_json_make_string(text.text));
    treb_page_add_button(page, TREB_FORMAT(page->units, "Use {1}", TREB_TEXT(text.text)), command);
}

/// Returns whether an error follows the box.
static bool add_box(treb_page *page, const treb_machine_form *form, const treb_form_draft *draft,
                    treb_form_field field) {
    const treb_param *param = treb_param_find(treb_form_keys[field]);
    const treb_unit unit = treb_get_param_unit(page->units, param);
    treb_config scratch = draft->entered;
    treb_problem problem = draft->problem;
    const bool is_valid = treb_form_apply_entry(form, field, &scratch, &problem);
    const treb_short_string text = format_box_text(
        &form->entries[form->edits_present][field], param, unit,
        treb_param_get(param, &draft->entered), is_valid ? TREB_OK : problem.status);
    const treb_string label = treb_format_string(
        "%s (%s)", treb_translate(get_box_label(field, &draft->entered)), unit.symbol);
    cJSON *box = treb_page_add_text_box(page, label.text, text.text, make_entry_command(field),
                                        "text", NULL);
    treb_json_put(box, "narrow", cJSON_CreateTrue());
    treb_json_put(box, "advances", cJSON_CreateTrue());

    const bool has_error = !is_valid || is_at_fault(form, draft, field);
    const bool is_missing = form->marks_missing && treb_is_measurement_missing(param, &scratch);
    if (has_error || is_missing) treb_json_put(box, "invalid", cJSON_CreateTrue());
    if (!has_error) return false;
    treb_page_add_problem(page, &problem);
    if (problem.fix_key) add_fix_button(page, field, &problem, unit);
    return true;
}

bool treb_page_add_form_fields(treb_page *page, const treb_machine_form *form,
                               const treb_form_draft *draft) {
    const treb_config *entered = &draft->entered;
    bool has_error = false;
    for (treb_form_field field = 0; field < TREB_FORM_FIELD_COUNT; field++) {
        if (!treb_form_shows_field(form, field, entered)) continue;
        const treb_param *param = treb_param_find(treb_form_keys[field]);
        if (captions[field].heading)
            treb_page_add_text(page, "heading", treb_translate(captions[field].heading));
        if (field == TREB_FORM_COCKED_ANGLE)
            treb_page_add_text(
                page, "note",
                _("The cocked angle is from straight down: −150° is 60° above level."));
        if (captions[field].note)
            treb_page_add_text(page, "note", treb_translate(captions[field].note));
        if (field == TREB_FORM_KIND) {
            add_kind_choice(page, draft->kind);
        } else if (!param) {
            add_catalogue_choice(page, field, treb_form_get_selection(form, field, entered));
        } else if (param->kind != TREB_PARAM_NUMBER) {
            add_param_choice(page, field, param, treb_param_get(param, entered));
        } else {
            has_error = add_box(page, form, draft, field) || has_error;
        }
        if (field == TREB_FORM_LINK_LENGTH)
            treb_page_add_message(page, "note", treb_describe_bolted_lever(entered));
    }
    return has_error;
}
