// Replacements for the keywords in an input, taken from the product's own tables.
#pragma once

#include "engine/math/random.h"
#include "format/strings.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct keyword_replacement {
    treb_string json;        ///< Replaces the quoted keyword; empty if there is no replacement.
    bool replaces_remainder; ///< It also replaces the rest of the members of the enclosing object.
} keyword_replacement;

/// Returns a random index below `count`.
size_t pick_index(treb_random *random, size_t count);

/// Returns a random JSON value from those that parsers tend to mishandle.
const char *pick_boundary_value(treb_random *random);

/// Returns another keyword from a table that holds `keyword`. An analysis comes with options that
/// it accepts, and a command with some of its fields.
keyword_replacement pick_replacement(treb_random *random, const char *keyword);
