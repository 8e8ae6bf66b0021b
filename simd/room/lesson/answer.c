#include "room/lesson/answer.h"

#include "format/number_parser.h"
#include "format/quantity.h"
#include "storage/write_batch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double max_number = 1e12;

/// Returns a copy of `text` in which each run of spaces and control characters is one space, and
/// none is at either end; or NULL.
static char *copy_as_one_line(const char *text) {
    char *line = malloc(strlen(text) + 1);
    size_t length = 0;
    for (; line && *text; text++) {
        const bool is_space = (unsigned char)*text <= ' ' || *text == '\x7f';
        if (is_space && (length == 0 || line[length - 1] == ' ')) continue;
        line[length++] = (char)(is_space ? ' ' : *text);
    }
    if (line) line[length - (length > 0 && line[length - 1] == ' ')] = '\0';
    return line;
}

static bool check_sentence(const char *text, treb_problem *problem) {
    const int length = treb_utf8_count_characters(text, strlen(text));
    if (length == 0) return TREB_FAIL(problem, TREB_ERR_VALUE, "Write an answer first.");
    return length <= TREB_MAX_SENTENCE_LENGTH ||
           TREB_FAIL(problem, TREB_ERR_RANGE, "Your answer has {1} characters. The limit is {2}.",
                     TREB_INTEGER(length), TREB_INTEGER(TREB_MAX_SENTENCE_LENGTH));
}

static bool is_ambiguous_number(const char *text) {
    return treb_parse_mixed_number(text + strcspn(text, "0123456789")).status ==
           TREB_NUMBER_AMBIGUOUS;
}

/// Returns `text` without a final `unit`, if the quantity parser has no spelling for that unit.
static treb_string remove_symbol(const char *text, treb_unit unit) {
    const size_t length = strlen(text);
    const size_t symbol_length = strlen(unit.symbol);
    const bool has_symbol = !treb_unit_find(unit.symbol, unit.base) && length > symbol_length &&
                            strcmp(text + length - symbol_length, unit.symbol) == 0;
    return treb_format_string("%.*s", (int)(length - (has_symbol ? symbol_length : 0)), text);
}

static bool parse_number(const treb_lesson_step *step, const cJSON *value, const char *text,
                         treb_unit_system units, double *number, treb_problem *problem) {
    const treb_param param = {
        // TRANSLATORS: The subject of an error, as in: Your answer is "1.125", which could be…
        .key = _("Your answer"),
        .unit = step->unit,
        .limits = {-max_number, max_number}};
    const treb_unit unit = treb_get_display_unit(units, step->unit);
    if (cJSON_IsString(value)
            ? treb_parse_quantity(&param, remove_symbol(text, unit).text, unit, number, problem)
            : treb_parse_quantity_json(&param, value, unit, number, problem))
        return true;
    problem->keys[0] = NULL;
    if (is_ambiguous_number(text)) return false;
    return TREB_FAIL(problem, TREB_ERR_VALUE, "Give one number, such as {1}.",
                     TREB_MEASURE(treb_convert_from_unit(unit, 12.5), 3, step->unit));
}

static bool parse_choice(const treb_lesson_step *step, const cJSON *value, double *number,
                         treb_problem *problem) {
    const treb_param param = {
        .key = "value", .unit = "", .kind = TREB_PARAM_INTEGER, .limits = {1, step->choice_count}};
    return treb_parse_quantity_json(&param, value, treb_get_unit(""), number, problem);
}

bool treb_parse_answer(const treb_lesson_step *step, const cJSON *value, treb_unit_system units,
                       treb_answer *answer, treb_problem *problem) {
    const bool has_text = cJSON_IsString(value) && step->answer_type != TREB_ANSWER_CHOICE;
    bool is_valid = false;
    answer->number = NAN;
    answer->text = copy_as_one_line(has_text ? value->valuestring : "");
    if (!answer->text) return treb_fail_memory(problem);
    if (step->answer_type == TREB_ANSWER_NUMBER) {
        is_valid = parse_number(step, value, answer->text, units, &answer->number, problem);
    } else if (step->answer_type == TREB_ANSWER_CHOICE) {
        is_valid = parse_choice(step, value, &answer->number, problem);
    } else {
        is_valid = check_sentence(answer->text, problem);
    }
    if (!is_valid) free(answer->text);
    return is_valid;
}

