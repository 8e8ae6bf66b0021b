// Fixed-size strings that are returned by value, so that a caller can format one inside a call.
#pragma once

#include <stddef.h>

#define TREB_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef struct treb_string {
    char text[1024];
} treb_string;

typedef struct treb_short_string {
    char text[64];
} treb_short_string;

/// printf() into a string, truncating. For file names, keys and other text that is not language.
__attribute__((format(printf, 1, 2))) treb_string treb_format_string(const char *format, ...);

/// Returns the length of the longest prefix of `text` that ends between UTF-8 characters, and has
/// at most `max_length` bytes.
size_t treb_get_prefix_length(const char *text, size_t max_length);

/// Returns about the first 40 bytes of `text`, with `?` for each control character or invalid byte.
treb_short_string treb_make_excerpt(const char *text);

/// Returns what goes between a number and `unit`: a space, or nothing for "", "°" and "%".
const char *treb_get_unit_separator(const char *unit);

/// Formats `value` to `digits` significant digits with no exponent, and appends `unit`: "201.1 m".
/// Returns a dash if `value` is not finite.
treb_short_string treb_format_english_measure(double value, int digits, const char *unit);
