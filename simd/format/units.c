#include "format/units.h"

#include "engine/error.h"
#include "engine/math/trig.h"

#include "proto/format_double.h"

#include "format/word_lists.h"
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define POUND_FORCE 4.4482216152605 // [N]
#define SQUARE_INCH 0.00064516      // [m²]

/// A machine is a desk model if neither its long arm [m] nor its counterweight [kg] exceeds these.
static const double max_desk_arm = 0.65;
static const double max_desk_weight = 3.0;

static const treb_unit units[] = {
    {"m", "m", 1, 1, "m|metre|metres|meter|meters|"},
    {"cm", "m", 1, 100, "cm|centimetre|centimetres|centimeter|centimeters|"},
    {"mm", "m", 1, 1000, "mm|millimetre|millimetres|millimeter|millimeters|"},
    {"ft", "m", 3048, 10000, "ft|foot|feet|'|"},
    {"in", "m", 254, 10000, "in|inch|inches|\"|''|"},
    {"yd", "m", 9144, 10000, "yd|yard|yards|"},
    {"kg", "kg", 1, 1, "kg|kgs|kilo|kilos|kilogram|kilograms|"},
    {"g", "kg", 1, 1000, "g|gram|grams|"},
    {"t", "kg", 1000, 1, "t|tonne|tonnes|"},
    {"lb", "kg", 45359237, 1e8, "lb|lbs|pound|pounds|"},
    {"oz", "kg", 45359237, 16e8, "oz|ounce|ounces|"},
    {"s", "s", 1, 1, "s|sec|secs|second|seconds|"},
    {"ms", "s", 1, 1000, "ms|"},
    {"Hz", "Hz", 1, 1, "hz|"},
    {"kHz", "Hz", 1000, 1, "khz|"},
    {"°", "°", 1, 1, "°|deg|degree|degrees|"},
    {"rad", "°", 180, TREB_PI, "rad|radian|radians|"},
    {"m/s", "m/s", 1, 1, "m/s|mps|"},
    {"km/h", "m/s", 1000, 3600, "km/h|kmh|kph|"},
    {"mph", "m/s", 44704, 100000, "mph|"},
    {"ft/s", "m/s", 3048, 10000, "ft/s|fps|"},
    {"kn", "m/s", 1852, 3600, "kn|kt|knot|knots|"},
    {"m/s²", "m/s²", 1, 1, "m/s2|"},
    {"ft/s²", "m/s²", 3048, 10000, "ft/s2|"},
    {"kg/m³", "kg/m³", 1, 1, "kg/m3|"},
    {"lb/ft³", "kg/m³", 0.45359237, 0.3048 * 0.3048 * 0.3048, "lb/ft3|"},
    {"g/cm³", "kg/m³", 1000, 1, "g/cm3|g/cc|g/ml|kg/l|"},
    {"lb/in³", "kg/m³", 0.45359237, SQUARE_INCH * 0.0254, "lb/in3|"},
    {"m²", "m²", 1, 1, "m2|sqm|"},
    {"cm²", "m²", 1, 1e4, "cm2|sqcm|"},
    {"mm²", "m²", 1, 1e6, "mm2|sqmm|"},
    {"ft²", "m²", 9290304, 1e8, "ft2|sqft|"},
    {"in²", "m²", 64516, 1e8, "in2|sqin|"},
    {"cm³", "m³", 1, 1e6, ""},
    {"in³", "m³", SQUARE_INCH * 0.0254, 1, ""},
    {"Pa", "Pa", 1, 1, "pa|"},
    {"kPa", "Pa", 1e3, 1, "kpa|"},
    {"MPa", "Pa", 1e6, 1, "mpa|n/mm2|"},
    {"GPa", "Pa", 1e9, 1, "gpa|"},
    {"psi", "Pa", POUND_FORCE, SQUARE_INCH, "psi|"},
    {"ksi", "Pa", 1000 * POUND_FORCE, SQUARE_INCH, "ksi|"},
    {"g·cm²", "kg·m²", 1, 1e7, "gcm2|"},
    {"oz·in²", "kg·m²", 0.45359237 * SQUARE_INCH, 16, "ozin2|"},
    {"kg·m²", "kg·m²", 1, 1, "kgm2|"},
    {"lb·ft²", "kg·m²", 0.45359237 * 0.3048 * 0.3048, 1, "lbft2|"},
    {"lb·in²", "kg·m²", 0.45359237 * 0.0254 * 0.0254, 1, "lbin2|"},
    {"N", "N", 1, 1, "n|newton|newtons|"},
    {"kN", "N", 1000, 1, "kn|kilonewton|kilonewtons|"},
    {"kgf", "N", 9.80665, 1, "kgf|"},
    {"lbf", "N", POUND_FORCE, 1, "lbf|lb|lbs|pound|pounds|"},
    {"lbf·ft", "N·m", POUND_FORCE * 0.3048, 1, ""},
    {"lbf·in", "N·m", POUND_FORCE * 0.0254, 1, ""},
    {"J", "J", 1, 1, "j|joule|joules|"},
    {"kJ", "J", 1000, 1, "kj|kilojoule|kilojoules|"},
    {"ft·lbf", "J", POUND_FORCE * 0.3048, 1, ""},
    {"%", TREB_FRACTION, 1, 100, ""},
};

