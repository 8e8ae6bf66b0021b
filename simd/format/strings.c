#include "format/strings.h"

#include "proto/format_double.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_NAME_LENGTH = 40
};

static const char percentage_id[] = TREB_ID("{1}%");

void treb_localize_quantity(char *text, size_t size) {
    treb_localize_numbers(text);
    const int number_length = (int)strlen(text) - 1;
    if (number_length < 1 || text[number_length] != '%' ||
        !isdigit((unsigned char)text[number_length - 1]))
        return;
    const char *pattern = treb_translate(percentage_id);
    const char *placeholder = strstr(pattern, "{1}");
    if (!placeholder) return;
    const treb_string number = treb_format_string("%.*s", number_length, text);
    snprintf(text, size, "%.*s%s%s", (int)(placeholder - pattern), pattern, number.text,
             placeholder + strlen("{1}"));
}

treb_short_string treb_format_measure(double value, int digits, const char *unit) {
    treb_short_string string = treb_format_english_measure(value, digits, unit);
    treb_localize_quantity(string.text, sizeof string.text);
    return string;
}

treb_short_string treb_format_numbers(const char *format, ...) {
    treb_short_string string;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(string.text, sizeof string.text, format, arguments);
    va_end(arguments);
    treb_localize_quantity(string.text, sizeof string.text);
    return string;
}

treb_short_string treb_format_setting(double value, const char *unit) {
    char number[TREB_DOUBLE_TEXT_SIZE];
    treb_format_digits(value, 10, number);
    return treb_format_numbers("%s%s%s", number, treb_get_unit_separator(unit), unit);
}

treb_argument treb_make_param_argument(const treb_param *param, double value) {
    // TRANSLATORS: One word for a value that is computed. Users may type it, or the English.
    if (value == TREB_AUTO) return TREB_LABEL("auto");
    if (param->kind == TREB_PARAM_BOOLEAN)
        return TREB_LABEL(value != 0.0 ? TREB_ID("true") : TREB_ID("false"));
    if (param->kind == TREB_PARAM_CHOICE) {
        return treb_get_language() == &treb_english ? TREB_TEXT(param->choices[(int)value])
                                                    : TREB_LABEL(param->choice_labels[(int)value]);
    }
    return TREB_QUANTITY(value, 10, param->unit);
}

treb_short_string treb_format_param_value(const treb_param *param, double value) {
    const treb_argument argument = treb_make_param_argument(param, value);
    if (argument.kind == TREB_ARGUMENT_QUANTITY) return treb_format_setting(value, param->unit);
    // A choice stays a key, since viewers select the control's item by it.
    if (param->kind == TREB_PARAM_CHOICE) return treb_make_excerpt(param->choices[(int)value]);
    return treb_make_excerpt(value == TREB_AUTO ? treb_translate(argument.text) : argument.text);
}

static int min_int(int a, int b) {
    return a < b ? a : b;
}

/// Returns the Levenshtein distance from `input`, in either case, to the lower-case `name`.
static int compute_edit_distance(const char *input, const char *name) {
    const int length = (int)strlen(name);
    int row[MAX_NAME_LENGTH + 1];
    for (int j = 0; j <= MAX_NAME_LENGTH; j++) {
        row[j] = j;
    }
    for (int i = 0; input[i] && i < 2 * MAX_NAME_LENGTH; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= min_int(length, MAX_NAME_LENGTH); j++) {
            const int substitution_cost =
                diagonal + (tolower((unsigned char)input[i]) != name[j - 1]);
            diagonal = row[j];
            row[j] = min_int(substitution_cost, min_int(row[j], row[j - 1]) + 1);
        }
    }
    return row[min_int(length, MAX_NAME_LENGTH)];
}

void treb_name_suggestion_update(treb_name_suggestion *suggestion, const char *name) {
    const bool is_prefix =
        strlen(suggestion->input) >= 3 && strstr(name, suggestion->input) == name;
    // All completions are equally near, so the first, which is the most common, is suggested.
    const int distance = is_prefix ? 1 : compute_edit_distance(suggestion->input, name);
    if (distance > 1 + (int)strlen(name) / 4) return;
    if (suggestion->best_name && distance >= suggestion->distance) return;
    suggestion->best_name = name;
    suggestion->distance = distance;
}
