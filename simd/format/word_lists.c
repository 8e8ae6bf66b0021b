#include "format/word_lists.h"

#include "proto/language.h"

#include <ctype.h>
#include <string.h>

bool treb_is_listed_word(const char *word, const char *list) {
    const size_t length = strlen(word);
    for (const char *end = NULL; (end = strchr(list + 1, '|')); list = end) {
        if ((size_t)(end - list - 1) == length && memcmp(list + 1, word, length) == 0) return true;
    }
    return false;
}

static bool is_name_character(char character) {
    return isalnum((unsigned char)character) || (unsigned char)character >= 0x80;
}

treb_short_string treb_normalize_name(const char *text) {
    treb_short_string name = {0};
    size_t length = 0;
    for (bool is_after_gap = false; *text && length + 2 < sizeof name.text; text++) {
        const bool is_no_break_space = strncmp(text, "\u00a0", 2) == 0;
        if (is_no_break_space || !is_name_character(*text)) {
            text += is_no_break_space;
            is_after_gap = length > 0;
            continue;
        }
        if (is_after_gap) name.text[length++] = '_';
        name.text[length++] = (char)tolower((unsigned char)*text);
        is_after_gap = false;
    }
    return name;
}

bool treb_is_translated_word(const char *text, const char *words_id) {
    if (treb_get_language() == &treb_english) return false;
    const treb_short_string name = treb_normalize_name(text);
    for (const char *word = treb_translate(words_id); *word && name.text[0];) {
        const int length = (int)strcspn(word, ",");
        if (strcmp(name.text,
                   treb_normalize_name(treb_format_string("%.*s", length, word).text).text) == 0)
            return true;
        word += length + (word[length] == ',');
    }
    return false;
}
