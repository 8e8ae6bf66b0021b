// The native viewer on a connection that stalls or drops. All times are simulated.
#include "support/viewer_fixture.h"

static bool has_fired(void) {
    return treb_json_get_number(fixture.model.session.state, "shot") > 0;
}

static void stall_network(double seconds) {
    fixture.stall_end_time = fixture.now + seconds;
}

START_TEST(a_silent_connection_is_reported_within_ten_seconds_and_recovers) {
    advance_time(20.0 + _i); // Each second of the ping interval.
    ck_assert_str_eq(fixture.model.session.error.text, "");
    ck_assert_str_eq(fixture.model.toast.message.text, "");
    stall_network(12.0);
    advance_time(9.5);
    EXPECT_DRAWN("The server has stopped answering.");

    press_key(SDLK_SPACE, 0);
    EXPECT_DRAWN("There is no connection to the server. Not done: Fire.");
    advance_time(3.0);
    ck_assert(!is_drawn("stopped answering") && !has_fired());
}
END_TEST

START_TEST(suspending_the_viewer_does_not_cause_a_timeout) {
    fixture.now += 60.0;
    view_model_update(&fixture.model, 60.0);
    ck_assert_str_eq(fixture.model.session.error.text, "");
    press_key(SDLK_SPACE, 0);
    advance_time(0.2);
    ck_assert(has_fired());
}
END_TEST

START_TEST(expired_commands_do_not_overwrite_a_remote_change) {
    stall_network(7.0);
    view_slide_parameter(&fixture.model, "sling_length", 7.0);
    view_slide_parameter(&fixture.model, "sling_length", 6.0); // Queued behind the first.
    if (_i == 1) press_key(SDLK_SPACE, 0);
    send_remote_command("{\"type\":\"config\",\"values\":{\"sling_length\":9}}");
    advance_time(7.5);
    ck_assert_double_eq(get_setting("sling_length"), 9.0);
    ck_assert(!has_fired());
    EXPECT_DRAWN(_i == 1 ? "too slow. Not done: Sling, Fire." : "too slow. Not done: Sling.");
}
END_TEST

START_TEST(fire_expires_with_the_preceding_edit) {
    stall_network(6.0);
    if (_i == 0) {
        view_slide_parameter(&fixture.model, "sling_length", 7.0);
    } else {
        enter_value("sling_length", "7");
    }
    advance_time(3.0);
    press_key(SDLK_SPACE, 0);
    advance_time(4.0);
    ck_assert_double_eq(get_setting("sling_length"), 8.0);
    ck_assert(!has_fired());
}
END_TEST

START_TEST(a_short_stall_drops_no_command) {
    fixture.delay = 0.3;
    advance_time(10.0);
    stall_network(3.0);
    view_slide_parameter(&fixture.model, "sling_length", 7.0);
    press_key(SDLK_SPACE, 0);
    advance_time(4.0);
    ck_assert_double_eq(get_setting("sling_length"), 7.0);
    ck_assert(has_fired());
}
END_TEST

START_TEST(commands_lost_on_disconnection_are_reported_and_not_resent) {
    view_slide_parameter(&fixture.model, "sling_length", 7.0);
    view_slide_parameter(&fixture.model, "sling_length", 6.0);
    reconnect_viewer();
    EXPECT_DRAWN("Not confirmed, and not sent again: Sling.");
    advance_time(0.5);
    ck_assert_double_eq(get_setting("sling_length"), 8.0);
}
END_TEST

static void reconnect_twice(void) {
    reconnect_viewer();
    advance_time(1.0 / 60.0); // The commands that restore the page are still in transit.
    reconnect_viewer();
    advance_time(0.5);
}

START_TEST(a_reconnection_keeps_the_aim_distance_and_the_explore_settings) {
    view_send_command(
        &fixture.model,
        cJSON_Parse("{\"type\":\"explore\",\"tool\":\"optimise\",\"max_tension\":\"54321\"}"));
    view_send_command(&fixture.model,
                      cJSON_Parse("{\"type\":\"view\",\"page\":\"aim\",\"distance\":123}"));
    advance_time(0.2);
    reconnect_twice();
    EXPECT_DRAWN("123");

    view_send_simple_command(&fixture.model, "view", "page", "none");
    advance_time(0.2);
    reconnect_twice();
    ck_assert(!view_has_page(&fixture.model));
    view_send_simple_command(&fixture.model, "view", "page", "explore");
    advance_time(0.2);
    EXPECT_DRAWN("54321");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up_viewer, tear_down_viewer);
    tcase_add_loop_test(tests, a_silent_connection_is_reported_within_ten_seconds_and_recovers, 0,
                        4);
    tcase_add_test(tests, suspending_the_viewer_does_not_cause_a_timeout);
    tcase_add_loop_test(tests, expired_commands_do_not_overwrite_a_remote_change, 0, 2);
    tcase_add_loop_test(tests, fire_expires_with_the_preceding_edit, 0, 2);
    tcase_add_test(tests, a_short_stall_drops_no_command);
    tcase_add_test(tests, commands_lost_on_disconnection_are_reported_and_not_resent);
    tcase_add_test(tests, a_reconnection_keeps_the_aim_distance_and_the_explore_settings);
}
