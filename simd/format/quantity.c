#include "format/quantity.h"

#include "format/names.h"
#include "format/number_parser.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_QUANTITY_LENGTH = 100
};

/// Characters that word processors, phones and web pages substitute for ASCII.
static const struct {
    const char *pattern, *replacement;
} substitutions[] = {
    {"−", "-"},      {"–", "-"},      {"′", "'"},      {"’", "'"},    {"″", "\""},   {"”", "\""},
    {"\u00a0", " "}, {"\u2009", " "}, {"\u202f", " "}, {"\t", " "},   {"\r", " "},   {"\n", " "},
    {"²", "2"},      {"³", "3"},      {"·", "*"},      {"º", "°"},    {"⁄", "/"},    {"½", " 1/2"},
    {"¼", " 1/4"},   {"¾", " 3/4"},   {"⅛", " 1/8"},   {"⅜", " 3/8"}, {"⅝", " 5/8"}, {"⅞", " 7/8"},
    {"⅓", " 1/3"},   {"⅔", " 2/3"},   {"‘", "'"},      {"“", "\""},   {"‑", "-"},
};

/// Applies `substitutions` and trims spaces. `normalized` needs twice the size of `text`.
static void normalize_text(const char *text, char *normalized) {
    size_t length = 0;
    while (*text) {
        const char *replacement = text;
        size_t input_size = 1;
        size_t output_size = 1;
        const bool is_printable_ascii = *text >= ' ' && *text <= '~'; // No pattern starts with one.
        for (int i = 0; !is_printable_ascii && i < TREB_COUNT(substitutions); i++) {
            const char *pattern = substitutions[i].pattern;
            if (*text != *pattern || strncmp(text, pattern, strlen(pattern)) != 0) continue;
            replacement = substitutions[i].replacement;
            input_size = strlen(pattern);
            output_size = strlen(replacement);
        }
        const size_t skipped = length == 0 && *replacement == ' ';
        memcpy(&normalized[length], replacement + skipped, output_size - skipped);
        length += output_size - skipped;
        text += input_size;
    }
    while (length > 0 && normalized[length - 1] == ' ') {
        length--;
    }
    normalized[length] = '\0';
}

static treb_message list_choices(const treb_param *param) {
    treb_message choices = TREB_LIST(", ", " or ");
    for (int i = 0; i <= (int)param->limits.max; i++) {
        treb_message_append(&choices, treb_make_param_argument(param, i));
    }
    return choices;
}

static bool fail_invalid_value(const treb_param *param, treb_argument actual,
                               treb_problem *problem) {
    const treb_argument key = TREB_KEY(param->key);
    if (param->kind == TREB_PARAM_BOOLEAN) {
        TREB_FAIL(problem, TREB_ERR_VALUE, "{1} is {2}, but must be true or false.", key, actual);
    } else if (param->kind == TREB_PARAM_CHOICE) {
        TREB_FAIL(problem, TREB_ERR_VALUE, "{1} is {2}, but must be {3}.", key, actual,
                  TREB_NESTED(list_choices(param)));
    } else {
        TREB_FAIL(problem, TREB_ERR_VALUE,
                  param->allows_auto
                      ? TREB_ID("{1} is {2}, but must be a number from {3} to {4}, or auto.")
                      : TREB_ID("{1} is {2}, but must be a number from {3} to {4}."),
                  key, actual, TREB_QUANTITY(param->limits.min, 10, param->unit),
                  TREB_QUANTITY(param->limits.max, 10, param->unit));
    }
    problem->keys[0] = param->key;
    return false;
}

static bool is_keyword(const char *word, const char *id) {
    return strcasecmp(word, id) == 0 || strcasecmp(word, treb_translate(id)) == 0;
}

static bool parse_keyword(const treb_param *param, const char *word, double *value) {
    static const char *const boolean_keywords[] = {
        TREB_ID("false"), TREB_ID("true"), TREB_ID("no"), TREB_ID("yes"), "off", "on", "0", "1"};
    if (param->kind == TREB_PARAM_CHOICE) {
        const int index = treb_match_choice(param, word);
        if (index >= 0) *value = index;
        return index >= 0;
    }
    for (int i = 0; i < TREB_COUNT(boolean_keywords); i++) {
        if (!is_keyword(word, boolean_keywords[i])) continue;
        *value = i % 2;
        return true;
    }
    return false;
}

/// Consumes the unit at `*cursor`, up to the end of the text or the next number.
static const treb_unit *parse_unit(const char **cursor, const char *base) {
    const treb_unit *unit = treb_unit_find(*cursor, base);
    size_t length = strlen(*cursor);
    if (!unit) {
        char name[MAX_QUANTITY_LENGTH + 1];
        length = strcspn(*cursor, "0123456789");
        // The dot belongs to the next number in "6 ft .5 in" and 6'.5", but not in "6 ft.5 in".
        const char *end = *cursor + length;
        if (length >= 2 && *end && end[-1] == '.' && strchr(" '", end[-2])) length--;
        snprintf(name, sizeof name, "%.*s", (int)length, *cursor);
        unit = treb_unit_find(strcmp(name, "'-") == 0 ? "ft" : name, base); // As in 6'-9".
    }
    *cursor += length;
    return unit;
}

static double get_unit_scale(const treb_unit *unit) {
    return unit->numerator / unit->denominator;
}

