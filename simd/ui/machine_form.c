#include "ui/machine_form.h"

#include "engine/config/applicability.h"
#include "engine/config/machine_kind.h"
#include "engine/config/new_machine.h"
#include "engine/validation.h"
#include "format/catalogue_names.h"
#include "format/quantity.h"
#include "ui/input_language.h"

#include <stdio.h>
#include <string.h>

const char *const treb_form_keys[TREB_FORM_FIELD_COUNT] = {
    "kind",
    "hinged",
    "wheeled",
    "long_arm",
    "short_arm",
    "link_length",
    "sling_length",
    "axle_height",
    "prop_angle",
    "cocked_angle",
    "seat_angle",
    "drop_height",
    "counterweight_mass",
    "frame_mass",
    "projectile",
    "projectile_mass",
    "projectile_diameter",
    "arm_stock",
    "arm_shape",
    "arm_width",
    "arm_depth",
    "arm_wall_thickness",
    "arm_material",
    "arm_mass",
    "axle_stock",
    "axle_diameter",
    "hinge_stock",
    "hinge_diameter",
    "axle_material",
    "bearings",
    "counterweight_size",
    "axle_span",
    "base_length",
};

static const char *get_text(const treb_machine_form *form, treb_form_field field) {
    return form->entries[form->edits_present][field].text;
}

/// Returns the stock whose size `field` gives, or TREB_FORM_FIELD_COUNT.
static treb_form_field get_stock_field(treb_form_field field) {
    if (field >= TREB_FORM_ARM_SHAPE && field <= TREB_FORM_ARM_WALL_THICKNESS)
        return TREB_FORM_ARM_STOCK;
    if (field == TREB_FORM_AXLE_DIAMETER) return TREB_FORM_AXLE_STOCK;
    return field == TREB_FORM_HINGE_DIAMETER ? TREB_FORM_HINGE_STOCK : TREB_FORM_FIELD_COUNT;
}

/// Undoes the choice of a stock item. Its outside size is kept unless `is_unknown`.
static void reset_stock(treb_form_field field, bool is_unknown, treb_config *config) {
    if (field == TREB_FORM_ARM_STOCK && is_unknown) {
        config->arm_width = config->arm_depth = TREB_AUTO;
        config->arm_wall_thickness = 0.0;
    } else if (field == TREB_FORM_AXLE_STOCK) {
        config->axle_wall_thickness = TREB_AUTO;
        if (is_unknown) config->axle_diameter = TREB_AUTO;
    } else if (field == TREB_FORM_HINGE_STOCK) {
        config->hinge_wall_thickness = TREB_AUTO;
        if (is_unknown) config->hinge_diameter = TREB_AUTO;
    }
}

/// Sets only what defines `kind`. The angle of a prop that `config` lacks becomes NaN.
static void set_kind(treb_machine_kind kind, treb_config *config) {
    const treb_machine_kind previous = treb_get_machine_kind(config);
    const bool has_prop = kind == TREB_KIND_PROPPED || kind == TREB_KIND_WHIPPER;
    if (kind == previous) return;
    if (kind == TREB_KIND_WHIPPER || previous == TREB_KIND_WHIPPER)
        config->cocked_angle = TREB_AUTO;
    if (has_prop || kind == TREB_KIND_FLOATING_ARM) config->hinged = 1.0;
    config->mechanism = TREB_MECHANISM_STANDARD;
    if (kind == TREB_KIND_WHIPPER) config->mechanism = TREB_MECHANISM_WHIPPER;
    if (kind == TREB_KIND_FLOATING_ARM) config->mechanism = TREB_MECHANISM_FLOATING_ARM;
    config->wheeled = kind == TREB_KIND_WHEELED;
    config->prop_angle = has_prop ? NAN : 0.0;
}

/// Returns the chosen kind, even if `entered` still lacks the prop that makes it so.
static treb_machine_kind get_chosen_kind(const treb_machine_form *form,
                                         const treb_config *entered) {
    treb_machine_kind kind = treb_get_machine_kind(entered);
    const char *text = get_text(form, TREB_FORM_KIND);
    if (text[0]) treb_parse_machine_kind(text, &kind, &(treb_problem){0});
    return kind;
}

