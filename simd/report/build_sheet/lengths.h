// Formats the lengths of a build sheet, with no-break spaces so that a line never splits one.
#pragma once

#include "format/messages.h"

/// Replaces each space in `text` by a no-break space.
treb_short_string treb_join_words(const char *text);

/// Formats `length` [m] as a tape reads: to a millimetre, or a sixteenth of an inch.
treb_short_string treb_format_cut_length(treb_unit_system units, double length);

/// Rounds `length` [m] up by a few per cent to a round figure, where precision does not matter.
double treb_round_up_length(treb_unit_system units, double length);

/// As treb_format_measure_in(), but rounds a large `value` to `digits` too.
treb_short_string treb_format_figure(treb_unit_system units, double value, int digits,
                                     const char *base);

/// Formats a required strength or mass, rounded up to two digits in its display unit.
treb_short_string treb_format_min_figure(treb_unit_system units, double value, const char *base);

/// Formats the smallest drill that clears `diameter` [m], in millimetres or sixteenths.
treb_short_string treb_format_drill_size(treb_unit_system units, double diameter);

/// Formats `size` [m], the diameter or thickness of stock. It is a fraction of an inch only if that
/// is accurate, as "1 1/2 in" is and "1.66 in" would not be.
treb_short_string treb_format_stock_size(treb_unit_system units, double size);

/// Formats two sizes [m] with one unit: "38 × 89 mm", or "1 1/2 × 3 1/2 in".
treb_short_string treb_format_size_pair(treb_unit_system units, double first, double second);

/// Formats `distance` [m], rounded up to a metre or a foot, or to a tenth of one if under 10.
treb_short_string treb_format_min_distance(treb_unit_system units, double distance);

// Arguments of a message.
#define TREB_CUT_LENGTH(units, length) TREB_TEXT(treb_format_cut_length(units, length).text)
#define TREB_FIGURE(units, value, digits, base) \
    TREB_TEXT(treb_format_figure(units, value, digits, base).text)
#define TREB_MIN_FIGURE(units, value, base) \
    TREB_TEXT(treb_format_min_figure(units, value, base).text)
#define TREB_STOCK_SIZE(units, size) TREB_TEXT(treb_format_stock_size(units, size).text)
#define TREB_MIN_DISTANCE(units, distance) TREB_TEXT(treb_format_min_distance(units, distance).text)
