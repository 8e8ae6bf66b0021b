#include "room/lesson/lesson_file.h"

#include "format/quantity.h"
#include "proto/wire.h"
#include "room/campaign/level_file.h"
#include "room/lesson/lesson_path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_REVEAL_BLOCKS = 20,
    MAX_NOTE_PARAGRAPHS = 12,
};

treb_short_string treb_get_lesson_key(const treb_embedded_file *file) {
    const char *name = file->name + strspn(file->name, "0123456789-");
    treb_short_string key;
    snprintf(key.text, sizeof key.text, "%.*s", (int)strcspn(name, "."), name);
    return key;
}

static const treb_field_spec common_fields[] = {
    {"title", cJSON_String, true},
    {"summary", cJSON_String, false},
    {"question", cJSON_String, true},
    {"setup", cJSON_Object, true},
    {"unlocked", cJSON_Array, true},
    {"hide_prediction", cJSON_True | cJSON_False, false},
    {"studies", cJSON_Object, false},
    {"reveal", cJSON_Array, true},
    {0},
};

static const treb_field_spec lesson_fields[] = {
    {"goal", cJSON_Object, false},
    {"steps", cJSON_Array, false},
    {"note", cJSON_String | cJSON_Array, false},
    {"across", cJSON_String, false},
    {0},
};

static const treb_field_spec level_fields[] = {
    {"goal", cJSON_Object | cJSON_Array, true},
    {"stones", cJSON_Number, true},
    {"stars", cJSON_Array, true},
    {"number", cJSON_Number, false},
    {"arc", cJSON_Number | cJSON_String, false},
    {"bounds", cJSON_Object, false},
    {"limits", cJSON_Object, false},
    {"damage", cJSON_Object, false},
    {"hints", cJSON_Array, false},
    {"solution", cJSON_Array, false},
    {0},
};

static bool is_level_file(const cJSON *file) {
    return treb_json_get_member(file, "stones") || treb_json_get_member(file, "stars");
}

static bool read_machine(treb_lesson *lesson, treb_problem *problem) {
    const cJSON *file = lesson->file;
    const cJSON *setup = treb_json_get_member(file, "setup");
    treb_design design;
    if (!treb_design_parse_json(&design, setup, problem))
        return treb_fail_in(problem, setup, "setup");
    lesson->setup = design.config;
    lesson->preset = design.preset;
    lesson->rules = (treb_rules){
        .source = TREB_RULES_FROM_LESSON,
        .keeps_machine = true,
        .hides_prediction = cJSON_IsTrue(treb_json_get_member(file, "hide_prediction")),
    };
    memset(lesson->rules.is_locked, true, sizeof lesson->rules.is_locked);
    int index = 0;
    const cJSON *key = NULL;
    cJSON_ArrayForEach (key, treb_json_get_member(file, "unlocked")) {
        const treb_param *param = treb_check_type(key, cJSON_String, problem)
                                      ? treb_require_param(key->valuestring, problem)
                                      : NULL;
        if (!param) return treb_fail_at(problem, "unlocked[%d]", index);
        lesson->rules.is_locked[param - treb_params] = false;
        index++;
    }
    return true;
}

const treb_param *treb_get_goal_param(const char *key) {
    static const treb_param params[] = {
        {.key = "distance", .unit = "m", .limits = {0.01, TREB_MAX_GOAL_DISTANCE}},
        {.key = "radius", .unit = "m", .limits = {0.001, 1000}},
    };
    return &params[strcmp(key, "radius") == 0];
}

static bool read_goal_length(const cJSON *goal, const char *key, double *length,
                             treb_problem *problem) {
    return treb_parse_quantity_json(treb_get_goal_param(key), treb_json_get_member(goal, key),
                                    treb_get_unit("m"), length, problem) ||
           treb_fail_at(problem, "goal.%s", key);
}

static bool read_goal(treb_lesson *lesson, treb_problem *problem) {
    const cJSON *goal = treb_json_get_member(lesson->file, "goal");
    if (goal && lesson->setup.field != TREB_FIELD_FLAT) {
        TREB_FAIL(problem, TREB_ERR_VALUE, "A lesson with a goal needs the flat field.");
        return treb_fail_at(problem, "goal");
    }
    return !goal || (read_goal_length(goal, "distance", &lesson->rules.goal, problem) &&
                     read_goal_length(goal, "radius", &lesson->rules.goal_radius, problem));
}