bool treb_form_apply_entry(const treb_machine_form *form, treb_form_field field,
                           treb_config *config, treb_problem *problem) {
    const treb_form_entry *entry = &form->entries[form->edits_present][field];
    const treb_param *param = treb_param_find(treb_form_keys[field]);
    if (!entry->text[0]) return true;
    if (param) {
        double value = 0.0;
        const treb_unit unit = treb_get_param_unit(entry->units, param);
        const treb_language *previous = treb_use_language(entry->language);
        const bool is_valid = treb_parse_quantity(param, entry->text, unit, &value, problem);
        treb_use_language(previous);
        if (is_valid) treb_param_set(param, config, value);
        return is_valid;
    }
    if (field == TREB_FORM_KIND) {
        set_kind(get_chosen_kind(form, config), config);
        return true;
    }
    const bool is_unknown = strcmp(entry->text, "unknown") == 0;
    if (!is_unknown && strcmp(entry->text, "other") != 0)
        return treb_design_set(config, treb_form_keys[field], entry->text, problem);
    reset_stock(field, is_unknown, config);
    return true;
}

const char *treb_form_get_selection(const treb_machine_form *form, treb_form_field field,
                                    const treb_config *entered) {
    const treb_catalogue *catalogue = treb_catalogue_find(treb_form_keys[field]);
    if (get_text(form, field)[0]) return get_text(form, field);
    for (treb_form_field size = 0; size < TREB_FORM_FIELD_COUNT; size++) {
        if (get_stock_field(size) == field && get_text(form, size)[0]) return "other";
    }
    const treb_catalogue_item *item = treb_catalogue_get_selected(catalogue, entered);
    if (item) return item->name;
    const bool is_unknown =
        (field == TREB_FORM_ARM_STOCK && entered->arm_depth == TREB_AUTO) ||
        (field == TREB_FORM_AXLE_STOCK && entered->axle_diameter == TREB_AUTO) ||
        (field == TREB_FORM_HINGE_STOCK && entered->hinge_diameter == TREB_AUTO);
    return is_unknown ? "unknown" : "other";
}

bool treb_form_shows_field(const treb_machine_form *form, treb_form_field field,
                           const treb_config *entered) {
    const treb_form_field stock = get_stock_field(field);
    const treb_machine_kind kind = get_chosen_kind(form, entered);
    const bool has_prop = kind == TREB_KIND_PROPPED || kind == TREB_KIND_WHIPPER;
    const treb_param *param = treb_param_find(
        treb_form_keys[field == TREB_FORM_HINGE_STOCK ? TREB_FORM_HINGE_DIAMETER : field]);
    if (param && !treb_param_applies(param, entered)) return false;
    if (field == TREB_FORM_HINGED) return !has_prop;
    if (field == TREB_FORM_WHEELED || field == TREB_FORM_PROP_ANGLE) return has_prop;
    if (field == TREB_FORM_COCKED_ANGLE) return kind == TREB_KIND_WHIPPER;
    return stock == TREB_FORM_FIELD_COUNT ||
           strcmp(treb_form_get_selection(form, stock, entered), "other") == 0;
}

static bool check_buildable(const treb_config *config, treb_problem *problem) {
    treb_config with_pin = *config;
    if (isnan(with_pin.pin_angle)) with_pin.pin_angle = 0.0;
    return treb_machine_build(&with_pin, &(treb_machine){0}, problem);
}

treb_form_draft treb_form_make_draft(const treb_machine_form *form, const treb_config *present) {
    treb_form_draft draft = {.entered = form->edits_present ? *present : treb_new_preset.make()};
    // Each field follows those that determine whether it is shown, and the catalogue it overrides.
    for (treb_form_field field = 0; field < TREB_FORM_FIELD_COUNT; field++) {
        treb_problem problem;
        if (treb_form_shows_field(form, field, &draft.entered) &&
            !treb_form_apply_entry(form, field, &draft.entered, &problem) &&
            draft.problem.status == TREB_OK)
            draft.problem = problem;
    }
    draft.design = (treb_design){&treb_new_preset, draft.entered, .launch_angle = NAN};
    draft.kind = get_chosen_kind(form, &draft.entered);
    if (draft.problem.status != TREB_OK) return draft;
    draft.is_incomplete = !treb_derive_unmeasured(&draft.design.config, &draft.problem);
    if (!draft.is_incomplete) check_buildable(&draft.design.config, &draft.problem);
    return draft;
}

