// The campaign: its levels, the daily challenge, level files, and a level's rules and stars.
#include "room/campaign/attempt.h"
#include "room/campaign/daily.h"
#include "room/campaign/level_list.h"
#include "room/lesson/lesson_file.h"
#include "room/persistence.h"
#include "session/group_loader.h"
#include "support/fake_platform.h"
#include "support/page_queries.h"

#include <stdio.h>

static const int first_tested_day = 20454; // 2026-01-01.

/// Posts a command of `type` whose `field` is `value`, and takes ownership of `value`.
static treb_status post_field(const char *type, const char *field, cJSON *value) {
    treb_buffer text = {0};
    cJSON *command = treb_json_make_message(type);
    treb_json_put(command, field, value);
    treb_json_write(command, &text);
    const treb_status status = post_command(0.0, text.data);
    treb_buffer_free(&text);
    return status;
}

static void start_level(const char *key) {
    EXPECT(post_field("level", "level", treb_json_make_string(key)) == TREB_OK, "%s: %s", key,
           treb_json_get_string(reply, "message"));
}

static void fire_and_land(void) {
    expect_accepted(0.0, "{'type':'reset'}");
    expect_accepted(0.0, "{'type':'fire'}");
    expect_accepted(0.0, "{'type':'step','seconds':120}");
}

static void set_pin(double pin_angle) {
    expect_accepted(
        0.0, treb_format_string("{'type':'config','values':{'pin_angle':%g}}", pin_angle).text);
}

static double get_level_number(const char *key) {
    return treb_json_get_number(treb_json_get_member(reply, "level"), key);
}

static const char *get_verdict_text(void) {
    return treb_json_get_string(
        treb_json_get_member(treb_json_get_member(reply, "panels"), "verdict"), "text");
}

/// Fires each stone of the `solution` of the room's level.
static void play_solution(void) {
    const cJSON *values = NULL;
    cJSON_ArrayForEach (values, treb_json_get_member(group->main_room->lesson->file, "solution")) {
        EXPECT(post_field("config", "values", cJSON_Duplicate(values, true)) == TREB_OK, "%s",
               treb_json_get_string(reply, "message"));
        fire_and_land();
    }
}

START_TEST(every_level_is_won_with_three_stars_and_leads_to_the_next) {
    const treb_level_list *list = treb_get_level_list();
    ck_assert_int_ge(list->count, 12);
    start_level(list->levels[0].key.text);
    for (int i = 0; i < list->count; i++) {
        const char *key = list->levels[i].key.text;
        ck_assert_int_eq(list->levels[i].number, i + 1);
        ck_assert_str_eq(treb_json_get_string(treb_json_get_member(reply, "level"), "key"), key);
        play_solution();
        EXPECT(get_level_number("stars") == 3.0, "%s: %s", key, get_verdict_text());

        const cJSON *page = receive_messages(&session, "page", NULL);
        const cJSON *block = NULL;
        EXPECT(contains_text(page, "Why it works"), "%s has no reveal", key);
        cJSON_ArrayForEach (block, treb_json_get_member(page, "blocks")) {
            const char *text = treb_json_get_string(block, "text");
            EXPECT(!treb_json_member_equals(block, "kind", "warning") && !strstr(text, " ?"),
                   "%s: %s", key, text);
        }
        expect_accepted(0.0, "{'type':'level'}");
    }
    ck_assert(cJSON_IsNull(treb_json_get_member(reply, "level")));
    const int star_count = 3 * list->count;
    ck_assert(contains_text(receive_messages(&session, "page", NULL),
                            treb_format_string("%d of %d stars", star_count, star_count).text));
}
END_TEST

