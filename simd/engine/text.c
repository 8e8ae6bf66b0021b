#include "engine/text.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const size_t max_excerpt_size = 40;

treb_string treb_format_string(const char *format, ...) {
    treb_string string;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(string.text, sizeof string.text, format, arguments);
    va_end(arguments);
    return string;
}

/// Returns the size of the printable character at `text`, or 0. This does not use libutf8proc,
/// because programs link libtrebuchet.a without it.
static size_t measure_character(const unsigned char *text) {
    if (text[0] < 0x80) return iscntrl(text[0]) ? 0 : 1;
    if (text[0] < 0xc2 || text[0] > 0xf4) return 0;

    const size_t size = 2U + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xc0U) != 0x80) return 0;
    }
    return size;
}

size_t treb_get_prefix_length(const char *text, size_t max_length) {
    const char *end = memchr(text, '\0', max_length);
    size_t length = end ? (size_t)(end - text) : max_length;
    while (length > 0 && ((unsigned char)text[length] & 0xc0U) == 0x80U) {
        length--;
    }
    return length;
}

treb_short_string treb_make_excerpt(const char *text) {
    treb_short_string excerpt = {0};
    size_t length = 0;
    while (text[length] && length < max_excerpt_size) {
        const size_t size = measure_character((const unsigned char *)&text[length]);
        memcpy(&excerpt.text[length], size > 0 ? &text[length] : "?", size > 0 ? size : 1);
        length += size > 0 ? size : 1;
    }
    if (text[length]) memcpy(&excerpt.text[length], "…", sizeof "…");
    return excerpt;
}

const char *treb_get_unit_separator(const char *unit) {
    return unit[0] == '\0' || strcmp(unit, "°") == 0 || unit[0] == '%' ? "" : " ";
}

/// Avoids log10(), since the engine links no libm function whose result varies between systems.
/// `magnitude` is at least 1e-6. A rounding error below a power of ten counts as that power.
static int get_decimal_exponent(double magnitude) {
    const double scaled = magnitude * 1e6 * (1.0 + 1e-15);
    int exponent = -6;
    double power = 10.0;
    for (; exponent < DBL_DECIMAL_DIG && scaled >= power; exponent++) {
        power *= 10.0;
    }
    return exponent;
}

treb_short_string treb_format_english_measure(double value, int digits, const char *unit) {
    if (!isfinite(value)) return (treb_short_string){"–"};

    // A magnitude below 1e-6 is rounding error at every scale that the engine allows.
    if (fabs(value) < 1e-6) value = 0.0;
    const int decimals = value == 0.0 ? 0 : digits - 1 - get_decimal_exponent(fabs(value));
    treb_short_string string;
    snprintf(string.text, sizeof string.text, "%.*f%s%s", decimals > 0 ? decimals : 0, value,
             treb_get_unit_separator(unit), unit);
    return string;
}
