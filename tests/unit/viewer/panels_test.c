// The native viewer's panels, driven by SDL events, with no window or GL context.
#include "model/files.h"
#include "support/viewer_fixture.h"
#include "ui/panels/energy_panel.h"

START_TEST(tab_reaches_every_parameter_and_scrolls_it_into_view) {
    const cJSON *group = NULL;
    cJSON_ArrayForEach (group, treb_json_get_member(fixture.model.session.hello, "closed_groups")) {
        focus_widget("group", group->valuestring);
        press_key(SDLK_RETURN, 0);
    }
    const view_rect panel = fixture.hud.panels[VIEW_PANEL_SETUP];
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const treb_param *param = &treb_params[i];
        if (view_is_true(view_get_nested(fixture.model.session.state, "sliders", param->key),
                         "hidden"))
            continue;
        if (param->kind == TREB_PARAM_CHOICE && param->limits.max > 1) {
            focus_widget("list", param->key);
        } else if (param->kind == TREB_PARAM_CHOICE) {
            focus_widget("button", view_sprintf("%s 1", param->key).text);
        } else {
            focus_widget(param->kind == TREB_PARAM_BOOLEAN ? "switch" : "slider", param->key);
        }
        ck_assert_msg(view_rect_contains(view_inset_rect(panel, 0, 36), fixture.hud.ui.focus_rect.x,
                                         fixture.hud.ui.focus_rect.y),
                      "%s", param->key);
    }
    focus_widget("slider", "gravity");
    press_key(SDLK_TAB, KMOD_SHIFT);
    ck_assert_uint_eq(fixture.hud.ui.focus, view_make_id("box", "gravity"));
}
END_TEST

START_TEST(a_focused_control_consumes_its_keys) {
    focus_widget("slider", "pin_angle");
    press_key(SDLK_RIGHT, 0);
    press_key(SDLK_d, 0);
    advance_time(0.2);
    ck_assert_double_eq(get_setting("pin_angle"), -24.75);
    ck_assert_double_eq(get_setting("traverse"), 0.25);

    focus_widget("box", "long_arm");
    press_key(SDLK_SPACE, 0);
    press_key(SDLK_w, 0);
    advance_time(0.2);
    ck_assert(!fixture.model.is_blueprint && !fixture.model.player.render_state.is_fired);
}
END_TEST

START_TEST(typed_text_persists_after_a_remote_edit_and_is_submitted_by_fire) {
    focus_widget("box", "sling_length");
    type_text("25 fx");
    press_key(SDLK_BACKSPACE, 0);
    send_remote_command("{\"type\":\"config\",\"values\":{\"sling_length\":9}}");
    advance_time(0.2);
    type_text("t");
    move_mouse(SDL_MOUSEBUTTONDOWN, 636, 750);
    move_mouse(SDL_MOUSEBUTTONUP, 636, 750);
    advance_time(0.2);
    ck_assert(fixture.model.player.render_state.is_fired);
    EXPECT_NEAR(fixture.model.player.render_state.constants.reach, 7.5 + 9.0 + 7.62, 1e-5);
}
END_TEST

START_TEST(a_rejected_value_shows_its_error_and_changes_nothing) {
    focus_widget("box", "counterweight_mass");
    type_text("4,000");
    press_key(SDLK_RETURN, 0);
    advance_time(0.2);
    ck_assert_ptr_nonnull(strstr(fixture.model.toast.message.text, "could be 4 or 4000"));
    ck_assert_double_eq(get_setting("counterweight_mass"), 4000);

    press_key(SDLK_w, 0); // Enter has unfocused the box.
    ck_assert(fixture.model.is_blueprint);
}
END_TEST

START_TEST(a_box_removed_during_editing_releases_the_keyboard) {
    view_send_simple_command(&fixture.model, "view", "page", "aim");
    advance_time(0.5);
    focus_widget("Or a distance, in m", "distance");
    type_text("15");
    view_send_simple_command(&fixture.model, "view", "page", "none");
    advance_time(0.5);

    focus_widget("box", "sling_length");
    type_text("7");
    press_key(SDLK_KP_ENTER, 0);
    advance_time(0.2);
    ck_assert_double_eq(get_setting("sling_length"), 7.0);
}
END_TEST

