#include "ui/panels/panel_toggle.h"

#include "ui/widgets/widgets.h"

void view_update_panel_visibility(view_hud *hud) {
    const view_id page_id =
        view_make_id("page", treb_json_get_string(hud->model->session.page, "page"));
    if (page_id != hud->previous_page_id) hud->hides_panels = false;
    hud->previous_page_id = page_id;

    if (!view_ui_has_key(&hud->ui, SDLK_h)) return;
    const SDL_KeyboardEvent *event = &hud->ui.event->key;
    if (event->repeat || (event->keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI))) return;
    view_ui_consume_key(&hud->ui, SDLK_h);
    hud->hides_panels = !hud->hides_panels;
}

void view_run_compact_bar(view_hud *hud) {
    view_ui *ui = &hud->ui;
    view_rect bar = {0, hud->height - VIEW_GAP - 32, hud->width - VIEW_GAP, 32};
    const view_rect show_rect =
        view_cut_right(&bar, fmaxf(view_measure_button(ui, _("Show panels"), "H"), 120));
    view_cut_right(&bar, 4);
    if (view_can_run_primary_action(hud->model)) {
        const char *label = view_get_primary_action(hud->model).label;
        const view_rect primary_rect =
            view_cut_right(&bar, fmaxf(view_measure_button(ui, label, _("Space")), 120));
        view_draw_button(ui, primary_rect, VIEW_PLAIN, label, _("Space"));
        if (view_ui_handle_action(ui, view_make_id("button", "fire"), primary_rect, label))
            view_run_primary_action(hud->model);
    }
    if (view_run_button(ui, "toggle panels", show_rect, VIEW_PLAIN, _("Show panels"), "H"))
        hud->hides_panels = false;
}
