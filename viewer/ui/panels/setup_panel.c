#include "ui/panels/setup_panel.h"

#include "ui/panels/panel.h"
#include "ui/panels/parameter_control.h"

static const float footer_height = 34.0F;

static void draw_separator(view_hud *hud, view_rect *content) {
    view_fill_rect(&hud->ui.draw_list, view_inset_rect(view_cut_top(content, 9), -10, 4), VIEW_TAN);
}

static void close_preset_list(view_hud *hud) {
    hud->is_preset_list_open = false;
    if (hud->ui.is_focus_visible) hud->ui.focus = view_make_id("button", "presets");
}

static void run_preset_list(view_hud *hud, view_rect *content) {
    const view_session *session = &hud->model->session;
    const cJSON *preset = NULL;
    cJSON_ArrayForEach (preset, treb_json_get_member(session->hello, "presets")) {
        const char *key = treb_json_get_string(preset, "key");
        const view_button_style style =
            treb_json_member_equals(session->state, "preset", key) ? VIEW_PRESSED : VIEW_PLAIN;
        view_cut_top(content, 2);
        if (view_run_button(&hud->ui, key, view_cut_top(content, 22), style,
                            treb_json_get_string(preset, "label"), NULL)) {
            view_send_simple_command(hud->model, "config", "preset", key);
            close_preset_list(hud);
        }
    }
    view_cut_top(content, 4);
    if (view_ui_consume_key(&hud->ui, SDLK_ESCAPE)) close_preset_list(hud);
}

static void run_presets(view_hud *hud, view_rect *content) {
    const view_session *session = &hud->model->session;
    const char *current_key = treb_json_get_string(session->state, "preset");
    const cJSON *preset =
        view_find_entry(view_get_item(session->hello, "presets", 0), "key", current_key);
    const bool is_enabled = view_session_has_controls(session) &&
                            !cJSON_IsTrue(view_get_panel_data(hud, "keeps_machine"));
    const view_button_style style = is_enabled ? VIEW_PLAIN : VIEW_DISABLED;
    const bool is_opened = view_is_true(session->state, "opened");
    const view_string label = view_sprintf(
        "%s %s", is_opened ? _("Opened design") : treb_json_get_string(preset, "label"),
        hud->is_preset_list_open ? "▴" : "▾");
    const float widths[] = {view_measure_button(&hud->ui, label.text, NULL),
                            view_measure_button(&hud->ui, _("Restore defaults"), NULL)};
    view_rect cells[2];
    view_cut_rows(content, 24, 4, widths, 2, cells);
    if (view_run_button(&hud->ui, "presets", cells[0], style, label.text, NULL)) {
        hud->is_preset_list_open = !hud->is_preset_list_open;
        if (hud->is_preset_list_open) hud->setup_scroller.offset = 0.0F; // Shows the preset list.
    }
    if (view_run_button(&hud->ui, "restore", cells[1], style, _("Restore defaults"), NULL))
        view_send_command(hud->model, view_make_command("config", "restore", cJSON_CreateTrue()));
}

static bool is_closed_by_default(const cJSON *hello, const char *group) {
    const cJSON *groups = treb_json_get_member(hello, "closed_groups");
    for (int i = 0; i < cJSON_GetArraySize(groups); i++) {
        if (strcmp(view_get_string_at(groups, i), group) == 0) return true;
    }
    return false;
}

static bool is_in_level(const view_hud *hud) {
    return cJSON_IsObject(treb_json_get_member(hud->model->session.state, "level"));
}

/// Returns whether the group `name` is expanded. A level's few controls always are.
static bool run_group_heading(view_hud *hud, view_rect *list, const char *name, unsigned index) {
    const unsigned bit = 1U << (index % 32U);
    const bool is_open =
        is_in_level(hud) ||
        is_closed_by_default(hud->model->session.hello, name) == ((hud->toggled_groups & bit) != 0);
    if (index > 0)
        view_fill_rect(&hud->ui.draw_list, (view_rect){list->x - 10, list->y, list->width + 20, 1},
                       VIEW_TAN);
    const view_rect line = view_inset_rect(view_cut_top(list, 23), 0, 3);
    view_draw_text(&hud->ui.draw_list, line, view_subheading_style,
                   view_sprintf("%s %s", is_open ? "▼" : "▶", name).text);
    if (!is_in_level(hud) && view_ui_handle_click(&hud->ui, view_make_id("group", name), line))
        hud->toggled_groups ^= bit;
    return is_open;
}

