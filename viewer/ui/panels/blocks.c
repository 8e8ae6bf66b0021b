#include "ui/panels/blocks.h"

#include "model/files.h"
#include "ui/panels/dialogs.h"
#include "ui/panels/page_box.h"
#include "ui/panels/panel.h"
#include "ui/panels/plot.h"

enum {
    MAX_COLUMNS = 12,
    MAX_BUTTONS = 64
};
static const float row_height = 18.0F;
static const float block_gap = 6.0F;
static const float min_column_gap = 6.0F;

static void draw_text_block(view_hud *hud, view_rect *list, const cJSON *block) {
    view_text_style style = {VIEW_FACE_SERIF, VIEW_BLACK, VIEW_LEFT};
    if (treb_json_member_equals(block, "kind", "heading"))
        style = (view_text_style){VIEW_FACE_HEADING, VIEW_BLUE, VIEW_LEFT};
    if (treb_json_member_equals(block, "kind", "note"))
        style = (view_text_style){VIEW_FACE_NOTE, VIEW_GREY, VIEW_LEFT};
    if (treb_json_member_equals(block, "kind", "warning")) style.colour = VIEW_RED;

    // A note describes the previous block, so it is nearer to that than to the next.
    const bool is_note = style.face == VIEW_FACE_NOTE;
    const view_rect line = {list->x, list->y - (is_note ? block_gap / 2 : 0), list->width,
                            is_note ? 13 : 17};
    const char *text = treb_json_get_string(block, "text");
    view_cut_top(list, view_draw_paragraph(&hud->ui.draw_list, line, style, text, true, 0, 0));
}

/// Returns true if `confirmation` is empty or is already displayed. Otherwise shows it in a toast.
static bool request_confirmation(view_hud *hud, const char *confirmation) {
    if (!confirmation[0]) return true;
    const SDL_Event *event = hud->ui.event;
    if (event && event->type == SDL_MOUSEBUTTONUP && event->button.clicks > 1) return false;

    view_toast *toast = &hud->model->toast;
    const view_id prompt_id = view_make_id("prompt", confirmation);
    if (toast->remaining_time > 0.0 && toast->prompt_id == prompt_id) return true;
    view_toast_show(toast, view_sprintf("%s %s", confirmation, _("Press again to confirm.")).text);
    toast->prompt_id = prompt_id;
    return false;
}

static void activate_button(view_hud *hud, const cJSON *button) {
    if (!request_confirmation(hud, treb_json_get_string(button, "confirm"))) return;
    const cJSON *command = treb_json_get_member(button, "command");
    if (command) {
        view_send_command(hud->model, cJSON_Duplicate(command, true));
        if (view_is_true(button, "prints")) hud->model->print_id = hud->model->session.last_id;
    } else if (treb_json_member_equals(button, "does", "start_class")) {
        view_toast_show(&hud->model->toast,
                        _("The teacher's board and the projector need a browser."));
    } else if (treb_json_get_member(button, "note")) {
        view_copy_link(
            hud, treb_json_get_string(button, "link"),
            view_sprintf("%s %s", _("Link copied."), treb_json_get_string(button, "note")).text);
    } else if (treb_json_get_member(button, "link")) {
        view_copy_link(hud, treb_json_get_string(button, "link"),
                       _("Link copied. Whoever opens it gets a copy of this design."));
    } else if (treb_json_get_member(button, "goes")) {
        view_open_dialog(hud, VIEW_JOIN_DIALOG);
        const view_string url = view_sprintf("%s%s", view_url_format_origin(&hud->url).text,
                                             treb_json_get_string(button, "goes"));
        hud->typed_url = view_make_input_text(url.text);
    } else if (treb_json_member_equals(button, "does", "toggle_units")) {
        view_toggle_units(hud->model);
    } else if (treb_json_member_equals(button, "does", "forget")) {
        hud->model->token.text[0] = '\0';
        hud->typed_url = view_make_input_text(view_url_format(&hud->url).text);
        hud->is_join_requested = true;
    } else {
        view_toast_show(&hud->model->toast, view_save_attachment(button, NULL).text);
    }
}

/// Cuts as many rows from `list` as the labels of `buttons` need. Returns the number of `cells`.
static int cut_button_rows(view_hud *hud, view_rect *list, const cJSON *buttons, view_rect *cells) {
    const int count = SDL_min(cJSON_GetArraySize(buttons), MAX_BUTTONS);
    float widths[MAX_BUTTONS];
    for (int i = 0; i < count; i++) {
        const char *label = treb_json_get_string(cJSON_GetArrayItem(buttons, i), "label");
        widths[i] = view_measure_button(&hud->ui, label, NULL) - 2;
    }
    view_cut_rows(list, 24, 3, widths, count, cells);
    return count;
}

