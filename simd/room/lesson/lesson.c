#include "room/lesson/lesson.h"

#include "engine/machine.h"
#include "format/design_diff.h"
#include "format/result_json.h"
#include "storage/write_batch.h"

#include <stdlib.h>
#include <string.h>

void treb_lesson_destroy(treb_lesson *lesson) {
    if (!lesson) return;
    cJSON_Delete(lesson->file);
    treb_buffer_free(&lesson->shots);
    treb_answer_list_free(&lesson->answers);
    free(lesson->level);
    free(lesson);
}

const char *treb_lesson_translate(const treb_lesson *lesson, const char *text) {
    return treb_lesson_is_built_in(lesson) ? treb_translate(text) : text;
}

const char *treb_lesson_get_text(const treb_lesson *lesson, const char *key) {
    return treb_lesson_translate(lesson, treb_json_get_string(lesson->file, key));
}

void treb_lesson_copy_identity(treb_lesson *lesson, const treb_lesson *original) {
    lesson->is_built_in = original->is_built_in;
    lesson->number = original->number;
    lesson->first_shot_number = original->first_shot_number;
    for (int i = 0; i < lesson->step_count; i++) {
        treb_lesson_step *step = &lesson->steps[i];
        step->expected = original->steps[i].expected;
        step->tolerance = original->steps[i].tolerance;
        memcpy(step->unit, original->steps[i].unit, sizeof step->unit);
    }
    if (lesson->level) {
        lesson->level->key = original->level->key;
        lesson->level->day = original->level->day;
    }
}

void treb_lesson_record_shot(treb_lesson *lesson, treb_lesson_shot shot) {
    shot.number = ++lesson->shot_count;
    if (lesson->shots.size == TREB_MAX_LESSON_SHOTS * sizeof shot) {
        lesson->shots.size -= sizeof shot;
        memmove(lesson->shots.data, lesson->shots.data + sizeof shot, lesson->shots.size);
    }
    treb_buffer_append(&lesson->shots, &shot, sizeof shot);
}

const treb_lesson_shot *treb_lesson_get_recent_shot(const treb_lesson *lesson, int age) {
    const treb_lesson_shot *shots = (const treb_lesson_shot *)lesson->shots.data;
    const int count = (int)(lesson->shots.size / sizeof *shots);
    return age < count ? &shots[count - 1 - age] : NULL;
}

double treb_lesson_get_goal_distance(const treb_lesson *lesson) {
    const treb_campaign_level *level = lesson->level;
    return level ? treb_level_goal_get_distance(&level->goals[level->goal_count - 1])
                 : lesson->rules.goal;
}

static cJSON *make_shot_document(const treb_config *setup, const treb_lesson_shot *shot) {
    const treb_result *result = &shot->result;
    cJSON *document = cJSON_CreateObject();
    treb_json_put(document, "changes", treb_make_design_diff_json(setup, &shot->config));
    treb_json_put(document, "outcome", treb_json_make_string(treb_outcome_name(result->outcome)));
    treb_json_put(document, "range", treb_json_make_number(result->range));
    treb_json_put(document, "launch_angle", treb_json_make_number(result->launch_angle));
    treb_json_put(document, "release_speed", treb_json_make_number(result->release_speed));
    if (result->hit != TREB_HIT_NOTHING)
        treb_json_put(document, "impact", treb_make_vec3_json(result->impact_point));
    if (shot->log_number > 0)
        treb_json_put(document, "log_number", treb_json_make_number(shot->log_number));
    return document;
}

static cJSON *make_step_document(const treb_lesson *lesson, int index) {
    const treb_lesson_step *step = &lesson->steps[index];
    cJSON *document = cJSON_CreateObject();
    treb_json_put(document, "opening_shots",
                  treb_json_make_number(lesson->progress.opening_shot_counts[index]));
    if (step->answer_type != TREB_ANSWER_NUMBER) return document;
    treb_json_put(document, "expected", treb_json_make_number(step->expected));
    treb_json_put(document, "unit", treb_json_make_string(step->unit));
    return document;
}

static void put_steps(cJSON *document, const treb_lesson *lesson) {
    cJSON *steps = cJSON_CreateArray();
    cJSON *answers = cJSON_CreateArray();
    for (int i = 0; i < lesson->step_count; i++) {
        treb_json_append(steps, make_step_document(lesson, i));
    }
    for (int i = 0; i < treb_answer_list_count(&lesson->answers); i++) {
        treb_json_append(
            answers, treb_make_answer_document(&treb_answer_list_get_items(&lesson->answers)[i]));
    }
    treb_json_put(document, "steps", steps);
    treb_json_put(document, "answers", answers);
    treb_json_put(document, "step_index", treb_json_make_number(lesson->progress.step_index));
    treb_json_put(document, "furthest_index",
                  treb_json_make_number(lesson->progress.furthest_index));
}

