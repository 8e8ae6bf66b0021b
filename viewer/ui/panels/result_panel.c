#include "ui/panels/result_panel.h"

#include "ui/panels/dialogs.h"
#include "ui/panels/energy_panel.h"
#include "ui/panels/panel.h"

static const float target_row_height = 28.0F;
static const float field_row_height = 18.0F;

static const view_text_style footnote_style = {VIEW_FACE_SMALL, VIEW_GREY, VIEW_LEFT};

static void run_targets(view_hud *hud, view_rect *content) {
    view_draw_list *draw_list = &hud->ui.draw_list;
    const cJSON *state = hud->model->session.state;
    view_rect row = {0};
    const cJSON *target = NULL;
    cJSON_ArrayForEach (target, treb_json_get_member(hud->model->session.hello, "targets")) {
        const char *key = treb_json_get_string(target, "key");
        const bool is_selected = treb_json_member_equals(state, "target", key) &&
                                 !cJSON_IsNumber(treb_json_get_member(state, "target_distance"));
        if (row.width < 1.0F)
            row = view_inset_rect(view_cut_top(content, target_row_height), -2, 2);
        const view_rect rect = view_inset_rect(view_cut_left(&row, content->width / 2 + 2), 2, 0);

        const uint32_t colour =
            view_draw_button_background(&hud->ui, rect, is_selected ? VIEW_PRESSED : VIEW_PLAIN);
        view_rect line = view_inset_rect(rect, 5, 0);
        const char *label = treb_json_get_string(target, "label");
        const double damage = treb_json_get_number(treb_json_get_member(state, "damage"), key);
        const view_string percentage = VIEW_FORMAT(_("{1}%"), view_format_number(damage, 0).text);
        view_draw_text(
            draw_list,
            view_cut_right(&line,
                           view_measure_text(draw_list, VIEW_FACE_NOTE, percentage.text) + 2),
            (view_text_style){VIEW_FACE_NOTE, colour, VIEW_RIGHT}, percentage.text);
        view_draw_text(draw_list, line, (view_text_style){VIEW_FACE_NOTE, colour, VIEW_LEFT},
                       view_sprintf("%s%s", is_selected ? "▸ " : "", label).text);
        if (view_ui_handle_click(&hud->ui, view_make_id("target", key), rect))
            view_send_simple_command(hud->model, "target", "target", key);
    }
}

/// The values end at two thirds of the width and at its end. A long name has a line of its own.
static void draw_field_row(view_draw_list *draw_list, view_rect *content,
                           const char *const cells[3], view_text_style predicted,
                           view_text_style actual) {
    const float predicted_width = view_measure_text(draw_list, predicted.face, cells[1]) + 4;
    const float actual_width =
        fmaxf(view_measure_text(draw_list, actual.face, cells[2]) + 4, content->width / 3);
    const float name_width = view_measure_text(draw_list, VIEW_FACE_SMALL, cells[0]);
    const bool is_name_above =
        cells[0][0] && name_width + predicted_width + actual_width > content->width;
    if (is_name_above)
        view_draw_text(draw_list, view_cut_top(content, field_row_height - 4), view_caption_style,
                       cells[0]);

    view_rect line = view_cut_top(content, field_row_height);
    view_draw_text(draw_list, view_cut_right(&line, fminf(actual_width, line.width / 2)), actual,
                   cells[2]);
    view_draw_text(draw_list, view_cut_right(&line, fminf(predicted_width, line.width)), predicted,
                   cells[1]);
    if (!is_name_above) view_draw_text(draw_list, line, view_caption_style, cells[0]);
}

static void draw_result_fields(view_hud *hud, view_rect *content) {
    view_draw_list *draw_list = &hud->ui.draw_list;
    const view_text_style heading = {VIEW_FACE_BODY, VIEW_GREY, VIEW_RIGHT};
    const view_text_style bold = {VIEW_FACE_BOLD, VIEW_BLACK, VIEW_RIGHT};
    draw_field_row(draw_list, content, (const char *const[]){"", _("Predicted"), _("Actual")},
                   heading, heading);
    view_fill_rect(draw_list, view_cut_top(content, 1), VIEW_TAN);

    const cJSON *rows = view_get_panel_data(hud, "figures");
    const cJSON *row = NULL;
    cJSON_ArrayForEach (row, rows) {
        const char *const cells[] = {view_get_string_at(row, 0), view_get_string_at(row, 1),
                                     view_get_string_at(row, 2)};
        draw_field_row(draw_list, content, cells, row == rows->child ? bold : view_value_style,
                       bold);
    }
    view_cut_top(content, 4);
}

