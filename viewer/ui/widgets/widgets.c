#include "ui/widgets/widgets.h"

static const float thumb_width = 14.0F;

uint32_t view_draw_button_background(view_ui *ui, view_rect rect, view_button_style style) {
    static const struct {
        uint32_t fill, border, text_colour;
    } styles[] = {
        [VIEW_PLAIN] = {VIEW_IVORY, VIEW_KHAKI, VIEW_BLACK},
        [VIEW_PRESSED] = {VIEW_BLUE, VIEW_BLUE, VIEW_WHITE},
        [VIEW_DISABLED] = {VIEW_BEIGE, VIEW_TAN, VIEW_KHAKI},
        [VIEW_SUGGESTED] = {VIEW_GOLD, VIEW_KHAKI, VIEW_BLACK},
    };
    const bool is_hovered = style == VIEW_PLAIN && view_ui_is_hovered(ui, rect);
    view_draw_box(&ui->draw_list, rect, is_hovered ? VIEW_WHITE : styles[style].fill, 1,
                  is_hovered ? VIEW_BROWN : styles[style].border);
    return styles[style].text_colour;
}

static float measure_key(view_ui *ui, const char *key) {
    return key ? view_measure_text(&ui->draw_list, VIEW_FACE_SMALL, key) + 7 : 0.0F;
}

float view_measure_button(view_ui *ui, const char *label, const char *key) {
    return view_measure_text(&ui->draw_list, VIEW_FACE_BODY, label) + (key ? 12.0F : 8.0F) +
           measure_key(ui, key);
}

void view_draw_button(view_ui *ui, view_rect rect, view_button_style style, const char *label,
                      const char *key) {
    view_draw_list *draw_list = &ui->draw_list;
    const uint32_t text_colour = view_draw_button_background(ui, rect, style);
    const view_face font_face =
        style == VIEW_PRESSED || style == VIEW_SUGGESTED ? VIEW_FACE_BOLD : VIEW_FACE_BODY;
    const view_text_style label_style = {font_face, text_colour, VIEW_CENTRE};
    const float key_width = measure_key(ui, key);
    view_rect line = view_inset_rect(rect, 2, 0);
    // The key is left out if the label would otherwise need the smallest face.
    const float free_width = line.width - key_width - 4;
    if (!key || view_measure_text(draw_list, VIEW_FACE_NOTE, label) > free_width) {
        view_draw_text(draw_list, line, label_style, label);
        return;
    }
    const float label_width = fminf(view_measure_text(draw_list, font_face, label), free_width);
    line = view_inset_rect(line, (free_width - label_width) / 2, 0);
    view_draw_text(draw_list, view_cut_left(&line, label_width), label_style, label);
    view_cut_left(&line, 4);
    view_outline_rect(draw_list, view_inset_rect(line, 0, (line.height - 14) / 2), 1, text_colour);
    view_draw_text(draw_list, line, (view_text_style){VIEW_FACE_SMALL, text_colour, VIEW_CENTRE},
                   key);
}

bool view_run_button(view_ui *ui, const char *name, view_rect rect, view_button_style style,
                     const char *label, const char *key) {
    view_draw_button(ui, rect, style, label, key);
    return view_ui_handle_click(ui, view_make_id("button", name), rect);
}

static void draw_slider(view_draw_list *draw_list, view_rect track, view_slider slider) {
    const float fraction =
        (float)view_clamp((slider.value - slider.min) / (slider.max - slider.min), 0, 1);
    view_rect bar = view_inset_rect(track, -thumb_width / 2, track.height / 2 - 2);
    view_fill_rect(draw_list, view_cut_left(&bar, thumb_width / 2 + fraction * track.width),
                   VIEW_BLUE);
    view_fill_rect(draw_list, bar, 0xb9a57c);

    const float middle = bar.y + bar.height / 2;
    view_draw_disc(draw_list, bar.x, middle, thumb_width / 2, VIEW_BROWN);
    view_draw_disc(draw_list, bar.x, middle, thumb_width / 2 - 2, VIEW_GOLD);
}

static double handle_slider_keys(view_ui *ui, view_slider slider) {
    const struct {
        SDL_Keycode key;
        double steps;
    } moves[] = {
        {SDLK_LEFT, -1},      {SDLK_DOWN, -1},   {SDLK_RIGHT, 1},        {SDLK_UP, 1},
        {SDLK_PAGEDOWN, -10}, {SDLK_PAGEUP, 10}, {SDLK_HOME, -INFINITY}, {SDLK_END, INFINITY},
    };
    for (int i = 0; i < VIEW_COUNT(moves); i++) {
        if (view_ui_consume_key(ui, moves[i].key))
            return slider.value + moves[i].steps * slider.step;
    }
    return NAN;
}

double view_run_slider(view_ui *ui, view_id id, view_rect rect, view_slider slider) {
    const view_rect track = view_inset_rect(rect, thumb_width / 2, 0);
    draw_slider(&ui->draw_list, track, slider);

    const bool is_pressed = view_ui_register_widget(ui, id, rect);
    const Uint32 event_type = ui->active == id && ui->event ? ui->event->type : 0;
    // A touch moves the thumb only after its gesture is known not to be a scroll.
    const bool follows_pointer =
        ui->gesture == VIEW_GESTURE_TAP
            ? event_type == SDL_MOUSEBUTTONUP
            : ui->gesture == VIEW_GESTURE_DRAG && (is_pressed || event_type == SDL_MOUSEMOTION);
    double requested = ui->focus == id ? handle_slider_keys(ui, slider) : NAN;
    if (follows_pointer) {
        requested =
            slider.min + (slider.max - slider.min) * (ui->pointer_x - track.x) / track.width;
    }
    const double snapped = view_slider_snap(slider, requested);
    return isnan(requested) || snapped == slider.value ? NAN : snapped;
}
