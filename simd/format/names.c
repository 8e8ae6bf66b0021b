#include "format/names.h"

#include "proto/language.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/// Pairs of an alias and its name. Both are in the form that canonicalize_name() returns.
static const char *const aliases[][2] = {
    {"aluminum", "aluminium"},
    {"fir", "douglasfir"},
    {"dougfir", "douglasfir"},
    {"spf", "sprucepinefir"},
    {"pine", "sprucepinefir"},
    {"spruce", "sprucepinefir"},
    {"oak", "whiteoak"},
    {"ash", "whiteash"},
    {"rock", "stone"},
    {"golf", "golfball"},
    {"tennis", "tennisball"},
    {"cricket", "cricketball"},
    {"tabletennis", "tabletennisball"},
    {"pingpong", "tabletennisball"},
    {"pingpongball", "tabletennisball"},
};

static bool has_prefix(const char *text, const char *prefix) {
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

/// Returns the letters and digits of `text` in lower case, with x for each multiplication sign.
static treb_short_string canonicalize_name(const char *text) {
    treb_short_string name = {""};
    for (size_t length = 0; *text && length < sizeof name.text - 1; text++) {
        const bool follows_digit = length > 0 && isdigit((unsigned char)name.text[length - 1]);
        if (follows_digit && (has_prefix(text, "×") || has_prefix(text, "by"))) {
            name.text[length++] = 'x';
            text++; // Both are two bytes long.
        } else if (follows_digit && *text == '*') {
            name.text[length++] = 'x';
        } else if (isalnum((unsigned char)*text)) {
            name.text[length++] = (char)tolower((unsigned char)*text);
        }
    }
    for (int i = 0; i < TREB_COUNT(aliases); i++) {
        if (strcmp(name.text, aliases[i][0]) == 0) return treb_make_excerpt(aliases[i][1]);
    }
    return name;
}

bool treb_matches_name(const char *text, const char *name, const char *label) {
    const treb_short_string canonical = canonicalize_name(text);
    return strcmp(canonical.text, canonicalize_name(name).text) == 0 ||
           (label && strcmp(canonical.text, canonicalize_name(label).text) == 0) ||
           (label && strcasecmp(text, treb_translate(label)) == 0);
}

int treb_match_choice(const treb_param *param, const char *text) {
    for (int i = 0; i <= (int)param->limits.max; i++) {
        const char *label = param->choice_labels ? param->choice_labels[i] : NULL;
        if (treb_matches_name(text, param->choices[i], label)) return i;
    }
    return -1;
}
