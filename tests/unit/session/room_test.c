// A room's rules, on a fake clock. The protocol tests cover each command's errors.
#include "proto/wire.h"
#include "room/lesson/lesson_file.h"
#include "room/playback.h"
#include "room/recording_cache.h"
#include "session/group_loader.h"
#include "support/room_fixture.h"

#include <stdio.h>
#include <string.h>

static double get_tick_at(double now) {
    expect_accepted(now, "{'type':'config'}");
    return treb_json_get_number(reply, "tick");
}

static const char *get_panel_text(const char *panel) {
    return treb_json_get_string(treb_json_get_member(treb_json_get_member(reply, "panels"), panel),
                                "text");
}

START_TEST(playback_follows_the_clock_and_stops_while_paused) {
    expect_accepted(100.0, "{'type':'fire'}");
    ck_assert_double_eq(get_tick_at(101.0), 120);
    expect_accepted(101.5, "{'type':'pause'}");
    ck_assert(!treb_room_group_is_playing(group));
    ck_assert_double_eq(get_tick_at(500.0), 180);
    expect_accepted(600.0, "{'type':'resume'}");
    ck_assert_double_eq(get_tick_at(600.25), 210);
    expect_accepted(600.25, "{'type':'step','seconds':0.0126}"); // 1.51 ticks.
    ck_assert_double_eq(get_tick_at(700.0), 212);
}
END_TEST

START_TEST(a_session_gets_four_frames_per_interval_and_none_after_the_last) {
    treb_session session;
    treb_buffer message = {0};
    uint32_t next_frame = 0;
    treb_session_open(&session, group);
    expect_accepted(0.0, "{'type':'fire'}");
    for (int interval = 0; treb_room_group_is_playing(group); interval++) {
        treb_room_group_advance(group, interval / 30.0);
        for (treb_payload_type payload_type = 0;
             (payload_type = treb_session_write_next_message(&session, &message));) {
            treb_wire_message decoded;
            if (payload_type == TREB_PAYLOAD_BINARY &&
                treb_wire_decode(message.data, message.size, &decoded) &&
                decoded.kind == TREB_WIRE_FRAMES) {
                EXPECT(decoded.first == next_frame && next_frame == 4U * (uint32_t)interval,
                       "interval %d starts at %u", interval, decoded.first);
                next_frame += decoded.sections[0].count;
            }
            treb_buffer_clear(&message);
        }
    }
    expect_accepted(100.0, "{'type':'config'}");
    ck_assert_double_eq(next_frame, treb_json_get_number(reply, "tick") + 1 + 360);
    ck_assert(!treb_session_poll(&session));
    treb_buffer_free(&message);
    treb_session_close(&session);
}
END_TEST

// When many rooms fire at once, their messages wait in one queue. Frames that were built there
// would delay every other room, and a session skips frames once it lags by half a second.
START_TEST(firing_builds_the_frames_and_a_delayed_session_gets_them_all) {
    treb_session session;
    treb_session_open(&session, group);
    receive_messages(&session, "state", NULL);
    send_command(&session, "{'type':'fire'}");
    const treb_room *room = group->main_room;
    const size_t frame_count = (size_t)room->shot.recording->tick_count + TREB_POST_IMPACT_TICKS;
    ck_assert_uint_eq(room->derived_data->size, frame_count * sizeof(treb_frame));
    ck_assert_int_eq(treb_session_poll(&session), TREB_PRIORITY_SHOT);

    treb_room_group_advance(group, 0.4); // 48 ticks, and then one chunk of four.
    treb_buffer message = {0};
    treb_wire_message decoded = {0};
    while (decoded.kind != TREB_WIRE_FRAMES) {
        treb_buffer_clear(&message);
        ck_assert(treb_session_write_next_message(&session, &message));
        treb_wire_decode(message.data, message.size, &decoded);
    }
    ck_assert_uint_eq(decoded.first, 0);
    ck_assert_uint_eq(decoded.sections[0].count, 52);
    ck_assert_int_eq(treb_session_poll(&session), TREB_PRIORITY_NORMAL);
    treb_buffer_free(&message);
    treb_session_close(&session);
}
END_TEST

