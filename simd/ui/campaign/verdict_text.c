#include "ui/campaign/verdict_text.h"

#include "engine/config/scatter.h"
#include "format/wind.h"
#include "report/misfire.h"

static treb_argument make_length_argument(double length) {
    return TREB_MEASURE(fabs(length), 1 + (fabs(length) >= 1.0) + (fabs(length) >= 10.0), "m");
}

/// Returns 0 if the sideways error is too small to mention, 1 for left and 2 for right.
static int get_side_index(const treb_level_goal *goal, treb_vec3 error) {
    const double min_offset = goal->structure ? 1.0 : 0.2 * goal->radius;
    return (error.z < -min_offset) + 2 * (error.z > min_offset);
}

static treb_message describe_miss(const treb_level_goal *goal, const treb_lesson_shot *shot) {
    static const char *const ground_ids[2][3] = {
        {TREB_ID("{1} short, launched at {3}."),
         TREB_ID("{1} short and {2} to the left, launched at {3}."),
         TREB_ID("{1} short and {2} to the right, launched at {3}.")},
        {TREB_ID("{1} too far, launched at {3}."),
         TREB_ID("{1} too far and {2} to the left, launched at {3}."),
         TREB_ID("{1} too far and {2} to the right, launched at {3}.")},
    };
    static const char *const vertical_ids[2][3] = {
        {TREB_ID("{1} too low, launched at {3}."),
         TREB_ID("{1} too low and {2} to the left, launched at {3}."),
         TREB_ID("{1} too low and {2} to the right, launched at {3}.")},
        {TREB_ID("{1} too high, launched at {3}."),
         TREB_ID("{1} too high and {2} to the left, launched at {3}."),
         TREB_ID("{1} too high and {2} to the right, launched at {3}.")},
    };
    static const char *const blocked_ids[3] = {
        TREB_ID("Stopped by {4}, {5} up and {1} short, launched at {3}."),
        TREB_ID("Stopped by {4}, {5} up, {1} short and {2} to the left, launched at {3}."),
        TREB_ID("Stopped by {4}, {5} up, {1} short and {2} to the right, launched at {3}.")};
    const treb_shot_verdict *verdict = &shot->verdict;
    const treb_vec3 error = verdict->error;
    const int side_index = get_side_index(goal, error);
    const bool is_blocked = verdict->kind == TREB_SHOT_BLOCKED;
    const bool is_vertical = !is_blocked && treb_verdict_is_vertical(goal, verdict);
    const char *id = is_vertical ? vertical_ids[error.y > 0.0][side_index]
                                 : ground_ids[error.x > 0.0][side_index];
    return TREB_MESSAGE(
        is_blocked ? blocked_ids[side_index] : id,
        make_length_argument(is_vertical ? error.y : error.x), make_length_argument(error.z),
        TREB_FIXED(shot->result.launch_angle, 0, "°"), TREB_LABEL(treb_get_hit_label(verdict->hit)),
        make_length_argument(goal->centre.y + error.y));
}

/// A structure that still stands is never shown as 100% damaged.
static treb_argument make_damage_argument(const treb_shot_verdict *verdict) {
    return TREB_FIXED(floor(100.0 * verdict->progress), 0, "%");
}

static treb_message describe_hit(const treb_level_goal *goal, const treb_shot_verdict *verdict) {
    if (goal->structure) {
        return TREB_MESSAGE(verdict->kind == TREB_SHOT_HIT
                                ? TREB_ID("A blow at {1} leaves it {2} broken.")
                                : TREB_ID("A blow at {1} breaks it."),
                            TREB_MEASURE(verdict->speed, 3, "m/s"), make_damage_argument(verdict));
    }
    return TREB_MESSAGE(goal->required_hits > 1 ? TREB_ID("Hit {2} of {3}, {1} from the centre.")
                                                : TREB_ID("In the ring, {1} from its centre."),
                        make_length_argument(hypot(verdict->error.x, verdict->error.z)),
                        TREB_INTEGER(round(verdict->progress * goal->required_hits)),
                        TREB_INTEGER(goal->required_hits));
}

treb_message treb_describe_verdict(const treb_campaign_level *level, const treb_lesson_shot *shot) {
    const treb_shot_verdict *verdict = &shot->verdict;
    const treb_level_goal *goal = &level->goals[verdict->goal_index];
    if (verdict->kind == TREB_SHOT_MISFIRE)
        return TREB_MESSAGE("A misfire: {1}.",
                            TREB_LABEL(treb_outcomes[shot->result.outcome].label));
    const bool is_hit = treb_verdict_is_hit(verdict);
    const treb_message text = is_hit ? describe_hit(goal, verdict) : describe_miss(goal, shot);
    if (level->goal_count == 1 && !(is_hit && goal->structure)) return text;
    return TREB_MESSAGE("{1}: {2}", treb_make_goal_argument(level, goal), TREB_NESTED(text));
}