float view_measure_button_rows(view_hud *hud, float width, const cJSON *buttons) {
    view_rect list = {.width = width};
    view_rect cells[MAX_BUTTONS];
    cut_button_rows(hud, &list, buttons, cells);
    return list.y;
}

void view_run_button_rows(view_hud *hud, view_rect *list, const cJSON *buttons, const char *name) {
    view_rect cells[MAX_BUTTONS];
    const int count = cut_button_rows(hud, list, buttons, cells);
    for (int i = 0; i < count; i++) {
        const cJSON *button = cJSON_GetArrayItem(buttons, i);
        view_button_style style = view_is_true(button, "offered") ? VIEW_SUGGESTED : VIEW_PLAIN;
        if (view_is_true(button, "pressed")) style = VIEW_PRESSED;
        const char *label = treb_json_get_string(button, "label");
        const view_id id = view_make_id("button", view_sprintf("%s %d", name, i).text);
        view_draw_button(&hud->ui, cells[i], style, label, NULL);
        if (view_ui_handle_action(&hud->ui, id, cells[i], label)) activate_button(hud, button);
    }
}

/// Cuts a row of equally wide `buttons`, each with its `drawing` above its label.
static void run_icon_buttons(view_hud *hud, view_rect *list, const cJSON *buttons) {
    const cJSON *first_drawing = treb_json_get_member(buttons->child, "drawing");
    const float icon_height =
        (float)view_clamp(treb_json_get_number(first_drawing, "height"), 0, 200);
    view_rect row = view_inset_rect(view_cut_top(list, icon_height + 26), -1, 0);
    const float width = row.width / (float)cJSON_GetArraySize(buttons);
    const cJSON *button = NULL;
    cJSON_ArrayForEach (button, buttons) {
        const view_rect rect = view_inset_rect(view_cut_left(&row, width), 1, 0);
        const char *label = treb_json_get_string(button, "label");
        const uint32_t colour = view_draw_button_background(
            &hud->ui, rect, view_is_true(button, "pressed") ? VIEW_PRESSED : VIEW_PLAIN);
        view_rect content = view_inset_rect(rect, 2, 2);
        view_draw_icon(&hud->ui.draw_list, view_cut_top(&content, icon_height),
                       treb_json_get_member(button, "drawing"));
        view_draw_text(&hud->ui.draw_list, content,
                       (view_text_style){VIEW_FACE_NOTE, colour, VIEW_CENTRE}, label);
        if (view_ui_handle_click(&hud->ui, view_make_id("icon", label), rect))
            activate_button(hud, button);
    }
}

/// Divides `line` into the columns of `rows`, and returns their number. If their text does not fit,
/// the widest columns give up the excess.
static int measure_columns(view_draw_list *draw_list, const cJSON *rows, view_rect line,
                           view_rect *columns) {
    const int count = SDL_min(cJSON_GetArraySize(cJSON_GetArrayItem(rows, 0)), MAX_COLUMNS);
    float widths[MAX_COLUMNS] = {0};
    for (int column = 0; column < count; column++) {
        const cJSON *row = NULL;
        cJSON_ArrayForEach (row, rows) {
            const char *text = view_get_string_at(row, column);
            widths[column] =
                fmaxf(widths[column], view_measure_text(draw_list, VIEW_FACE_BODY, text));
        }
    }
    view_limit_widths(widths, count, line.width - min_column_gap * (float)(count - 1));
    view_split_row(line, min_column_gap, widths, count, columns);
    return count;
}

/// Returns the height of a cell with `text` at `rect`, which is wrapped if a smaller face would not
/// fit. Draws only if `is_visible`.
static float draw_cell(view_draw_list *list, view_rect rect, view_text_style style,
                       const char *text, bool is_visible) {
    if (view_measure_text(list, VIEW_FACE_SMALL, text) <= rect.width) {
        if (is_visible) view_draw_text(list, rect, style, text);
        return row_height;
    }
    style.face = VIEW_FACE_NOTE;
    return view_draw_paragraph(list, view_inset_rect(rect, 0, 2.5F), style, text, is_visible, 0,
                               0) +
           5;
}

