#include "room/campaign/verdict.h"

#include "format/result_json.h"
#include "storage/write_batch.h"

#include <string.h>

// A stone that strikes a solid further than this before its goal was blocked [m].
static const double min_blocked_distance = 10.0;

const char *const treb_verdict_names[TREB_VERDICT_KIND_COUNT] = {
    "misfire", "short", "long", "left", "right", "high", "low", "blocked", "hit", "completed"};

treb_verdict_kind treb_find_verdict_kind(const char *name) {
    treb_verdict_kind kind = 0;
    while (kind < TREB_VERDICT_KIND_COUNT && strcmp(name, treb_verdict_names[kind]) != 0) {
        kind++;
    }
    return kind;
}

static treb_vec3 get_error(const treb_level_goal *goal, treb_vec3 impact) {
    const treb_vec3 direction = treb_normalize((treb_vec3){goal->centre.x, 0.0, goal->centre.z});
    const treb_vec3 offset = treb_sub(impact, goal->centre);
    return (treb_vec3){treb_dot(offset, direction), offset.y,
                       offset.z * direction.x - offset.x * direction.z};
}

static double get_ground_distance(treb_vec3 error) {
    return treb_length((treb_vec3){error.x, 0.0, error.z});
}

/// Returns the progress of goal `goal_index` after `shot`, or 0 if `shot` does not hit it.
static double get_progress(const treb_campaign_level *level, int goal_index,
                           const treb_damage *damage, const treb_recording *shot) {
    const treb_result *result = &shot->result;
    const treb_level_goal *goal = &level->goals[goal_index];
    if (goal->structure) {
        const treb_structure struck = treb_find_struck_structure(result);
        return struck == goal->structure - treb_structures
                   ? treb_damage_predict_fraction(damage, struck, shot)
                   : 0.0;
    }
    const bool is_inside =
        result->hit == TREB_HIT_GROUND &&
        get_ground_distance(get_error(goal, result->impact_point)) <= goal->radius;
    return is_inside ? (level->hit_counts[goal_index] + 1.0) / goal->required_hits : 0.0;
}

bool treb_verdict_is_vertical(const treb_level_goal *goal, const treb_shot_verdict *verdict) {
    const treb_vec3 error = verdict->error;
    const bool is_at_foot = error.x > -0.5 && fabs(error.z) < goal->centre.y;
    return goal->structure && fabs(error.y) > fabs(error.x) &&
           (verdict->hit != TREB_HIT_GROUND || is_at_foot);
}

static treb_verdict_kind classify_miss(const treb_level_goal *goal,
                                       const treb_shot_verdict *verdict) {
    const treb_vec3 error = verdict->error;
    const double tolerance = goal->structure ? min_blocked_distance : 0.0;
    if (verdict->hit != TREB_HIT_GROUND && error.x < -tolerance) return TREB_SHOT_BLOCKED;
    const bool is_vertical = treb_verdict_is_vertical(goal, verdict);
    if (fabs(error.z) > fabs(is_vertical ? error.y : error.x))
        return error.z > 0.0 ? TREB_SHOT_RIGHT : TREB_SHOT_LEFT;
    if (is_vertical) return error.y > 0.0 ? TREB_SHOT_HIGH : TREB_SHOT_LOW;
    return error.x > 0.0 ? TREB_SHOT_LONG : TREB_SHOT_SHORT;
}

/// Returns whether goal `goal_index` stands behind the gate or the wall, and an earlier goal is
/// open.
static bool is_goal_obstructed(const treb_campaign_level *level, int goal_index) {
    const treb_structure_info *structure = level->goals[goal_index].structure;
    for (int i = 0; structure && i < goal_index; i++) {
        if (structure >= &treb_structures[TREB_STRUCTURE_BARRELS] &&
            !treb_level_is_goal_complete(level, i))
            return true;
    }
    return false;
}