static const struct {
    const char *symbol, *words_id;
} unit_words[] = {
    // TRANSLATORS: Each "typed words" entry lists every form that a user may type, with and without
    // accents, separated by commas. It is never shown, and the English is always accepted too.
    {"m", TREB_CONTEXT_ID("typed words", "metre, metres")},
    {"cm", TREB_CONTEXT_ID("typed words", "centimetre, centimetres")},
    {"mm", TREB_CONTEXT_ID("typed words", "millimetre, millimetres")},
    {"ft", TREB_CONTEXT_ID("typed words", "foot, feet")},
    {"in", TREB_CONTEXT_ID("typed words", "inch, inches")},
    {"kg", TREB_CONTEXT_ID("typed words", "kilogram, kilograms")},
    {"g", TREB_CONTEXT_ID("typed words", "gram, grams")},
    {"t", TREB_CONTEXT_ID("typed words", "tonne, tonnes")},
    {"s", TREB_CONTEXT_ID("typed words", "second, seconds")},
    {"°", TREB_CONTEXT_ID("typed words", "degree, degrees")},
};

static const treb_unit *find_english_unit(const char *text, const char *base) {
    char spelling[32];
    size_t length = 0;
    for (; *text && length < sizeof spelling - 1; text++) {
        if (!strchr(" .*^", *text)) spelling[length++] = (char)tolower((unsigned char)*text);
    }
    spelling[length++] = '|';

    for (int i = 0; i < TREB_COUNT(units); i++) {
        if (strcmp(units[i].base, base) != 0) continue;
        for (const char *name = units[i].spellings; *name; name = strchr(name, '|') + 1) {
            if (strcspn(name, "|") + 1 == length && memcmp(name, spelling, length) == 0) {
                return &units[i];
            }
        }
    }
    return NULL;
}

const treb_unit *treb_unit_find(const char *text, const char *base) {
    const treb_unit *unit = find_english_unit(text, base);
    for (int i = 0; !unit && i < TREB_COUNT(unit_words); i++) {
        if (treb_is_translated_word(text, unit_words[i].words_id))
            unit = find_english_unit(unit_words[i].symbol, base);
    }
    return unit;
}

treb_unit treb_get_unit(const char *symbol) {
    for (int i = 0; i < TREB_COUNT(units); i++) {
        if (strcmp(units[i].symbol, symbol) == 0) return units[i];
    }
    return (treb_unit){symbol, symbol, 1, 1, ""};
}

double treb_round_to_decimal(double value) {
    return treb_round_significant(value, 15);
}

double treb_convert_from_unit(treb_unit unit, double value) {
    return unit.numerator == unit.denominator
               ? value
               : treb_round_to_decimal(value * unit.numerator / unit.denominator);
}