/// Returns the height of `row` at `top`. Draws only if `is_visible`.
static float draw_table_row(view_draw_list *list, const view_rect *columns, int column_count,
                            const cJSON *row, float top, bool is_heading, bool is_visible) {
    float height = row_height;
    for (int column = 0; column < column_count; column++) {
        const view_text_style style = {VIEW_FACE_BODY,
                                       is_heading || column == 0 ? VIEW_GREY : VIEW_BLACK,
                                       column == 0 ? VIEW_LEFT : VIEW_RIGHT};
        const view_rect rect = {columns[column].x, top, columns[column].width, row_height};
        height = fmaxf(height,
                       draw_cell(list, rect, style, view_get_string_at(row, column), is_visible));
    }
    return height;
}

static void run_table(view_hud *hud, view_rect *list, const cJSON *table, const char *name) {
    view_draw_list *draw_list = &hud->ui.draw_list;
    const cJSON *rows = treb_json_get_member(table, "rows");
    view_rect columns[MAX_COLUMNS];
    const int column_count = measure_columns(draw_list, rows, *list, columns);
    int index = -1; // The first row is the heading.
    const cJSON *row = NULL;
    cJSON_ArrayForEach (row, rows) {
        const bool is_heading = row == rows->child;
        const view_rect line = view_cut_top(
            list, draw_table_row(draw_list, columns, column_count, row, 0, is_heading, false));
        const cJSON *command = view_get_item(table, "commands", index++);
        const view_id id = view_make_id("row", view_sprintf("%s %d", name, index).text);
        if (command && view_ui_is_hovered(&hud->ui, line))
            view_fill_rect(draw_list, line, VIEW_WHITE);
        if (command && view_ui_handle_action(&hud->ui, id, line, view_get_string_at(row, 0)))
            view_send_command(hud->model, cJSON_Duplicate(command, true));
        draw_table_row(draw_list, columns, column_count, row, line.y, is_heading, true);
        if (is_heading) view_fill_rect(draw_list, view_cut_top(list, 1), VIEW_TAN);
    }
    if (!treb_json_get_member(table, "name")) return;
    view_rect footer = view_inset_rect(view_cut_top(list, 22), 0, 1);
    if (view_run_button(
            &hud->ui, name,
            view_cut_right(&footer,
                           view_measure_button(&hud->ui, _("Save this table as CSV"), NULL) + 12),
            VIEW_PLAIN, _("Save this table as CSV"), NULL))
        view_toast_show(&hud->model->toast, view_save_attachment(table, NULL).text);
}

static void run_block(view_hud *hud, view_rect *list, const cJSON *block, int index) {
    const view_string name = view_sprintf("block %d", index);
    if (treb_json_member_equals(block, "kind", "plot")) {
        view_run_plot(hud, list, block, name.text);
    } else if (treb_json_member_equals(block, "kind", "table")) {
        run_table(hud, list, block, name.text);
    } else if (treb_json_get_member(view_get_item(block, "buttons", 0), "drawing")) {
        run_icon_buttons(hud, list, treb_json_get_member(block, "buttons"));
    } else if (treb_json_member_equals(block, "kind", "buttons")) {
        view_run_button_rows(hud, list, treb_json_get_member(block, "buttons"), name.text);
    } else if (treb_json_get_member(block, "command")) {
        view_run_page_input(hud, list, block, name.text);
    } else {
        draw_text_block(hud, list, block);
    }
}

void view_run_blocks(view_hud *hud, view_rect *list, const cJSON *blocks) {
    view_run_block_group(hud, list, blocks, 0);
}

void view_run_block_group(view_hud *hud, view_rect *list, const cJSON *blocks, int group_index) {
    view_rect cells = {0}; // The unused part of a line of boxes that have `columns`.
    int index = VIEW_MAX_WIDGETS * group_index;
    const cJSON *block = NULL;
    cJSON_ArrayForEach (block, blocks) {
        const float column_count = (float)view_clamp(treb_json_get_number(block, "columns"), 1, 12);
        if (column_count < 2 || cells.width < 1) view_cut_top(list, block_gap);
        if (column_count < 2) {
            cells.width = 0;
            run_block(hud, list, block, index++);
            continue;
        }
        const float height = treb_json_get_member(block, "heading") ? 24 + 22 : 24;
        if (cells.width < 1) cells = view_inset_rect(view_cut_top(list, height), -3, 0);
        const view_rect cell = view_cut_left(&cells, (list->width + 6) / column_count);
        view_run_page_cell(hud, view_inset_rect(cell, 3, 0), block);
    }
    view_cut_top(list, block_gap + 2);
    hud->should_focus_next_input = false;
}