/// Clears the entries that the catalogue `field` replaces, now that `item`, or NULL, is chosen.
static void clear_replaced_entries(treb_machine_form *form, treb_form_field field,
                                   const treb_catalogue_item *item) {
    treb_form_entry *entries = form->entries[form->edits_present];
    if (strcmp(entries[field].text, "other") == 0) return;
    for (treb_form_field size = 0; size < TREB_FORM_FIELD_COUNT; size++) {
        if (get_stock_field(size) == field) entries[size].text[0] = '\0';
    }
    if (item && field == TREB_FORM_PROJECTILE && item->projectile.diameter != TREB_AUTO) {
        entries[TREB_FORM_PROJECTILE_MASS].text[0] = '\0';
        entries[TREB_FORM_PROJECTILE_DIAMETER].text[0] = '\0';
    }
    if (!item || (field != TREB_FORM_ARM_STOCK && field != TREB_FORM_AXLE_STOCK)) return;

    const treb_form_field material =
        field == TREB_FORM_ARM_STOCK ? TREB_FORM_ARM_MATERIAL : TREB_FORM_AXLE_MATERIAL;
    const treb_param *param = treb_param_find(treb_form_keys[material]);
    treb_config probe = treb_default_config();
    treb_form_apply_entry(form, material, &probe, &(treb_problem){0});
    if (treb_materials[(int)treb_param_get(param, &probe)].is_wood == item->section.is_round)
        entries[material].text[0] = '\0';
}

static bool set_entry(treb_machine_form *form, const char *key, const cJSON *text,
                      treb_unit_system units, treb_problem *problem) {
    treb_form_field field = 0;
    while (field < TREB_FORM_FIELD_COUNT && strcmp(key, treb_form_keys[field]) != 0) {
        field++;
    }
    if (field == TREB_FORM_FIELD_COUNT)
        return TREB_FAIL(problem, TREB_ERR_UNKNOWN_KEY, "The form has no {1}.", TREB_QUOTED(key));
    if (!text || !cJSON_IsString(text))
        return TREB_FAIL(problem, TREB_ERR_VALUE, "text must be text.");

    treb_form_entry *entry = &form->entries[form->edits_present][field];
    const char *trimmed = text->valuestring + strspn(text->valuestring, " ");
    if (strlen(trimmed) >= sizeof entry->text) {
        return TREB_FAIL(problem, TREB_ERR_VALUE, "{1} is longer than {2} bytes.", TREB_KEY(key),
                         TREB_INTEGER(sizeof entry->text - 1));
    }
    treb_machine_kind kind = TREB_KIND_STANDARD;
    if (field == TREB_FORM_KIND && !treb_parse_machine_kind(trimmed, &kind, problem)) return false;
    const treb_catalogue *catalogue = treb_catalogue_find(key);
    const bool names_item =
        catalogue && trimmed[0] && strcmp(trimmed, "other") != 0 && strcmp(trimmed, "unknown") != 0;
    const treb_catalogue_item *item =
        names_item ? treb_match_catalogue_item(catalogue, trimmed, problem) : NULL;
    if (names_item && !item) return false;

    // An emptied box of the present machine is no longer measured, and so becomes auto.
    const bool is_auto =
        !trimmed[0] && form->edits_present && !catalogue && treb_param_find(key)->allows_auto;
    if (is_auto) trimmed = "auto";
    snprintf(entry->text, sizeof entry->text, "%s", item ? item->name : trimmed);
    entry->units = (uint8_t)units;
    entry->language = treb_get_language();
    if (catalogue) clear_replaced_entries(form, field, item);
    // The scale of a half-filled form must not change when someone loads another machine.
    if (!form->edits_present && form->scale == TREB_FORM_SCALE_OF_ROOM &&
        treb_is_fitted_system(units)) {
        form->scale = units == treb_get_fitted_system(units, true) ? TREB_FORM_SCALE_DESK
                                                                   : TREB_FORM_SCALE_LARGE;
    }
    return true;
}

