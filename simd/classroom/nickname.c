#include "classroom/nickname.h"

#include "engine/math/random.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    MAX_CHARACTERS = 20,
    MAX_TYPED_SIZE = 1024, ///< Before spaces are collapsed [bytes].
    ZERO_WIDTH_SPACE = 0x200b,
    BRAILLE_BLANK = 0x2800,
    BYTE_ORDER_MARK = 0xfeff,
};

static bool is_space(int32_t code_point) {
    return code_point == '\t' || code_point == BRAILLE_BLANK ||
           utf8proc_category(code_point) == UTF8PROC_CATEGORY_ZS;
}

/// Control characters, line breaks, and the marks that reverse the direction of what follows.
static bool is_forbidden(int32_t code_point) {
    const utf8proc_property_t *property = utf8proc_get_property(code_point);
    const int category = property->category;
    // Boundary neutrals include the joiners that emoji and Persian need.
    if (category == UTF8PROC_CATEGORY_CF) return property->bidi_class != UTF8PROC_BIDI_CLASS_BN;
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

/// True for letters, numbers, punctuation and symbols, other than the blank Hangul fillers.
static bool is_visible(int32_t code_point) {
    const utf8proc_property_t *property = utf8proc_get_property(code_point);
    const int category = property->category;
    const bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
    const bool is_other_glyph =
        category >= UTF8PROC_CATEGORY_ND && category <= UTF8PROC_CATEGORY_SO;
    // An emoji newer than the library's tables is unassigned there.
    const bool is_emoji = property->boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC;
    return (is_letter || is_other_glyph || is_emoji) && !property->ignorable;
}

/// Copies `typed` to `out` without zero-width spaces, and with single spaces between words only.
/// `out` has the capacity of `typed`.
static bool sanitize_text(const utf8proc_uint8_t *typed, utf8proc_uint8_t *out,
                          treb_problem *problem) {
    size_t length = 0;
    bool follows_space = false;
    bool has_visible = false;
    for (utf8proc_ssize_t size = 0; *typed; typed += size) {
        int32_t code_point = 0;
        size = utf8proc_iterate(typed, -1, &code_point);
        if (size < 0) return TREB_FAIL(problem, TREB_ERR_VALUE, "A nickname must be UTF-8 text.");
        if (code_point == ZERO_WIDTH_SPACE || code_point == BYTE_ORDER_MARK) continue;
        if (is_space(code_point)) {
            follows_space = length > 0;
            continue;
        }
        if (is_forbidden(code_point)) {
            return TREB_FAIL(problem, TREB_ERR_VALUE,
                             "A nickname may hold only characters that can be seen.");
        }
        if (follows_space) out[length++] = ' ';
        length += (size_t)utf8proc_encode_char(code_point, &out[length]);
        follows_space = false;
        has_visible = has_visible || is_visible(code_point);
    }
    out[length] = '\0';
    if (has_visible) return true;
    return TREB_FAIL(problem, TREB_ERR_VALUE,
                     length == 0 ? "Type a nickname."
                                 : "A nickname needs a letter or a sign that can be seen.");
}

static bool report_length_error(treb_problem *problem) {
    return TREB_FAIL(problem, TREB_ERR_VALUE, "That nickname is too long. Keep it to {1} letters.",
                     TREB_INTEGER(MAX_CHARACTERS));
}

bool treb_nickname_read(const char *typed, char nickname[TREB_NICKNAME_SIZE],
                        treb_problem *problem) {
    utf8proc_uint8_t cleaned[MAX_TYPED_SIZE];
    if (strlen(typed) >= sizeof cleaned) return report_length_error(problem);
    if (!sanitize_text((const utf8proc_uint8_t *)typed, cleaned, problem)) return false;

    utf8proc_uint8_t *normalised = utf8proc_NFC(cleaned);
    if (!normalised) return treb_fail_memory(problem);
    const size_t size = strlen((const char *)normalised) + 1;
    const bool is_within_limits =
        size <= TREB_NICKNAME_SIZE &&
        utf8proc_decompose(normalised, 0, NULL, 0, UTF8PROC_NULLTERM) <= MAX_CHARACTERS;
    if (is_within_limits) memcpy(nickname, normalised, size);
    free(normalised);
    return is_within_limits || report_length_error(problem);
}

uint64_t treb_nickname_hash(const char *nickname) {
    // Compatibility decomposition turns one character into at most 18.
    int32_t folded[18 * TREB_NICKNAME_SIZE];
    const utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)nickname, 0, folded, TREB_COUNT(folded),
                           UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                               UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    uint64_t hash = 1;
    bool follows_space = false;
    for (utf8proc_ssize_t index = 0; index < count && index < TREB_COUNT(folded); index++) {
        // An ignored character may have stood between two spaces, or beside one at either end.
        if (folded[index] == ' ') {
            follows_space = hash != 1;
            continue;
        }
        hash = treb_mix64(hash + 2 * (uint64_t)folded[index] + follows_space);
        follows_space = false;
    }
    return hash;
}
