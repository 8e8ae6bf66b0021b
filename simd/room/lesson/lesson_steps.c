#include "room/lesson/lesson_steps.h"

#include "format/quantity.h"
#include "room/lesson/lesson_path.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char *const treb_step_kind_names[TREB_STEP_KIND_COUNT] = {"predict", "experiment", "explain"};
const char *const treb_answer_type_names[TREB_ANSWER_NONE] = {"number", "choice", "sentence"};

static const treb_field_spec common_fields[] = {
    {"kind", cJSON_String, true},
    {"text", cJSON_String, true},
    {"answer", cJSON_String, false},
    {"note", cJSON_String, false},
    {0},
};

static const treb_field_spec answer_fields[TREB_ANSWER_NONE + 1][3] = {
    [TREB_ANSWER_NUMBER] = {{"expected", cJSON_String, true},
                            {"tolerance", cJSON_Number | cJSON_String, true}},
    [TREB_ANSWER_CHOICE] = {{"choices", cJSON_Array, true}, {"correct", cJSON_Number, false}},
};

/// Sets `*index` to the position of the string `item` in `names`.
static bool read_name(const cJSON *item, const char *const *names, int count, int *index,
                      treb_problem *problem) {
    treb_message list = TREB_LIST(", ", " or ");
    if (!treb_check_type(item, cJSON_String, problem)) return false;
    for (*index = 0; *index < count; ++*index) {
        if (strcmp(item->valuestring, names[*index]) == 0) return true;
        treb_message_append(&list, TREB_TEXT(names[*index]));
    }
    return TREB_FAIL(problem, TREB_ERR_VALUE, "This is {1}, but must be {2}.",
                     TREB_QUOTED(item->valuestring), TREB_NESTED(list));
}

static bool check_text(const cJSON *item, int max_size, treb_problem *problem) {
    if (!treb_check_type(item, cJSON_String, problem)) return false;
    const char *text = item->valuestring;
    if (text[strspn(text, " \t\r\n")] == '\0')
        return TREB_FAIL(problem, TREB_ERR_VALUE, "This must not be empty.");
    return strlen(text) <= (size_t)max_size ||
           TREB_FAIL(problem, TREB_ERR_RANGE, "This is longer than {1} bytes.",
                     TREB_INTEGER(max_size));
}

static bool read_choices(treb_lesson_step *step, const char *prefix, treb_problem *problem) {
    const cJSON *choices = treb_json_get_member(step->json, "choices");
    const int count = cJSON_GetArraySize(choices);
    if (count < 2 || count > TREB_MAX_CHOICES) {
        TREB_FAIL(problem, TREB_ERR_RANGE, "A step has 2 to {1} choices.",
                  TREB_INTEGER(TREB_MAX_CHOICES));
        return treb_fail_at(problem, "%schoices", prefix);
    }
    const cJSON *choice = NULL;
    cJSON_ArrayForEach (choice, choices) {
        if (!check_text(choice, TREB_MAX_CHOICE_SIZE, problem))
            return treb_fail_at(problem, "%schoices[%d]", prefix, step->choice_count);
        step->choices[step->choice_count++] = choice->valuestring;
    }
    if (!treb_json_get_member(step->json, "correct")) return true;
    const double correct = treb_json_get_number(step->json, "correct");
    if (correct >= 1.0 && correct <= count && correct == floor(correct)) {
        step->correct_choice = (int)correct;
        return true;
    }
    TREB_FAIL(problem, TREB_ERR_RANGE, "This must be the number of a choice, from 1 to {1}.",
              TREB_INTEGER(count));
    return treb_fail_at(problem, "%scorrect", prefix);
}

static bool read_step(const cJSON *json, int index, treb_lesson_step *step, treb_problem *problem) {
    const treb_string prefix = treb_format_string("steps[%d].", index);
    const cJSON *answer = treb_json_get_member(json, "answer");
    int kind = 0;
    int answer_type = TREB_ANSWER_NONE;
    if (!treb_check_type(json, cJSON_Object, problem))
        return treb_fail_at(problem, "steps[%d]", index);
    if (answer &&
        !read_name(answer, treb_answer_type_names, TREB_ANSWER_NONE, &answer_type, problem))
        return treb_fail_at(problem, "%sanswer", prefix.text);
    if (!treb_check_fields(json, common_fields, answer_fields[answer_type], prefix.text, problem))
        return false;
    if (!read_name(treb_json_get_member(json, "kind"), treb_step_kind_names, TREB_STEP_KIND_COUNT,
                   &kind, problem))
        return treb_fail_at(problem, "%skind", prefix.text);
    if (!check_text(treb_json_get_member(json, "text"), TREB_MAX_STEP_TEXT_SIZE, problem))
        return treb_fail_at(problem, "%stext", prefix.text);

    *step = (treb_lesson_step){.json = json,
                               .kind = (treb_step_kind)kind,
                               .answer_type = (treb_answer_type)answer_type,
                               .text = treb_json_get_string(json, "text"),
                               .note = treb_json_get_string(json, "note"),
                               .expected = NAN};
    return answer_type != TREB_ANSWER_CHOICE || read_choices(step, prefix.text, problem);
}

bool treb_parse_steps(const cJSON *json, treb_lesson_step steps[TREB_MAX_STEPS], int *count,
                      treb_problem *problem) {
    if (cJSON_GetArraySize(json) > TREB_MAX_STEPS) {
        TREB_FAIL(problem, TREB_ERR_RANGE, "A lesson has at most {1} steps.",
                  TREB_INTEGER(TREB_MAX_STEPS));
        return treb_fail_at(problem, "steps");
    }
    *count = 0;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json) {
        if (!read_step(item, *count, &steps[*count], problem)) return false;
        ++*count;
    }
    return true;
}

/// Reads `item` into `*tolerance`, in `unit`. A percentage is of `expected`, unless `unit` is one.
static bool parse_tolerance(const cJSON *item, double expected, const char *unit, double *tolerance,
                            treb_problem *problem) {
    const char *text = cJSON_IsString(item) ? item->valuestring : "";
    const char *percent_sign = strchr(text, '%');
    const bool is_percentage = percent_sign && percent_sign[1 + strspn(percent_sign + 1, " ")] == 0;
    treb_param param = {.key = "tolerance", .unit = unit, .limits = {0, 1e12}};
    if (!is_percentage)
        return treb_parse_quantity_json(&param, item, treb_get_unit(unit), tolerance, problem);

    param = (treb_param){.key = "tolerance", .unit = "", .limits = {0, 100}};
    const treb_string number = treb_format_string("%.*s", (int)(percent_sign - text), text);
    if (!treb_parse_quantity(&param, number.text, treb_get_unit(""), tolerance, problem))
        return false;
    if (strcmp(unit, "%") != 0)
        *tolerance *= (strcmp(unit, TREB_FRACTION) == 0 ? 1.0 : fabs(expected)) / 100.0;
    return true;
}

bool treb_step_set_expected(treb_lesson_step *step, double expected, const char *unit,
                            treb_problem *problem) {
    step->expected = expected;
    snprintf(step->unit, sizeof step->unit, "%s", unit);
    const treb_language *previous = treb_use_language(NULL);
    const bool is_valid = parse_tolerance(treb_json_get_member(step->json, "tolerance"), expected,
                                          step->unit, &step->tolerance, problem);
    treb_use_language(previous);
    return is_valid && (step->tolerance > 0.0 ||
                        TREB_FAIL(problem, TREB_ERR_RANGE, "The tolerance must be above 0."));
}
