#include "report/range_card/quantity_list.h"

#include <ctype.h>
#include <string.h>

static bool is_comma_between_digits(const char *text, size_t index) {
    return text[index] == ',' && index > 0 && isdigit((unsigned char)text[index - 1]) &&
           isdigit((unsigned char)text[index + 1]);
}

static bool is_certain_separator(const char *text, size_t index) {
    return strchr(",;+\n\t", text[index]) && !is_comma_between_digits(text, index);
}

/// Sets `*splits` to whether the commas between digits separate items, as in "50,75,100", and do
/// not belong to numbers, as in "2,5 kg, 10 kg". Returns false if `text` does not tell.
static bool classify_commas(const char *text, bool *splits) {
    int comma_count = 0;
    *splits = false;
    for (size_t i = 0; text[i]; i++) {
        if (is_certain_separator(text, i) && text[i + 1]) return true;
        comma_count += is_comma_between_digits(text, i);
    }
    *splits = comma_count > 1;
    return comma_count != 1 || treb_get_language()->decimal_mark == ',';
}

bool treb_split_quantity_list(const char *key, const char *text, treb_quantity_list *list,
                              treb_problem *problem) {
    const size_t length = strlen(text);
    bool splits_numbers = false;
    if (length > TREB_MAX_LIST_SIZE) {
        return TREB_FAIL(problem, TREB_ERR_VALUE, "{1} is longer than {2} bytes.", TREB_KEY(key),
                         TREB_INTEGER(TREB_MAX_LIST_SIZE));
    }
    if (!classify_commas(text, &splits_numbers)) {
        return TREB_FAIL(problem, TREB_ERR_VALUE,
                         "{1} is {2}, which could be one number or two. Write a decimal point, or "
                         "put a space after the comma.",
                         TREB_KEY(key), TREB_QUOTED(text));
    }
    memcpy(list->text, text, length + 1);
    list->count = 0;
    for (size_t start = 0, end = 0; end <= length; end++) {
        const bool ends_item = end == length || is_certain_separator(text, end) ||
                               (splits_numbers && text[end] == ',');
        if (!ends_item) continue;
        list->text[end] = '\0';
        char *item = &list->text[start + strspn(&list->text[start], " \r")];
        if (*item && list->count == TREB_MAX_LIST_ITEMS) {
            return TREB_FAIL(problem, TREB_ERR_RANGE, "{1} lists more than {2} values.",
                             TREB_KEY(key), TREB_INTEGER(TREB_MAX_LIST_ITEMS));
        }
        if (*item) list->items[list->count++] = item;
        start = end + 1;
    }
    return true;
}

treb_unit treb_find_list_unit(char *const *items, int count, int index, const char *base) {
    treb_unit unit = {.base = base};
    for (int i = 0; i < count && !unit.symbol; i++) {
        const int item_index = index + i < count ? index + i : count - 1 - i;
        unit = treb_find_quantity_unit(items[item_index], unit);
    }
    return unit;
}
