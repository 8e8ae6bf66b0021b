#include "proto/json.h"

#include "proto/language.h"
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    ESCAPE_LENGTH = 6 ///< The length of \uXXXX.
};

/// Returns the UTF-16 code unit of the \uXXXX at `escape`, or −1 if there is no such escape.
static long parse_code_unit(const char *escape) {
    if (escape[0] != '\\' || escape[1] != 'u') return -1;
    char digits[5] = "";
    for (int i = 0; i < 4; i++) {
        if (!isxdigit((unsigned char)escape[2 + i])) return -1;
        digits[i] = escape[2 + i];
    }
    return strtol(digits, NULL, 16);
}

/// Returns the length of the \u escape or surrogate pair at `escape`; 0 for an incomplete escape,
/// a NUL or a lone surrogate. cJSON would truncate the string at either of the first two.
static size_t measure_unicode_escape(const char *escape) {
    const long unit = parse_code_unit(escape);
    if (unit < 0xd800 || unit >= 0xe000) return unit > 0 ? ESCAPE_LENGTH : 0;
    const long low = unit < 0xdc00 ? parse_code_unit(&escape[ESCAPE_LENGTH]) : -1;
    return low >= 0xdc00 && low < 0xe000 ? 2 * ESCAPE_LENGTH : 0;
}

/// Detects input that cJSON would misparse, or that would make its recursion too deep.
static treb_json_status validate_input(const char *text, size_t length) {
    if (!treb_is_utf8_text(text, length)) return TREB_JSON_NOT_UTF8;

    bool is_in_string = false;
    int depth = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '"') {
            is_in_string = !is_in_string;
        } else if (is_in_string && text[i] == '\\') {
            const size_t size = text[i + 1] == 'u' ? measure_unicode_escape(&text[i]) : 2;
            // An encoder writes a NUL or a lone surrogate for an undecodable file.
            if (size == 0 && parse_code_unit(&text[i]) >= 0) return TREB_JSON_NOT_UTF8;
            if (size == 0) return TREB_JSON_BAD_ESCAPE;
            i += size - 1;
        } else if (!is_in_string) {
            depth += (text[i] == '{' || text[i] == '[') - (text[i] == '}' || text[i] == ']');
            if (depth > TREB_JSON_MAX_DEPTH) return TREB_JSON_TOO_DEEP;
        }
    }
    return TREB_JSON_OK;
}

static treb_json_error locate_syntax_error(const char *text, const char *error_position) {
    if (text[strspn(text, " \t\r\n")] == '\0') return (treb_json_error){TREB_JSON_EMPTY, 0};
    treb_json_error error = {TREB_JSON_BAD_SYNTAX, 1};
    for (; text < error_position; text++) {
        error.line += *text == '\n';
    }
    return error;
}

cJSON *treb_json_parse(const char *text, size_t length, treb_json_error *error) {
    treb_json_error ignored;
    if (!error) error = &ignored;
    *error = (treb_json_error){validate_input(text, length), 0};
    if (error->status != TREB_JSON_OK) return NULL;

    const char *error_position = text;
    cJSON *root = cJSON_ParseWithLengthOpts(text, length + 1, &error_position, true);
    if (cJSON_IsObject(root)) return root;

    *error = root ? (treb_json_error){TREB_JSON_NOT_OBJECT, 0}
                  : locate_syntax_error(text, error_position);
    cJSON_Delete(root);
    return NULL;
}

cJSON *treb_json_parse_lossy(const char *text, size_t length) {
    char *copy = malloc(length + 1);
    if (!copy) return NULL;
    for (size_t i = 0; i < length; i++) {
        copy[i] = (char)(text[i] ? text[i] : '?');
    }
    copy[length] = '\0';
    treb_utf8_sanitize(copy);
    for (char *escape = copy; (escape = strchr(escape, '\\')) && escape[1];) {
        const size_t size = escape[1] == 'u' ? measure_unicode_escape(escape) : 2;
        if (size == 0) *escape = '?';
        escape += size;
    }
    cJSON *root = treb_json_parse(copy, length, NULL);
    free(copy);
    return root;
}

cJSON *treb_json_make_number(double value) {
    if (!isfinite(value)) return cJSON_CreateNull();
    char text[TREB_DOUBLE_TEXT_SIZE];
    treb_format_double(value, text);
    return cJSON_CreateRaw(text);
}

cJSON *treb_json_make_number_array(const double *values, int count) {
    cJSON *array = cJSON_CreateArray();
    for (int i = 0; array && i < count; i++) {
        cJSON_AddItemToArray(array, treb_json_make_number(values[i]));
    }
    return array;
}

cJSON *treb_json_make_raw(treb_buffer *text) {
    cJSON *json = text->failed ? NULL : cJSON_CreateNull();
    if (json) { // cJSON_CreateRaw() would copy `text`. cJSON_Delete() frees `valuestring`.
        json->type = cJSON_Raw;
        json->valuestring = text->data;
        text->data = NULL;
    }
    treb_buffer_free(text);
    return json;
}

void treb_json_put(cJSON *object, const char *key, cJSON *item) {
    if (!cJSON_AddItemToObjectCS(object, key, item)) cJSON_Delete(item);
}

cJSON *treb_json_add_object(cJSON *array) {
    cJSON *object = array ? cJSON_CreateObject() : NULL;
    cJSON_AddItemToArray(array, object);
    return object;
}

void treb_json_write(cJSON *json, treb_buffer *out) {
    char *text = cJSON_PrintBuffered(json, 8192, false);
    cJSON_Delete(json);
    if (text) {
        treb_utf8_sanitize(text);
        treb_buffer_append(out, text, strlen(text));
    }
    out->failed = out->failed || !text;
    free(text);
}

void treb_json_write_string(const char *text, treb_buffer *out) {
    treb_buffer_append(out, "\"", 1);
    while (*text) {
        size_t length = 0;
        while ((unsigned char)text[length] >= ' ' && text[length] != '"' && text[length] != '\\') {
            length++;
        }
        treb_buffer_append(out, text, length);
        text += length;
        if (*text) treb_buffer_printf(out, "\\u%04x", (unsigned)*text++);
    }
    treb_buffer_append(out, "\"", 1);
}

cJSON *treb_json_make_string(const char *text) {
    return text ? cJSON_CreateString(text) : cJSON_CreateNull();
}

const cJSON *treb_json_get_member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

const char *treb_json_get_string(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(treb_json_get_member(object, key));
    return text ? text : "";
}

double treb_json_get_number(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(treb_json_get_member(object, key));
}

const char *treb_json_describe_type(const cJSON *item) {
    if (cJSON_IsNumber(item)) return TREB_ID("a number");
    if (cJSON_IsString(item)) return TREB_ID("text");
    if (cJSON_IsBool(item)) return cJSON_IsTrue(item) ? TREB_ID("true") : TREB_ID("false");
    if (cJSON_IsArray(item)) return TREB_ID("a list");
    return cJSON_IsObject(item) ? TREB_ID("an object") : "null";
}

bool treb_json_member_equals(const cJSON *object, const char *key, const char *text) {
    return strcmp(treb_json_get_string(object, key), text) == 0;
}

void treb_json_append(cJSON *array, cJSON *item) {
    if (!cJSON_AddItemToArray(array, item)) cJSON_Delete(item);
}

cJSON *treb_json_make_message(const char *type) {
    cJSON *object = cJSON_CreateObject();
    treb_json_put(object, "type", treb_json_make_string(type));
    return object;
}
