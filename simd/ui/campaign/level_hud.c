#include "ui/campaign/level_hud.h"

#include "classroom/rounds.h"
#include "room/campaign/attempt.h"
#include "room/campaign/level_list.h"
#include "ui/campaign/verdict_text.h"
#include "ui/hud/advice.h"

/// Returns the peak load that has a limit, or the first that exceeds its limit.
static treb_message describe_load(const treb_campaign_level *level, const treb_result *result) {
    const treb_load_limit *overload = treb_level_find_overload(level, result);
    const treb_load_limit *limit = overload ? overload : level->load_limits;
    if (!limit->field) return (treb_message){0};
    return treb_describe_load_limit(limit, result);
}

static treb_message describe_prediction(const treb_room *room) {
    const treb_recording *prediction = room->prediction;
    const treb_lesson_shot shot = {
        .result = prediction->result,
        .verdict = treb_evaluate_level_shot(room->lesson->level, &room->damage, prediction)};
    if (shot.verdict.kind == TREB_SHOT_MISFIRE) return treb_explain_shot(room, prediction);
    return TREB_MESSAGE(treb_verdict_is_hit(&shot.verdict) ? TREB_ID("Predicted: on target. {1}")
                                                           : TREB_ID("Predicted: a miss. {1}"),
                        TREB_NESTED(treb_describe_verdict(room->lesson->level, &shot)));
}

/// Returns what a short arc shows, which is only the start of the flight.
static treb_message describe_launch(const treb_room *room) {
    const treb_result *result = &room->prediction->result;
    if (treb_room_get_rules(room).arc_duration == 0.0) return (treb_message){0};
    if (isnan(result->release_time)) return TREB_MESSAGE("The stone will not be let go.");
    return TREB_MESSAGE("It will leave at {1} and {2}.",
                        TREB_MEASURE(result->release_speed, 3, "m/s"),
                        TREB_FIXED(result->launch_angle, 0, "°"));
}

static treb_message describe_last_shot(const treb_lesson *lesson) {
    const treb_lesson_shot *shot = treb_lesson_get_recent_shot(lesson, 0);
    if (!shot) return TREB_MESSAGE("Only firing will tell where it lands.");
    const treb_message verdict = treb_describe_verdict(lesson->level, shot);
    return treb_join_messages(TREB_MESSAGE("Previous shot: {1}", TREB_NESTED(verdict)),
                              treb_get_hint(lesson, &shot->verdict));
}

static treb_caption make_final_caption(const treb_room *room, treb_message text) {
    const treb_level_score *score = &room->lesson->level->score;
    if (score->stars == 0) {
        const bool has_stones = score->stone_count < room->lesson->level->stone_limit;
        return (treb_caption){
            "misfire",
            TREB_MESSAGE(has_stones ? TREB_ID("The level is over.") : TREB_ID("Out of stones.")),
            text};
    }
    return (treb_caption){"hit",
                          TREB_PLURAL("Level won, with {1} star!", "Level won, with {1} stars!",
                                      TREB_INTEGER(score->stars)),
                          text};
}

treb_caption treb_make_level_forecast(const treb_room *room) {
    const treb_campaign_level *level = room->lesson->level;
    const treb_result *result = &room->prediction->result;
    const treb_message stone_count = TREB_PLURAL("You fired {1} stone.", "You fired {1} stones.",
                                                 TREB_INTEGER(level->score.stone_count));
    if (treb_get_level_status(room->lesson) != TREB_LEVEL_PLAYING)
        return make_final_caption(room, stone_count);

    const treb_message shot_text =
        treb_room_get_rules(room).hides_prediction
            ? treb_join_messages(describe_launch(room), describe_last_shot(room->lesson))
            : describe_prediction(room);
    const treb_message text = treb_join_messages(describe_load(level, result), shot_text);
    if (treb_level_find_overload(level, result))
        return (treb_caption){
            "misfire", TREB_MESSAGE("Overloaded."),
            treb_join_messages(describe_load(level, result), describe_launch(room))};
    const double number = fmin(level->score.stone_count + 1, level->stone_limit);
    return (treb_caption){
        "plain",
        TREB_MESSAGE("Stone {1} of {2}.", TREB_INTEGER(number), TREB_INTEGER(level->stone_limit)),
        text};
}