/// Returns `shot` measured against the open goal that it hit, or else against the nearest one.
static treb_shot_verdict measure_shot(const treb_campaign_level *level, const treb_damage *damage,
                                      const treb_recording *shot) {
    const treb_result *result = &shot->result;
    treb_shot_verdict verdict = {.hit = result->hit, .hint_index = -1};
    double min_distance = INFINITY;
    for (int i = 0; i < level->goal_count && verdict.progress == 0.0; i++) {
        if (treb_level_is_goal_complete(level, i)) continue;
        const treb_vec3 error = get_error(&level->goals[i], result->impact_point);
        verdict.progress = get_progress(level, i, damage, shot);
        if (verdict.progress == 0.0 &&
            (get_ground_distance(error) >= min_distance || is_goal_obstructed(level, i)))
            continue;
        min_distance = get_ground_distance(error);
        verdict.goal_index = i;
        verdict.error = error;
    }
    return verdict;
}

treb_shot_verdict treb_evaluate_level_shot(const treb_campaign_level *level,
                                           const treb_damage *damage, const treb_recording *shot) {
    treb_shot_verdict verdict = measure_shot(level, damage, shot);
    verdict.speed = shot->result.impact_speed;
    if (!treb_is_forward_throw(&shot->result) || shot->result.hit == TREB_HIT_NOTHING) {
        verdict.kind = TREB_SHOT_MISFIRE;
    } else if (verdict.progress > 0.0) {
        verdict.kind = verdict.progress < 1.0 ? TREB_SHOT_HIT : TREB_SHOT_COMPLETED;
    } else {
        verdict.kind = classify_miss(&level->goals[verdict.goal_index], &verdict);
    }
    return verdict;
}

void treb_level_record_verdict(treb_campaign_level *level, const treb_shot_verdict *verdict,
                               treb_breaches breaches) {
    treb_level_score *score = &level->score;
    const int previous_count = score->completed_count;
    const double miss = get_ground_distance(verdict->error);
    score->stone_count++;
    score->completed_count = 0;
    for (int i = 0; i < level->goal_count; i++) {
        const treb_structure_info *structure = level->goals[i].structure;
        if (structure) {
            level->hit_counts[i] =
                (breaches & treb_get_breach_bit((treb_structure)(structure - treb_structures))) !=
                0;
        } else if (i == verdict->goal_index && treb_verdict_is_hit(verdict)) {
            level->hit_counts[i]++;
        }
        score->completed_count += treb_level_is_goal_complete(level, i);
    }
    if (score->completed_count > previous_count) {
        score->miss = score->completed_count == level->goal_count ? miss : NAN;
    } else if (verdict->kind != TREB_SHOT_MISFIRE) {
        score->miss = fmin(score->miss, miss);
    }
}

cJSON *treb_make_verdict_document(const treb_shot_verdict *verdict) {
    cJSON *document = cJSON_CreateObject();
    treb_json_put(document, "kind", treb_json_make_string(treb_verdict_names[verdict->kind]));
    treb_json_put(document, "goal", treb_json_make_number(verdict->goal_index));
    treb_json_put(document, "error", treb_make_vec3_json(verdict->error));
    treb_json_put(document, "hit", treb_json_make_string(treb_get_hit_name(verdict->hit)));
    treb_json_put(document, "progress", treb_json_make_number(verdict->progress));
    treb_json_put(document, "speed", treb_json_make_number(verdict->speed));
    treb_json_put(document, "hint_number", treb_json_make_number(verdict->hint_index + 1));
    return document;
}

treb_shot_verdict treb_read_verdict(const treb_campaign_level *level, const cJSON *document) {
    treb_shot_verdict verdict = {
        .kind = treb_find_verdict_kind(treb_json_get_string(document, "kind")),
        .goal_index = (int)treb_read_stored_number(document, "goal", level->goal_count - 1),
        .progress = treb_read_stored_number(document, "progress", 1.0),
        .speed = treb_read_stored_number(document, "speed", INFINITY),
        .hint_index = treb_read_stored_count(document, "hint_number") - 1,
    };
    for (treb_hit hit = TREB_HIT_GROUND; hit < TREB_HIT_COUNT; hit++) {
        if (treb_json_member_equals(document, "hit", treb_get_hit_name(hit))) verdict.hit = hit;
    }
    if (!treb_parse_vec3(treb_json_get_member(document, "error"), &verdict.error) ||
        verdict.kind == TREB_VERDICT_KIND_COUNT || verdict.hit == TREB_HIT_NOTHING)
        verdict.kind = TREB_SHOT_MISFIRE;
    return verdict;
}
