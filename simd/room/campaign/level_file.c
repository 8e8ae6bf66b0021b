#include "room/campaign/level_file.h"

#include "engine/machine.h"
#include "format/quantity.h"
#include "room/campaign/hints.h"
#include "room/lesson/lesson_path.h"
#include "room/sliders.h"

#include <stdio.h>
#include <string.h>

/// Leaves `*value` unchanged if `item` is NULL.
static bool read_quantity(treb_param param, const cJSON *item, double *value,
                          treb_problem *problem) {
    return !item ||
           treb_parse_quantity_json(&param, item, treb_get_unit(param.unit), value, problem);
}

/// Leaves `*count` unchanged if `item` is NULL. `key` is a static string that names it in errors.
static bool read_count(const char *key, const cJSON *item, treb_interval limits, int *count,
                       treb_problem *problem) {
    const treb_param param = {.key = key, .unit = "", .kind = TREB_PARAM_INTEGER, .limits = limits};
    double value = *count;
    if (!read_quantity(param, item, &value, problem)) return false;
    *count = (int)value;
    return true;
}

static bool read_stones(treb_campaign_level *level, const cJSON *file, treb_problem *problem) {
    const cJSON *stars = treb_json_get_member(file, "stars");
    if (!read_count("stones", treb_json_get_member(file, "stones"),
                    (treb_interval){1, TREB_MAX_STONES}, &level->stone_limit, problem))
        return treb_fail_at(problem, "stones");
    if (cJSON_GetArraySize(stars) != TREB_COUNT(level->star_limits)) {
        TREB_FAIL(problem, TREB_ERR_VALUE,
                  "A level's \"stars\" must be the most stones for three stars and for two, "
                  "such as [2, 4].");
        return treb_fail_at(problem, "stars");
    }
    if (!read_count("stars", stars->child, (treb_interval){1, level->stone_limit},
                    &level->star_limits[0], problem))
        return treb_fail_at(problem, "stars[0]");
    return read_count("stars", stars->child->next,
                      (treb_interval){level->star_limits[0], level->stone_limit},
                      &level->star_limits[1], problem) ||
           treb_fail_at(problem, "stars[1]");
}

static bool read_arc(treb_lesson *lesson, treb_problem *problem) {
    static const treb_param param = {.key = "arc", .unit = "s", .limits = {0.05, 60}};
    const cJSON *arc = treb_json_get_member(lesson->file, "arc");
    if (arc && !lesson->rules.hides_prediction)
        return TREB_FAIL(problem, TREB_ERR_VALUE,
                         "A level with an \"arc\" needs \"hide_prediction\": true.");
    return read_quantity(param, arc, &lesson->rules.arc_duration, problem);
}

/// Returns NULL if the field of `lesson` has no structure `key`.
static const treb_structure_info *require_structure(const treb_lesson *lesson, const char *key,
                                                    treb_problem *problem) {
    const treb_structure structure = treb_find_structure(key);
    if (lesson->setup.field == TREB_FIELD_FLAT) {
        TREB_FAIL(problem, TREB_ERR_VALUE, "The flat field has no structures to break.");
        return NULL;
    }
    if (structure != TREB_STRUCTURE_NONE) return &treb_structures[structure];
    treb_message keys = TREB_LIST(", ", " or ");
    for (int i = 0; i < TREB_STRUCTURE_COUNT; i++) {
        treb_message_append(&keys, TREB_TEXT(treb_structures[i].key));
    }
    TREB_FAIL(problem, TREB_ERR_VALUE, "A structure is {1}, but must be {2}.", TREB_QUOTED(key),
              TREB_NESTED(keys));
    return NULL;
}

