#include "proto/format_double.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__extension__ typedef unsigned __int128 uint128;

enum {
    MIN_DECADE = -4, ///< %g uses an exponent below 10^MIN_DECADE and from 10^END_DECADE.
    END_DECADE = 15,
    MAX_DIGITS = 17,
};

static const double decades[] = {1e-4, 1e-3, 1e-2, 1e-1, 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,
                                 1e6,  1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
// clang-format off
static const uint64_t powers_of_five[] = {
    1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625,
    1220703125, 6103515625, 30517578125, 152587890625, 762939453125, 3814697265625, 19073486328125,
    95367431640625};
// clang-format on

/// The value `mantissa` / 2^`shift`.
typedef struct binary_float {
    uint64_t mantissa;
    int shift;
} binary_float;

static binary_float decompose_double(double magnitude) {
    const uint64_t implicit_bit = (uint64_t)1 << 52U;
    uint64_t bits = 0;
    memcpy(&bits, &magnitude, sizeof bits);
    return (binary_float){(bits & (implicit_bit - 1)) | implicit_bit, 1075 - (int)(bits >> 52U)};
}

/// Rounds `number` × 10^`decimals` exactly into `*integer`, and returns whether that decimal parses
/// back to `number`. No decimal of at most 17 digits is midway between two doubles; a power of two,
/// whose lower neighbour is nearer, is exact in fewer digits.
static bool round_to_decimals(binary_float number, int decimals, uint64_t *integer) {
    const unsigned shift = (unsigned)(number.shift - decimals);
    const uint128 exact = (uint128)number.mantissa * powers_of_five[decimals];
    const uint128 is_odd = exact >> shift & 1U; // Round half to even.
    *integer = (uint64_t)((exact + ((uint128)1 << (shift - 1)) - 1 + is_odd) >> shift);
    const uint128 rounded = (uint128)*integer << shift;
    return 2 * (rounded > exact ? rounded - exact : exact - rounded) < powers_of_five[decimals];
}

/// Writes `integer` zero-padded, in groups of four digits whose divisions can run in parallel.
static void write_twenty_digits(uint64_t integer, char *digits) {
    for (int group = 16; group >= 0; group -= 4, integer /= 10000) {
        const unsigned high = (unsigned)(integer % 10000) / 100;
        const unsigned low = (unsigned)(integer % 10000) % 100;
        digits[group] = (char)('0' + high / 10);
        digits[group + 1] = (char)('0' + high % 10);
        digits[group + 2] = (char)('0' + low / 10);
        digits[group + 3] = (char)('0' + low % 10);
    }
}

/// Writes `integer` / 10^`decimals` without redundant zeros.
static void write_decimal(uint64_t integer, int decimals, char *text) {
    char digits[21] = "0";
    write_twenty_digits(integer, &digits[1]);
    const char *point = &digits[21 - decimals];
    const char *first = digits;
    const char *end = &digits[21];
    while (first < point - 1 && *first == '0') {
        first++;
    }
    while (end > point && end[-1] == '0') {
        end--;
    }
    size_t length = 0;
    for (; first < end; first++) {
        if (first == point) text[length++] = '.';
        text[length++] = *first;
    }
    text[length] = '\0';
}

static void format_with_printf(double value, char *text) {
    for (int digits = 15; digits <= MAX_DIGITS; digits++) {
        snprintf(text, TREB_DOUBLE_TEXT_SIZE, "%.*g", digits, value);
        if (strtod(text, NULL) == value) return;
    }
}

/// Returns the exponent of the leading digit of `magnitude`; END_DECADE if `magnitude` is NaN or
/// outside the range of `decades`.
static int find_decade(double magnitude) {
    if (!(magnitude >= decades[0])) return END_DECADE;
    int decade = MIN_DECADE;
    while (decade < END_DECADE && magnitude >= decades[decade + 1 - MIN_DECADE]) {
        decade++;
    }
    return decade;
}

void treb_format_double(double value, char text[TREB_DOUBLE_TEXT_SIZE]) {
    const double magnitude = fabs(value);
    if (magnitude == 0.0) { // Also −0.
        memcpy(text, "0", sizeof "0");
        return;
    }
    const int decade = find_decade(magnitude);
    if (decade == END_DECADE) {
        format_with_printf(value, text);
        return;
    }

    uint64_t integer = 0;
    int digits = 15;
    while (!round_to_decimals(decompose_double(magnitude), digits - 1 - decade, &integer) &&
           digits < MAX_DIGITS) {
        digits++;
    }
    text[0] = '-';
    write_decimal(integer, digits - 1 - decade, &text[value < 0.0]);
}

void treb_format_digits(double value, int digits, char text[TREB_DOUBLE_TEXT_SIZE]) {
    const int decimals = digits - 1 - find_decade(fabs(value));
    if (value == 0.0) {
        memcpy(text, "0", sizeof "0");
    } else if (decimals > 0) { // With no decimals, rounding up can need an exponent.
        uint64_t integer = 0;
        round_to_decimals(decompose_double(fabs(value)), decimals, &integer);
        text[0] = '-';
        write_decimal(integer, decimals, &text[value < 0.0]);
    } else {
        snprintf(text, TREB_DOUBLE_TEXT_SIZE, "%.*g", digits, value);
    }
}

double treb_round_significant(double value, int digits) {
    const int decimals = digits - 1 - find_decade(fabs(value));
    if (value == 0.0) return value;
    if (decimals < 0) {
        char text[TREB_DOUBLE_TEXT_SIZE];
        snprintf(text, sizeof text, "%.*g", digits, value);
        return strtod(text, NULL);
    }
    uint64_t integer = 0;
    round_to_decimals(decompose_double(fabs(value)), decimals, &integer);
    // Both operands are exact, so the quotient is the double nearest to the decimal.
    return copysign((double)integer / (double)(powers_of_five[decimals] << (unsigned)decimals),
                    value);
}

double treb_snap_to_step(double value, double step) {
    // Dividing by an integer gives 0.35, where multiplying by 0.05 gives 0.35000000000000003.
    const double step_count = round(value / step);
    return step < 1.0 ? step_count / round(1.0 / step) : step_count * step;
}