treb_mark treb_mark_answer(const treb_lesson_step *step, const treb_answer *answer) {
    if (!treb_step_is_marked(step)) return TREB_MARK_NONE;
    const bool is_right = step->answer_type == TREB_ANSWER_NUMBER
                              ? fabs(answer->number - step->expected) <= step->tolerance
                              : answer->number == step->correct_choice;
    return is_right ? TREB_MARK_RIGHT : TREB_MARK_WRONG;
}

cJSON *treb_make_answer_document(const treb_answer *answer) {
    cJSON *document = cJSON_CreateObject();
    treb_json_put(document, "lesson", treb_json_make_number(answer->key.lesson_number));
    treb_json_put(document, "pupil", treb_json_make_number(answer->key.pupil_id));
    treb_json_put(document, "step_index", treb_json_make_number(answer->key.step_index));
    treb_json_put(document, "number", treb_json_make_number(answer->number));
    treb_json_put(document, "text", treb_json_make_string(answer->text));
    treb_json_put(document, "time", treb_json_make_number(answer->time));
    treb_json_put(document, "serial", treb_json_make_number(answer->serial));
    treb_json_put(document, "homework_round", treb_json_make_number(answer->homework_round));
    return document;
}

treb_answer treb_read_answer_document(const cJSON *document) {
    const double number = treb_json_get_number(document, "number");
    return (treb_answer){
        .key = {treb_read_stored_count(document, "lesson"),
                treb_read_stored_count(document, "pupil"),
                (int)treb_read_stored_number(document, "step_index", TREB_MAX_STEPS - 1)},
        .number = fabs(number) <= max_number ? number : NAN,
        .text = copy_as_one_line(treb_json_get_string(document, "text")),
        .time = treb_read_stored_number(document, "time", 1e15),
        .serial = treb_read_stored_count(document, "serial"),
        .homework_round = treb_read_stored_count(document, "homework_round"),
    };
}

static int compare_keys(treb_answer_key a, treb_answer_key b) {
    if (a.lesson_number != b.lesson_number) return a.lesson_number - b.lesson_number;
    return a.pupil_id != b.pupil_id ? a.pupil_id - b.pupil_id : a.step_index - b.step_index;
}

int treb_answer_list_find_index(const treb_answer_list *list, treb_answer_key key) {
    int low = 0;
    int high = treb_answer_list_count(list);
    while (low < high) {
        const int middle = (low + high) / 2;
        if (compare_keys(treb_answer_list_get_items(list)[middle].key, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const treb_answer *treb_answer_list_find(const treb_answer_list *list, treb_answer_key key) {
    const int index = treb_answer_list_find_index(list, key);
    if (index == treb_answer_list_count(list)) return NULL;
    const treb_answer *answer = &treb_answer_list_get_items(list)[index];
    return compare_keys(answer->key, key) == 0 ? answer : NULL;
}

bool treb_answer_list_put(treb_answer_list *list, treb_answer answer) {
    const int count = treb_answer_list_count(list);
    const int index = treb_answer_list_find_index(list, answer.key);
    const bool is_new = !treb_answer_list_find(list, answer.key);
    if (is_new && answer.text) treb_buffer_append(&list->items, &answer, sizeof answer);
    if (!answer.text || treb_answer_list_count(list) != count + is_new) {
        free(answer.text);
        return false;
    }
    treb_answer *slot = (treb_answer *)list->items.data + index;
    if (is_new) {
        memmove(slot + 1, slot, (size_t)(count - index) * sizeof *slot);
    } else {
        free(slot->text);
    }
    *slot = answer;
    return true;
}

bool treb_answer_list_put_copy(treb_answer_list *list, const treb_answer *answer) {
    treb_answer copy = *answer;
    copy.text = copy_as_one_line(answer->text);
    return treb_answer_list_put(list, copy);
}

void treb_answer_list_remove_pupil(treb_answer_list *list, int pupil_id) {
    treb_answer *answers = (treb_answer *)list->items.data;
    size_t kept_count = 0;
    for (int i = 0; i < treb_answer_list_count(list); i++) {
        if (answers[i].key.pupil_id == pupil_id) {
            free(answers[i].text);
        } else {
            answers[kept_count++] = answers[i];
        }
    }
    list->items.size = kept_count * sizeof *answers;
}

void treb_answer_list_free(treb_answer_list *list) {
    for (int i = 0; i < treb_answer_list_count(list); i++) {
        free(treb_answer_list_get_items(list)[i].text);
    }
    treb_buffer_free(&list->items);
}