treb_caption treb_make_level_result(const treb_room *room) {
    const treb_lesson *lesson = room->lesson;
    const treb_lesson_shot *shot = treb_lesson_get_recent_shot(lesson, 0);
    if (!shot) return treb_make_level_forecast(room);
    const bool is_misfire = shot->verdict.kind == TREB_SHOT_MISFIRE;
    const bool is_hit = treb_verdict_is_hit(&shot->verdict);
    treb_message text = is_misfire ? treb_explain_shot(room, room->shot.recording)
                                   : treb_describe_verdict(lesson->level, shot);
    if (!is_hit) text = treb_join_messages(text, treb_describe_observation(lesson));
    if (lesson->level->score.stars == 0)
        text = treb_join_messages(text, treb_get_hint(lesson, &shot->verdict));
    if (treb_get_level_status(lesson) != TREB_LEVEL_PLAYING) return make_final_caption(room, text);

    const treb_argument count = TREB_INTEGER(treb_room_count_stones_left(room));
    if (is_hit)
        return (treb_caption){
            "hit", TREB_PLURAL("A hit, {1} stone left.", "A hit, {1} stones left.", count), text};
    return (treb_caption){is_misfire ? "misfire" : "plain",
                          TREB_PLURAL("A miss, {1} stone left.", "A miss, {1} stones left.", count),
                          text};
}

const char *treb_get_level_button_label(const treb_room *room) {
    const treb_campaign_level *level = treb_room_get_level(room);
    if (!level || room->group->policy) return NULL;
    const treb_level_status status = treb_get_level_status(room->lesson);
    if (status == TREB_LEVEL_PLAYING) return NULL;
    if (status == TREB_LEVEL_LOST) return _("Try again");
    return treb_find_next_level(level->key.text) ? _("Next level") : _("Finish");
}

treb_vec3 treb_get_level_goal_position(const treb_room *room, int goal_index) {
    const treb_level_goal *goal = &room->lesson->level->goals[goal_index];
    treb_collision_query query = treb_make_target_query(room->world, &room->config);
    treb_vec3 position = goal->centre;
    if (!goal->structure) position.y = treb_find_rest_height(&query, position, 0.0);
    return position;
}

double treb_get_level_extent(const treb_room *room) {
    const treb_campaign_level *level = room->lesson->level;
    double extent = 0.0;
    for (int i = 0; i < level->goal_count; i++) {
        extent = fmax(extent, treb_level_goal_get_distance(&level->goals[i]));
    }
    return extent;
}

cJSON *treb_make_level_state_json(const treb_room *room) {
    static const char *const status_names[] = {
        [TREB_LEVEL_PLAYING] = "playing", [TREB_LEVEL_WON] = "won", [TREB_LEVEL_LOST] = "lost"};
    const treb_campaign_level *level = treb_room_get_level(room);
    if (!level) return cJSON_CreateNull();
    const treb_argument title =
        treb_make_level_text_argument(level, treb_json_get_string(room->lesson->file, "title"));
    const char *status = status_names[treb_get_level_status(room->lesson)];
    cJSON *json = cJSON_CreateObject();
    treb_json_put(json, "key", treb_json_make_string(level->key.text[0] ? level->key.text : NULL));
    treb_json_put(json, "title", treb_make_message_json(TREB_MESSAGE("{1}", title), TREB_METRIC));
    treb_json_put(json, "status", treb_json_make_string(status));
    treb_json_put(json, "shots_left", treb_json_make_number(treb_room_get_shots_left(room)));
    treb_json_put(json, "stars", treb_json_make_number(level->score.stars));
    treb_json_put(json, "goals", treb_json_make_number(level->goal_count));
    treb_json_put(json, "goals_completed", treb_json_make_number(level->score.completed_count));
    return json;
}
