#include "ui/panels/dock_panel.h"

#include "ui/panels/design_warnings.h"
#include "ui/panels/panel.h"

/// Returns the height of the text, and draws it centred in `rect` if `is_visible`.
static float draw_shot_summary(view_hud *hud, view_rect rect, bool is_visible) {
    const cJSON *actual = view_get_panel_data(hud, "verdict");
    const bool is_result =
        hud->model->player.render_state.time_since_end >= 0.0 && cJSON_IsObject(actual);
    const cJSON *summary = is_result ? actual : view_get_panel_data(hud, "forecast");
    const bool is_misfire = treb_json_member_equals(summary, "kind", "misfire");
    const char *heading = treb_json_get_string(summary, "heading");
    const view_string full_text =
        view_sprintf("%s %s", heading, treb_json_get_string(summary, "text"));

    view_draw_list *list = &hud->ui.draw_list;
    const view_text_style style = {VIEW_FACE_SERIF, VIEW_BLACK, VIEW_CENTRE};
    view_rect line = {rect.x, rect.y, rect.width, 17};
    line.y +=
        (rect.height - view_draw_paragraph(list, line, style, full_text.text, false, 0, 0)) / 2;
    return view_draw_paragraph(list, line, style, full_text.text, is_visible, strlen(heading),
                               is_misfire ? VIEW_ORANGE : VIEW_BLUE);
}

static void run_replay_bar(view_hud *hud, view_rect bar, view_replay *replay) {
    view_ui *ui = &hud->ui;
    const view_frame_store *store = &hud->model->session.frame_store;

    const view_rect close_rect =
        view_inset_rect(view_cut_right(&bar, view_measure_button(ui, _("Close"), NULL) + 12), 2, 0);
    const view_rect release_rect = view_inset_rect(
        view_cut_right(&bar, view_measure_button(ui, _("Release close-up"), NULL) + 26), 2, 0);
    const view_rect speed_rect = view_inset_rect(view_cut_right(&bar, 56), 2, 0);

    const view_slider slider = {0, store->count - 1, 1, replay->position};
    const double position =
        view_run_slider(ui, view_make_id("slider", "replay"), view_inset_rect(bar, 4, 4), slider);
    if (!isnan(position)) view_replay_seek(replay, store, position);
    if (view_run_button(
            ui, "speed", speed_rect, VIEW_PLAIN,
            view_sprintf("%s×", view_format_number(view_replay_get_speed(replay), -1).text).text,
            NULL))
        view_replay_cycle_speed(replay);
    view_button_style style = replay->is_close_up ? VIEW_PRESSED : VIEW_PLAIN;
    if (hud->model->player.render_state.constants.release_time < 0.0F) style = VIEW_DISABLED;
    if (view_run_button(ui, "release", release_rect, style, _("Release close-up"), NULL))
        view_replay_toggle_close_up(replay, store);
    if (view_run_button(ui, "close", close_rect, VIEW_PLAIN, _("Close"), NULL))
        view_stop_replay(hud->model);
}

static void run_after_shot_buttons(view_hud *hud, view_rect rect) {
    view_model *model = hud->model;
    const bool is_replaying = view_get_replay(model) != NULL;
    const double hold_seconds = view_get_tuning_value(model->session.tuning, "hold_seconds");
    const bool is_suggested =
        !is_replaying && model->player.render_state.time_since_end > hold_seconds;
    const view_button_style enabled_style = is_suggested ? VIEW_SUGGESTED : VIEW_PLAIN;
    const bool can_reload = is_replaying || (view_session_has_controls(&model->session) &&
                                             !view_session_is_in_phase(&model->session, "loaded"));

    if (view_run_button(&hud->ui, "reload", view_cut_top(&rect, 24),
                        can_reload ? enabled_style : VIEW_DISABLED, _("Wind / Reset"), _("Enter")))
        view_reload_machine(model);
    view_cut_top(&rect, 4);
    const float widths[] = {view_measure_button(&hud->ui, _("Replay"), "R"),
                            view_measure_button(&hud->ui, _("Hide"), "H")};
    view_rect cells[2];
    view_split_row(rect, 4, widths, 2, cells);
    const bool can_replay = view_player_can_replay(&model->session);
    if (view_run_button(&hud->ui, "replay", cells[0], can_replay ? enabled_style : VIEW_DISABLED,
                        _("Replay"), "R"))
        view_start_replay(model);
    if (view_run_button(&hud->ui, "toggle panels", cells[1], VIEW_PLAIN, _("Hide"), "H"))
        hud->hides_panels = true;
}

