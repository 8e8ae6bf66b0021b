#include "report/build_sheet/lengths.h"

#include "analysis/build/rounding.h"
#include "document/plain_text.h"

#include <stdlib.h>
#include <string.h>

static const double sixteenth_inch = 0.0254 / 16.0; // [m]
static const double min_length_in_feet = 1.219;     // 4 ft [m].
static const double max_rough_step = 0.04;          // As a fraction of the length.

treb_short_string treb_join_words(const char *text) {
    treb_short_string joined = {0};
    size_t length = 0;
    for (; *text && length + sizeof TREB_NO_BREAK_SPACE < sizeof joined.text; text++) {
        const size_t size = *text == ' ' ? strlen(TREB_NO_BREAK_SPACE) : 1;
        memcpy(&joined.text[length], *text == ' ' ? TREB_NO_BREAK_SPACE : text, size);
        length += size;
    }
    return joined;
}

treb_short_string treb_format_cut_length(treb_unit_system units, double length) {
    const bool is_in_inches = treb_is_imperial(units) && length < min_length_in_feet;
    return treb_join_words(
        treb_format_tape_length(is_in_inches ? TREB_IMPERIAL_DESK : units, length).text);
}

static double round_up(double value, double step) {
    return step * ceil(value / step - 1e-9);
}

double treb_round_up_length(treb_unit_system units, double length) {
    static const double metric_steps[] = {0.001, 0.005, 0.01, 0.05, 0.5};
    static const double imperial_steps[] = {0.0254 / 16, 0.0254 / 4, 0.0254 / 2, 0.0254, 0.3048};
    const double *steps = treb_is_imperial(units) ? imperial_steps : metric_steps;
    int index = TREB_COUNT(metric_steps) - 1;
    while (index > 0 && steps[index] > max_rough_step * length) {
        index--;
    }
    return round_up(length, steps[index]);
}

treb_short_string treb_format_figure(treb_unit_system units, double value, int digits,
                                     const char *base) {
    const treb_unit unit = treb_get_display_unit(units, base);
    const double rounded =
        strtod(treb_format_string("%.*g", digits, treb_convert_to_unit(unit, value)).text, NULL);
    return treb_join_words(treb_format_measure(rounded, digits, unit.symbol).text);
}

treb_short_string treb_format_min_figure(treb_unit_system units, double value, const char *base) {
    const treb_unit unit = treb_get_display_unit(units, base);
    const double displayed = treb_convert_to_unit(unit, value) * (1.0 - 1e-9);
    return treb_join_words(
        treb_format_setting(treb_round_up_to_digits(displayed, 2), unit.symbol).text);
}

treb_short_string treb_format_drill_size(treb_unit_system units, double diameter) {
    const double metric_step = diameter < 0.01 ? 0.0005 : 0.001;
    const double step = treb_is_imperial(units) ? sixteenth_inch : metric_step;
    return treb_format_stock_size(units, round_up(1.005 * diameter, step));
}

treb_short_string treb_format_stock_size(treb_unit_system units, double size) {
    const double sixteenths = size / sixteenth_inch;
    if (treb_is_imperial(units) && fabs(sixteenths - round(sixteenths)) < 0.004 * sixteenths)
        return treb_join_words(treb_format_fractional_inches(size).text);
    const treb_unit unit = treb_get_display_unit(units, TREB_SMALL_LENGTH);
    const double displayed = treb_convert_to_unit(unit, size);
    const int digits = displayed < 1000.0 ? 3 : 6;
    return treb_join_words(treb_format_numbers("%.*g %s", digits, displayed, unit.symbol).text);
}

treb_short_string treb_format_size_pair(treb_unit_system units, double first, double second) {
    const treb_unit_system no_feet = treb_is_imperial(units) ? TREB_IMPERIAL_DESK : units;
    treb_short_string first_text = treb_format_tape_length(no_feet, first);
    char *unit = strrchr(first_text.text, ' ');
    if (unit) *unit = '\0';
    return treb_join_words(treb_format_string("%s × %s", first_text.text,
                                              treb_format_tape_length(no_feet, second).text)
                               .text);
}

treb_short_string treb_format_min_distance(treb_unit_system units, double distance) {
    const treb_unit unit = treb_get_display_unit(treb_get_unfitted_system(units), "m");
    const double displayed = treb_convert_to_unit(unit, distance);
    const double rounded = displayed < 10.0 ? ceil(10.0 * displayed) / 10.0 : ceil(displayed);
    return treb_join_words(treb_format_setting(rounded, unit.symbol).text);
}