bool treb_is_desk_sized(const treb_config *config) {
    return config->long_arm <= max_desk_arm && config->counterweight_mass <= max_desk_weight;
}

treb_unit_system treb_get_fitted_system(treb_unit_system system, bool is_desk_sized) {
    if (is_desk_sized) return treb_is_imperial(system) ? TREB_IMPERIAL_DESK : TREB_METRIC_DESK;
    return treb_is_imperial(system) ? TREB_IMPERIAL_LARGE : TREB_METRIC_LARGE;
}

treb_unit_system treb_fit_unit_system(treb_unit_system system, const treb_config *config) {
    return treb_get_fitted_system(system, treb_is_desk_sized(config));
}

const char *treb_get_unit_system_name(treb_unit_system system) {
    static const char *const names[TREB_UNIT_SYSTEM_COUNT] = {
        "metric", "imperial", "metric_large", "imperial_large", "metric_desk", "imperial_desk"};
    return names[system];
}

bool treb_parse_unit_system(const char *name, treb_unit_system *system, treb_problem *problem) {
    for (treb_unit_system candidate = 0; candidate < TREB_UNIT_SYSTEM_COUNT; candidate++) {
        if (strcmp(name, treb_get_unit_system_name(candidate)) != 0) continue;
        *system = candidate;
        return true;
    }
    return TREB_FAIL(problem, TREB_ERR_VALUE, "units is {1}, but must be metric or imperial.",
                     TREB_QUOTED(name));
}

treb_unit treb_get_display_unit(treb_unit_system system, const char *base) {
    static const struct {
        const char *base;
        const char *symbols[TREB_UNIT_SYSTEM_COUNT];
    } rows[] = {
        {"m", {"m", "ft", "m", "ft", "cm", "in"}},
        {"kg", {"kg", "lb", "kg", "lb", "g", "oz"}},
        {TREB_SMALL_LENGTH, {"mm", "in", "mm", "in", "mm", "in"}},
        {"m/s", {"m/s", "ft/s", "m/s", "ft/s", "m/s", "ft/s"}},
        {"m/s²", {"m/s²", "ft/s²", "m/s²", "ft/s²", "m/s²", "ft/s²"}},
        {"kg/m³", {"kg/m³", "lb/ft³", "kg/m³", "lb/ft³", "kg/m³", "lb/ft³"}},
        {"kg·m²", {"kg·m²", "lb·ft²", "kg·m²", "lb·ft²", "g·cm²", "oz·in²"}},
        {"N", {"N", "lbf", "N", "lbf", "N", "lbf"}},
        {"N·m", {"N·m", "lbf·ft", "N·m", "lbf·ft", "N·m", "lbf·in"}},
        {"J", {"J", "ft·lbf", "J", "ft·lbf", "J", "ft·lbf"}},
        {"m²", {"m²", "ft²", "cm²", "in²", "cm²", "in²"}},
        {"m³", {"cm³", "in³", "cm³", "in³", "cm³", "in³"}},
        {"Pa", {"MPa", "psi", "MPa", "psi", "MPa", "psi"}},
        {TREB_FRACTION, {"%", "%", "%", "%", "%", "%"}},
    };
    for (int i = 0; i < TREB_COUNT(rows); i++) {
        if (strcmp(base, rows[i].base) != 0) continue;
        const char *symbol = rows[i].symbols[system];
        if (strcmp(symbol, base) != 0) return treb_get_unit(symbol);
    }
    return (treb_unit){base, base, 1, 1, ""};
}

treb_unit treb_get_input_unit(treb_unit_system system, const char *base) {
    const bool is_wind = strcmp(base, "m/s") == 0;
    if (treb_is_imperial(system) && is_wind) return treb_get_unit("mph");
    return treb_get_display_unit(system, base);
}

static bool has_suffix(const char *text, const char *suffix) {
    const size_t length = strlen(text);
    return length >= strlen(suffix) && strcmp(&text[length - strlen(suffix)], suffix) == 0;
}