/// Sets `*index` to that of the field `key` among `first` and `second`, if `fields` has it.
static bool read_option(const cJSON *fields, const char *key, const char *first, const char *second,
                        int *index, treb_problem *problem) {
    if (!treb_json_get_member(fields, key)) return true;
    *index = treb_json_member_equals(fields, key, second);
    return *index == 1 || treb_json_member_equals(fields, key, first) ||
           TREB_FAIL(problem, TREB_ERR_VALUE, "{1} must be {2} or {3}.", TREB_TEXT(key),
                     TREB_TEXT(first), TREB_TEXT(second));
}

void treb_form_clear_entries(treb_machine_form *form) {
    memset(form->entries[form->edits_present], 0, sizeof form->entries[0]);
    form->marks_missing = false;
}

bool treb_form_apply_fields(treb_machine_form *form, const cJSON *fields, treb_unit_system units,
                            treb_problem *problem) {
    treb_machine_form updated = *form;
    int mode = form->edits_present;
    int scale = (int)form->scale - TREB_FORM_SCALE_LARGE;
    if (!read_option(fields, "mode", "new", "present", &mode, problem) ||
        !read_option(fields, "scale", "large", "desk", &scale, problem))
        return false;
    updated.edits_present = mode == 1;
    updated.scale = (treb_form_scale)(scale + TREB_FORM_SCALE_LARGE);
    if (cJSON_IsTrue(treb_json_get_member(fields, "clear"))) treb_form_clear_entries(&updated);

    const cJSON *text = treb_json_get_member(fields, "text");
    if ((text || treb_json_get_member(fields, "key")) &&
        !set_entry(&updated, treb_json_get_string(fields, "key"), text, units, problem))
        return false;
    *form = updated;
    return true;
}

static cJSON *add_mode_step(cJSON *steps, bool edits_present) {
    cJSON *step = treb_json_add_object(steps);
    treb_json_put(step, "mode", treb_json_make_string(edits_present ? "present" : "new"));
    return step;
}

cJSON *treb_form_make_restore_steps(const treb_machine_form *form) {
    cJSON *steps = cJSON_CreateArray();
    for (int mode = 0; mode < TREB_COUNT(form->entries); mode++) {
        for (treb_form_field field = 0; field < TREB_FORM_FIELD_COUNT; field++) {
            const treb_form_entry *entry = &form->entries[mode][field];
            if (!entry->text[0]) continue;
            cJSON *step = add_mode_step(steps, mode == 1);
            treb_json_put(step, "key", treb_json_make_string(treb_form_keys[field]));
            treb_json_put(step, "text", treb_json_make_string(entry->text));
            treb_json_put(step, "units",
                          treb_json_make_string(treb_get_unit_system_name(entry->units)));
            treb_put_input_language(step, entry->language);
        }
    }
    if (cJSON_GetArraySize(steps) == 0 && !form->edits_present &&
        form->scale == TREB_FORM_SCALE_OF_ROOM)
        return steps;
    cJSON *last_step = add_mode_step(steps, form->edits_present);
    if (form->scale != TREB_FORM_SCALE_OF_ROOM) {
        treb_json_put(
            last_step, "scale",
            treb_json_make_string(form->scale == TREB_FORM_SCALE_DESK ? "desk" : "large"));
    }
    return steps;
}

treb_machine_form treb_form_restore(const cJSON *steps) {
    treb_machine_form form = {0};
    treb_problem ignored;
    const cJSON *step = cJSON_GetArrayItem(steps, 0);
    for (int count = 0; step && count <= 2 * TREB_FORM_FIELD_COUNT; step = step->next, count++) {
        treb_unit_system units = TREB_METRIC;
        treb_parse_unit_system(treb_json_get_string(step, "units"), &units, &ignored);
        const treb_language *previous = treb_use_language(treb_read_input_language(step));
        treb_form_apply_fields(&form, step, units, &ignored);
        treb_use_language(previous);
    }
    return form;
}
