// Pointer and keyboard input in the native viewer: an event triggers only the displayed action.
#include "support/viewer_fixture.h"

static const view_render_state *render_state = &fixture.model.player.render_state;

static void fire_until_impact(void) {
    send_remote_command("{\"type\":\"fire\"}");
    advance_time(13.0);
    ck_assert(view_session_is_in_phase(&fixture.model.session, "impact"));
}

static vec2s locate_slider(const char *key, float fraction) {
    focus_widget("slider", key);
    const view_rect rect = fixture.hud.ui.focus_rect;
    return (vec2s){{rect.x + fraction * rect.width, rect.y + rect.height / 2}};
}

static void drag_pointer(vec2s start, int x_distance, int y_distance) {
    send_button(SDL_MOUSEBUTTONDOWN, start, 1);
    for (int step = 1; step <= 10; step++) {
        move_mouse(SDL_MOUSEMOTION, (int)start.x + x_distance * step / 10,
                   (int)start.y + y_distance * step / 10);
    }
    send_button(SDL_MOUSEBUTTONUP,
                glms_vec2_add(start, (vec2s){{(float)x_distance, (float)y_distance}}), 1);
    advance_time(0.2);
}

START_TEST(clicking_reload_after_typing_does_not_fire) {
    fire_until_impact();
    focus_widget("box", "sling_length");
    type_text("7");
    const vec2s button = locate_text("Reload");
    send_button(SDL_MOUSEBUTTONDOWN, button, 1);
    advance_time(0.1);
    send_button(SDL_MOUSEBUTTONUP, button, 1);
    advance_time(0.2);
    ck_assert_double_eq(get_setting("sling_length"), 7.0);
    ck_assert(view_session_is_in_phase(&fixture.model.session, "loaded"));
}
END_TEST

START_TEST(a_double_click_on_reload_does_not_fire) {
    fire_until_impact();
    const vec2s button = locate_text("Reload");
    click_mouse(button, 1);
    advance_time(0.1);
    click_mouse(button, 2);
    advance_time(0.2);
    ck_assert(view_session_is_in_phase(&fixture.model.session, "loaded"));
}
END_TEST

START_TEST(the_second_click_on_a_lesson_does_not_press_reveal) {
    press_key(SDLK_l, 0);
    advance_time(0.2);
    click_mouse(locate_text("1. "), 1);
    advance_time(0.2);
    const vec2s reveal_button = locate_text("Reveal");
    click_mouse(reveal_button, 2);
    advance_time(0.2);
    const cJSON *lesson = treb_json_get_member(fixture.model.session.state, "lesson");
    ck_assert(cJSON_IsFalse(treb_json_get_member(lesson, "revealed")));

    click_mouse(reveal_button, 1);
    advance_time(0.2);
    lesson = treb_json_get_member(fixture.model.session.state, "lesson");
    ck_assert(view_is_true(lesson, "revealed"));
}
END_TEST

START_TEST(a_double_click_on_one_button_presses_it_twice) {
    const vec2s button = locate_text("Blueprint");
    click_mouse(button, 1);
    ck_assert(fixture.model.is_blueprint);
    click_mouse(button, 2);
    ck_assert(!fixture.model.is_blueprint);
}
END_TEST

START_TEST(a_closed_preset_list_consumes_no_key_and_no_second_click) {
    click_mouse(locate_text("▾"), 1);
    press_key(SDLK_ESCAPE, 0);
    ck_assert(!is_drawn("Desk model"));

    click_mouse(locate_text("▾"), 1);
    const vec2s item = locate_text("Desk model");
    click_mouse(item, 1);
    advance_time(0.2);
    const int command_count = fixture.sent_command_count;
    for (int y = 0; y < 40; y += 5) { // Some offsets hit a slider.
        click_mouse(glms_vec2_add(item, (vec2s){{0, (float)y}}), 2);
    }
    ck_assert_int_eq(fixture.sent_command_count, command_count);
    press_key(SDLK_d, 0);
    advance_time(0.2);
    ck_assert_double_eq(get_setting("traverse"), 0.25);
}
END_TEST

START_TEST(the_preset_list_stays_inside_its_panel_in_the_smallest_window) {
    fixture.hud.width = VIEW_MIN_WIDTH;
    fixture.hud.height = VIEW_MIN_HEIGHT;
    fixture.model.is_blueprint = true;
    click_mouse(locate_text("▾"), 1);
    const cJSON *preset = NULL;
    cJSON_ArrayForEach (preset, treb_json_get_member(fixture.model.session.hello, "presets")) {
        focus_widget("button", treb_json_get_string(preset, "key"));
        const view_rect item = fixture.hud.ui.focus_rect;
        ck_assert_float_lt(item.y + item.height, locate_text("Set the pin").y - 12);
        ck_assert_float_gt(fixture.hud.setup_scroller.viewport.height, 48);
    }
}
END_TEST