START_TEST(repeating_the_opening_shot_loses_every_level_and_each_miss_has_a_hint) {
    const treb_level_list *list = treb_get_level_list();
    for (int i = 0; i < list->count; i++) {
        const char *key = list->levels[i].key.text;
        start_level(key);
        while (get_level_number("shots_left") > 0.0) {
            fire_and_land();
            EXPECT(treb_lesson_get_recent_shot(group->main_room->lesson, 0)->verdict.hint_index >=
                       0,
                   "%s has no hint for: %s", key, get_verdict_text());
        }
        EXPECT(treb_get_level_status(group->main_room->lesson) == TREB_LEVEL_LOST, "%s", key);
        expect_accepted(0.0, "{'type':'reset'}");
        ck_assert_int_eq(post_command(0.0, "{'type':'fire'}"), TREB_ERR_LOCKED);
        expect_accepted(0.0, "{'type':'level'}");
        ck_assert_str_eq(treb_json_get_string(treb_json_get_member(reply, "level"), "key"), key);
    }
}
END_TEST

/// Returns the distance from where `config` lands to the centre of `goal`, in radii of `goal`.
static double get_relative_miss(const treb_config *config, const treb_level_goal *goal) {
    const treb_result result = simulate_result(config);
    return treb_length(treb_sub(result.impact_point, goal->centre)) / goal->radius;
}

START_TEST(the_daily_challenge_of_a_year_of_dates_is_solvable_but_not_by_its_opening_shot) {
    double previous_x = 0.0;
    for (int day = first_tested_day; day < first_tested_day + 365; day++) {
        treb_problem problem;
        treb_lesson *lesson = treb_create_daily_level(day, &problem);
        EXPECT(lesson, "day %d: %s", day, problem.message);
        const treb_campaign_level *level = lesson->level;
        const cJSON *solution = treb_json_get_member(lesson->file, "solution");
        for (int i = 0; i < level->goal_count; i++) {
            treb_config config = lesson->setup;
            EXPECT(get_relative_miss(&config, &level->goals[i]) > 2.0, "day %d", day);
            EXPECT(treb_design_apply(&config, cJSON_GetArrayItem(solution, i), NULL, &problem) &&
                       get_relative_miss(&config, &level->goals[i]) < 0.5,
                   "day %d, goal %d", day, i);
        }
        EXPECT(level->goals->centre.x != previous_x, "day %d", day);
        previous_x = level->goals->centre.x;
        treb_lesson_destroy(lesson);
    }
}
END_TEST

START_TEST(the_daily_challenge_is_that_of_the_platforms_date_and_counts_once) {
    for (int i = 0; i < 2; i++) {
        start_level("daily");
        play_solution();
        ck_assert_double_eq(get_level_number("stars"), 3);
        ck_assert(contains_text(receive_messages(&session, "page", NULL), "2023-11-14"));
    }
    start_level("none");
    ck_assert(contains_text(receive_messages(&session, "page", NULL), "won 1 daily challenge."));
}
END_TEST

START_TEST(stars_fall_with_the_stones_fired_and_the_best_are_kept) {
    static const int expected_stars[] = {3, 2, 1, 1}; // The first level's `stars` is [1, 2].
    for (int miss_count = 0; miss_count < TREB_COUNT(expected_stars); miss_count++) {
        start_level("shield");
        for (int i = 0; i < miss_count; i++) {
            fire_and_land();
        }
        play_solution();
        ck_assert_double_eq(get_level_number("stars"), expected_stars[miss_count]);
        ck_assert_int_eq(treb_star_record_get(&group->main_room->star_record, "shield"), 3);
    }
}
END_TEST

START_TEST(a_miss_gives_its_distance_and_the_effect_of_the_last_change) {
    start_level("bracket");
    treb_config config = group->main_room->config;
    const double first_range = simulate_result(&config).range;
    config.pin_angle = 10.0;
    const double range = simulate_result(&config).range;
    fire_and_land();
    set_pin(10.0);
    fire_and_land();
    ck_assert_ptr_nonnull(
        strstr(get_verdict_text(), treb_format_string("%.1f m short", 165.0 - range).text));
    ck_assert_ptr_nonnull(
        strstr(get_verdict_text(),
               treb_format_string("Your change gained %.1f m", range - first_range).text));
}
END_TEST

