#include "ui/panels/side_panel.h"

#include "ui/panels/blocks.h"
#include "ui/panels/figure.h"
#include "ui/panels/panel.h"

static void reset_scroll_on_change(view_hud *hud, const cJSON *page) {
    const cJSON *first_block = view_get_item(page, "blocks", 0);
    const bool has_heading = treb_json_member_equals(first_block, "kind", "heading");
    const char *heading = has_heading ? treb_json_get_string(first_block, "text") : "";
    const view_id hash = view_make_id(view_sprintf("%s %.0f", treb_json_get_string(page, "page"),
                                                   treb_json_get_number(page, "cue"))
                                          .text,
                                      heading);
    if (hash != hud->side_content_hash) hud->side_scroller.offset = 0.0F;
    hud->side_content_hash = hash;
}

static float measure_header(view_hud *hud, float width, const cJSON *page) {
    const float tabs_height =
        view_measure_button_rows(hud, width - 28, treb_json_get_member(page, "tabs"));
    return VIEW_HEADING_HEIGHT + (tabs_height > 0 ? tabs_height + 12 : 1.0F);
}

/// A page with a figure covers the scene. Any other is a column, as high as its blocks need.
static view_rect get_panel_rect(view_hud *hud, const cJSON *page) {
    const float dock_top = hud->panels[VIEW_PANEL_DOCK].y;
    if (view_get_figure(hud)) {
        const float left = 2 * VIEW_GAP + VIEW_LEFT_WIDTH;
        return (view_rect){left, VIEW_GAP, hud->width - VIEW_GAP - left, dock_top - 2 * VIEW_GAP};
    }
    const float bottom = view_is_dock_between_panels(hud) ? hud->height : dock_top;
    const float height =
        measure_header(hud, VIEW_SIDE_WIDTH, page) + hud->side_scroller.content_height + 2;
    return (view_rect){hud->width - VIEW_GAP - VIEW_SIDE_WIDTH, VIEW_GAP, VIEW_SIDE_WIDTH,
                       fminf(height, bottom - 2 * VIEW_GAP)};
}

/// Cuts the `group` blocks from the top of `*list`, as columns of which the first is the widest. In
/// a narrow list, the later groups share the last column.
static void run_groups(view_hud *hud, view_rect *list, const cJSON *blocks) {
    static const float gap = 18.0F;
    static const float first_fractions[] = {1.0F, 0.58F, 0.4F};
    const int column_count = 1 + (list->width > 500) + (list->width > 800);
    const float first_width = first_fractions[column_count - 1] * list->width;
    const float other_width =
        (list->width - first_width) / (float)SDL_max(column_count - 1, 1) - gap;
    view_rect column = {list->x, list->y, first_width, 0};
    float bottom = list->y;
    int index = 0;
    const cJSON *block = NULL;
    cJSON_ArrayForEach (block, blocks) {
        if (!treb_json_member_equals(block, "kind", "group")) continue;
        if (index > 0 && index < column_count)
            column = (view_rect){column.x + column.width + gap, list->y, other_width, 0};
        view_run_block_group(hud, &column, treb_json_get_member(block, "blocks"), index++);
        bottom = fmaxf(bottom, column.y);
    }
    list->y = bottom;
}

/// Cuts the figure from the top of `*viewport`, or from its left in a low window. The figure has no
/// margin inside the panel's border.
static view_rect cut_figure_rect(const view_hud *hud, view_rect *viewport) {
    static const float margin = 12.0F;
    if (hud->width >= 1200 && hud->height < 750) {
        const view_rect area = view_cut_left(viewport, viewport->width - 350);
        return (view_rect){area.x - margin, area.y, area.width, area.height};
    }
    const float groups_height = (float)view_clamp(0.26 * hud->height, 110, 260);
    return view_inset_rect(view_cut_top(viewport, viewport->height - groups_height), -margin, 0);
}

void view_run_side_panel(view_hud *hud) {
    const cJSON *page = hud->model->session.page;
    const cJSON *figure = view_get_figure(hud);
    const view_rect rect = get_panel_rect(hud, page);
    const float header_height = measure_header(hud, rect.width, page);
    hud->panels[VIEW_PANEL_RESULT] = rect;
    reset_scroll_on_change(hud, page);

    view_rect content =
        view_inset_rect(view_draw_panel(hud, rect, treb_json_get_string(page, "title"), ""), 2, 0);
    if (view_run_heading_button(hud, view_get_heading_rect(rect, 44), "close page", _("Close"),
                                true))
        view_send_simple_command(hud->model, "view", "page", "none");
    view_cut_top(&content, 1);
    view_run_button_rows(hud, &content, treb_json_get_member(page, "tabs"), "tab");

    view_rect viewport = {content.x, rect.y + header_height, content.width,
                          rect.height - header_height - 2};
    if (figure) view_run_figure(hud, cut_figure_rect(hud, &viewport), figure);
    view_fill_rect(&hud->ui.draw_list, (view_rect){rect.x + 2, viewport.y - 1, rect.width - 4, 1},
                   VIEW_TAN);
    view_rect list = view_scroller_begin(&hud->ui, &hud->side_scroller, viewport);
    (figure ? run_groups : view_run_blocks)(hud, &list, treb_json_get_member(page, "blocks"));
    view_scroller_end(&hud->ui, &hud->side_scroller, "side", list);
}

void view_run_full_window_figure(view_hud *hud) {
    const view_rect rect = {VIEW_GAP, VIEW_GAP, hud->width - 2 * VIEW_GAP,
                            hud->height - 3 * VIEW_GAP - 32};
    view_run_figure(hud, rect, view_get_figure(hud));
    view_ui_consume_pointer(&hud->ui, rect);
}
