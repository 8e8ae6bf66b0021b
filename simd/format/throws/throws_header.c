#include "format/throws/throws_header.h"

#include "engine/config/measured_throw.h"
#include "engine/result.h"

#include "format/word_lists.h"
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    KEY_PRIORITY = 2,
    MAX_UNIT_WORD_COUNT = 4,
};

// clang-format off
static const struct {
    const char *key;
    int priority;
    const char *names;
} synonyms[] = {
    {"range", KEY_PRIORITY + 1, "|measured|measured_range|range_measured|measured_distance|actual|actual_range|"},
    {"range", KEY_PRIORITY - 1, "|distance|dist|throw_distance|distance_thrown|"},
    {"flight_time", KEY_PRIORITY + 1, "|measured_time|measured_flight_time|"},
    {"flight_time", KEY_PRIORITY, "|time_of_flight|hang_time|air_time|airtime|flight|"},
    {"flight_time", KEY_PRIORITY - 1, "|time|"},
    {"pin_angle", KEY_PRIORITY, "|pin|release_pin_angle|"},
    {"prong_angle", KEY_PRIORITY, "|prong|"},
    {"projectile_mass", KEY_PRIORITY, "|stone_mass|stone_weight|projectile_weight|ball_mass|ball_weight|pumpkin_mass|pumpkin_weight|"},
    {"counterweight_mass", KEY_PRIORITY, "|counterweight_weight|cw|"},
};

static const struct {
    const char *names;
    const char *keys[2];
} ambiguous_names[] = {
    {"|weight|mass|", {"counterweight_mass", "projectile_mass"}},
    {"|angle|release_angle|", {"pin_angle", "prong_angle"}},
};

static const char remark_names[] =
    "|note|notes|comment|comments|remark|remarks|date|day|name|who|team|throw|shot|trial|run|test|no|nr|"
    "number|id|index|row|throw_no|shot_no|throw_number|shot_number|";

/// The other columns of the shot log, the range card and a calibration.
static const char output_names[] =
    "|round|engine|outcome|preset|goal|goal_distance|goal_radius|on_target|miss|predicted_range|"
    "predicted_flight_time|flight_time_predicted|sensitivity|reason|weights|uncalibrated_range|error|status|range_low|range_high|";
// clang-format on

// TRANSLATORS: Headings of a spreadsheet's column of measured distances.
static const char range_words_id[] = TREB_CONTEXT_ID("typed words", "range, distance, measured");

/// Compares without underscores, so that "PinAngle" matches "pin_angle".
static bool is_same_name(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "_");
        b += strspn(b, "_");
        if (*a != *b || !*a) return *a == *b;
    }
}

/// Returns the three quantities that are not parameters, then each parameter, and then NULL.
static const treb_param *get_quantity(int index) {
    static const treb_param *const others[] = {&treb_measured_range_param, &treb_flight_time_param,
                                               &treb_prong_angle_param};
    if (index < TREB_COUNT(others)) return others[index];
    index -= TREB_COUNT(others);
    return index < TREB_PARAM_COUNT ? &treb_params[index] : NULL;
}

static treb_heading classify_name(const char *name) {
    treb_heading heading = {TREB_HEADING_QUANTITY, .priority = KEY_PRIORITY};
    for (int i = 0; i < TREB_COUNT(synonyms); i++) {
        if (!treb_is_listed_word(name, synonyms[i].names)) continue;
        name = synonyms[i].key;
        heading.priority = synonyms[i].priority;
        break;
    }
    if (treb_is_translated_word(name, range_words_id)) name = "range";
    for (int i = 0; (heading.param = get_quantity(i)); i++) {
        if (!is_same_name(name, heading.param->key) &&
            !is_same_name(name, treb_normalize_name(treb_translate(heading.param->label)).text) &&
            !is_same_name(name, treb_normalize_name(heading.param->label).text))
            continue;
        return treb_is_fitted_param(heading.param) ? (treb_heading){.kind = TREB_HEADING_OUTPUT}
                                                   : heading;
    }
    for (int i = 0; i < TREB_COUNT(ambiguous_names); i++) {
        if (!treb_is_listed_word(name, ambiguous_names[i].names)) continue;
        const treb_param *second = treb_param_find(ambiguous_names[i].keys[1]);
        return (treb_heading){TREB_HEADING_AMBIGUOUS, treb_param_find(ambiguous_names[i].keys[0]),
                              .other_param = second ? second : &treb_prong_angle_param};
    }
    heading.kind = TREB_HEADING_UNKNOWN;
    for (int i = 0; i < TREB_RESULT_FIELD_COUNT; i++) {
        if (strcmp(name, treb_result_fields[i].key) == 0) heading.kind = TREB_HEADING_OUTPUT;
    }
    if (treb_is_listed_word(name, output_names)) heading.kind = TREB_HEADING_OUTPUT;
    if (treb_is_listed_word(name, remark_names)) heading.kind = TREB_HEADING_REMARK;
    heading.catalogue = treb_catalogue_find(name);
    if (heading.catalogue) heading.kind = TREB_HEADING_CATALOGUE;
    if (strcmp(name, "hash") == 0) heading.kind = TREB_HEADING_HASH;
    if (strcmp(name, "hit") == 0) heading.kind = TREB_HEADING_HIT;
    return heading;
}