START_TEST(the_table_of_stones_has_both_errors_of_a_miss) {
    start_level("crosswind");
    const treb_vec3 impact = simulate_result(&group->main_room->config).impact_point;
    fire_and_land();
    const treb_string cells =
        treb_format_string("\"%.1f m long\",\"%.1f m right\"", impact.x - 58.0, impact.z);
    ck_assert(contains_text(receive_messages(&session, "page", NULL), cells.text));
}
END_TEST

START_TEST(no_command_gets_round_a_lock_a_bound_or_a_hidden_arc) {
    static const char *const commands[] = {
        "{'type':'config','values':{'counterweight_mass':4500}}",
        "{'type':'config','values':{'pin_angle':80}}",
        "{'type':'config','values':{'pin_angle':80},'fit':true}",
        "{'type':'config','preset':'loose'}",
        "{'type':'config','restore':true}",
        "{'type':'open','text':'{}'}",
        "{'type':'convert','kind':'whipper'}",
        "{'type':'best_pin'}",
        "{'type':'analyse','analysis':'aim','distance':165}",
        "{'type':'target','distance':165}",
        "{'type':'target','target':'wall'}",
        "{'type':'repair'}",
    };
    start_level(_i == 0 ? "bracket" : "shield"); // The second shows its prediction.
    for (int i = 0; i < TREB_COUNT(commands); i++) {
        EXPECT(post_command(0.0, commands[i]) == TREB_ERR_LOCKED, "%s", commands[i]);
    }
    ck_assert_int_eq(post_command(0.0, "{'type':'undo'}"), TREB_ERR_PHASE);
    receive_messages(&session, "page", NULL);
    send_command(&session, "{'type':'view','page':'aim'}");
    ck_assert(contains_text(receive_messages(&session, "page", NULL), "closed during a level"));
    expect_accepted(0.0, "{'type':'reveal'}");
    ck_assert(cJSON_IsNull(treb_json_get_member(reply, "prediction")) == (_i == 0));
    ck_assert_int_eq(post_command(0.0, "{'type':'fire'}"), TREB_ERR_LOCKED);
}
END_TEST

START_TEST(a_short_arc_ends_at_its_duration_and_has_no_impact) {
    start_level("long-range"); // Its `arc` is 1.5 s.
    const treb_result result = simulate_result(&group->main_room->config);
    const cJSON *arc = treb_json_get_member(reply, "arc");
    const cJSON *last_point = cJSON_GetArrayItem(arc, cJSON_GetArraySize(arc) - 1);
    const double speed = result.release_speed * cos(result.launch_angle * TREB_RADIANS_PER_DEGREE);
    // Drag and the spacing of the points account for under 2 m.
    EXPECT_NEAR(last_point->child->valuedouble, result.release_distance + 1.5 * speed, 2.0);
    ck_assert(cJSON_IsNull(treb_json_get_member(reply, "prediction")));

    treb_buffer bytes = {0};
    treb_wire_message design;
    treb_session_write_next_message(&session, &bytes);
    ck_assert(treb_wire_decode(bytes.data, bytes.size, &design) && design.kind == TREB_WIRE_DESIGN);
    const treb_shot_constants *constants = design.sections[TREB_MODEL_CONSTANTS].records;
    const treb_path_point *points = design.sections[TREB_MODEL_PATH].records;
    ck_assert_int_eq(design.sections[TREB_MODEL_PATH].count, cJSON_GetArraySize(arc));
    EXPECT_NEAR(points[cJSON_GetArraySize(arc) - 1].time, result.release_time + 1.5, 0.03);
    ck_assert_float_eq(constants->hit, TREB_HIT_NOTHING);
    treb_buffer_free(&bytes);
}
END_TEST

