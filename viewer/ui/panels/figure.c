#include "ui/panels/figure.h"

#include "ui/panels/blocks.h"
#include "ui/panels/plot.h"

static const float handle_radius = 12.0F; // Of the focus ring.
static const double wheel_steps_per_doubling = 4.0;
static const double max_zoom_factor = 1000.0; // The daemon's limit for one command.

const cJSON *view_get_figure(const view_hud *hud) {
    const cJSON *block = view_get_item(hud->model->session.page, "blocks", 0);
    return view_is_true(block, "fills") ? block : NULL;
}

static cJSON *make_pair(double x, double y) {
    return treb_json_make_number_array((const double[]){x, y}, 2);
}

/// Returns the `command` of `plot`, which owns `value` as its member `field`.
static cJSON *make_plot_command(const cJSON *plot, const char *field, cJSON *value) {
    return view_make_command(treb_json_get_string(treb_json_get_member(plot, "command"), "type"),
                             field, value);
}

static void report_size(view_hud *hud, view_rect rect, const cJSON *plot) {
    view_session *session = &hud->model->session;
    const double size[] = {roundf(rect.width), roundf(rect.height),
                           treb_json_get_number(plot, "width"),
                           treb_json_get_number(plot, "height")};
    const view_string key = view_sprintf("%g %g %g %g %d", size[0], size[1], size[2], size[3],
                                         session->connection_count);
    const view_id request = view_make_id("size", key.text);
    if (!session->is_open || request == hud->figure.size_request) return;
    hud->figure.size_request = request;
    if (size[0] != size[2] || size[1] != size[3])
        view_session_send(session, make_plot_command(plot, "size", make_pair(size[0], size[1])));
}

static void send_drag(view_hud *hud, const cJSON *plot) {
    view_figure_state *state = &hud->figure;
    state->has_unsent_drag = false;
    memmove(state->drag_ids, &state->drag_ids[1], sizeof state->drag_ids - sizeof(int));
    state->drag_ids[VIEW_MAX_UNANSWERED_DRAGS - 1] =
        view_session_send(&hud->model->session,
                          make_plot_command(plot, "drag", make_pair(state->drag_x, state->drag_y)));
}

/// Sends the replay's position, since `plot` covers the scene and displays the replay instead.
static void send_replay_position(view_hud *hud, const cJSON *plot) {
    view_figure_state *state = &hud->figure;
    view_session *session = &hud->model->session;
    const view_replay *replay = view_get_replay(hud->model);
    if (!replay) state->replay_position = NAN;
    if (!replay || replay->position == state->replay_position || !session->is_open ||
        view_session_is_awaiting(session, state->replay_id))
        return;
    state->replay_position = replay->position;
    state->replay_id = view_session_send(
        session, make_plot_command(plot, "replay",
                                   treb_json_make_number(replay->position / TREB_FRAME_RATE)));
}

static view_id make_handle_id(const cJSON *handle) {
    return view_make_id("handle", treb_json_get_string(handle, "key"));
}

static void run_pointer(view_hud *hud, view_rect rect, const cJSON *plot) {
    view_ui *ui = &hud->ui;
    view_session *session = &hud->model->session;
    view_figure_state *state = &hud->figure;
    const view_id id = view_make_id("plot", "figure");
    const Uint32 type = ui->event ? ui->event->type : 0;
    const bool is_hovered = view_ui_is_hovered(ui, rect) && !ui->open_dropdown;
    const float x = ui->pointer_x - rect.x;
    const float y = ui->pointer_y - rect.y;
    // SDL also reports the first finger as the mouse, whose drag ends with the start of a pinch.
    if (ui->active == id && view_pinch_is_active(&hud->pinch)) ui->active = 0;
    if (type == SDL_MOUSEMOTION && ui->active == id) {
        state->has_unsent_drag = true;
        state->drag_x = x;
        state->drag_y = y;
    }
    if (state->has_unsent_drag &&
        (type == SDL_MOUSEBUTTONUP || !view_session_is_awaiting(session, state->drag_ids[0])))
        send_drag(hud, plot);

    if (type == SDL_MOUSEBUTTONDOWN && ui->event->button.button == SDL_BUTTON_LEFT && is_hovered) {
        // The arrow keys then move the first handle, and do not turn the machine.
        ui->focus = make_handle_id(view_get_item(plot, "handles", 0));
        ui->active = id;
        ui->gesture = VIEW_GESTURE_DRAG;
        ui->event = NULL;
        view_session_send(session, make_plot_command(plot, "press", make_pair(x, y)));
    }
}