// The default shot is released at 1.8 s, and hits the gate at 8.9 s.
START_TEST(a_shot_in_flight_plays_without_its_ticks_and_recomputes_them_to_land) {
    static treb_recording_cache cache; // Outlives `group`.
    treb_recording_cache_init(&cache, SIZE_MAX);
    group->platform.recording_cache = &cache;
    const treb_room *room = group->main_room;
    treb_session session;
    treb_session_open(&session, group);
    send_command(&session, "{'type':'fire'}");
    for (int interval = 0; interval < 8 * 30; interval++) {
        treb_room_group_advance(group, interval / 30.0);
        receive_messages(&session, "state", NULL);
        if (interval > 3 * 30) ck_assert_ptr_null(room->shot.recording->ticks);
        const size_t size = treb_room_group_update_memory(group);
        treb_recording_cache_shrink(&cache, 0);
        if (interval < 30) ck_assert_ptr_nonnull(room->shot.recording->ticks);
        if (interval > 3 * 30) ck_assert_uint_eq(size, sizeof *room + room->derived_data->size);
        ck_assert_int_eq(session.next_frame, 4 * interval + 4);
    }
    treb_room_group_advance(group, 9.0);
    ck_assert(
        treb_json_member_equals(receive_messages(&session, "state", NULL), "phase", "impact"));
    ck_assert_double_gt(room->damage.structures[TREB_STRUCTURE_GATE].fraction, 0.0);
    treb_session_close(&session);
}
END_TEST

static const struct {
    const char *values, *cause, *advice;
} advice_cases[] = {
    {"", "On target", "into the gate"},
    {"'pin_angle':-40", "m short: released early, at 5", "raise the pin"},
    {"'pin_angle':0", "m short: released late, at 2", "lower the pin"},
    {"'counterweight_mass':3700", "m short", "more weight"},
    {"'counterweight_mass':7000", "m long", "lighten the weight"},
    {"'counterweight_mass':4200", "too high", "lighten the weight"},
    {"'traverse':10", "to the right: the aim is off", "traverse 10.0° left"},
    {"'wind_speed':26,'wind_direction':270,'counterweight_mass':4050",
     "to the left: the wind carries it", "° right"},
    {"'field':'flat'", "Carries 222 m", "near the best angle"},
    {"'pin_angle':-80", "behind the machine", "raise the pin"},
};

START_TEST(each_kind_of_miss_is_explained_in_the_prediction_and_the_result) {
    char command[200];
    snprintf(command, sizeof command, "{'type':'config','values':{%s}}", advice_cases[_i].values);
    expect_accepted(0.0, command);
    ck_assert_msg(strstr(get_panel_text("forecast"), advice_cases[_i].cause), "%s",
                  get_panel_text("forecast"));
    ck_assert_msg(strstr(get_panel_text("forecast"), advice_cases[_i].advice), "%s",
                  get_panel_text("forecast"));
    expect_accepted(0.0, "{'type':'fire'}");
    ck_assert_str_eq(get_panel_text("verdict"), "");
    expect_accepted(0.0, "{'type':'step','seconds':60}");
    ck_assert_str_eq(get_panel_text("verdict"), get_panel_text("forecast"));
}
END_TEST

static double get_slider_field(const char *key, const char *field) {
    return treb_json_get_number(treb_json_get_member(treb_json_get_member(reply, "sliders"), key),
                                field);
}

START_TEST(sliders_scale_with_the_machine_but_keep_their_range_during_a_drag) {
    expect_accepted(0.0, "{'type':'config','values':{'counterweight_mass':12000}}");
    ck_assert_double_eq(get_slider_field("counterweight_mass", "min"), 1000);
    ck_assert_double_eq(get_slider_field("counterweight_mass", "max"), 12000);
    ck_assert_double_eq(get_slider_field("pin_angle", "step"), 0.25);

    expect_accepted(
        0.0, "{'type':'config','preset':'loose','values':{'counterweight_mass':0.4,'projectile_"
             "mass':0.0027,"
             "'long_arm':0.24,'short_arm':0.07,'link_length':0.06,'sling_length':0.22,'axle_"
             "height':0.25,'arm_mass':0.02}}");
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const char *key = treb_params[i].key;
        const double steps = (get_slider_field(key, "max") - get_slider_field(key, "min")) /
                             get_slider_field(key, "step");
        EXPECT(get_slider_field(key, "min") <= get_slider_field(key, "value") &&
                   get_slider_field(key, "value") <= get_slider_field(key, "max"),
               "%s", key);
        EXPECT(treb_params[i].kind != TREB_PARAM_NUMBER || (steps >= 20 && steps <= 3000),
               "%s has %g steps", key, steps);
    }
    ck_assert_double_lt(get_slider_field("long_arm", "max"), 0.5);
}
END_TEST

