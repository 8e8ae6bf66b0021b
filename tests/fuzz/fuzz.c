#include "fuzz/fuzz.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void require_true(bool condition, const char *invariant, const char *evidence) {
    if (condition) return;
    fprintf(stderr, "Expected that %s: %s\n", invariant, evidence);
    abort();
}

char *copy_to_exact_buffer(const void *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text) abort();
    return memcpy(text, data, size);
}

bool is_utf8(const char *text) {
    if (MB_CUR_MAX == 1)
        require_true(setlocale(LC_CTYPE, "C.UTF-8"), "there is a locale", "C.UTF-8");
    return mbstowcs(NULL, text, 0) != (size_t)-1;
}

cJSON *require_json(const treb_buffer *text) {
    require_true(is_utf8(treb_buffer_get_text(text)), "the output is UTF-8",
                 treb_buffer_get_text(text));
    cJSON *json = treb_json_parse(treb_buffer_get_text(text), text->size, NULL);
    require_true(json != NULL, "the output is strict JSON", treb_buffer_get_text(text));
    return json;
}

void require_error_message(const treb_problem *problem) {
    require_true(problem->status != TREB_OK && problem->message[0],
                 "a failure has a status and a message", problem->message);
}