START_TEST(scrolling_over_a_slider_does_not_move_it) {
    const vec2s start = locate_slider("sling_length", 0.9F);
    if (_i == 0) {
        move_mouse(SDL_MOUSEMOTION, (int)start.x, (int)start.y);
        scroll_wheel(-2.0F);
        advance_time(0.2);
    } else {
        fixture.mouse_id = SDL_TOUCH_MOUSEID;
        drag_pointer(start, 10, -70);
    }
    ck_assert_double_eq(get_setting("sling_length"), 8.0);
    ck_assert_float_gt(fixture.hud.setup_scroller.offset, 50.0F);
}
END_TEST

START_TEST(touch_sets_a_slider_by_a_tap_or_a_horizontal_drag) {
    fixture.mouse_id = SDL_TOUCH_MOUSEID;
    const view_slider slider = view_get_slider(&fixture.model, "projectile_mass");
    drag_pointer(locate_slider("projectile_mass", 0.01F), 0, 0);
    ck_assert_double_eq(get_setting("projectile_mass"), slider.min);
    drag_pointer(locate_slider("projectile_mass", 0.5F), 200, 20);
    ck_assert_double_eq(get_setting("projectile_mass"), slider.max);
}
END_TEST

START_TEST(arrow_keys_seek_in_a_replay_and_send_no_command) {
    click_mouse(locate_slider("pin_angle", 0.5F), 1); // The slider keeps the focus.
    advance_time(0.2);
    send_remote_command("{\"type\":\"config\",\"restore\":true}");
    fire_until_impact();
    press_key(SDLK_r, 0);
    advance_time(0.1);
    const int command_count = fixture.sent_command_count;
    press_key(SDLK_HOME, 0);
    press_key(SDLK_RIGHT, KMOD_LSHIFT);
    press_key(SDLK_RIGHT, KMOD_LSHIFT);
    press_key(SDLK_LEFT, 0);
    press_key(SDLK_d, 0);
    ck_assert_int_eq(fixture.sent_command_count, command_count);
    advance_time(0.2);
    EXPECT_NEAR(render_state->frame.time, 23.0 / 120.0, 1e-6);
    press_key(SDLK_END, 0);
    advance_time(0.1);
    ck_assert_double_gt(render_state->time_since_end, 0.0);
}
END_TEST

START_TEST(a_replay_continues_after_remote_edits_but_not_local_ones) {
    fire_until_impact();
    press_key(SDLK_r, 0);
    advance_time(1.0);
    send_remote_command("{\"type\":\"reset\"}");
    send_remote_command("{\"type\":\"config\",\"values\":{\"counterweight_mass\":5000}}");
    advance_time(1.0);
    EXPECT_NEAR(render_state->frame.time, 2.0, 0.05);
    EXPECT_NEAR(render_state->constants.weight, 4000 * 9.81, 0.01);
    reconnect_viewer();
    advance_time(1.0);
    EXPECT_NEAR(render_state->frame.time, 3.0, 0.1);

    if (_i == 0) {
        press_key(SDLK_z, KMOD_LCTRL);
    } else {
        send_remote_command("{\"type\":\"fire\"}");
    }
    advance_time(0.2);
    ck_assert_ptr_null(view_get_replay(&fixture.model));
}
END_TEST

/// Returns the index of the first plot on the open page that has the member `key`.
static int find_plot_index(const char *key) {
    int index = 0;
    const cJSON *block = NULL;
    cJSON_ArrayForEach (block, treb_json_get_member(fixture.model.session.page, "blocks")) {
        if (treb_json_get_member(block, key)) return index;
        index++;
    }
    ck_abort_msg("no plot has \"%s\"", key);
    return -1;
}