static bool check_note(const cJSON *note, treb_problem *problem) {
    for (int i = 0; cJSON_IsArray(note) && i < cJSON_GetArraySize(note); i++) {
        if (!treb_check_type(cJSON_GetArrayItem(note, i), cJSON_String, problem))
            return treb_fail_at(problem, "note[%d]", i);
        if (i < MAX_NOTE_PARAGRAPHS) continue;
        TREB_FAIL(problem, TREB_ERR_RANGE, "This list has at most {1} items.",
                  TREB_INTEGER(MAX_NOTE_PARAGRAPHS));
        return treb_fail_at(problem, "note");
    }
    return true;
}

static bool read_lesson_fields(treb_lesson *lesson, treb_problem *problem) {
    const cJSON *file = lesson->file;
    if (treb_json_get_member(file, "across")) {
        lesson->plotted_param = treb_require_axis(treb_json_get_string(file, "across"), problem);
        if (!lesson->plotted_param) return treb_fail_at(problem, "across");
    }
    return read_goal(lesson, problem) && check_note(treb_json_get_member(file, "note"), problem) &&
           treb_parse_steps(treb_json_get_member(file, "steps"), lesson->steps, &lesson->step_count,
                            problem);
}

static bool read_level(treb_lesson *lesson, treb_problem *problem) {
    lesson->level = calloc(1, sizeof *lesson->level);
    return lesson->level ? treb_level_read_file(lesson, problem) : treb_fail_memory(problem);
}

static bool check_studies(const treb_lesson *lesson, treb_problem *problem) {
    treb_analysis_queue *queue = calloc(1, sizeof *queue);
    if (!queue) return treb_fail_memory(problem);
    const bool are_valid = treb_lesson_queue_studies(lesson, queue, problem);
    treb_queue_free(queue);
    free(queue);
    return are_valid;
}

static bool has_study(const treb_lesson *lesson, const char *name) {
    return treb_json_get_member(treb_json_get_member(lesson->file, "studies"), name) != NULL;
}

static bool check_study_name(const treb_lesson *lesson, const cJSON *name, bool allows_shots,
                             treb_problem *problem) {
    return treb_check_type(name, cJSON_String, problem) &&
           (has_study(lesson, name->valuestring) ||
            (allows_shots && strcmp(name->valuestring, "shots") == 0) ||
            TREB_FAIL(problem, TREB_ERR_VALUE, "There is no study {1}.",
                      TREB_QUOTED(name->valuestring)));
}

static bool check_across(const treb_plot_kind *kind, const char *key, treb_problem *problem) {
    return treb_require_axis(key, problem) &&
           (treb_plot_kind_allows_axis(kind) ||
            TREB_FAIL(problem, TREB_ERR_VALUE,
                      "Only the plots range, speed and angle can have another parameter across."));
}

static bool check_block(const treb_lesson *lesson, const cJSON *block, int index,
                        treb_problem *problem) {
    const cJSON *table = treb_json_get_member(block, "table");
    const cJSON *plot = treb_json_get_member(block, "plot");
    if (cJSON_IsString(block) || has_study(lesson, treb_json_get_string(block, "table")))
        return true;
    if (table && !plot)
        return check_study_name(lesson, table, false, problem) ||
               treb_fail_at(problem, "reveal[%d].table", index);
    if (!plot) {
        TREB_FAIL(problem, TREB_ERR_VALUE, "This must be a paragraph, a table or a plot.");
        return treb_fail_at(problem, "reveal[%d]", index);
    }
    const treb_plot_kind *kind = treb_plot_kind_find(treb_json_get_string(block, "plot"));
    if (!kind) {
        TREB_FAIL(problem, TREB_ERR_VALUE, "There is no plot {1}.",
                  TREB_QUOTED(treb_json_get_string(block, "plot")));
        return treb_fail_at(problem, "reveal[%d].plot", index);
    }
    int name_index = 0;
    const cJSON *name = NULL;
    cJSON_ArrayForEach (name, treb_json_get_member(block, "of")) {
        if (!check_study_name(lesson, name, true, problem))
            return treb_fail_at(problem, "reveal[%d].of[%d]", index, name_index);
        name_index++;
    }
    return !treb_json_get_member(block, "across") ||
           check_across(kind, treb_json_get_string(block, "across"), problem) ||
           treb_fail_at(problem, "reveal[%d].across", index);
}