static bool read_ring(treb_level_goal *goal, const cJSON *json, treb_problem *problem) {
    static const treb_param distance_param = {
        .key = "distance", .unit = "m", .limits = {0.01, TREB_MAX_GOAL_DISTANCE}};
    static const treb_param radius_param = {.key = "radius", .unit = "m", .limits = {0.001, 1000}};
    static const treb_param bearing_param = {.key = "bearing", .unit = "°", .limits = {-180, 180}};
    double distance = 0.0;
    double bearing = 0.0;
    if (!read_quantity(distance_param, treb_json_get_member(json, "distance"), &distance,
                       problem) ||
        !read_quantity(radius_param, treb_json_get_member(json, "radius"), &goal->radius,
                       problem) ||
        !read_quantity(bearing_param, treb_json_get_member(json, "bearing"), &bearing, problem) ||
        !read_count("hits", treb_json_get_member(json, "hits"), (treb_interval){1, TREB_MAX_STONES},
                    &goal->required_hits, problem))
        return false;
    const treb_sincos direction = treb_sincos_degrees(bearing);
    goal->centre = (treb_vec3){distance * direction.cos, 0.0, distance * direction.sin};
    return true;
}

static int count_members(const cJSON *object, const char *const *keys, int key_count) {
    int count = 0;
    for (int i = 0; i < key_count; i++) {
        count += treb_json_get_member(object, keys[i]) != NULL;
    }
    return count;
}

static bool is_goal_well_formed(const cJSON *json) {
    static const char *const ring_keys[] = {"distance", "radius", "bearing", "hits"};
    const int size = cJSON_GetArraySize(json) - cJSON_IsString(treb_json_get_member(json, "label"));
    if (treb_json_get_member(json, "structure")) return size == 1;
    return count_members(json, ring_keys, 2) == 2 &&
           count_members(json, ring_keys, TREB_COUNT(ring_keys)) == size;
}

static bool add_goal(treb_lesson *lesson, const cJSON *json, treb_problem *problem) {
    treb_campaign_level *level = lesson->level;
    treb_level_goal *goal = &level->goals[level->goal_count++];
    if (!is_goal_well_formed(json))
        return TREB_FAIL(problem, TREB_ERR_VALUE,
                         "Goal {1} must have a structure; or a distance and a radius, and perhaps "
                         "a bearing and hits. Either may have a label.",
                         TREB_INTEGER(level->goal_count));
    goal->required_hits = 1;
    if (treb_json_get_member(json, "structure")) {
        goal->structure =
            require_structure(lesson, treb_json_get_string(json, "structure"), problem);
        if (!goal->structure) return false;
        goal->centre = goal->structure->centre;
        if (level->initial_damage[goal->structure - treb_structures] >= 1.0)
            return TREB_FAIL(problem, TREB_ERR_VALUE, "Goal {1} is broken from the start.",
                             TREB_INTEGER(level->goal_count));
    } else if (!read_ring(goal, json, problem)) {
        return false;
    }
    const char *label = treb_json_get_string(json, "label");
    goal->has_default_label = !label[0];
    if (!label[0]) label = goal->structure ? goal->structure->label : TREB_ID("Target");
    goal->label = treb_make_excerpt(label);
    return true;
}

static bool read_goals(treb_lesson *lesson, treb_problem *problem) {
    const cJSON *goals = treb_json_get_member(lesson->file, "goal");
    if (cJSON_IsObject(goals)) return add_goal(lesson, goals, problem);
    if (cJSON_GetArraySize(goals) < 1 || cJSON_GetArraySize(goals) > TREB_MAX_GOALS)
        return TREB_FAIL(problem, TREB_ERR_RANGE, "A level's \"goal\" must have 1 to {1} goals.",
                         TREB_INTEGER(TREB_MAX_GOALS));
    const cJSON *goal = NULL;
    cJSON_ArrayForEach (goal, goals) {
        if (!add_goal(lesson, goal, problem)) return false;
    }
    return true;
}

static bool read_damage(treb_lesson *lesson, treb_problem *problem) {
    static const treb_param param = {.key = "damage", .unit = "", .limits = {0, 1}};
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, treb_json_get_member(lesson->file, "damage")) {
        const treb_structure_info *structure = require_structure(lesson, entry->string, problem);
        if (!structure ||
            !read_quantity(param, entry,
                           &lesson->level->initial_damage[structure - treb_structures], problem))
            return false;
    }
    return true;
}