treb_message treb_summarise_verdict(const treb_campaign_level *level,
                                    const treb_shot_verdict *verdict) {
    const treb_level_goal *goal = &level->goals[verdict->goal_index];
    const treb_vec3 error = verdict->error;
    if (verdict->kind == TREB_SHOT_MISFIRE) return TREB_MESSAGE("misfire");
    if (verdict->kind == TREB_SHOT_BLOCKED) return TREB_MESSAGE("stopped");
    if (treb_verdict_is_hit(verdict)) {
        const char *id = verdict->kind == TREB_SHOT_HIT ? TREB_ID("hit, {1}") : TREB_ID("broken");
        return TREB_MESSAGE(goal->structure ? id : TREB_ID("hit"), make_damage_argument(verdict));
    }
    if (treb_verdict_is_vertical(goal, verdict))
        return TREB_MESSAGE(error.y > 0.0 ? TREB_ID("{1} high") : TREB_ID("{1} low"),
                            make_length_argument(error.y));
    return TREB_MESSAGE(error.x > 0.0 ? TREB_ID("{1} long") : TREB_ID("{1} short"),
                        make_length_argument(error.x));
}

treb_message treb_summarise_offset(const treb_campaign_level *level,
                                   const treb_shot_verdict *verdict) {
    const int side_index = get_side_index(&level->goals[verdict->goal_index], verdict->error);
    if (side_index == 0 || verdict->kind == TREB_SHOT_MISFIRE || treb_verdict_is_hit(verdict))
        return (treb_message){0};
    return TREB_MESSAGE(side_index == 1 ? TREB_ID("{1} left") : TREB_ID("{1} right"),
                        make_length_argument(verdict->error.z));
}

/// Returns the only unlocked parameter that differs between `a` and `b`, or NULL.
static const treb_param *find_changed_param(const treb_rules *rules, const treb_config *a,
                                            const treb_config *b) {
    const treb_param *changed = NULL;
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const treb_param *param = &treb_params[i];
        if (rules->is_locked[i] || treb_param_get(param, a) == treb_param_get(param, b)) continue;
        if (changed) return NULL;
        changed = param;
    }
    return changed;
}

static treb_message describe_gust(const treb_config *fired) {
    static const char *const ids[] = {TREB_ID("It met a wind of {1} from behind."),
                                      TREB_ID("It met a wind of {1} from the left."),
                                      TREB_ID("It met a wind of {1} from ahead."),
                                      TREB_ID("It met a wind of {1} from the right.")};
    return TREB_MESSAGE(ids[treb_get_wind_quadrant(fired)],
                        TREB_MEASURE(fired->wind_speed, 2, "m/s"));
}

static bool has_landed_on_ground(const treb_lesson_shot *shot) {
    return shot && shot->verdict.kind != TREB_SHOT_MISFIRE && shot->verdict.hit == TREB_HIT_GROUND;
}

treb_message treb_describe_observation(const treb_lesson *lesson) {
    const treb_lesson_shot *shot = treb_lesson_get_recent_shot(lesson, 0);
    const treb_lesson_shot *previous = treb_lesson_get_recent_shot(lesson, 1);
    if (shot && lesson->setup.gust_speed > 0.0) return describe_gust(&shot->config);
    if (!has_landed_on_ground(shot) || !has_landed_on_ground(previous) ||
        treb_has_scatter(&lesson->setup))
        return (treb_message){0};
    const treb_param *param = find_changed_param(&lesson->rules, &previous->config, &shot->config);
    if (!param) return (treb_message){0};

    const bool is_traverse = param->offset == offsetof(treb_config, traverse);
    const double change = is_traverse
                              ? shot->result.impact_point.z - previous->result.impact_point.z
                              : shot->result.range - previous->result.range;
    static const char *const ids[2][2] = {
        {TREB_ID("Your change cost {1}."), TREB_ID("Your change gained {1}.")},
        {TREB_ID("Your turn moved it {1} left."), TREB_ID("Your turn moved it {1} right.")},
    };
    return TREB_MESSAGE(ids[is_traverse][change > 0.0], make_length_argument(change));
}

treb_message treb_get_hint(const treb_lesson *lesson, const treb_shot_verdict *verdict) {
    const cJSON *hint =
        cJSON_GetArrayItem(treb_json_get_member(lesson->file, "hints"), verdict->hint_index);
    return hint ? TREB_MESSAGE("{1}", treb_make_level_text_argument(
                                          lesson->level, treb_json_get_string(hint, "text")))
                : (treb_message){0};
}