const char *treb_get_param_base(const treb_param *param) {
    static const char *const small_suffixes[] = {"_diameter", "_thickness", "_width", "_depth"};
    for (int i = 0; i < TREB_COUNT(small_suffixes); i++) {
        if (has_suffix(param->key, small_suffixes[i])) return TREB_SMALL_LENGTH;
    }
    return param->unit;
}

treb_unit treb_get_param_unit(treb_unit_system system, const treb_param *param) {
    return treb_get_input_unit(system, treb_is_fitted_system(system) ? treb_get_param_base(param)
                                                                     : param->unit);
}

treb_short_string treb_format_measure_in(treb_unit_system system, double value, int digits,
                                         const char *base) {
    const treb_unit unit = treb_get_display_unit(system, base);
    return treb_format_measure(treb_convert_to_unit(unit, value), digits, unit.symbol);
}

treb_short_string treb_format_setting_number(treb_unit unit, double value) {
    const double displayed = treb_convert_to_unit(unit, value) + 0.0;
    treb_short_string string;
    const bool is_short =
        fabs(treb_round_significant(displayed, 8) - displayed) <= 1e-12 * fabs(displayed);
    if (fabs(displayed) >= (is_short ? 1e8 : 1e5)) {
        snprintf(string.text, sizeof string.text, "%.0f", displayed);
    } else {
        treb_format_digits(displayed, is_short ? 8 : 6, string.text);
    }
    treb_localize_numbers(string.text);
    return string;
}

treb_short_string treb_format_setting_in(treb_unit unit, double value) {
    treb_short_string string;
    snprintf(string.text, sizeof string.text, "%.32s%s%s",
             treb_format_setting_number(unit, value).text, treb_get_unit_separator(unit.symbol),
             unit.symbol);
    return string;
}

/// Formats `sixteenth_count` sixteenths of an inch as a reduced mixed number after `prefix`.
/// If `follows_feet`, 0 inches are written, since "8 ft 11/16 in" reads as 8 ft 11 in.
static treb_short_string format_sixteenths(const char *prefix, long sixteenth_count,
                                           bool follows_feet) {
    const long inches = sixteenth_count / 16;
    long numerator = sixteenth_count % 16;
    long denominator = 16;
    for (; numerator > 0 && numerator % 2 == 0; numerator /= 2) {
        denominator /= 2;
    }
    if (numerator == 0)
        return treb_make_excerpt(treb_format_string("%s%ld in", prefix, inches).text);
    const treb_string whole = treb_format_string("%ld ", inches);
    return treb_make_excerpt(treb_format_string("%s%s%ld/%ld in", prefix,
                                                inches > 0 || follows_feet ? whole.text : "",
                                                numerator, denominator)
                                 .text);
}

static long count_sixteenths(double length) {
    return lround(16.0 * treb_convert_to_unit(treb_get_unit("in"), fabs(length)));
}

treb_short_string treb_format_fractional_inches(double length) {
    if (!isfinite(length)) return treb_format_measure(length, 1, "");
    const long count = count_sixteenths(length);
    return format_sixteenths(length < 0.0 && count > 0 ? "-" : "", count, false);
}

treb_short_string treb_format_tape_length(treb_unit_system system, double length) {
    enum {
        SIXTEENTHS_PER_FOOT = 12 * 16
    };
    if (!isfinite(length)) return treb_format_measure(length, 1, "");
    if (!treb_is_imperial(system)) return treb_format_setting(round(1000.0 * length), "mm");

    const long count = count_sixteenths(length);
    const long feet = count / SIXTEENTHS_PER_FOOT;
    if (feet < 2 || system == TREB_IMPERIAL_DESK) return treb_format_fractional_inches(length);
    if (count % SIXTEENTHS_PER_FOOT == 0)
        return treb_format_setting(copysign((double)feet, length), "ft");
    return format_sixteenths(treb_format_string("%s%ld ft ", length < 0.0 ? "-" : "", feet).text,
                             count % SIXTEENTHS_PER_FOOT, true);
}