cJSON *treb_make_lesson_document(const treb_lesson *lesson) {
    const treb_config setup = treb_machine_assemble(&lesson->setup).config;
    const treb_lesson_shot *shots = (const treb_lesson_shot *)lesson->shots.data;
    cJSON *shot_documents = cJSON_CreateArray();
    for (size_t i = 0; i < lesson->shots.size / sizeof *shots; i++) {
        cJSON *shot = make_shot_document(&setup, &shots[i]);
        if (lesson->level)
            treb_json_put(shot, "verdict", treb_make_verdict_document(&shots[i].verdict));
        treb_json_append(shot_documents, shot);
    }
    cJSON *document = cJSON_CreateObject();
    treb_json_put(document, "file", cJSON_Duplicate(lesson->file, true));
    treb_json_put(document, "revealed", cJSON_CreateBool(lesson->is_revealed));
    treb_json_put(document, "shots_fired", treb_json_make_number(lesson->shot_count));
    treb_json_put(document, "shots", shot_documents);
    treb_json_put(document, "number", treb_json_make_number(lesson->number));
    treb_json_put(document, "first_shot", treb_json_make_number(lesson->first_shot_number));
    treb_json_put(document, "built_in", cJSON_CreateBool(lesson->is_built_in));
    if (lesson->step_count > 0) put_steps(document, lesson);
    if (lesson->level) treb_json_put(document, "level", treb_make_level_document(lesson->level));
    return document;
}

static treb_result read_result(const cJSON *document) {
    treb_result result = treb_make_empty_result();
    const treb_outcome outcome = treb_find_outcome(treb_json_get_string(document, "outcome"));
    if (outcome < TREB_OUTCOME_COUNT) result.outcome = outcome;
    result.range = treb_json_get_number(document, "range");
    result.launch_angle = treb_json_get_number(document, "launch_angle");
    result.release_speed = treb_json_get_number(document, "release_speed");
    if (treb_parse_vec3(treb_json_get_member(document, "impact"), &result.impact_point))
        result.hit = TREB_HIT_GROUND;
    return result;
}

static void restore_steps(treb_lesson *lesson, const cJSON *document) {
    treb_step_progress *progress = &lesson->progress;
    const int last_index = lesson->step_count - 1;
    progress->furthest_index = (int)treb_read_stored_number(document, "furthest_index", last_index);
    progress->step_index =
        (int)treb_read_stored_number(document, "step_index", progress->furthest_index);
    for (int i = 0; i < lesson->step_count; i++) {
        const cJSON *step = cJSON_GetArrayItem(treb_json_get_member(document, "steps"), i);
        const double expected = treb_json_get_number(step, "expected");
        progress->opening_shot_counts[i] = treb_json_get_number(step, "opening_shots") >= 0.0
                                               ? treb_read_stored_count(step, "opening_shots")
                                               : TREB_RESULT_SHOWN;
        if (lesson->steps[i].answer_type == TREB_ANSWER_NUMBER && fabs(expected) < 1e15)
            treb_step_set_expected(&lesson->steps[i], expected, treb_json_get_string(step, "unit"),
                                   &(treb_problem){0});
    }
    const cJSON *answer = NULL;
    cJSON_ArrayForEach (answer, treb_json_get_member(document, "answers")) {
        treb_answer_list_put(&lesson->answers, treb_read_answer_document(answer));
    }
}

void treb_lesson_restore_progress(treb_lesson *lesson, const cJSON *document) {
    const treb_config setup = treb_machine_assemble(&lesson->setup).config;
    const cJSON *shots = treb_json_get_member(document, "shots");
    const int unlisted_count =
        treb_read_stored_count(document, "shots_fired") - cJSON_GetArraySize(shots);
    lesson->shot_count = unlisted_count > 0 ? unlisted_count : 0;
    lesson->is_revealed = cJSON_IsTrue(treb_json_get_member(document, "revealed"));
    lesson->number = treb_read_stored_count(document, "number");
    lesson->first_shot_number = treb_read_stored_count(document, "first_shot");
    lesson->is_built_in = cJSON_IsTrue(treb_json_get_member(document, "built_in"));
    if (lesson->step_count > 0) restore_steps(lesson, document);
    if (lesson->level)
        treb_level_restore_progress(lesson->level, treb_json_get_member(document, "level"));

    const cJSON *shot = NULL;
    cJSON_ArrayForEach (shot, shots) {
        treb_lesson_shot restored = {.log_number = treb_read_stored_count(shot, "log_number"),
                                     .config = setup,
                                     .result = read_result(shot)};
        const cJSON *changes = treb_json_get_member(shot, "changes");
        if (!cJSON_IsObject(changes) ||
            !treb_design_apply(&restored.config, changes, NULL, &(treb_problem){0}))
            continue;
        if (lesson->level)
            restored.verdict =
                treb_read_verdict(lesson->level, treb_json_get_member(shot, "verdict"));
        treb_lesson_record_shot(lesson, restored);
    }
}