START_TEST(an_overloaded_machine_does_not_fire_and_keeps_its_stone) {
    start_level("axle");
    expect_accepted(0.0, "{'type':'config','values':{'counterweight_mass':5000}}");
    ck_assert(contains_text(reply, "Overloaded."));
    ck_assert_int_eq(post_command(0.0, "{'type':'fire'}"), TREB_ERR_LOCKED);
    expect_accepted(0.0, "{'type':'undo'}");
    ck_assert_double_eq(get_level_number("shots_left"), 7);
    expect_accepted(0.0, "{'type':'fire'}");
    ck_assert_double_eq(get_level_number("shots_left"), 6);
}
END_TEST

START_TEST(leaving_restores_the_machine_and_the_damage_of_free_play) {
    fire_and_land();
    expect_accepted(0.0, "{'type':'config','values':{'sling_length':8.5}}");
    const double gate_damage = treb_json_get_number(treb_json_get_member(reply, "damage"), "gate");
    ck_assert_double_gt(gate_damage, 0.0);
    start_level("gate");
    ck_assert_double_eq(treb_json_get_number(treb_json_get_member(reply, "damage"), "gate"), 0.0);
    play_solution();
    start_level("through-the-gate");
    expect_accepted(0.0, _i == 0 ? "{'type':'level','level':'none'}"
                                 : "{'type':'lesson','lesson':'pin'}");
    expect_accepted(0.0, "{'type':'lesson','lesson':'none'}");
    ck_assert_double_eq(treb_json_get_number(treb_json_get_member(reply, "damage"), "gate"),
                        gate_damage);
    ck_assert_double_eq(group->main_room->config.sling_length, 8.5);
    expect_accepted(0.0, "{'type':'undo'}");
    ck_assert_str_eq(treb_json_get_string(treb_json_get_member(reply, "prediction"), "hit"),
                     "gate");
}
END_TEST

START_TEST(a_stone_that_is_reset_in_the_air_lands_and_its_stars_wait_for_the_store) {
    close_session();
    treb_platform platform = open_fake_platform(NULL);
    group = treb_room_group_open(&platform, "test", NULL, &(treb_problem){0});
    start_level("shield");
    set_pin(6.0);
    expect_accepted(0.0, "{'type':'fire'}");
    expect_accepted(0.0, "{'type':'reset'}");
    ck_assert_double_eq(get_level_number("stars"), 0);
    ck_assert_double_eq(get_level_number("shots_left"), 0);
    complete_pending_writes(group, 0.0);
    expect_accepted(0.0, "{'type':'reset'}");
    ck_assert_double_eq(get_level_number("stars"), 3);

    // The store has only the write of the Fire command, as it would after a crash.
    treb_room_group_destroy(group);
    group = treb_room_group_open(&platform, "test", get_stored_documents(), &(treb_problem){0});
    ck_assert_int_eq(treb_star_record_get(&group->main_room->star_record, "shield"), 3);
    treb_room_group_destroy(group);
    close_fake_platform();
    open_session();
}
END_TEST

static const struct {
    const char *members; ///< Each replaces the member of a valid level that has its key.
    const char *expected_text;
} invalid_files[] = {
    {"\"stones\":0", "stones"},
    {"\"stones\":2.5", "stones"},
    {"\"stars\":[2]", "such as [2, 4]"},
    {"\"stars\":[3,2]", "stars"},
    {"\"stars\":[2,9]", "stars"},
    {"\"goal\":[]", "1 to 6 goals"},
    {"\"goal\":[{\"distance\":9}]", "Goal 1 must have"},
    {"\"goal\":{\"structure\":\"gate\",\"hits\":2}", "Goal 1 must have"},
    {"\"goal\":{\"structure\":\"moat\"}", "but must be gate, wall"},
    {"\"setup\":{\"preset\":\"loose\"}", "no structures"},
    {"\"damage\":{\"gate\":1}", "broken from the start"},
    {"\"damage\":{\"wall\":2}", "damage"},
    {"\"arc\":1", "hide_prediction"},
    {"\"bounds\":{\"pin_angle\":[0,10]}", "around its value"},
    {"\"bounds\":{\"pin\":[0,10]}", "pin"},
    {"\"limits\":{\"range\":5}", "max_tension"},
    {"\"hints\":[{\"text\":\"t\",\"after\":\"near\"}]", "In hint 1"},
    {"\"hints\":[{\"text\":\"t\"},{\"text\":\"t\",\"goal\":2}]", "In hint 2"},
    {"\"hints\":[{\"text\":\"t\",\"where\":{\"range\":[5]}}]", "[min, max]"},
    {"\"hints\":[\"t\"]", "needs a \"text\""},
    {"\"stone\":3", "stone: No such field is allowed here. Did you mean stones?"},
};

