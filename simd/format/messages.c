#include "format/messages.h"

#include "engine/config/catalogue.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct message_style {
    treb_unit_system units;
    bool uses_labels;
    double fix_value; ///< As in treb_problem.
    int fix_side;
} message_style;

/// The command fields for which a page has a text box.
static const struct {
    const char *key, *label;
} field_labels[] = {
    {"max_axle_force", TREB_ID("Cap on axle force")},
    {"max_tension", TREB_ID("Cap on sling tension")},
    {"max_bending_moment", TREB_ID("Cap on beam bending")},
    {"radius", TREB_ID("The radius of a hit")},
    {"distance", TREB_ID("Distance")},
    {"shot_limit", TREB_ID("Shot limit")},
    {"goal", TREB_ID("Target distance")},
};

/// Returns the label of the parameter or field `key`, or else `key` itself.
static const char *get_label(const char *key) {
    for (int i = 0; i < TREB_COUNT(field_labels); i++) {
        if (strcmp(key, field_labels[i].key) == 0) return treb_translate(field_labels[i].label);
    }
    const treb_catalogue *catalogue = treb_catalogue_find(key);
    if (catalogue) return treb_translate(catalogue->label);
    const treb_param *param = treb_param_find(key);
    return param ? treb_translate(param->label) : key;
}

/// Formats `quantity` in `unit` to five digits. An imperial value has its metric form in brackets.
static treb_string format_dual_quantity(treb_argument quantity, treb_unit unit,
                                        const message_style *style) {
    if (quantity.kind == TREB_ARGUMENT_RANGE_START) quantity.kind = TREB_ARGUMENT_QUANTITY;
    const treb_string metric = treb_format_argument(quantity);
    const double rounded = strtod(metric.text, NULL); // Both forms must give the same value.
    double value = treb_convert_to_unit(unit, rounded);
    if (style->fix_side != 0 && quantity.value == style->fix_value && value != 0.0) {
        const double step = style->fix_side * pow(10.0, floor(log10(fabs(value))) - 3.0);
        value = step * ceil(value / step - 1e-9);
    }
    value = fabs(value) < 1e5 ? strtod(treb_format_string("%.5g", value).text, NULL) : round(value);
    return treb_format_string(treb_is_imperial(style->units) ? "%s (%s)" : "%s",
                              treb_format_setting(value, unit.symbol).text, metric.text);
}

static treb_string format_number(treb_argument argument, const message_style *style) {
    if (argument.kind == TREB_ARGUMENT_MEASURE) {
        const treb_unit unit = treb_get_display_unit(style->units, argument.text);
        return treb_format_argument(
            TREB_MEASURE(treb_convert_to_unit(unit, argument.value), argument.digits, unit.symbol));
    }
    const treb_unit unit = treb_get_input_unit(style->units, argument.text);
    if (argument.kind == TREB_ARGUMENT_SETTING)
        return treb_format_string("%s", treb_format_setting_in(unit, argument.value).text);
    if (strcmp(unit.symbol, argument.text) == 0 || !isfinite(argument.value))
        return treb_format_argument(argument);
    return format_dual_quantity(argument, unit, style);
}

static const char *select_template(const char *singular_id, const char *id, double count) {
    if (!singular_id) return treb_translate(id);
    // gettext has no plural rule for fractions. Most languages give them the form of 2.
    const bool is_integer = count >= 0.0 && count < 1e9 && count == floor(count);
    return treb_translate_plural(singular_id, id, is_integer ? (unsigned long)count : 2);
}

static treb_string quote_text(const char *text) {
    // TRANSLATORS: Quotation marks around what the user typed.
    const treb_message quoted = TREB_MESSAGE("\"{1}\"", TREB_TEXT(text));
    return treb_expand_message_with(&quoted, select_template, NULL, NULL);
}

static treb_string format_argument(const void *context, treb_argument argument) {
    const message_style *style = context;
    if (argument.kind == TREB_ARGUMENT_QUOTED) return quote_text(argument.text);
    if (argument.kind == TREB_ARGUMENT_LABEL) argument.text = treb_translate(argument.text);
    if (argument.kind == TREB_ARGUMENT_KEY && style->uses_labels)
        argument.text = get_label(argument.text);
    if (argument.kind < TREB_ARGUMENT_QUANTITY) return treb_format_argument(argument);
    treb_string number = format_number(argument, style);
    treb_localize_quantity(number.text, sizeof number.text);
    return number;
}

treb_string treb_format_message(treb_message message, treb_unit_system units) {
    const message_style style = {.units = units, .uses_labels = true};
    return treb_expand_message_with(&message, select_template, format_argument, &style);
}

treb_string treb_format_keyed_message(treb_message message, treb_unit_system units) {
    return treb_expand_message_with(&message, select_template, format_argument,
                                    &(message_style){.units = units});
}

cJSON *treb_make_message_json(treb_message message, treb_unit_system units) {
    return treb_json_make_string(treb_format_message(message, units).text);
}

treb_string treb_format_problem(const treb_problem *problem, treb_unit_system units,
                                bool uses_labels) {
    const message_style style = {units, uses_labels, problem->fix_value, problem->fix_side};
    return treb_expand_message_with(&problem->detail, select_template, format_argument, &style);
}

bool treb_fail_json_parse(treb_problem *problem, treb_input_kind input, treb_json_error error) {
    // NOLINTBEGIN(bugprone-suspicious-missing-comma): long literals span two lines.
    static const char *const ids[][TREB_INPUT_KIND_COUNT] = {
        [TREB_JSON_NOT_UTF8] = {TREB_ID("The command is not UTF-8 text."),
                                TREB_ID("The design is not UTF-8 text."),
                                TREB_ID("The lesson is not UTF-8 text.")},
        [TREB_JSON_BAD_ESCAPE] = {TREB_ID("The command has a \\u escape that is not a character."),
                                  TREB_ID("The design has a \\u escape that is not a character."),
                                  TREB_ID("The lesson has a \\u escape that is not a character.")},
        [TREB_JSON_TOO_DEEP] = {TREB_ID("The command is nested more than {2} deep."),
                                TREB_ID("The design is nested more than {2} deep."),
                                TREB_ID("The lesson is nested more than {2} deep.")},
        [TREB_JSON_EMPTY] = {TREB_ID("The command is empty."), TREB_ID("The design is empty."),
                             TREB_ID("The lesson is empty.")},
        [TREB_JSON_BAD_SYNTAX] = {TREB_ID("The command is not valid JSON at line {1} (look for a "
                                          "comment, or a missing or extra comma, quote or brace)."),
                                  TREB_ID("The design is not valid JSON at line {1} (look for a "
                                          "comment, or a missing or extra comma, quote or brace)."),
                                  TREB_ID(
                                      "The lesson is not valid JSON at line {1} (look for a "
                                      "comment, or a missing or extra comma, quote or brace).")},
        [TREB_JSON_NOT_OBJECT] = {TREB_ID("The command is not a JSON object."),
                                  TREB_ID("The design is not a JSON object."),
                                  TREB_ID("The lesson is not a JSON object.")},
    };
    // NOLINTEND(bugprone-suspicious-missing-comma)
    return TREB_FAIL(problem, TREB_ERR_MALFORMED, ids[error.status][input],
                     TREB_INTEGER(error.line), TREB_INTEGER(TREB_JSON_MAX_DEPTH));
}