START_TEST(damage_accumulates_to_100_percent_and_never_changes_a_result) {
    char first_hash[17] = "";
    double previous_damage = 0.0;
    for (int shot = 0; shot < 60; shot++) {
        expect_accepted(0.0, "{'type':'fire'}");
        expect_accepted(0.0, "{'type':'step','seconds':60}");
        const double damage = treb_json_get_number(treb_json_get_member(reply, "damage"), "gate");
        const char *hash = treb_json_get_string(treb_json_get_member(reply, "result"), "hash");
        if (shot == 0) snprintf(first_hash, sizeof first_hash, "%s", hash);
        ck_assert_str_eq(hash, first_hash);
        ck_assert(damage > previous_damage || damage == 100);
        ck_assert(shot > 0 || damage < 50);
        previous_damage = damage;
        expect_accepted(0.0, "{'type':'reset'}");
    }
    ck_assert_double_eq(previous_damage, 100);
}
END_TEST

static double get_pin_angle(void) {
    return treb_json_get_number(treb_json_get_member(reply, "config"), "pin_angle");
}

START_TEST(a_slider_drag_is_one_undo_step_until_it_pauses) {
    expect_accepted(0.0, "{'type':'config','values':{'pin_angle':-26},'fit':true}");
    expect_accepted(1.0, "{'type':'config','values':{'pin_angle':-27},'fit':true}");
    expect_accepted(2.0, "{'type':'config','values':{'pin_angle':-28},'fit':true}");
    expect_accepted(9.0, "{'type':'config','values':{'pin_angle':-29},'fit':true}");
    expect_accepted(9.1, "{'type':'config','values':{'sling_length':7},'fit':true}");
    expect_accepted(
        9.2, "{'type':'config','values':{'sling_length':8},'fit':true}"); // The original value.
    expect_accepted(9.3, "{'type':'undo'}");
    ck_assert_double_eq(get_pin_angle(), -28);
    expect_accepted(9.4, "{'type':'undo'}");
    ck_assert_double_eq(get_pin_angle(), -25);
    ck_assert_int_eq(post_command(9.5, "{'type':'undo'}"), TREB_ERR_PHASE);
}
END_TEST

START_TEST(a_corrupt_shot_count_cannot_overflow) {
    cJSON *documents = cJSON_Parse("{\"log\":{\"shots\":1e999}}");
    const treb_platform platform = group->platform;
    treb_room_group_destroy(group);
    group = treb_room_group_open(&platform, "test", documents, &(treb_problem){0});
    cJSON_Delete(documents);
    expect_accepted(0.0, "{'type':'fire'}");
    ck_assert_int_gt(treb_room_group_count_records(group), 0);
}
END_TEST

START_TEST(a_corrupt_shot_is_omitted_from_a_stored_lesson) {
    cJSON *document = cJSON_Parse("{\"shots\":[{\"changes\":[0]},{\"changes\":{}}]}");
    treb_lesson *lesson =
        treb_lesson_create(cJSON_Parse(treb_lesson_files[0].data), &(treb_problem){0});
    treb_lesson_restore_progress(lesson, document);
    ck_assert_uint_eq(lesson->shots.size, sizeof(treb_lesson_shot));
    treb_lesson_destroy(lesson);
    cJSON_Delete(document);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_room, close_room);
    tcase_add_test(tests, playback_follows_the_clock_and_stops_while_paused);
    tcase_add_test(tests, a_session_gets_four_frames_per_interval_and_none_after_the_last);
    tcase_add_test(tests, firing_builds_the_frames_and_a_delayed_session_gets_them_all);
    tcase_add_test(tests, a_shot_in_flight_plays_without_its_ticks_and_recomputes_them_to_land);
    tcase_add_loop_test(tests, each_kind_of_miss_is_explained_in_the_prediction_and_the_result, 0,
                        TREB_COUNT(advice_cases));
    tcase_add_test(tests, sliders_scale_with_the_machine_but_keep_their_range_during_a_drag);
    tcase_add_test(tests, damage_accumulates_to_100_percent_and_never_changes_a_result);
    tcase_add_test(tests, a_slider_drag_is_one_undo_step_until_it_pauses);
    tcase_add_test(tests, a_corrupt_shot_count_cannot_overflow);
    tcase_add_test(tests, a_corrupt_shot_is_omitted_from_a_stored_lesson);
}
