#include "ui/panels/parameter_control.h"

static const float min_choice_width = 130.0F;

/// Returns the text for `key`: a rejected value, else an unconfirmed edit, else the daemon's value.
static view_string format_value(const view_model *model, const char *key) {
    const view_typed_value *rejected = view_typed_values_find_rejected(&model->edits.typed, key);
    if (rejected) return view_sprintf("%s", rejected->text);
    const cJSON *edit = treb_json_get_member(model->edits.unconfirmed, key);
    if (cJSON_IsNumber(edit)) return view_format_number(edit->valuedouble, -1);
    return view_sprintf(
        "%s", edit ? edit->valuestring
                   : treb_json_get_string(view_session_get_slider(&model->session, key), "text"));
}

static void run_switch(view_hud *hud, view_rect line, const char *key) {
    const cJSON *edit = treb_json_get_member(hud->model->edits.unconfirmed, key);
    const bool is_on =
        cJSON_IsString(edit)
            ? strcmp(edit->valuestring, "true") == 0
            : cJSON_IsTrue(view_get_nested(hud->model->session.state, "config", key));
    const view_rect box = view_inset_rect(view_cut_right(&line, 18), 0, 0.5F);
    const uint32_t colour =
        view_draw_button_background(&hud->ui, box, is_on ? VIEW_PRESSED : VIEW_PLAIN);
    const view_text_style style = {VIEW_FACE_BOLD, colour, VIEW_CENTRE};
    view_draw_text(&hud->ui.draw_list, box, style, is_on ? "✔" : "");
    if (view_ui_handle_click(&hud->ui, view_make_id("switch", key), box))
        view_set_parameter(hud->model, key, is_on ? "false" : "true");
}

/// Two choices are buttons if their labels fit, and others are a drop-down list.
static void run_choice(view_hud *hud, view_rect line, view_rect *list, const cJSON *parameter) {
    const char *key = treb_json_get_string(parameter, "key");
    const cJSON *choices = treb_json_get_member(parameter, "choices");
    const cJSON *labels = treb_json_get_member(parameter, "choice_labels");
    const cJSON *edit = treb_json_get_member(hud->model->edits.unconfirmed, key);
    const char *value =
        treb_json_get_string(edit ? hud->model->edits.unconfirmed
                                  : treb_json_get_member(hud->model->session.state, "config"),
                             key);
    view_dropdown dropdown = {.count = SDL_min(cJSON_GetArraySize(choices), VIEW_MAX_OPTIONS),
                              .selected_index = -1};
    for (int i = 0; i < dropdown.count; i++) {
        dropdown.labels[i] = view_get_string_at(labels ? labels : choices, i);
        if (strcmp(view_get_string_at(choices, i), value) == 0) dropdown.selected_index = i;
    }
    view_rect row = view_cut_right(&line, fminf(176, line.width));
    bool has_buttons = dropdown.count <= 2;
    for (int i = 0; i < dropdown.count; i++) {
        has_buttons =
            has_buttons &&
            view_measure_text(&hud->ui.draw_list, VIEW_FACE_SMALL, dropdown.labels[i]) + 4 <=
                row.width / 2;
    }
    int chosen_index =
        has_buttons ? -1
                    : view_run_dropdown(&hud->ui, view_make_id("list", key), row, list, &dropdown);
    for (int i = 0; has_buttons && i < dropdown.count; i++) {
        const view_button_style style = i == dropdown.selected_index ? VIEW_PRESSED : VIEW_PLAIN;
        if (view_run_button(&hud->ui, view_sprintf("%s %d", key, i).text,
                            view_cut_left(&row, row.width / (float)(dropdown.count - i)), style,
                            dropdown.labels[i], NULL))
            chosen_index = i;
    }
    if (chosen_index < 0) return;
    const char *choice = view_get_string_at(choices, chosen_index);
    cJSON *command = cJSON_Duplicate(treb_json_get_member(parameter, "command"), true);
    if (command) {
        cJSON_AddStringToObject(command, treb_json_get_string(parameter, "field"), choice);
        view_send_command(hud->model, command);
    } else {
        view_set_parameter(hud->model, key, choice);
    }
}

/// Returns the value at the pointer, or the daemon's value if the last edit was clamped. Other
/// users' edits do not move a dragged slider.
static double get_dragged_value(const view_hud *hud, const char *key) {
    if (!hud->model->is_at_limit) return hud->drag_value;
    return treb_json_get_number(view_session_get_slider(&hud->model->session, key), "value");
}

static void run_slider(view_hud *hud, view_rect rect, const char *key) {
    const view_id id = view_make_id("slider", key);
    view_slider slider = view_get_slider(hud->model, key);
    if (hud->ui.active == 0) {
        hud->model->is_at_limit = hud->model->edits.is_dragging = false;
        hud->drag_value = NAN;
    }
    if (hud->ui.active == id) slider.value = get_dragged_value(hud, key);

    const double new_value = view_run_slider(&hud->ui, id, rect, slider);
    if (!isnan(new_value)) view_slide_parameter(hud->model, key, new_value);
    if (hud->ui.active != id) return;
    hud->model->edits.is_dragging = true;
    if (isnan(hud->drag_value)) hud->drag_value = slider.value;
    if (!isnan(new_value)) hud->drag_value = new_value;
}

