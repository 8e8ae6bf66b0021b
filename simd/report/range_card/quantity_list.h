// Splits a typed list of quantities, and finds the unit of each bare number in it.
#pragma once

#include "format/quantity.h"

enum {
    TREB_MAX_LIST_LENGTH = 400, ///< Of a range, or of a list in a text box [bytes].
    TREB_MAX_LIST_ITEMS = 200,
    TREB_MAX_LIST_SIZE = 32 * TREB_MAX_LIST_ITEMS, ///< For numbers with all 17 digits [bytes].
};

/// Self-referential: do not copy or move once split.
typedef struct treb_quantity_list {
    char text[TREB_MAX_LIST_SIZE + 1];
    char *items[TREB_MAX_LIST_ITEMS]; ///< Within `text`; none is empty.
    int count;
} treb_quantity_list;

/// Splits `text` at each semicolon, plus sign, newline, tab, and comma that is not part of a
/// number. Fails with TREB_ERR_VALUE, naming `key`, if `text` is too long, has too many items, or
/// its only comma is ambiguous.
bool treb_split_quantity_list(const char *key, const char *text, treb_quantity_list *list,
                              treb_problem *problem);

/// Returns the unit of `base` that `items[index]` names; or else the next one named, or else the
/// last one named. Its `symbol` is NULL if none of the `count` items names a unit.
treb_unit treb_find_list_unit(char *const *items, int count, int index, const char *base);
