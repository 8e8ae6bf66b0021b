#include "ui/hud.h"

#include "ui/panels/dock_panel.h"
#include "ui/panels/energy_panel.h"
#include "ui/panels/figure.h"
#include "ui/panels/language_picker.h"
#include "ui/panels/overlays.h"
#include "ui/panels/page_box.h"
#include "ui/panels/panel_toggle.h"
#include "ui/panels/result_panel.h"
#include "ui/panels/setup_panel.h"
#include "ui/panels/side_panel.h"

static void run_panels(view_hud *hud) {
    view_run_dock_panel(hud);
    view_draw_energy_panel(hud);
    view_run_setup_panel(hud);
    (view_has_page(hud->model) ? view_run_side_panel : view_run_result_panel)(hud);
    for (int i = 0; i < VIEW_PANEL_COUNT; i++) {
        view_ui_consume_pointer(&hud->ui, hud->panels[i]);
    }
}

static void run_scene_overlays(view_hud *hud) {
    hud->projection = view_projection_fit(hud->model->pose, hud->viewport);
    view_draw_labels(hud);
    if (hud->hides_panels) {
        memset(hud->panels, 0, sizeof hud->panels);
        if (view_get_figure(hud)) view_run_full_window_figure(hud);
        view_run_compact_bar(hud);
    } else {
        run_panels(hud);
    }
    view_update_panel_visibility(hud);
}

static view_rect get_viewport(const view_hud *hud) {
    if (hud->hides_panels) return (view_rect){0, 0, hud->width, hud->height};
    const bool is_side_open = view_has_page(hud->model) && !view_get_figure(hud);
    const float right = is_side_open ? VIEW_SIDE_WIDTH : VIEW_RIGHT_WIDTH;
    return (view_rect){
        .x = VIEW_GAP + VIEW_LEFT_WIDTH,
        .width = hud->width - 2 * VIEW_GAP - VIEW_LEFT_WIDTH - right,
        .height = hud->height - VIEW_GAP - VIEW_DOCK_HEIGHT,
    };
}

bool view_hud_run(view_hud *hud, const SDL_Event *event, float scale, float pointer_scale) {
    view_send_removed_box_text(hud);
    view_ui *ui = &hud->ui;
    view_ui_begin(ui, event, scale, pointer_scale);
    view_pinch_handle_event(&hud->pinch, event, hud->width, hud->height);
    hud->viewport = get_viewport(hud);

    // While a dialog is open, the panels are drawn but get no input.
    const bool is_modal = hud->dialog != VIEW_NO_DIALOG;
    if (is_modal) ui->event = NULL;
    if (hud->model->has_render_state) run_scene_overlays(hud);
    view_run_notices(hud);
    if (!hud->hides_panels && !view_get_figure(hud) && view_run_language_button(hud))
        view_open_dialog(hud, VIEW_LANGUAGE_DIALOG);
    if (is_modal) {
        ui->event = event;
        ui->widget_count = 0;
        view_run_dialog(hud);
    }
    if (ui->text_edit.has_overflowed) {
        ui->text_edit.has_overflowed = false;
        const view_string message =
            VIEW_FORMAT(_("That text does not fit: a box holds at most {1} bytes."),
                        view_format_number(TREB_MAX_COMMAND_SIZE, 0).text);
        view_toast_show(&hud->model->toast, message.text);
    }
    return view_ui_end(ui);
}
