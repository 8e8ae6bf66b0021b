#include "library/table_file.h"

#include "format/throws/throws_file.h"
#include "library/file_reader.h"

#include <iconv.h>
#include <string.h>

enum {
    MAX_UTF8_EXPANSION = 3 ///< Bytes of UTF-8 for one byte of Windows-1252.
};

static bool read_bytes(const char *path, size_t max_size, treb_buffer *bytes,
                       treb_problem *problem) {
    const int error = treb_read_bounded_file(path, max_size, bytes);
    if (error) {
        return TREB_FAIL(problem, TREB_ERR_MALFORMED, "Cannot read the table {1}: {2}.",
                         TREB_QUOTED(path), TREB_TEXT(strerror(error)));
    }
    if (bytes->failed) return treb_fail_memory(problem);
    return bytes->size <= max_size ||
           TREB_FAIL(problem, TREB_ERR_MALFORMED, "The table is larger than {1} bytes.",
                     TREB_INTEGER(max_size));
}

/// A spreadsheet saves text as UTF-8, as UTF-16 with a byte-order mark, or in its ANSI code page.
static const char *get_encoding(const treb_buffer *bytes) {
    if (strncmp(treb_buffer_get_text(bytes), "\xff\xfe", 2) == 0 ||
        strncmp(treb_buffer_get_text(bytes), "\xfe\xff", 2) == 0)
        return "UTF-16";
    return treb_is_utf8_text(bytes->data, bytes->size) ? "UTF-8" : "WINDOWS-1252";
}

static bool decode_text(const treb_buffer *bytes, treb_buffer *text, treb_problem *problem) {
    char *input = bytes->data;
    size_t input_size = bytes->size;
    size_t free_size = MAX_UTF8_EXPANSION * input_size;
    char *output = treb_buffer_extend(text, free_size + 1);
    iconv_t converter = output ? iconv_open("UTF-8", get_encoding(bytes)) : NULL;
    if (!output || (intptr_t)converter == -1) return treb_fail_memory(problem);
    const bool is_converted = iconv(converter, &input, &input_size, &output, &free_size) == 0;
    iconv_close(converter);
    *output = '\0';
    return (is_converted && text->data + strlen(text->data) == output) ||
           TREB_FAIL(problem, TREB_ERR_MALFORMED,
                     "The table is not text in UTF-8, UTF-16 or Windows-1252. If the file is a "
                     "workbook, save the sheet as CSV.");
}

bool treb_read_table_file(const char *path, size_t max_size, treb_buffer *text,
                          treb_problem *problem) {
    treb_buffer bytes = {0};
    const bool is_read =
        read_bytes(path, max_size, &bytes, problem) && decode_text(&bytes, text, problem);
    treb_buffer_free(&bytes);
    return is_read;
}

bool treb_load_throws_file(cJSON *options, const char *path_key, treb_problem *problem) {
    if (!treb_json_get_member(options, path_key)) return true;
    treb_buffer text = {0};
    const bool is_read = treb_read_table_file(treb_json_get_string(options, path_key),
                                              TREB_MAX_THROWS_FILE_SIZE, &text, problem);
    cJSON_DeleteItemFromObjectCaseSensitive(options, path_key);
    const bool is_loaded = is_read && (cJSON_AddStringToObject(options, "throws", text.data) ||
                                       treb_fail_memory(problem));
    treb_buffer_free(&text);
    return is_loaded;
}
