#include "report/range_card/rounding.h"

#include <math.h>
#include <string.h>

static const int max_decimals = 12;

/// Returns the multiple of `step` in `unit` that is nearest to the setting of `row` and within its
/// tolerance, in the base unit; or NaN.
static double round_within_tolerance(const treb_range_card_row *row, treb_unit unit, double step) {
    const double exact = treb_convert_to_unit(unit, row->setting) / step;
    const double candidates[] = {round(exact), floor(exact), ceil(exact)};
    for (int i = 0; i < TREB_COUNT(candidates); i++) {
        const double value =
            treb_convert_from_unit(unit, treb_round_to_decimal(candidates[i] * step)) + 0.0;
        if (value >= row->min_setting && value <= row->max_setting) return value;
    }
    return NAN;
}

static int count_needed_decimals(const treb_range_card_row *row, treb_unit unit) {
    int decimals = 0;
    while (decimals < max_decimals &&
           isnan(round_within_tolerance(row, unit, pow(10.0, -decimals))))
        decimals++;
    return decimals;
}

static double round_to_decimals(const treb_range_card_row *row, treb_unit unit, int decimals) {
    const double value = round_within_tolerance(row, unit, pow(10.0, -decimals));
    return isnan(value) ? row->setting : value;
}

/// Returns the coarsest mark on a tape, from 1/4 to 1/16 in, within the tolerance of `row`; or NaN.
static double round_to_tape_mark(const treb_range_card_row *row) {
    double value = NAN;
    for (int marks_per_inch = 4; marks_per_inch <= 16 && isnan(value); marks_per_inch *= 2) {
        value = round_within_tolerance(row, treb_get_unit("in"), 1.0 / marks_per_inch);
    }
    return value;
}

int treb_choose_card_decimals(const treb_range_card *card, treb_unit unit) {
    int min_needed = max_decimals;
    int max_needed = 0;
    for (int i = 0; i < card->row_count; i++) {
        if (card->rows[i].reach != TREB_REACH_OK) continue;
        const int needed = count_needed_decimals(&card->rows[i], unit);
        if (needed < min_needed) min_needed = needed;
        if (needed > max_needed) max_needed = needed;
    }
    return (int)fmin(max_needed, min_needed + 2);
}

treb_rounded_setting treb_round_card_setting(const treb_range_card_row *row, treb_unit unit,
                                             int card_decimals) {
    const double tape_mark =
        strcmp(unit.symbol, "ft") == 0 && row->setting > 0.0 ? round_to_tape_mark(row) : NAN;
    if (!isnan(tape_mark))
        return (treb_rounded_setting){tape_mark, 0,
                                      treb_format_tape_length(TREB_IMPERIAL, tape_mark)};

    treb_rounded_setting rounded = {.decimals =
                                        (int)fmax(card_decimals, count_needed_decimals(row, unit))};
    rounded.value = round_to_decimals(row, unit, rounded.decimals);
    rounded.text =
        treb_format_numbers("%.*f%s%s", rounded.decimals, treb_convert_to_unit(unit, rounded.value),
                            treb_get_unit_separator(unit.symbol), unit.symbol);
    return rounded;
}

double treb_round_setting_finely(const treb_range_card_row *row) {
    const treb_unit base_unit = treb_get_unit("");
    const double width = row->max_setting - row->min_setting;
    const double decimals = width > 0.0 ? ceil(-log10(width)) + 2.0 : max_decimals;
    return round_to_decimals(row, base_unit, (int)fmin(fmax(decimals, 0.0), max_decimals));
}