static void run_toolbar(view_hud *hud, view_rect *content) {
    view_ui *ui = &hud->ui;
    const char *presence =
        treb_json_get_string(treb_json_get_member(hud->model->session.state, "panels"), "presence");
    const char *repair_label = cJSON_IsTrue(view_get_panel_data(hud, "has_targets"))
                                   ? _("Repair")
                                   : C_("remove the craters", "Clear");
    const float widths[] = {view_measure_button(ui, repair_label, NULL),
                            view_measure_button(ui, _("Share"), NULL),
                            view_measure_button(ui, _("Join"), NULL)};
    const float buttons_width = fminf(widths[0] + widths[1] + widths[2] + 20, content->width);
    const bool is_presence_above =
        view_measure_text(&ui->draw_list, VIEW_FACE_NOTE, presence) + buttons_width + 4 >
        content->width;
    view_cut_top(content, 5);
    if (is_presence_above)
        view_draw_text(&ui->draw_list, view_cut_top(content, field_row_height), view_body_style,
                       presence);
    view_rect bar = view_cut_top(content, 24);
    view_cut_top(content, 5);
    view_rect cells[3];
    view_split_row(view_cut_right(&bar, is_presence_above ? bar.width : buttons_width), 4, widths,
                   3, cells);
    if (!is_presence_above) view_draw_text(&ui->draw_list, bar, view_body_style, presence);

    if (view_run_button(ui, "repair", cells[0], VIEW_PLAIN, repair_label, NULL))
        view_send_simple_command(hud->model, "repair", NULL, NULL);
    if (view_run_button(ui, "share", cells[1], VIEW_PLAIN, _("Share"), NULL)) {
        view_copy_link(hud, view_sprintf("/r/%s", hud->url.room).text,
                       hud->model->session.membership
                           ? _("Link copied. Whoever opens it can join this class.")
                           : _("Link copied. Whoever opens it shares this machine."));
    }
    if (view_run_button(ui, "join", cells[2], VIEW_PLAIN, _("Join"), NULL))
        view_open_dialog(hud, VIEW_JOIN_DIALOG);
}

static void run_panel_group_buttons(view_hud *hud, view_rect *content) {
    const bool is_in_class = hud->model->session.membership != NULL;
    const struct {
        const char *group, *label, *key;
    } buttons[] = {
        {"workshop", _("Workshop"), "B"},
        {is_in_class ? "class" : "lessons", is_in_class ? _("Class") : _("Lessons"),
         is_in_class ? "K" : "L"},
        {"campaign", _("Campaign"), "G"},
    };
    const int count = VIEW_COUNT(buttons) - is_in_class; // The class's tabs include the campaign.
    float widths[VIEW_COUNT(buttons)];
    view_rect cells[VIEW_COUNT(buttons)];
    for (int i = 0; i < count; i++) {
        widths[i] = view_measure_button(&hud->ui, buttons[i].label, buttons[i].key);
    }
    view_split_row(view_cut_top(content, 24), 4, widths, count, cells);
    for (int i = 0; i < count; i++) {
        if (view_run_button(&hud->ui, buttons[i].group, cells[i], VIEW_PLAIN, buttons[i].label,
                            buttons[i].key))
            view_toggle_panel_group(hud->model, buttons[i].group);
    }
}

static void draw_footnote(view_hud *hud, view_rect *content, const char *text) {
    const view_rect line = {content->x, content->y, content->width, 14};
    view_cut_top(content,
                 view_draw_paragraph(&hud->ui.draw_list, line, footnote_style, text, true, 0, 0));
}

static void run_content(view_hud *hud, view_rect *list) {
    view_cut_top(list, 4);
    if (cJSON_IsTrue(view_get_panel_data(hud, "has_targets"))) run_targets(hud, list);
    draw_result_fields(hud, list);
    view_draw_flight_strip(hud, list);
    run_toolbar(hud, list);
    run_panel_group_buttons(hud, list);
    view_cut_top(list, 4);

    const char *note = cJSON_GetStringValue(view_get_panel_data(hud, "target_note"));
    const char *fine_print = treb_json_get_string(hud->model->session.hello, "fine_print");
    draw_footnote(hud, list,
                  view_sprintf("%s%s%s", note ? note : "", note ? " " : "", fine_print).text);
    draw_footnote(hud, list, _("Turn with A and D. F1 lists the keys."));
    view_cut_top(list, 4);
}

void view_run_result_panel(view_hud *hud) {
    const float bottom =
        view_is_dock_between_panels(hud) ? hud->height : hud->panels[VIEW_PANEL_DOCK].y;
    const float height =
        fminf(VIEW_HEADING_HEIGHT + hud->result_scroller.content_height + 2, bottom - 2 * VIEW_GAP);
    const view_rect rect = {hud->width - VIEW_GAP - VIEW_RIGHT_WIDTH, VIEW_GAP, VIEW_RIGHT_WIDTH,
                            height};
    hud->panels[VIEW_PANEL_RESULT] = rect;

    const char *subtitle = cJSON_GetStringValue(view_get_panel_data(hud, "target"));
    const view_rect content = view_draw_panel(hud, rect, _("Result"), subtitle ? subtitle : "");
    view_rect list =
        view_scroller_begin(&hud->ui, &hud->result_scroller, view_inset_rect(content, 0, -4));
    run_content(hud, &list);
    view_scroller_end(&hud->ui, &hud->result_scroller, "result", list);
}