START_TEST(a_dragged_slider_stops_at_the_last_buildable_value) {
    send_remote_command("{\"type\":\"config\",\"values\":{\"link_length\":4}}");
    focus_widget("slider", "short_arm");
    const view_rect track = fixture.hud.ui.focus_rect;
    const int y = (int)track.y + 5;
    move_mouse(SDL_MOUSEBUTTONDOWN, (int)(track.x + track.width / 2), y);
    move_mouse(SDL_MOUSEMOTION, 400, y);
    advance_time(0.2);
    move_mouse(SDL_MOUSEMOTION, 420, y);
    advance_time(0.2);
    ck_assert_double_eq(get_setting("short_arm"), 3.5);
    ck_assert(fixture.model.is_at_limit);
    ck_assert_ptr_nonnull(strstr(fixture.model.toast.message.text, "strike the ground"));
    ck_assert_double_gt(fixture.model.toast.remaining_time, 0.0);

    move_mouse(SDL_MOUSEBUTTONUP, 0, y);
    advance_time(0.2);
    ck_assert_double_eq(get_setting("short_arm"), 1.0);
}
END_TEST

static bool do_rects_overlap(view_rect a, view_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

START_TEST(no_panel_overlaps_another_or_the_viewport) {
    static const float sizes[][2] = {
        {1280, 800}, {1366, 650}, {1920, 1080}, {VIEW_MIN_WIDTH, VIEW_MIN_HEIGHT}};
    fixture.hud.width = sizes[_i % 4][0];
    fixture.hud.height = sizes[_i % 4][1];
    fixture.model.is_blueprint = true; // Maximises the energy panel's height.
    if (_i >= 4) press_key(SDLK_b, 0);
    advance_time(0.1);
    advance_time(0.1);
    for (int i = 0; i < VIEW_PANEL_COUNT; i++) {
        const view_rect panel = fixture.hud.panels[i];
        ck_assert(panel.height > 100 && !do_rects_overlap(panel, fixture.hud.viewport));
        ck_assert(panel.x + panel.width <= sizes[_i % 4][0] &&
                  panel.y + panel.height <= sizes[_i % 4][1]);
        for (int other = 0; other < i; other++) {
            ck_assert(!do_rects_overlap(panel, fixture.hud.panels[other]));
        }
    }
}
END_TEST

START_TEST(the_setup_panel_shrinks_to_the_controls_of_a_level) {
    const float full_height = fixture.hud.panels[VIEW_PANEL_SETUP].height;
    send_remote_command("{\"type\":\"level\",\"level\":\"shield\"}");
    advance_time(0.2);
    advance_time(0.1); // The height follows the previous layout.
    const view_scroller *scroller = &fixture.hud.setup_scroller;
    ck_assert_float_lt(fixture.hud.panels[VIEW_PANEL_SETUP].height, full_height / 2);
    ck_assert_float_ge(scroller->viewport.height, scroller->content_height);

    send_remote_command("{\"type\":\"level\",\"level\":\"none\"}");
    advance_time(0.2);
    advance_time(0.1);
    ck_assert_float_eq(fixture.hud.panels[VIEW_PANEL_SETUP].height, full_height);
}
END_TEST

static treb_string first_line;

static void record_first_line(view_rect bounds, const char *text, size_t length,
                              bool is_truncated) {
    (void)bounds;
    (void)is_truncated;
    if (!first_line.text[0]) first_line = treb_format_string("%.*s", (int)length, text);
}

START_TEST(a_line_does_not_break_between_a_number_and_its_unit) {
    view_draw_list *list = &fixture.hud.ui.draw_list;
    const view_text_style style = {VIEW_FACE_SERIF, VIEW_BLACK, VIEW_LEFT};
    const view_rect line = {0, 0, view_measure_text(list, style.face, "It gained 88.6 "), 17};
    list->observe_text = record_first_line;
    view_draw_paragraph(list, line, style, "It gained 88.6 m. Go on.", true, 0, 0);
    ck_assert_str_eq(first_line.text, "It gained");
}
END_TEST

START_TEST(text_is_drawn_on_whole_pixels_at_the_display_scale) {
    view_draw_list *draw_list = &fixture.hud.ui.draw_list;
    float heights[2];
    for (int i = 0; i < 2; i++) {
        view_draw_list_begin(draw_list, i == 0 ? 1.0F : 2.5F);
        view_draw_text(draw_list, (view_rect){3.3F, 4.7F, 100, 20},
                       (view_text_style){VIEW_FACE_BODY, VIEW_BLACK, VIEW_CENTRE}, "ψ");
        ck_assert_uint_eq(draw_list->quads.size, sizeof(view_quad));
        const view_quad *quad = (const view_quad *)draw_list->quads.data;
        ck_assert(quad->left == roundf(quad->left) && quad->top == roundf(quad->top));
        heights[i] = quad->bottom - quad->top;
    }
    EXPECT_NEAR(heights[1] / heights[0], 2.5, 0.2);
}
END_TEST

START_TEST(a_locked_control_ignores_clicks_and_tab) {
    focus_widget("slider", "long_arm");
    const view_rect track = fixture.hud.ui.focus_rect;
    send_remote_command("{\"type\":\"lesson\",\"lesson\":\"pin\"}");
    advance_time(0.2);
    const int command_count = fixture.sent_command_count;
    move_mouse(SDL_MOUSEBUTTONDOWN, (int)track.x + 20, (int)track.y + 5);
    move_mouse(SDL_MOUSEBUTTONUP, (int)track.x + 20, (int)track.y + 5);
    ck_assert_int_eq(fixture.sent_command_count, command_count);
    for (int press_count = 0; press_count < 60; press_count++) {
        press_key(SDLK_TAB, 0);
        ck_assert_uint_ne(fixture.hud.ui.focus, view_make_id("slider", "long_arm"));
    }
    focus_widget("slider", "pin_angle");
}
END_TEST

START_TEST(the_page_and_the_units_are_restored_after_a_reconnection) {
    press_key(SDLK_b, 0);
    press_key(SDLK_u, 0);
    advance_time(0.2);
    reconnect_viewer();
    send_remote_command("{\"type\":\"config\",\"preset\":\"loose\"}");
    advance_time(0.2);
    const cJSON *blocks = treb_json_get_member(fixture.model.session.page, "blocks");
    ck_assert_ptr_nonnull(
        strstr(treb_json_get_string(cJSON_GetArrayItem(blocks, 3), "text"), "659.7"));
}
END_TEST

START_TEST(readouts_keep_three_digits) {
    static const struct {
        float value;
        const char *unit, *text;
    } readings[] = {
        {179850, "J", "180 kJ"},  {999.7F, "J", "1.00 kJ"},  {0.4923F, "J", "0.492 J"},
        {2.5e6F, "N", "2.50 MN"}, {-12.94F, "m", "-12.9 m"}, {-1e-5F, "m", "0 m"},
        {2345, "m", "2345 m"},    {33.56F, "°", "33.6°"},
    };
    for (int i = 0; i < TREB_COUNT(readings); i++) {
        cJSON *readout = cJSON_Parse(
            view_sprintf("{\"channel\":0,\"factor\":1,\"unit\":\"%s\"}", readings[i].unit).text);
        fixture.model.player.render_state.frame.time = readings[i].value;
        const view_string formatted = view_format_readout(&fixture.hud, readout);
        ck_assert_str_eq(formatted.text, readings[i].text);
        cJSON_Delete(readout);
    }
}
END_TEST

START_TEST(a_server_cannot_write_an_unsafe_or_unrequested_file) {
    cJSON *attachment = cJSON_Parse("{\"name\":\"../.profile\",\"text\":\"text\"}");
    ck_assert_ptr_nonnull(strstr(view_save_attachment(attachment, NULL).text, "does not save"));
    cJSON_Delete(attachment);

    for (int id = -1; id <= 1; id++) {
        treb_string unrequested = treb_format_string(
            "{\"type\":\"file\",\"id\":%d,\"name\":\"unasked.csv\",\"text\":\"\"}", id);
        view_session_receive_text(
            &fixture.model.session,
            &(treb_buffer){.data = unrequested.text, .size = strlen(unrequested.text)});
        ck_assert_str_eq(fixture.model.toast.message.text, "");
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up_viewer, tear_down_viewer);
    tcase_add_test(tests, tab_reaches_every_parameter_and_scrolls_it_into_view);
    tcase_add_test(tests, a_focused_control_consumes_its_keys);
    tcase_add_test(tests, typed_text_persists_after_a_remote_edit_and_is_submitted_by_fire);
    tcase_add_test(tests, a_rejected_value_shows_its_error_and_changes_nothing);
    tcase_add_test(tests, a_box_removed_during_editing_releases_the_keyboard);
    tcase_add_test(tests, a_dragged_slider_stops_at_the_last_buildable_value);
    tcase_add_loop_test(tests, no_panel_overlaps_another_or_the_viewport, 0, 8);
    tcase_add_test(tests, a_locked_control_ignores_clicks_and_tab);
    tcase_add_test(tests, the_page_and_the_units_are_restored_after_a_reconnection);
    tcase_add_test(tests, readouts_keep_three_digits);
    tcase_add_test(tests, a_server_cannot_write_an_unsafe_or_unrequested_file);
    tcase_add_test(tests, the_setup_panel_shrinks_to_the_controls_of_a_level);
    tcase_add_test(tests, a_line_does_not_break_between_a_number_and_its_unit);
    tcase_add_test(tests, text_is_drawn_on_whole_pixels_at_the_display_scale);
}
