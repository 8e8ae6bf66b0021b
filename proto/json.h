// A wrapper for cJSON: strict parsing, round-trip numbers and null-safe accessors.
#pragma once

#include "proto/buffer.h"
#include "proto/format_double.h"
#include "proto/utf8.h"

#include <cjson/cJSON.h>

enum {
    TREB_JSON_MAX_DEPTH = 16
};

typedef enum treb_json_status {
    TREB_JSON_OK,
    TREB_JSON_NOT_UTF8, ///< An invalid sequence, a NUL or a lone surrogate, raw or escaped.
    TREB_JSON_BAD_ESCAPE,
    TREB_JSON_TOO_DEEP,
    TREB_JSON_EMPTY,
    TREB_JSON_BAD_SYNTAX,
    TREB_JSON_NOT_OBJECT,
} treb_json_status;

typedef struct treb_json_error {
    treb_json_status status;
    int line; ///< The line of a syntax error, from 1.
} treb_json_error;

/// Parses one JSON object, which the caller deletes. `text[length]` must be NUL. On failure returns
/// NULL and sets `*error`, unless `error` is NULL.
cJSON *treb_json_parse(const char *text, size_t length, treb_json_error *error);

/// As treb_json_parse(), but substitutes `?` for whatever would be TREB_JSON_NOT_UTF8.
cJSON *treb_json_parse_lossy(const char *text, size_t length);

/// Returns a number that round-trips `value`; null if `value` is not finite.
cJSON *treb_json_make_number(double value);

cJSON *treb_json_make_number_array(const double *values, int count);

/// Returns an item that is written as the JSON in `text`, or NULL. Empties `text`.
cJSON *treb_json_make_raw(treb_buffer *text);

/// Adds `item` to `object`, or deletes `item` on failure. `key` must outlive `object`.
void treb_json_put(cJSON *object, const char *key, cJSON *item);

/// Appends an empty object to `array`, and returns the new object.
cJSON *treb_json_add_object(cJSON *array);

/// Appends `json` to `out` as compact text, and deletes `json`. Invalid or truncated UTF-8 is
/// replaced, because a browser closes a WebSocket that sends any.
void treb_json_write(cJSON *json, treb_buffer *out);

/// Appends `text` to `out` as a JSON string, for treb_json_make_raw().
void treb_json_write_string(const char *text, treb_buffer *out);

/// Returns a string; null if `text` is NULL.
cJSON *treb_json_make_string(const char *text);

// Case-sensitive accessors. They return NULL, "" or NaN if `object` is NULL, or if the member `key`
// is missing or has another type.
const cJSON *treb_json_get_member(const cJSON *object, const char *key);
const char *treb_json_get_string(const cJSON *object, const char *key);
double treb_json_get_number(const cJSON *object, const char *key);

bool treb_json_member_equals(const cJSON *object, const char *key, const char *text);

/// Returns a label for the type of `item`, such as "a list" or "true".
const char *treb_json_describe_type(const cJSON *item);

/// Appends `item` to `array`, or deletes `item` on failure.
void treb_json_append(cJSON *array, cJSON *item);

/// Returns an object whose only member is "type".
cJSON *treb_json_make_message(const char *type);

static inline bool treb_json_is_empty_string(const cJSON *item) {
    return cJSON_IsString(item) && item->valuestring[0] == '\0';
}