static void run_parameter_list(view_hud *hud, view_rect viewport) {
    view_rect list = view_scroller_begin(&hud->ui, &hud->setup_scroller, viewport);
    if (hud->is_preset_list_open) run_preset_list(hud, &list);
    const char *group = "";
    unsigned group_count = 0;
    bool is_open = true;
    const cJSON *parameter = NULL;
    cJSON_ArrayForEach (parameter, treb_json_get_member(hud->model->session.hello, "parameters")) {
        const cJSON *slider =
            view_session_get_slider(&hud->model->session, treb_json_get_string(parameter, "key"));
        if (is_in_level(hud) && view_is_true(slider, "hidden")) continue;
        if (strcmp(group, treb_json_get_string(parameter, "group")) != 0) {
            group = treb_json_get_string(parameter, "group");
            is_open = run_group_heading(hud, &list, group, group_count++);
        }
        const bool blocks_fire =
            treb_json_member_equals(parameter, "key", hud->model->blocking_key.text);
        if (blocks_fire && !is_open) hud->toggled_groups ^= 1U << ((group_count - 1) % 32U);
        if (!is_open) continue;

        const float top = list.y;
        view_run_parameter_control(hud, &list, parameter);
        if (!blocks_fire) continue;
        view_scroller_reveal(&hud->setup_scroller,
                             (view_rect){list.x, top, list.width, list.y - top});
        hud->model->blocking_key.text[0] = '\0';
    }
    view_scroller_end(&hud->ui, &hud->setup_scroller, "setup", list);
}

/// Runs the button for the command `type`, which is also its flag in the state's `history`.
static void run_history_button(view_hud *hud, view_rect *row, const char *type, const char *icon,
                               const char *tooltip) {
    const view_session *session = &hud->model->session;
    const bool is_enabled = view_session_has_controls(session) &&
                            cJSON_IsTrue(view_get_nested(session->state, "history", type));
    const view_rect rect = view_cut_left(row, 24);
    if (view_ui_is_hovered(&hud->ui, rect)) hud->ui.tooltip = tooltip;
    if (view_run_heading_button(hud, rect, type, icon, is_enabled))
        view_send_simple_command(hud->model, type, NULL, NULL);
    view_cut_left(row, 3);
}

/// Returns the height that fits the list of the last layout, or else all of the free height.
static float get_panel_height(const view_hud *hud) {
    const view_scroller *scroller = &hud->setup_scroller;
    const float max_height = hud->panels[VIEW_PANEL_ENERGY].y - 2 * VIEW_GAP;
    if (scroller->viewport.height == 0.0F) return max_height;
    const float list_bottom = scroller->viewport.y + scroller->content_height;
    return fminf(list_bottom + footer_height + 8 - VIEW_GAP, max_height);
}

void view_run_setup_panel(view_hud *hud) {
    const float height = get_panel_height(hud);
    hud->panels[VIEW_PANEL_SETUP] = (view_rect){VIEW_GAP, VIEW_GAP, VIEW_LEFT_WIDTH, height};
    view_rect content = view_draw_panel(hud, hud->panels[VIEW_PANEL_SETUP], "", "");
    const char *units_label = hud->model->is_imperial ? _("Imperial") : _("Metric");
    const float units_width =
        fmaxf(view_measure_text(&hud->ui.draw_list, VIEW_FACE_NOTE, units_label) + 8, 54);
    view_rect buttons = view_get_heading_rect(hud->panels[VIEW_PANEL_SETUP], 54 + units_width);
    view_draw_text(&hud->ui.draw_list,
                   (view_rect){content.x, VIEW_GAP + 2, buttons.x - content.x - 4, 25},
                   view_title_style, _("Shot setup"));
    run_history_button(hud, &buttons, "undo", "↩", _("Undo (Ctrl+Z)"));
    run_history_button(hud, &buttons, "redo", "↪", _("Redo (Ctrl+Shift+Z)"));
    if (view_run_heading_button(hud, buttons, "units", units_label, true))
        view_toggle_units(hud->model);

    const cJSON *row = NULL;
    cJSON_ArrayForEach (row, view_get_panel_data(hud, "setup")) {
        const char *name = view_get_string_at(row, 0);
        const char *value = view_get_string_at(row, 1);
        const bool needs_two_lines =
            view_measure_text(&hud->ui.draw_list, VIEW_FACE_NOTE,
                              view_sprintf("%s  %s", name, value).text) > content.width;
        view_draw_labelled_value(
            hud, view_cut_top(&content, needs_two_lines ? 24 : VIEW_LINE_HEIGHT), name, value);
    }
    draw_separator(hud, &content);
    run_presets(hud, &content);
    draw_separator(hud, &content);
    run_parameter_list(
        hud, view_inset_rect(view_cut_top(&content, content.height - footer_height), 0, -4));
    draw_separator(hud, &content);

    content.height = 24;
    const bool has_prediction =
        !is_in_level(hud) && view_session_has_controls(&hud->model->session) &&
        cJSON_IsObject(treb_json_get_member(hud->model->session.state, "prediction"));
    if (view_run_button(&hud->ui, "best pin", content, has_prediction ? VIEW_PLAIN : VIEW_DISABLED,
                        _("Set the pin for the longest throw"), NULL))
        view_send_simple_command(hud->model, "best_pin", NULL, NULL);
}