/// Accumulates wheel steps and pinches, and sends them once the previous zoom has been answered.
static void run_zoom(view_hud *hud, view_rect rect, const cJSON *plot) {
    view_ui *ui = &hud->ui;
    view_session *session = &hud->model->session;
    view_figure_state *state = &hud->figure;
    const bool is_wheel = ui->event && ui->event->type == SDL_MOUSEWHEEL;
    const bool is_pinch = ui->event && hud->pinch.factor != 1.0F;
    const SDL_FPoint anchor =
        is_pinch ? hud->pinch.anchor : (SDL_FPoint){ui->pointer_x, ui->pointer_y};
    if ((is_wheel || is_pinch) && !ui->open_dropdown &&
        view_rect_contains(rect, anchor.x, anchor.y)) {
        state->unsent_zoom += is_pinch ? log2f(hud->pinch.factor)
                                       : ui->event->wheel.preciseY / wheel_steps_per_doubling;
        state->zoom_x = anchor.x - rect.x;
        state->zoom_y = anchor.y - rect.y;
        ui->event = NULL;
    }
    if (state->unsent_zoom == 0.0 || view_session_is_awaiting(session, state->zoom_id)) return;
    const double factor = fmin(exp2(state->unsent_zoom), max_zoom_factor);
    cJSON *command = make_plot_command(plot, "magnify", treb_json_make_number(factor));
    treb_json_put(command, "about", make_pair(state->zoom_x, state->zoom_y));
    state->unsent_zoom = 0.0;
    state->zoom_id = view_session_send(session, command);
}

static void run_handles(view_hud *hud, view_rect rect, const cJSON *plot) {
    view_ui *ui = &hud->ui;
    const cJSON *first = view_get_item(plot, "handles", 0);
    for (const cJSON *handle = first; handle; handle = handle->next) {
        const view_id id = make_handle_id(handle);
        const float x = (float)view_clamp(treb_json_get_number(handle, "x"), 0, rect.width);
        const float y = (float)view_clamp(treb_json_get_number(handle, "y"), 0, rect.height);
        const view_rect centre = {rect.x + x, rect.y + y, 0, 0};
        view_ui_register_widget(ui, id, view_inset_rect(centre, -handle_radius, -handle_radius));
        if (ui->focus != id) continue;

        const SDL_Point step = view_ui_consume_arrow_key(ui);
        const bool is_moved = step.x != 0 || step.y != 0;
        if (!is_moved && (handle == first || !view_ui_consume_key(ui, SDLK_RETURN))) continue;
        cJSON *command = make_plot_command(
            plot, "handle", treb_json_make_string(treb_json_get_string(handle, "key")));
        if (is_moved) treb_json_put(command, "nudge", make_pair(step.x, step.y));
        view_session_send(&hud->model->session, command);
    }
}

void view_run_figure(view_hud *hud, view_rect rect, const cJSON *plot) {
    view_draw_list *draw_list = &hud->ui.draw_list;
    const cJSON *buttons = treb_json_get_member(plot->next, "buttons");
    const float buttons_width = rect.width - 20;
    const float toolbar_height = view_measure_button_rows(hud, buttons_width, buttons) + 8;
    view_fill_rect(draw_list, rect, VIEW_BEIGE);
    const view_rect area = view_cut_top(&rect, rect.height - toolbar_height);
    view_draw_box(draw_list, area, VIEW_IVORY, 1, VIEW_TAN);
    view_draw_shapes(draw_list, area, treb_json_get_member(plot, "shapes"));
    view_draw_shapes(draw_list, area, treb_json_get_member(plot, "overlay"));
    report_size(hud, area, plot);
    send_replay_position(hud, plot);
    run_pointer(hud, area, plot);
    run_zoom(hud, area, plot);
    run_handles(hud, area, plot);

    view_rect toolbar = view_inset_rect(rect, 10, 4);
    view_run_button_rows(hud, &toolbar, buttons, "figure");
}