static bool check_reveal(const treb_lesson *lesson, treb_problem *problem) {
    const cJSON *blocks = treb_json_get_member(lesson->file, "reveal");
    if (cJSON_GetArraySize(blocks) > MAX_REVEAL_BLOCKS) {
        TREB_FAIL(problem, TREB_ERR_VALUE, "This list has at most {1} items.",
                  TREB_INTEGER(MAX_REVEAL_BLOCKS));
        return treb_fail_at(problem, "reveal");
    }
    int index = 0;
    const cJSON *block = NULL;
    cJSON_ArrayForEach (block, blocks) {
        if (!check_block(lesson, block, index++, problem)) return false;
    }
    return true;
}

static bool read_file(treb_lesson *lesson, treb_problem *problem) {
    const bool is_level = is_level_file(lesson->file);
    return treb_check_fields(lesson->file, common_fields, is_level ? level_fields : lesson_fields,
                             "", problem) &&
           read_machine(lesson, problem) &&
           (is_level ? read_level : read_lesson_fields)(lesson, problem) &&
           check_reveal(lesson, problem);
}

treb_lesson *treb_lesson_create_unchecked(cJSON *file, treb_problem *problem) {
    treb_lesson *lesson = calloc(1, sizeof *lesson);
    if (!lesson) {
        cJSON_Delete(file);
        treb_fail_memory(problem);
        return NULL;
    }
    lesson->file = file;
    const treb_language *previous = treb_use_language(NULL);
    const bool is_valid = read_file(lesson, problem);
    treb_use_language(previous);
    if (is_valid) return lesson;
    treb_lesson_destroy(lesson);
    return NULL;
}

treb_lesson *treb_lesson_create(cJSON *file, treb_problem *problem) {
    treb_lesson *lesson = treb_lesson_create_unchecked(file, problem);
    if (!lesson || check_studies(lesson, problem)) return lesson;
    treb_lesson_destroy(lesson);
    return NULL;
}

treb_lesson *treb_lesson_recreate(const treb_lesson *original, treb_problem *problem) {
    treb_lesson *lesson = treb_lesson_create(cJSON_Duplicate(original->file, true), problem);
    if (lesson) treb_lesson_copy_identity(lesson, original);
    return lesson;
}

treb_lesson *treb_lesson_copy_definition(const treb_lesson *original) {
    cJSON *file = cJSON_Duplicate(original->file, true);
    treb_lesson *lesson = treb_lesson_create_unchecked(file, &(treb_problem){0});
    if (lesson) treb_lesson_copy_identity(lesson, original);
    return lesson;
}

treb_lesson *treb_lesson_parse(const char *text, size_t length, treb_problem *problem) {
    if (length > TREB_MAX_FILE_SIZE) {
        TREB_FAIL(problem, TREB_ERR_MALFORMED, "The lesson is larger than {1} bytes.",
                  TREB_INTEGER(TREB_MAX_FILE_SIZE));
        return NULL;
    }
    treb_json_error error;
    cJSON *file = treb_json_parse(text, length, &error);
    if (!file) treb_fail_json_parse(problem, TREB_INPUT_LESSON, error);
    return file ? treb_lesson_create(file, problem) : NULL;
}

treb_lesson *treb_lesson_load_built_in(const char *key, treb_problem *problem) {
    treb_message keys = TREB_LIST(", ", ", ");
    for (const treb_embedded_file *file = treb_lesson_files; file->name; file++) {
        treb_message_append(&keys, TREB_TEXT(treb_get_lesson_key(file).text));
        if (strcmp(key, treb_get_lesson_key(file).text) != 0) continue;
        treb_lesson *lesson = treb_lesson_parse(file->data, file->size, problem);
        if (lesson) lesson->is_built_in = true;
        return lesson;
    }
    TREB_FAIL(problem, TREB_ERR_VALUE, "lesson is {1}, but must be {2}, or none.", TREB_QUOTED(key),
              TREB_NESTED(keys));
    return NULL;
}