const treb_unit *treb_find_heading_unit(const char *text, const treb_param *param) {
    // These are written as treb_unit.spellings has them.
    static const char *const substitutions[][2] = {{"²", "2"}, {"³", "3"}, {"·", ""}, {"º", "°"},
                                                   {")", ""},  {"]", ""},  {"_", "/"}};
    treb_short_string spelling = {0};
    text += strspn(text, " _,/:-([");
    if (strncmp(text, "in ", 3) == 0 || strncmp(text, "in_", 3) == 0) text += 3;
    for (size_t length = 0; *text && length + 3 < sizeof spelling.text;) {
        int i = 0;
        while (i < TREB_COUNT(substitutions) &&
               strncmp(text, substitutions[i][0], strlen(substitutions[i][0])) != 0) {
            i++;
        }
        if (i == TREB_COUNT(substitutions)) {
            spelling.text[length++] = *text++;
        } else {
            length += (size_t)snprintf(&spelling.text[length], 3, "%s", substitutions[i][1]);
            text += strlen(substitutions[i][0]);
        }
    }
    return spelling.text[0] ? treb_unit_find(spelling.text, param->unit) : NULL;
}

static treb_short_string normalize_prefix(const char *text, size_t length) {
    return treb_normalize_name(treb_format_string("%.*s", (int)length, text).text);
}

const treb_param *treb_find_similar_heading(const char *text) {
    const treb_short_string normalized = normalize_prefix(text, strcspn(text, "(["));
    const char *name = normalized.text;
    treb_name_suggestion suggestion = {.input = name};
    const treb_param *similar = NULL;
    const treb_param *param = NULL;
    for (int i = 0; (param = get_quantity(i)); i++) {
        if (param->group && !treb_is_throw_setting(param)) continue;
        const treb_short_string label = treb_normalize_name(param->label);
        const char *const candidates[] = {param->key, label.text};
        for (int j = 0; j < TREB_COUNT(candidates); j++) {
            const int previous_distance = similar ? suggestion.distance : -1;
            treb_name_suggestion_update(&suggestion, candidates[j]);
            if (suggestion.best_name && suggestion.distance != previous_distance) similar = param;
        }
    }
    for (int i = 0; !similar && (param = get_quantity(i)); i++) {
        if (strchr(param->key, '_') && strstr(name, param->key)) similar = param;
    }
    return similar;
}

treb_heading treb_parse_heading(const char *text) {
    if (text[0] == '#') return (treb_heading){.kind = TREB_HEADING_REMARK};
    const size_t name_length = strcspn(text, "([");
    const treb_short_string name = normalize_prefix(text, name_length);
    treb_heading heading = classify_name(name.text);
    if (heading.kind == TREB_HEADING_QUANTITY && text[name_length]) {
        const treb_short_string unit = treb_normalize_name(&text[name_length]);
        if (strcmp(unit.text, "utc") == 0) return (treb_heading){.kind = TREB_HEADING_OUTPUT};
        heading.unit = treb_find_heading_unit(&text[name_length], heading.param);
        if (!heading.unit && heading.param->unit[0] && strcmp(unit.text, "optional") != 0)
            heading.bad_unit = treb_make_excerpt(&text[name_length]);
    }
    if (heading.kind != TREB_HEADING_UNKNOWN) return heading;

    // A unit without brackets, as in "range_ft" and "Range in feet".
    int word_count = 0;
    for (size_t length = name_length; length-- > 1 && word_count < MAX_UNIT_WORD_COUNT;) {
        if (!strchr(" _,/:-", text[length]) && strncmp(&text[length], "°", strlen("°")) != 0)
            continue;
        word_count++;
        treb_heading prefix = classify_name(normalize_prefix(text, length).text);
        if (!prefix.param) continue;
        prefix.unit = treb_find_heading_unit(&text[length], prefix.param);
        if (prefix.unit) return prefix;
    }
    return heading;
}

/// Returns whether `name` starts with the first word of an item of the comma-separated `list`.
static bool starts_with_listed_word(const char *name, const char *list) {
    for (const char *word = list; *word; word += strspn(word, ", ")) {
        if (strncasecmp(name, word, strcspn(word, ", '-")) == 0) return true;
        word += strcspn(word, ",");
    }
    return false;
}

bool treb_can_be_range_heading(const char *text) {
    static const char *const prefixes[] = {"range", "dist", "measured", "actual", "throw_dist"};
    const treb_short_string name = treb_normalize_name(text);
    for (int i = 0; i < TREB_COUNT(prefixes); i++) {
        if (strncmp(name.text, prefixes[i], strlen(prefixes[i])) == 0) return true;
    }
    return starts_with_listed_word(name.text, treb_translate(range_words_id)) ||
           starts_with_listed_word(name.text, treb_translate(treb_measured_range_param.label));
}
