#include "ui/panels/energy_panel.h"

#include "ui/panels/panel.h"

enum {
    MAX_FLIGHT_READOUTS = 8
};

static const float bar_row_height = 21.0F;

/// Returns the value of `readout` in the displayed frame.
static double get_readout_value(const view_hud *hud, const cJSON *readout) {
    return view_get_frame_channel(&hud->model->player.render_state.frame,
                                  treb_json_get_number(readout, "channel")) *
           treb_json_get_number(readout, "factor");
}

view_string view_format_readout(const view_hud *hud, const cJSON *readout) {
    const view_session *session = &hud->model->session;
    const cJSON *formats_by_unit =
        view_get_nested(session->hello, "formats", treb_json_get_string(session->state, "units"));
    const double value = get_readout_value(hud, readout);
    const cJSON *format = NULL;
    cJSON_ArrayForEach (
        format, treb_json_get_member(formats_by_unit, treb_json_get_string(readout, "unit"))) {
        if (!(fabs(value) < view_get_number_at(format, 0))) continue;
        const view_string number =
            view_format_number(value * view_get_number_at(format, 1) + 0.0,
                               (int)view_clamp(view_get_number_at(format, 2), 0, 9));
        return view_sprintf("%s%s", number.text, view_get_string_at(format, 3));
    }
    return view_sprintf("–");
}

/// Returns the read-out of `group` after `previous`, the first if `previous` is NULL, or NULL.
static const cJSON *get_next_readout(const view_hud *hud, const cJSON *previous,
                                     const char *group) {
    return view_find_entry(previous ? previous->next
                                    : view_get_item(hud->model->session.hello, "readouts", 0),
                           "group", group);
}

static float count_readouts(const view_hud *hud, const char *group) {
    float count = 0;
    for (const cJSON *row = NULL; (row = get_next_readout(hud, row, group));) {
        count++;
    }
    return count;
}

static void draw_readout(view_hud *hud, view_rect line, const cJSON *readout) {
    view_draw_labelled_value(hud, line, treb_json_get_string(readout, "label"),
                             view_format_readout(hud, readout).text);
}

static void draw_bars(view_hud *hud, view_rect *content) {
    double total = 0.0;
    for (const cJSON *row = NULL; (row = get_next_readout(hud, row, "energy"));) {
        total += fabs(get_readout_value(hud, row));
    }
    for (const cJSON *row = NULL; (row = get_next_readout(hud, row, "energy"));) {
        view_rect line = view_cut_top(content, bar_row_height);
        draw_readout(hud, view_cut_top(&line, VIEW_LINE_HEIGHT), row);
        line.height = 4;
        const float fraction = (float)view_clamp(get_readout_value(hud, row) / total, 0, 1);
        view_fill_rect(&hud->ui.draw_list, view_cut_left(&line, fraction * line.width), VIEW_BLUE);
        view_fill_rect(&hud->ui.draw_list, line, VIEW_TAN);
    }
}

void view_draw_energy_panel(view_hud *hud) {
    const float blueprint_height =
        hud->model->is_blueprint ? VIEW_LINE_HEIGHT * count_readouts(hud, "blueprint") + 6 : 0;
    const float height =
        VIEW_HEADING_HEIGHT + 9 + bar_row_height * count_readouts(hud, "energy") + blueprint_height;
    const view_rect rect = {VIEW_GAP, hud->height - VIEW_GAP - height, VIEW_LEFT_WIDTH, height};
    hud->panels[VIEW_PANEL_ENERGY] = rect;

    const treb_frame *frame = &hud->model->player.render_state.frame;
    const int phase_index = (int)view_clamp(frame->phase, 0, 99);
    const cJSON *phase = view_get_item(hud->model->session.hello, "phases", phase_index);
    const char *subtitle = frame->time < 0.0F ? _("Winding") : treb_json_get_string(phase, "label");
    view_rect content = view_draw_panel(hud, rect, _("Energy"), subtitle);
    draw_bars(hud, &content);
    view_cut_top(&content, 6);
    for (const cJSON *row = NULL;
         blueprint_height > 0 && (row = get_next_readout(hud, row, "blueprint"));) {
        draw_readout(hud, view_cut_top(&content, VIEW_LINE_HEIGHT), row);
    }
}

/// A column is as wide as the longest value, or as its `name` if that is wider.
static float measure_flight_column(view_hud *hud, const char *name) {
    return fmaxf(view_measure_text(&hud->ui.draw_list, VIEW_FACE_SMALL, name), 56);
}

static void draw_flight_readout(view_draw_list *draw_list, view_rect cell, const char *name,
                                const char *value) {
    view_draw_text(draw_list, view_cut_top(&cell, 14),
                   (view_text_style){VIEW_FACE_SMALL, VIEW_GOLD, VIEW_LEFT}, name);
    view_draw_text(draw_list, cell, (view_text_style){VIEW_FACE_BODY, VIEW_WHITE, VIEW_LEFT},
                   value);
}

void view_draw_flight_strip(view_hud *hud, view_rect *list) {
    view_draw_list *draw_list = &hud->ui.draw_list;
    const cJSON *readouts[MAX_FLIGHT_READOUTS];
    float widths[MAX_FLIGHT_READOUTS + 1];
    int count = 0;
    for (const cJSON *row = NULL;
         count < MAX_FLIGHT_READOUTS && (row = get_next_readout(hud, row, "flight")); count++) {
        readouts[count] = row;
        widths[count] = measure_flight_column(hud, treb_json_get_string(row, "label"));
    }
    widths[count] = measure_flight_column(hud, _("Time"));
    view_rect cells[MAX_FLIGHT_READOUTS + 1];
    const float top = view_cut_top(list, 4).y;
    view_cut_rows(list, 30, 4, widths, count + 1, cells);
    view_cut_top(list, 4);
    view_fill_rect(draw_list, (view_rect){list->x - 10, top, list->width + 20, list->y - top},
                   VIEW_BROWN);
    for (int i = 0; i < count; i++) {
        draw_flight_readout(draw_list, cells[i], treb_json_get_string(readouts[i], "label"),
                            view_format_readout(hud, readouts[i]).text);
    }
    const view_render_state *state = &hud->model->player.render_state;
    // The displayed time stops at the impact.
    const double time = state->frame.time - fmax(state->time_since_end, 0.0);
    draw_flight_readout(draw_list, cells[count], _("Time"),
                        VIEW_FORMAT(_("{1} s"), view_format_number(fmax(time, 0.0), 2).text).text);
}