START_TEST(the_keyboard_selects_a_cell_of_the_heat_map) {
    view_send_simple_command(&fixture.model, "view", "page", "explore");
    advance_time(0.2);
    const int index = find_plot_index("grid");
    const cJSON *blocks = treb_json_get_member(fixture.model.session.page, "blocks");
    const cJSON *grid = treb_json_get_member(cJSON_GetArrayItem(blocks, index), "grid");
    const cJSON *across = treb_json_get_member(grid, "across");
    const cJSON *down = treb_json_get_member(grid, "down");
    const int column_count = cJSON_GetArraySize(treb_json_get_member(across, "values"));
    ck_assert(cJSON_IsNumber(treb_json_get_member(grid, "best")));
    const int best = (int)treb_json_get_number(grid, "best");
    const int x_step = best % column_count >= 10 ? -10 : 10;
    const int y_step = best / column_count >= 1 ? -1 : 1;
    const view_string keys[] = {view_sprintf("%s", treb_json_get_string(across, "key")),
                                view_sprintf("%s", treb_json_get_string(down, "key"))};
    const double expected[] = {
        view_get_number_at(treb_json_get_member(across, "values"), best % column_count + x_step),
        view_get_number_at(treb_json_get_member(down, "values"), best / column_count + y_step)};

    focus_widget("plot", view_sprintf("block %d", index).text);
    press_key(x_step < 0 ? SDLK_LEFT : SDLK_RIGHT, KMOD_LSHIFT);
    press_key(y_step < 0 ? SDLK_UP : SDLK_DOWN, 0);
    press_key(SDLK_RETURN, 0);
    advance_time(0.1);
    EXPECT_NEAR(get_setting(keys[0].text), expected[0], 1e-9);
    EXPECT_NEAR(get_setting(keys[1].text), expected[1], 1e-9);
    ck_assert_double_eq(get_setting("traverse"), 0.0);
}
END_TEST

START_TEST(the_plot_cursor_starts_at_the_current_pin_angle) {
    press_key(SDLK_b, 0);
    advance_time(0.2);
    focus_widget("plot", view_sprintf("block %d", find_plot_index("sets")).text);
    press_key(SDLK_RIGHT, 0);
    press_key(SDLK_RETURN, 0);
    advance_time(0.1);
    ck_assert(get_setting("pin_angle") > -25.0 && get_setting("pin_angle") < -22.0);
}
END_TEST

START_TEST(no_named_target_is_selected_while_a_typed_distance_is_the_target) {
    send_remote_command("{\"type\":\"target\",\"distance\":80}");
    advance_time(0.2);
    ck_assert(!is_drawn("▸ Main gate"));
    click_mouse(locate_text("Main gate"), 1);
    advance_time(0.2);
    EXPECT_DRAWN("▸ Main gate");
}
END_TEST

START_TEST(share_warns_about_a_loopback_link) {
    view_url_parse(_i == 0 ? "127.0.0.1:8080/r/test" : "example.org:8080/r/test", &fixture.hud.url);
    click_mouse(locate_text("Share"), 1);
    EXPECT_DRAWN(_i == 0 ? "opens only on this computer" : "Whoever opens it shares this machine");
}
END_TEST

START_TEST(a_removed_pupil_sees_the_notice_with_the_side_panel_closed) {
    view_string model = view_sprintf("{\"type\":\"seat\",\"role\":\"visitor\",\"removed\":true,"
                                     "\"notice\":\"You were removed.\"}");
    view_session_receive_text(&fixture.model.session,
                              &(treb_buffer){.data = model.text, .size = strlen(model.text)});
    advance_time(30.0);
    EXPECT_DRAWN("You were removed.");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up_viewer, tear_down_viewer);
    tcase_add_test(tests, clicking_reload_after_typing_does_not_fire);
    tcase_add_test(tests, a_double_click_on_reload_does_not_fire);
    tcase_add_test(tests, the_second_click_on_a_lesson_does_not_press_reveal);
    tcase_add_test(tests, a_double_click_on_one_button_presses_it_twice);
    tcase_add_test(tests, a_closed_preset_list_consumes_no_key_and_no_second_click);
    tcase_add_test(tests, the_preset_list_stays_inside_its_panel_in_the_smallest_window);
    tcase_add_loop_test(tests, scrolling_over_a_slider_does_not_move_it, 0, 2);
    tcase_add_test(tests, touch_sets_a_slider_by_a_tap_or_a_horizontal_drag);
    tcase_add_test(tests, arrow_keys_seek_in_a_replay_and_send_no_command);
    tcase_add_loop_test(tests, a_replay_continues_after_remote_edits_but_not_local_ones, 0, 2);
    tcase_add_test(tests, the_keyboard_selects_a_cell_of_the_heat_map);
    tcase_add_test(tests, the_plot_cursor_starts_at_the_current_pin_angle);
    tcase_add_test(tests, no_named_target_is_selected_while_a_typed_distance_is_the_target);
    tcase_add_loop_test(tests, share_warns_about_a_loopback_link, 0, 2);
    tcase_add_test(tests, a_removed_pupil_sees_the_notice_with_the_side_panel_closed);
}