static void run_number_control(view_hud *hud, view_rect line, view_rect slider_rect,
                               const char *key) {
    view_draw_text(
        &hud->ui.draw_list, view_cut_right(&line, 36), view_caption_style,
        treb_json_get_string(view_session_get_slider(&hud->model->session, key), "unit"));
    view_cut_right(&line, 4);
    const bool is_dragged = hud->ui.active == view_make_id("slider", key);
    const view_string displayed = is_dragged ? view_format_number(get_dragged_value(hud, key), -1)
                                             : format_value(hud->model, key);
    const view_id box = view_make_id("box", key);
    const bool had_focus = hud->ui.focus == box;
    const view_rect box_rect = view_cut_right(&line, 66);
    if (had_focus && view_ui_has_key(&hud->ui, SDLK_ESCAPE))
        view_revert_typed_parameter(hud->model, key);
    const char *submitted = view_run_text_box(&hud->ui, box, box_rect, VIEW_RIGHT, displayed.text);
    if (view_typed_values_find_rejected(&hud->model->edits.typed, key))
        view_mark_invalid(&hud->ui, box_rect);
    if (had_focus && hud->ui.focus == 0)
        hud->ui.focus = view_make_id("slider", key); // Keeps the position in the tab order.
    if (submitted) view_set_typed_parameter(hud->model, key, submitted);
    run_slider(hud, slider_rect, key);
}

/// Displays the rejection of the typed value of `key`, with a Revert button.
static void run_rejection(view_hud *hud, view_rect *list, const char *key) {
    const view_typed_value *rejected =
        view_typed_values_find_rejected(&hud->model->edits.typed, key);
    if (!rejected) return;
    const view_rect line = {list->x, list->y, list->width, 13};
    const view_text_style style = {VIEW_FACE_NOTE, VIEW_RED, VIEW_LEFT};
    view_cut_top(list, view_draw_paragraph(&hud->ui.draw_list, line, style, rejected->rejection,
                                           true, 0, 0));
    view_rect row = view_inset_rect(view_cut_top(list, 26), 0, 3);
    if (view_run_button(&hud->ui, view_sprintf("revert %s", key).text,
                        view_cut_left(&row, view_measure_button(&hud->ui, _("Revert"), NULL) + 16),
                        VIEW_PLAIN, _("Revert"), NULL))
        view_revert_typed_parameter(hud->model, key);
}

/// Cuts the label of `parameter` from `*list`, wrapped so that `input_width` stays free at its
/// right. Returns the free part of its line.
static view_rect run_label(view_hud *hud, view_rect *list, const cJSON *parameter,
                           float input_width) {
    view_draw_list *draw_list = &hud->ui.draw_list;
    const char *label = treb_json_get_string(parameter, "label");
    const float max_width = list->width - input_width - 4;
    const float width = fminf(view_measure_text(draw_list, VIEW_FACE_BODY, label), max_width);
    view_rect area = {list->x, list->y, width, 19};
    if (view_measure_text(draw_list, VIEW_FACE_NOTE, label) <= max_width) {
        view_draw_text(draw_list, area, view_body_style, label);
    } else {
        const view_text_style style = {VIEW_FACE_NOTE, VIEW_BLACK, VIEW_LEFT};
        area.height = view_draw_paragraph(draw_list, (view_rect){area.x, area.y, width, 13}, style,
                                          label, true, 0, 0);
    }
    // The pointer stays where a touch ended, so a tap on the label also shows the help.
    area.width = fmaxf(width, 60);
    if (view_ui_is_hovered(&hud->ui, area) && !hud->ui.active)
        hud->ui.tooltip = treb_json_get_string(parameter, "help");
    view_rect line = view_cut_top(list, area.height);
    view_cut_left(&line, width + 4);
    return view_inset_rect(line, 0, (line.height - 19) / 2);
}

static void run_control(view_hud *hud, view_rect *list, const cJSON *parameter) {
    const char *key = treb_json_get_string(parameter, "key");
    const cJSON *choices = treb_json_get_member(parameter, "choices");
    const bool is_switch = treb_json_member_equals(parameter, "kind", "switch");

    float input_width = choices ? min_choice_width : 106;
    if (is_switch) input_width = 18;
    view_cut_top(list, 2.5F);
    const view_rect line = run_label(hud, list, parameter, input_width);
    const view_rect row = view_cut_top(list, is_switch || choices ? 1 : 14);
    view_cut_top(list, 2.5F);
    if (is_switch) {
        run_switch(hud, line, key);
    } else if (choices) {
        run_choice(hud, line, list, parameter);
    } else {
        run_number_control(hud, line, row, key);
        run_rejection(hud, list, key);
    }
}

void view_run_parameter_control(view_hud *hud, view_rect *list, const cJSON *parameter) {
    const cJSON *slider =
        view_session_get_slider(&hud->model->session, treb_json_get_string(parameter, "key"));
    if (view_is_true(slider, "hidden")) return;
    if (view_session_has_controls(&hud->model->session) && !view_is_true(slider, "locked")) {
        run_control(hud, list, parameter);
        return;
    }
    // A locked control is dimmed, receives no event and is left out of the tab order.
    view_ui *ui = &hud->ui;
    const SDL_Event *event = ui->event;
    const int widget_count = ui->widget_count;
    ui->event = NULL;
    ui->draw_list.is_dimmed = true;
    run_control(hud, list, parameter);
    ui->draw_list.is_dimmed = false;
    ui->widget_count = widget_count;
    ui->event = event;
}
