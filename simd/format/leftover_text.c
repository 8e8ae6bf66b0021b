#include "format/leftover_text.h"

#include "engine/math/trig.h"
#include "format/design_diff.h"

#include <string.h>

/// In each template, {1} lists the parameters.
static const struct {
    const char *name, *message_id, *fix_label;
} descriptions[TREB_LEFTOVER_KIND_COUNT] = {
    [TREB_LEFTOVER_MEASUREMENT] = {"measurement",
                                   TREB_ID("Still the previous machine's: {1}. Enter your own."),
                                   NULL},
    [TREB_LEFTOVER_VACUUM] = {"vacuum",
                              TREB_ID("It still throws in a vacuum: {@air_density} is 0."),
                              TREB_ID("Use real air")},
    [TREB_LEFTOVER_NO_FRICTION] = {"no_friction", TREB_ID("Friction is still turned off: {1}."),
                                   TREB_ID("Use ordinary friction")},
    [TREB_LEFTOVER_FIELD] = {"field",
                             TREB_ID(
                                 "It still stands on the siege's {@field}, which is not level."),
                             TREB_ID("Use flat ground")},
    [TREB_LEFTOVER_COCKED_ANGLE] = {"cocked_angle", TREB_ID("Left over from another frame: {1}."),
                                    TREB_ID("Put the tip on the ground")},
    [TREB_LEFTOVER_ARM_MASS] = {"arm_mass",
                                TREB_ID("Left over from a beam of another length: {1}."),
                                TREB_ID("Estimate it")},
    [TREB_LEFTOVER_ARM_INERTIA] = {"arm_inertia", TREB_ID("Left over from another beam: {1}."),
                                   TREB_ID("Use a uniform beam")},
    [TREB_LEFTOVER_ARM_SECTION] = {"arm_section",
                                   TREB_ID("Left over from a beam of another mass: {1}."),
                                   TREB_ID("Size it by its mass")},
    [TREB_LEFTOVER_PROJECTILE_SIZE] = {"projectile_size",
                                       TREB_ID("Left over from another projectile: {1}. At {2}, "
                                               "its density would be {3}."),
                                       TREB_ID("Size it by its mass")},
    [TREB_LEFTOVER_BOX_SIZE] = {"box_size", TREB_ID("Left over from another counterweight: {1}."),
                                TREB_ID("Size it by its mass")},
    [TREB_LEFTOVER_SHAFT_SIZE] = {"shaft_size",
                                  TREB_ID("Left over from a machine of another size: {1}."),
                                  TREB_ID("Size it by the arm")},
    [TREB_LEFTOVER_SHAFT_WALL] = {"shaft_wall", TREB_ID("Left over from another pipe: {1}."),
                                  TREB_ID("Use the usual wall")},
    [TREB_LEFTOVER_CALIBRATION] = {"calibration",
                                   TREB_ID("The calibration was made with another machine."),
                                   TREB_ID("Remove it")},
    [TREB_LEFTOVER_OTHER] = {"other", TREB_ID("Never set for this machine: {1}."),
                             TREB_ID("Use ordinary values")},
    [TREB_LEFTOVER_PIN] = {"pin", TREB_ID("Still tuned for another machine: {1}."),
                           TREB_ID("Find the best pin")},
};

const char *treb_get_leftover_name(treb_leftover_kind kind) {
    return descriptions[kind].name;
}

const char *treb_get_leftover_fix_label(treb_leftover_kind kind) {
    return treb_translate(descriptions[kind].fix_label);
}

static treb_message describe_setting(const treb_param *param, double value) {
    const bool is_converted = param->unit[0] && strcmp(param->unit, "°") != 0;
    return TREB_MESSAGE("{1} {2}", TREB_KEY(param->key),
                        is_converted ? TREB_MEASURE(value, 3, treb_get_param_base(param))
                                     : TREB_SETTING(value, param->unit));
}

treb_message treb_describe_leftover(const treb_leftovers *leftovers, treb_leftover_kind kind) {
    enum {
        MAX_LISTED_KEYS = 8
    };
    const treb_config *config = &leftovers->config;
    const bool lists_values = kind != TREB_LEFTOVER_OTHER;
    treb_message list = TREB_LIST(", ", " and ");
    int count = 0;
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const treb_param *param = &treb_params[i];
        if (leftovers->kinds[i] != kind || ++count > MAX_LISTED_KEYS) continue;
        const treb_message setting = describe_setting(param, treb_param_get(param, config));
        treb_message_append(&list, lists_values ? TREB_NESTED(setting) : TREB_KEY(param->key));
    }
    if (count > MAX_LISTED_KEYS) {
        treb_message_append(&list, TREB_NESTED(TREB_PLURAL("{1} more", "{1} more",
                                                           TREB_INTEGER(count - MAX_LISTED_KEYS))));
    }
    treb_message message = TREB_MESSAGE(descriptions[kind].message_id, TREB_NESTED(list));
    if (kind != TREB_LEFTOVER_PROJECTILE_SIZE) return message;

    const double diameter = config->projectile_diameter;
    const double volume = TREB_PI / 6.0 * diameter * diameter * diameter;
    treb_message_append(&message, TREB_MEASURE(config->projectile_mass, 3, "kg"));
    treb_message_append(&message, TREB_MEASURE(config->projectile_mass / volume, 3, "kg/m³"));
    return message;
}

cJSON *treb_make_leftover_json(const treb_leftovers *leftovers, treb_leftover_kind kind) {
    const treb_message message = treb_describe_leftover(leftovers, kind);
    const treb_config fixed = treb_fix_leftovers(leftovers, kind);
    cJSON *keys = cJSON_CreateArray();
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        if (leftovers->kinds[i] == kind)
            treb_json_append(keys, treb_json_make_string(treb_params[i].key));
    }
    cJSON *json = cJSON_CreateObject();
    treb_json_put(json, "code", treb_json_make_string(treb_get_leftover_name(kind)));
    const treb_language *previous_language = treb_use_language(&treb_english);
    treb_json_put(json, "message",
                  treb_json_make_string(treb_format_keyed_message(message, TREB_METRIC).text));
    treb_use_language(previous_language);
    treb_json_put(json, "keys", keys);
    if (!treb_config_equals(&leftovers->config, &fixed))
        treb_json_put(json, "fix", treb_make_design_diff_json(&leftovers->config, &fixed));
    return json;
}

void treb_explain_leftover_error(const treb_leftovers *leftovers, treb_problem *problem) {
    if (problem->status != TREB_ERR_UNBUILDABLE && problem->status != TREB_ERR_TOO_FAST) return;
    TREB_FOREACH_LEFTOVER (kind, leftovers) {
        bool is_at_fault = false;
        for (int i = 0; i < TREB_MAX_KEYS_AT_FAULT && problem->keys[i]; i++) {
            const treb_param *param = treb_param_find(problem->keys[i]);
            is_at_fault = is_at_fault || (param && leftovers->kinds[param - treb_params] == kind);
        }
        if (is_at_fault) treb_problem_append(problem, treb_describe_leftover(leftovers, kind));
    }
}