/// Returns the text of a valid level, after `members` have replaced its own.
static cJSON *make_level_text(const char *members) {
    cJSON *file = cJSON_Parse("{\"title\":\"t\",\"question\":\"q\",\"setup\":{},\"reveal\":[],"
                              "\"unlocked\":[\"pin_angle\"],\"goal\":{\"structure\":\"gate\"},"
                              "\"stones\":4,\"stars\":[2,3]}");
    cJSON *changes = cJSON_Parse(treb_format_string("{%s}", members).text);
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, changes) {
        cJSON_DeleteItemFromObject(file, member->string);
        cJSON_AddItemToObject(file, member->string, cJSON_Duplicate(member, true));
    }
    treb_buffer text = {0};
    treb_json_write(file, &text);
    cJSON *string = treb_json_make_string(text.data);
    treb_buffer_free(&text);
    cJSON_Delete(changes);
    return string;
}

START_TEST(an_invalid_level_file_is_refused_with_its_cause) {
    for (int i = 0; i < TREB_COUNT(invalid_files); i++) {
        const char *members = invalid_files[i].members;
        EXPECT(post_field("level", "text", make_level_text(members)) != TREB_OK, "%s", members);
        EXPECT(strstr(treb_json_get_string(reply, "message"), invalid_files[i].expected_text),
               "%s: %s", members, treb_json_get_string(reply, "message"));
    }
    ck_assert_ptr_null(group->main_room->lesson);
}
END_TEST

START_TEST(a_users_own_level_is_played_but_adds_no_stars_to_the_campaign) {
    ck_assert_int_eq(post_field("level", "text", make_level_text("\"damage\":{\"gate\":0.9}")),
                     TREB_OK);
    fire_and_land();
    ck_assert_double_eq(get_level_number("stars"), 3);
    ck_assert_uint_eq(group->main_room->star_record.entries.size, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_session, close_session);
    tcase_add_test(tests, every_level_is_won_with_three_stars_and_leads_to_the_next);
    tcase_add_test(tests, repeating_the_opening_shot_loses_every_level_and_each_miss_has_a_hint);
    tcase_add_test(tests,
                   the_daily_challenge_of_a_year_of_dates_is_solvable_but_not_by_its_opening_shot);
    tcase_add_test(tests, the_daily_challenge_is_that_of_the_platforms_date_and_counts_once);
    tcase_add_test(tests, stars_fall_with_the_stones_fired_and_the_best_are_kept);
    tcase_add_test(tests, a_miss_gives_its_distance_and_the_effect_of_the_last_change);
    tcase_add_test(tests, the_table_of_stones_has_both_errors_of_a_miss);
    tcase_add_loop_test(tests, no_command_gets_round_a_lock_a_bound_or_a_hidden_arc, 0, 2);
    tcase_add_test(tests, a_short_arc_ends_at_its_duration_and_has_no_impact);
    tcase_add_test(tests, an_overloaded_machine_does_not_fire_and_keeps_its_stone);
    tcase_add_loop_test(tests, leaving_restores_the_machine_and_the_damage_of_free_play, 0, 2);
    tcase_add_test(tests, a_stone_that_is_reset_in_the_air_lands_and_its_stars_wait_for_the_store);
    tcase_add_test(tests, an_invalid_level_file_is_refused_with_its_cause);
    tcase_add_test(tests, a_users_own_level_is_played_but_adds_no_stars_to_the_campaign);
}
