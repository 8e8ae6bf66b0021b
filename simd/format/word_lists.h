// Normalises typed words, and looks them up in English and translated lists.
#pragma once

#include "engine/text.h"

#include <stdbool.h>

/// Returns `text` in lower case, with an underscore for each run of punctuation or spaces.
treb_short_string treb_normalize_name(const char *text);

/// Returns whether `word` is in `list`, where each word is between two '|'.
bool treb_is_listed_word(const char *word, const char *list);

/// Returns whether the translation of `words_id`, a comma-separated list, has `text`. Both are
/// compared as treb_normalize_name() returns them. Returns false in English.
bool treb_is_translated_word(const char *text, const char *words_id);