/// `start` is the set-up with no "auto" values.
static bool read_param_bounds(treb_lesson *lesson, const treb_config *start, const cJSON *pair,
                              treb_problem *problem) {
    const treb_param *param = treb_require_param(pair->string, problem);
    if (!param) return false;
    treb_interval *bounds = &lesson->level->bounds[param - treb_params];
    const double value = treb_param_get(param, start);
    const bool is_pair = cJSON_IsArray(pair) && cJSON_GetArraySize(pair) == 2;
    if (is_pair && (!read_quantity(*param, pair->child, &bounds->min, problem) ||
                    !read_quantity(*param, pair->child->next, &bounds->max, problem)))
        return false;
    return (is_pair && param->kind == TREB_PARAM_NUMBER && bounds->min >= param->limits.min &&
            bounds->min < bounds->max && bounds->min <= value && value <= bounds->max) ||
           TREB_FAIL(problem, TREB_ERR_VALUE,
                     "The bounds of {1} must be [min, max], around its value in the set-up.",
                     TREB_KEY(param->key));
}

/// A parameter with no `bounds` in the file keeps the range of its slider.
static bool read_bounds(treb_lesson *lesson, treb_problem *problem) {
    const treb_config start = treb_machine_assemble(&lesson->setup).config;
    const treb_sliders sliders = treb_make_sliders(&start);
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        lesson->level->bounds[i] = (treb_interval){sliders.ranges[i].min, sliders.ranges[i].max};
    }
    const cJSON *pair = NULL;
    cJSON_ArrayForEach (pair, treb_json_get_member(lesson->file, "bounds")) {
        if (!read_param_bounds(lesson, &start, pair, problem))
            return treb_fail_at(problem, "bounds.%s", treb_make_excerpt(pair->string).text);
    }
    return true;
}

static bool read_load_limits(treb_campaign_level *level, const cJSON *limits,
                             treb_problem *problem) {
    int count = 0;
    for (int i = 0; i < TREB_RESULT_FIELD_COUNT; i++) {
        const treb_result_field *field = &treb_result_fields[i];
        const bool is_peak_load = field->offset >= offsetof(treb_result, max_tension) &&
                                  field->offset <= offsetof(treb_result, max_bending_moment);
        const cJSON *item = is_peak_load ? treb_json_get_member(limits, field->key) : NULL;
        if (!item) continue;
        const treb_param param = {.key = field->key, .unit = field->unit, .limits = {1e-3, 1e9}};
        level->load_limits[count].field = field;
        if (!read_quantity(param, item, &level->load_limits[count++].max, problem)) return false;
    }
    return count == cJSON_GetArraySize(limits) ||
           TREB_FAIL(problem, TREB_ERR_UNKNOWN_KEY,
                     "A level's \"limits\" may have only max_tension, max_axle_force and "
                     "max_bending_moment, once each.");
}

bool treb_level_read_file(treb_lesson *lesson, treb_problem *problem) {
    const cJSON *file = lesson->file;
    treb_campaign_level *level = lesson->level;
    level->score.miss = NAN;
    // Goals are placed on one field, and each stone's gust comes from the seed.
    lesson->rules.is_locked[treb_param_find("field") - treb_params] = true;
    lesson->rules.is_locked[treb_param_find("seed") - treb_params] = true;
    lesson->rules.source = TREB_RULES_FROM_LEVEL;
    if (!read_stones(level, file, problem)) return false;
    if (!read_arc(lesson, problem)) return treb_fail_at(problem, "arc");
    if (!read_damage(lesson, problem)) return treb_fail_at(problem, "damage");
    if (!read_goals(lesson, problem)) return treb_fail_at(problem, "goal");
    if (!read_bounds(lesson, problem)) return false;
    const cJSON *limits = treb_json_get_member(file, "limits");
    if (!read_load_limits(level, limits, problem)) return treb_fail_in(problem, limits, "limits");
    return treb_check_hints(treb_json_get_member(file, "hints"), level->goal_count, problem) ||
           treb_fail_at(problem, "hints");
}
