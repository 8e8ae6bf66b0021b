#include "room/lesson/lesson_url.h"

#include "room/lesson/lesson_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MARKER "#lesson="
#define DATA_PREFIX "1."

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Returns a point and the eight digits that end the URL of `json`.
static treb_short_string format_checksum(const treb_buffer *json) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < json->size; i++) {
        hash = (hash ^ (unsigned char)json->data[i]) * 16777619U;
    }
    treb_short_string checksum;
    snprintf(checksum.text, sizeof checksum.text, ".%08" PRIx32, hash);
    return checksum;
}

static void encode_base64(const treb_buffer *bytes, treb_buffer *out) {
    unsigned bits = 0;
    unsigned bit_count = 0;
    for (size_t i = 0; i < bytes->size; i++) {
        bits = bits << 8U | (unsigned char)bytes->data[i];
        for (bit_count += 8; bit_count >= 6; bit_count -= 6) {
            treb_buffer_append(out, &alphabet[bits >> (bit_count - 6) & 63U], 1);
        }
    }
    if (bit_count > 0) treb_buffer_append(out, &alphabet[bits << (6 - bit_count) & 63U], 1);
}

/// Returns the address of the first character of `text` that is not in `alphabet`.
static const char *decode_base64(const char *text, treb_buffer *out) {
    const char *end = text + strspn(text, alphabet);
    unsigned bits = 0;
    unsigned bit_count = 0;
    for (; text < end; text++) {
        bits = bits << 6U | (unsigned)(strchr(alphabet, *text) - alphabet);
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        treb_buffer_append(out, &(unsigned char){(unsigned char)(bits >> bit_count)}, 1);
    }
    return end;
}

bool treb_is_lesson_url(const char *text) {
    const char *marker = strstr(text, MARKER);
    return marker && !memchr(text, '{', (size_t)(marker - text));
}

/// Copies `text` without white space and ">", which a browser's address bar may have escaped.
static void remove_line_breaks(const char *text, treb_buffer *out) {
    for (; *text; text++) {
        if (text[0] == '%' && text[1] && text[2]) {
            text += 2;
        } else if (!strchr(" \t\r\n>", *text)) {
            treb_buffer_append(out, text, 1);
        }
    }
}

static treb_lesson *decode_lesson(const char *data, treb_problem *problem) {
    treb_buffer text = {0};
    treb_buffer json = {0};
    treb_lesson *lesson = NULL;
    remove_line_breaks(data, &text);
    const char *end = decode_base64(treb_buffer_get_text(&text), &json);
    const treb_short_string checksum = format_checksum(&json);
    if (text.failed || json.failed) {
        treb_fail_memory(problem);
    } else if (strncmp(end, checksum.text, strlen(checksum.text)) != 0) {
        TREB_FAIL(problem, TREB_ERR_MALFORMED,
                  "This lesson's link is cut off or damaged. Copy the whole of it, or ask for the "
                  "lesson as a file.");
    } else {
        lesson = treb_lesson_parse(treb_buffer_get_text(&json), json.size, problem);
    }
    treb_buffer_free(&text);
    treb_buffer_free(&json);
    return lesson;
}

treb_lesson *treb_lesson_parse_text_or_url(const char *text, size_t length, treb_problem *problem) {
    if (!treb_is_lesson_url(text)) return treb_lesson_parse(text, length, problem);
    const char *value = strstr(text, MARKER) + strlen(MARKER);
    if (strncmp(value, DATA_PREFIX, strlen(DATA_PREFIX)) == 0)
        return decode_lesson(value + strlen(DATA_PREFIX), problem);

    const treb_string key = treb_format_string("%.*s", (int)strspn(value, alphabet), value);
    treb_lesson *lesson = treb_lesson_load_built_in(key.text, problem);
    if (!lesson) {
        TREB_FAIL(problem, TREB_ERR_VALUE,
                  "There is no lesson {1} here. Its link may be cut off: copy the whole of it.",
                  TREB_QUOTED(key.text));
    }
    return lesson;
}

/// Returns the key of a built-in `lesson`; otherwise "".
static treb_short_string find_key(const treb_lesson *lesson) {
    for (const treb_embedded_file *file = treb_lesson_files; lesson->is_built_in && file->name;
         file++) {
        cJSON *json = cJSON_Parse(file->data);
        const bool is_equal = cJSON_Compare(json, lesson->file, true);
        cJSON_Delete(json);
        if (is_equal) return treb_get_lesson_key(file);
    }
    return (treb_short_string){""};
}

void treb_lesson_write_url(const treb_lesson *lesson, treb_buffer *out) {
    const treb_short_string key = find_key(lesson);
    treb_buffer_printf(out, "/" MARKER "%s", key.text);
    if (key.text[0]) return;

    treb_buffer json = {0};
    treb_json_write(cJSON_Duplicate(lesson->file, true), &json);
    treb_buffer_printf(out, DATA_PREFIX);
    encode_base64(&json, out);
    treb_buffer_printf(out, "%s", format_checksum(&json).text);
    out->failed = out->failed || json.failed;
    treb_buffer_free(&json);
}