/// Sums the terms of `text`, whose units must decrease: "6 ft 9 in". The unit is optional only for
/// a single number, and for inches after feet.
static treb_parsed_number parse_terms(const char *text, treb_unit default_unit) {
    const treb_parsed_number invalid = {.status = TREB_NUMBER_INVALID};
    treb_parsed_number sum = {.status = TREB_NUMBER_OK};
    const treb_unit *previous = NULL;
    do {
        // In Spanish, 8'5 can mean 8.5, so other languages do not imply inches after a prime.
        const bool can_imply_inches = previous && previous == treb_unit_find("ft", "m") &&
                                      (text[-1] != '\'' || treb_get_language() == &treb_english);
        const treb_parsed_number term = treb_parse_mixed_number(text);
        if (term.status != TREB_NUMBER_OK) return term;
        if (!previous && *term.end == '\0')
            return (treb_parsed_number){.value = treb_convert_from_unit(default_unit, term.value)};

        text = term.end;
        const bool has_implicit_inches = *text == '\0' && can_imply_inches;
        const treb_unit *unit =
            has_implicit_inches ? treb_unit_find("in", "m") : parse_unit(&text, default_unit.base);
        if (!unit) return invalid;
        if (previous && get_unit_scale(unit) >= get_unit_scale(previous)) return invalid;
        sum.value += treb_convert_from_unit(*unit, term.value);
        if (previous) sum.value = treb_round_to_decimal(sum.value);
        previous = unit;
    } while (*text);
    return sum;
}

/// Returns `normalized` with `value` in place of the ambiguous number that ends at `end`.
static treb_string replace_number(const char *normalized, const char *end, double value) {
    const char *start = end - strlen(",000");
    while (start > normalized && isdigit((unsigned char)start[-1])) {
        start--;
    }
    return treb_format_string("%.*s%s%s", (int)(start - normalized), normalized,
                              treb_format_setting(value, "").text, end);
}

/// Reports both readings of `number`, which points into `normalized`, and how to write each.
static bool fail_ambiguous_number(const treb_param *param, treb_argument quoted,
                                  const char *normalized, treb_parsed_number number,
                                  treb_problem *problem) {
    const double sign = normalized[0] == '-' ? -1.0 : 1.0;
    const double thousands = 1000.0 * number.value;
    TREB_FAIL(
        problem, TREB_ERR_VALUE,
        "{1} is {2}, which could be {3} or {4}. Write {5} for the first, or {6} for the second.",
        TREB_KEY(param->key), quoted, TREB_QUANTITY(sign * number.value, 10, ""),
        TREB_QUANTITY(sign * thousands, 10, ""),
        TREB_QUOTED(replace_number(normalized, number.end, number.value).text),
        TREB_QUOTED(replace_number(normalized, number.end, thousands).text));
    problem->keys[0] = param->key;
    return false;
}

bool treb_parse_quantity(const treb_param *param, const char *text, treb_unit default_unit,
                         double *value, treb_problem *problem) {
    const treb_argument quoted = TREB_QUOTED(text);
    if (strlen(text) > MAX_QUANTITY_LENGTH) return fail_invalid_value(param, quoted, problem);

    char normalized[2 * MAX_QUANTITY_LENGTH + 1];
    normalize_text(text, normalized);
    if (param->allows_auto && is_keyword(normalized, "auto")) {
        *value = TREB_AUTO;
        return true;
    }
    if (param->kind == TREB_PARAM_BOOLEAN || param->kind == TREB_PARAM_CHOICE) {
        return parse_keyword(param, normalized, value) ||
               fail_invalid_value(param, quoted, problem);
    }

    const bool is_negative = normalized[0] == '-';
    const char *digits = is_negative || normalized[0] == '+' ? &normalized[1] : normalized;
    const treb_parsed_number number = parse_terms(digits + strspn(digits, " "), default_unit);
    if (number.status == TREB_NUMBER_INVALID) return fail_invalid_value(param, quoted, problem);
    if (number.status == TREB_NUMBER_AMBIGUOUS)
        return fail_ambiguous_number(param, quoted, normalized, number, problem);
    *value = is_negative ? -number.value : number.value;
    return treb_param_check(param, *value, problem);
}

bool treb_parse_count(const char *key, const char *text, int max, int *count,
                      treb_problem *problem) {
    const treb_param param = {
        .key = key, .unit = "", .limits = {1, max}, .kind = TREB_PARAM_INTEGER};
    double value = 0.0;
    if (!treb_parse_quantity(&param, text, treb_get_unit(""), &value, problem)) return false;
    *count = (int)value;
    return true;
}

treb_unit treb_find_quantity_unit(const char *text, treb_unit default_unit) {
    char normalized[2 * MAX_QUANTITY_LENGTH + 1];
    if (strlen(text) > MAX_QUANTITY_LENGTH) return default_unit;
    normalize_text(text, normalized);
    const treb_parsed_number first =
        treb_parse_mixed_number(normalized + strspn(normalized, "+- "));
    const char *rest = first.status == TREB_NUMBER_OK ? first.end : "";
    const treb_unit *unit = *rest ? parse_unit(&rest, default_unit.base) : NULL;
    return unit ? *unit : default_unit;
}

bool treb_parse_quantity_json(const treb_param *param, const cJSON *item, treb_unit default_unit,
                              double *value, treb_problem *problem) {
    if (cJSON_IsString(item)) {
        return treb_parse_quantity(param, item->valuestring, default_unit, value, problem);
    }
    if (cJSON_IsBool(item) && param->kind == TREB_PARAM_BOOLEAN) {
        *value = cJSON_IsTrue(item) ? 1.0 : 0.0;
        return true;
    }
    if (!cJSON_IsNumber(item) || param->kind == TREB_PARAM_CHOICE) {
        return fail_invalid_value(param, TREB_LABEL(treb_json_describe_type(item)), problem);
    }
    *value = treb_convert_from_unit(default_unit, item->valuedouble);
    return treb_param_check(param, *value, problem);
}
