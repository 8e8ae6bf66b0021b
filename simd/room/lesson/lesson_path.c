#include "room/lesson/lesson_path.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool treb_fail_at(treb_problem *problem, const char *format, ...) {
    char path[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    const treb_problem cause = *problem;
    // TRANSLATORS: {1} is the path of a field in a lesson file, and {2} is its error.
    TREB_FAIL(problem, cause.status, "{1}: {2}", TREB_TEXT(path), TREB_NESTED(cause.detail));
    memcpy(problem->keys, cause.keys, sizeof cause.keys);
    return false;
}

bool treb_fail_in(treb_problem *problem, const cJSON *object, const char *path) {
    for (int i = 0; i < TREB_MAX_KEYS_AT_FAULT && problem->keys[i]; i++) {
        if (treb_json_get_member(object, problem->keys[i]))
            return treb_fail_at(problem, "%s.%s", path, problem->keys[i]);
    }
    return treb_fail_at(problem, "%s", path);
}

bool treb_fail_with_suggestion(treb_problem *problem, const treb_name_suggestion *suggestion) {
    if (suggestion->best_name)
        treb_problem_append(problem,
                            TREB_MESSAGE("Did you mean {1}?", TREB_TEXT(suggestion->best_name)));
    return false;
}

static const char *get_type_error_id(int type) {
    switch (type) {
    case cJSON_String:
        return TREB_ID("This must be text.");
    case cJSON_Number:
        return TREB_ID("This must be a number.");
    case cJSON_Array:
        return TREB_ID("This must be a list.");
    case cJSON_Object:
        return TREB_ID("This must be an object.");
    case cJSON_Number | cJSON_String:
        return TREB_ID("This must be a number, or text such as \"2 m\".");
    case cJSON_String | cJSON_Array:
        return TREB_ID("This must be text, or a list of texts.");
    case cJSON_Object | cJSON_Array:
        return TREB_ID("This must be an object, or a list of objects.");
    default:
        return TREB_ID("This must be true or false.");
    }
}

bool treb_check_type(const cJSON *item, int type, treb_problem *problem) {
    if (!item) return TREB_FAIL(problem, TREB_ERR_VALUE, "This field is required.");
    return (item->type & type) || TREB_FAIL(problem, TREB_ERR_VALUE, get_type_error_id(type));
}

static bool has_spec(const treb_field_spec *specs, treb_name_suggestion *suggestion) {
    for (const treb_field_spec *spec = specs; spec && spec->key; spec++) {
        if (strcmp(spec->key, suggestion->input) == 0) return true;
        treb_name_suggestion_update(suggestion, spec->key);
    }
    return false;
}

static bool check_key(const cJSON *object, const cJSON *member, const treb_field_spec *specs,
                      const treb_field_spec *extra_specs, treb_problem *problem) {
    treb_name_suggestion suggestion = {.input = member->string};
    if (has_spec(specs, &suggestion) || has_spec(extra_specs, &suggestion)) {
        return treb_json_get_member(object, member->string) == member ||
               TREB_FAIL(problem, TREB_ERR_UNKNOWN_KEY, "This field is given twice.");
    }
    TREB_FAIL(problem, TREB_ERR_UNKNOWN_KEY, "No such field is allowed here.");
    return treb_fail_with_suggestion(problem, &suggestion);
}

static bool check_types(const cJSON *object, const treb_field_spec *specs, const char *prefix,
                        treb_problem *problem) {
    for (const treb_field_spec *spec = specs; spec && spec->key; spec++) {
        const cJSON *member = treb_json_get_member(object, spec->key);
        if ((member || spec->is_required) && !treb_check_type(member, spec->type, problem))
            return treb_fail_at(problem, "%s%s", prefix, spec->key);
    }
    return true;
}

bool treb_check_fields(const cJSON *object, const treb_field_spec *specs,
                       const treb_field_spec *extra_specs, const char *prefix,
                       treb_problem *problem) {
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, object) {
        if (!check_key(object, member, specs, extra_specs, problem))
            return treb_fail_at(problem, "%s%s", prefix, treb_make_excerpt(member->string).text);
    }
    return check_types(object, specs, prefix, problem) &&
           check_types(object, extra_specs, prefix, problem);
}
