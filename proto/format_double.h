// Exact decimal formatting and rounding of doubles, many times as fast as printf() and strtod().
#pragma once

enum {
    TREB_DOUBLE_TEXT_SIZE = 32
};

/// Writes `value` with the fewest of 15, 16 or 17 significant digits that round-trip.
void treb_format_double(double value, char text[TREB_DOUBLE_TEXT_SIZE]);

/// Writes `value` as "%.*g" does with 1 to 15 `digits`, except that −0 is "0".
void treb_format_digits(double value, int digits, char text[TREB_DOUBLE_TEXT_SIZE]);

/// Returns the double nearest to `value` rounded to 1 to 15 significant decimal `digits`.
double treb_round_significant(double value, int digits);

/// Returns the multiple of `step` nearest to `value`, as the double with the shortest decimal form.
double treb_snap_to_step(double value, double step);
