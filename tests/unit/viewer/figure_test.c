// The native viewer's measuring view, driven by SDL events over a simulated network.
#include "support/viewer_fixture.h"
#include "ui/panels/figure.h"

/// The viewer reports the plot's size in the layout that follows the page's arrival.
static void await_layout(void) {
    advance_time(0.4);
    advance_time(0.3);
}

static void open_figure(void) {
    set_up_viewer();
    fixture.delay = 0.04;
    view_send_simple_command(&fixture.model, "view", "page", "measure");
    await_layout();
}

static const char *get_handle_text(int index) {
    return treb_json_get_string(view_get_item(view_get_figure(&fixture.hud), "handles", index),
                                "text");
}

#define EXPECT_HANDLE(index, text) \
    EXPECT(strstr(get_handle_text(index), text), "%s", get_handle_text(index))

START_TEST(a_fast_drag_is_coalesced_and_ends_at_the_pointer) {
    ck_assert_double_gt(treb_json_get_number(view_get_figure(&fixture.hud), "width"), 0.7 * 1280);
    const int initial_count = fixture.sent_command_count;
    move_mouse(SDL_MOUSEBUTTONDOWN, 500, 200);
    for (int x = 510; x <= 1250; x += 10) {
        move_mouse(SDL_MOUSEMOTION, x, 200 + (x - 500) / 3);
    }
    await_layout();
    ck_assert_int_le(fixture.sent_command_count - initial_count, 2 + VIEW_MAX_UNANSWERED_DRAGS);
    EXPECT_HANDLE(0, "Prediction: at landing");

    // These two are from the parts that the pages of the drag left out.
    EXPECT_DRAWN("Height y (m)");
    EXPECT_DRAWN("Kept shots");
}
END_TEST

static void send_finger_event(Uint32 type, SDL_FingerID id, float x) {
    dispatch_event(
        (SDL_Event){.tfinger = {.type = type, .fingerId = id, .x = x / 1280, .y = 0.3F}});
}

/// Returns the distance between the ends of the tape, in drawing units.
static double measure_tape(void) {
    const cJSON *start = view_get_item(view_get_figure(&fixture.hud), "handles", 1);
    return hypot(treb_json_get_number(start->next, "x") - treb_json_get_number(start, "x"),
                 treb_json_get_number(start->next, "y") - treb_json_get_number(start, "y"));
}

START_TEST(a_pinch_zooms_by_the_ratio_of_finger_distances) {
    click_mouse(locate_text("Tape"), 1);
    await_layout();
    const double initial_length = measure_tape();
    const int initial_count = fixture.sent_command_count;
    send_finger_event(SDL_FINGERDOWN, 7, 600);
    send_finger_event(SDL_FINGERMOTION, 7, 620);
    send_finger_event(SDL_FINGERDOWN, 8, 720);
    for (int x = 715; x >= 670; x -= 5) {
        send_finger_event(SDL_FINGERMOTION, 8, (float)x);
    }
    send_finger_event(SDL_FINGERUP, 7, 620);
    send_finger_event(SDL_FINGERMOTION, 8, 900);
    await_layout();
    ck_assert_int_eq(fixture.sent_command_count - initial_count, 2);
    ck_assert_double_eq_tol(measure_tape() / initial_length, 0.5, 0.01);
}
END_TEST

START_TEST(keys_move_the_handles_and_not_the_machine) {
    click_mouse(locate_text("Tape"), 1);
    view_send_simple_command(&fixture.model, "measure", "probe", "release");
    advance_time(0.3);
    focus_widget("handle", "probe");
    press_key(SDLK_RIGHT, KMOD_SHIFT);
    focus_widget("handle", "tape_end");
    press_key(SDLK_RETURN, 0);
    advance_time(0.3);
    EXPECT_HANDLE(0, "t = 2.000 s"); // Ten dots.
    const char *position = strstr(get_handle_text(0), "x = ");
    const size_t length = (size_t)(strstr(position, ", v") - position);
    ck_assert_int_eq(strncmp(get_handle_text(2), position, length), 0);
    ck_assert_double_eq(get_setting("traverse"), 0.0);
}
END_TEST

START_TEST(the_view_survives_a_reconnection_and_hiding_the_panels) {
    view_send_simple_command(&fixture.model, "measure", "probe", "release");
    advance_time(0.3);
    const double width = treb_json_get_number(view_get_figure(&fixture.hud), "width");
    reconnect_viewer();
    await_layout();
    EXPECT_HANDLE(0, "at release");
    ck_assert_double_eq(treb_json_get_number(view_get_figure(&fixture.hud), "width"), width);

    press_key(SDLK_h, 0);
    await_layout();
    ck_assert_double_gt(treb_json_get_number(view_get_figure(&fixture.hud), "width"), 1200.0);
    EXPECT_DRAWN("Height y (m)");
}
END_TEST

START_TEST(a_replay_moves_the_probe) {
    send_remote_command("{\"type\":\"fire\",\"paused\":true}");
    send_remote_command("{\"type\":\"step\",\"seconds\":30}");
    advance_time(1.0);
    EXPECT_HANDLE(0, "Shot A: at the apex");
    view_start_replay(&fixture.model);
    advance_time(0.4);
    advance_time(0.3);
    EXPECT_HANDLE(0, "Shot A: in the sling");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_figure, tear_down_viewer);
    tcase_add_test(tests, a_fast_drag_is_coalesced_and_ends_at_the_pointer);
    tcase_add_test(tests, a_pinch_zooms_by_the_ratio_of_finger_distances);
    tcase_add_test(tests, keys_move_the_handles_and_not_the_machine);
    tcase_add_test(tests, the_view_survives_a_reconnection_and_hiding_the_panels);
    tcase_add_test(tests, a_replay_moves_the_probe);
}