static void run_fire_button(view_hud *hud, view_rect rect) {
    view_draw_list *draw_list = &hud->ui.draw_list;
    view_rect label_rect = view_inset_rect(rect, 2, 4);
    const char *label = view_get_primary_action(hud->model).label;
    uint32_t text_colour = VIEW_WHITE;
    if (view_can_run_primary_action(hud->model)) {
        view_draw_box(draw_list, rect, view_ui_is_hovered(&hud->ui, rect) ? 0xc94b0d : VIEW_ORANGE,
                      2, VIEW_BROWN);
    } else {
        text_colour = view_draw_button_background(&hud->ui, rect, VIEW_DISABLED);
    }
    view_draw_text(draw_list, view_cut_top(&label_rect, 28),
                   (view_text_style){VIEW_FACE_LARGE, text_colour, VIEW_CENTRE}, label);
    const float key_width = view_measure_text(draw_list, VIEW_FACE_SMALL, _("Space")) + 10;
    view_outline_rect(draw_list, view_inset_rect(label_rect, (label_rect.width - key_width) / 2, 1),
                      1, text_colour);
    view_draw_text(draw_list, label_rect,
                   (view_text_style){VIEW_FACE_SMALL, text_colour, VIEW_CENTRE}, _("Space"));
    if (view_ui_handle_action(&hud->ui, view_make_id("button", "fire"), rect, label))
        view_run_primary_action(hud->model);
}

static void run_view_buttons(view_hud *hud, view_rect rect) {
    view_model *model = hud->model;
    const char *label = view_camera_get_label(&model->camera, model->session.tuning);
    if (view_run_button(&hud->ui, "camera", view_cut_top(&rect, 24), VIEW_PLAIN, label, "C"))
        view_camera_cycle_mode(&model->camera);
    view_cut_top(&rect, 4);
    const float widths[] = {view_measure_button(&hud->ui, _("Arc"), "T"),
                            view_measure_button(&hud->ui, _("Blueprint"), "W"),
                            view_measure_button(&hud->ui, "♪", "M")};
    view_rect cells[3];
    view_split_row(rect, 4, widths, 3, cells);
    model->shows_paths ^= view_run_button(
        &hud->ui, "paths", cells[0], model->shows_paths ? VIEW_PRESSED : VIEW_PLAIN, _("Arc"), "T");
    model->is_blueprint ^=
        view_run_button(&hud->ui, "blueprint", cells[1],
                        model->is_blueprint ? VIEW_PRESSED : VIEW_PLAIN, _("Blueprint"), "W");
    if (view_run_button(&hud->ui, "audio", cells[2],
                        view_is_audio_enabled(model) ? VIEW_PRESSED : VIEW_PLAIN, "♪", "M"))
        view_toggle_audio(model);
}

void view_run_dock_panel(view_hud *hud) {
    const float left = VIEW_LEFT_WIDTH + 2 * VIEW_GAP;
    const float viewport_right = hud->viewport.x + hud->viewport.width - VIEW_GAP;
    const float right = view_is_dock_between_panels(hud) ? viewport_right : hud->width - VIEW_GAP;
    const float width = fminf(right - left, treb_get_language() == &treb_english ? 620 : 700);
    // The dock grows upward over the scene, so that the camera and the buttons stay in place.
    const float summary_height =
        fmaxf(draw_shot_summary(hud, (view_rect){.width = width - 20}, false) + 6, 40);
    const float height = VIEW_DOCK_HEIGHT - 40 + summary_height;
    const view_rect rect = {(left + right - width) / 2, hud->height - VIEW_GAP - height, width,
                            height};
    const float warnings_height = view_run_design_warnings(hud, rect);
    hud->panels[VIEW_PANEL_DOCK] =
        (view_rect){rect.x, rect.y - warnings_height, width, height + warnings_height};
    view_draw_box(&hud->ui.draw_list, rect, VIEW_BEIGE, 2, VIEW_BROWN);

    view_rect content = {rect.x + 10, rect.y + 6, rect.width - 20, rect.height - 16};
    const view_rect top = view_cut_top(&content, summary_height);
    view_replay *replay = view_get_replay(hud->model);
    // Clears pointer-set focus, so that the arrow keys seek in the replay.
    const bool takes_arrow_keys =
        replay && (!hud->was_replaying || hud->ui.focus == view_make_id("slider", "replay"));
    if (takes_arrow_keys && !hud->ui.is_focus_visible) hud->ui.focus = 0;
    hud->was_replaying = replay != NULL;
    if (replay) {
        run_replay_bar(hud, view_inset_rect(top, -2, top.height / 2 - 12), replay);
    } else {
        draw_shot_summary(hud, top, true);
    }
    const float column_width = (content.width - 186) / 2;
    run_after_shot_buttons(hud, view_cut_left(&content, column_width));
    const view_rect button_column = view_cut_right(&content, column_width);
    run_fire_button(hud, view_inset_rect(content, 8, 0));
    run_view_buttons(hud, button_column);
}
