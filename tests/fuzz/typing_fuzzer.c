// Fuzzes one typed line: as a quantity, an answer, a code, a nickname, and a room's or lesson's
// URL.
#include "classroom/nickname.h"
#include "classroom/pupil_code.h"
#include "format/quantity.h"
#include "format/result_json.h"
#include "fuzz/fuzz.h"
#include "net/url.h"
#include "proto/join_code.h"
#include "room/lesson/answer.h"
#include "room/lesson/lesson_url.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void read_quantity(const char *text, const treb_param *param, treb_unit_system system) {
    treb_problem problem = {0};
    double value = 0.0;
    if (!treb_parse_quantity(param, text, treb_get_input_unit(system, param->unit), &value,
                             &problem)) {
        require_error_message(&problem);
        // Formatting is slow, and treats the quoted text alike for every parameter.
        if (param == treb_params) cJSON_Delete(treb_make_problem_json(&problem, system));
        return;
    }
    const bool is_in_range = value >= param->limits.min && value <= param->limits.max;
    require_true(is_in_range || (param->allows_auto && value == TREB_AUTO),
                 "a value is within its limits", param->key);
}

static void read_code(const char *text) {
    treb_join_code join_code;
    require_true(!treb_parse_join_code(text, &join_code) || treb_is_join_code(join_code.text),
                 "a code names a class", text);
    char normalised[TREB_PUPIL_CODE_SIZE];
    char code[TREB_PUPIL_CODE_SIZE];
    require_true(!treb_parse_pupil_code(text, normalised) ||
                     (treb_parse_pupil_code(normalised, code) && strcmp(normalised, code) == 0),
                 "normalising a pupil's code is idempotent", text);
}

static void read_answer(const char *text, treb_answer_type type) {
    if (!is_utf8(text)) return; // The JSON parser refuses such a command.
    const treb_lesson_step step = {.answer_type = type, .choice_count = 3, .unit = "m"};
    treb_problem problem = {0};
    treb_answer answer = {0};
    cJSON *value = treb_json_make_string(text);
    if (treb_parse_answer(&step, value, TREB_METRIC, &answer, &problem)) {
        require_true(is_utf8(answer.text), "an answer is UTF-8", text);
        require_true(type == TREB_ANSWER_SENTENCE || isfinite(answer.number), "an answer is finite",
                     text);
        free(answer.text);
    } else {
        require_error_message(&problem);
    }
    cJSON_Delete(value);
}

static void read_lesson_url(const char *text) {
    if (!treb_is_lesson_url(text)) return;
    treb_problem problem = {0};
    treb_lesson *lesson = treb_lesson_parse_text_or_url(text, strlen(text), &problem);
    if (!lesson) require_error_message(&problem);
    treb_lesson_destroy(lesson);
}

static void read_nickname(const char *text) {
    treb_problem problem = {0};
    char normalised[TREB_NICKNAME_SIZE];
    char reparsed[TREB_NICKNAME_SIZE];
    if (!treb_nickname_read(text, normalised, &problem)) {
        require_error_message(&problem);
        return;
    }
    require_true(treb_nickname_read(normalised, reparsed, &problem) &&
                     strcmp(normalised, reparsed) == 0,
                 "normalising a nickname is idempotent", normalised);
}

static void read_url(const char *text) {
    view_url address;
    view_url reparsed;
    if (view_url_parse(text, &address) || !address.room[0]) return;
    const view_string url = view_url_format(&address);
    require_true(!view_url_parse(url.text, &reparsed) && reparsed.port == address.port &&
                     strcmp(reparsed.host, address.host) == 0 &&
                     strcmp(reparsed.room, address.room) == 0,
                 "a formatted URL parses to the same room", url.text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = copy_to_exact_buffer(data, size);
    static const char *const tags[] = {"en", "de", "de-CH", "es", "fr"};
    treb_use_language(treb_find_language(text)); // The text is also tried as a list of tags.
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        treb_use_language(treb_find_language(tags[(size + i) % TREB_COUNT(tags)]));
        read_quantity(text, &treb_params[i],
                      (treb_unit_system)((size + i) % TREB_UNIT_SYSTEM_COUNT));
    }
    for (treb_answer_type type = 0; type < TREB_ANSWER_NONE; type++) {
        read_answer(text, type);
    }
    treb_use_language(NULL);
    read_lesson_url(text);
    read_code(text);
    read_nickname(text);
    read_url(text);
    free(text);
    return 0;
}
