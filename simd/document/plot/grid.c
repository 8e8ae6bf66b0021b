#include "document/plot/grid.h"

/// How far a tick label may extend past the x axis and still be inside a plot [drawing units].
static const double max_label_overhang = 13.0;

void treb_draw_grid(treb_drawing *drawing, const treb_axis *x, const treb_axis *y, bool is_empty) {
    for (int i = 0; !isnan(treb_axis_get_tick(x, i)); i++) {
        const double tick = treb_axis_get_tick(x, i);
        const double position = treb_axis_get_position(x, tick);
        treb_draw_segment(drawing, (treb_point2){position, y->start + 3.0},
                          (treb_point2){position, y->end}, TREB_PLOT_GRID_COLOUR);
        const treb_string label = treb_axis_format_tick(x, tick);
        const double max_centre =
            x->end + max_label_overhang - treb_estimate_text_width(label.text) / 2.0;
        treb_draw_text(drawing, (treb_point2){fmin(position, max_centre), y->start + 11.0},
                       TREB_ALIGN_CENTRE, TREB_PLOT_MUTED_COLOUR, label.text);
    }
    for (int i = 0; (i == 0 || !is_empty) && !isnan(treb_axis_get_tick(y, i)); i++) {
        const double tick = treb_axis_get_tick(y, i);
        const double position = treb_axis_get_position(y, tick);
        treb_draw_segment(drawing, (treb_point2){x->start, position},
                          (treb_point2){x->end, position},
                          tick == 0.0 ? TREB_PLOT_MUTED_COLOUR : TREB_PLOT_GRID_COLOUR);
        treb_draw_text(drawing, (treb_point2){x->start - 6.0, position}, TREB_ALIGN_RIGHT,
                       TREB_PLOT_MUTED_COLOUR, treb_axis_format_tick(y, tick).text);
    }
}

treb_message treb_draw_axis_titles(treb_drawing *drawing, const treb_axis *x, const char *x_label,
                                   const treb_axis *y, const char *y_label) {
    const treb_string x_title = treb_axis_format_title(x, x_label);
    const treb_string y_title = treb_axis_format_title(y, y_label);
    const treb_point2 footer = {(x->start + x->end) / 2.0, y->start + 25.0};
    treb_draw_text(drawing, (treb_point2){6.0, 9.0}, TREB_ALIGN_LEFT, TREB_PLOT_TEXT_COLOUR,
                   y_title.text);
    treb_draw_text(drawing, footer, TREB_ALIGN_CENTRE, TREB_PLOT_TEXT_COLOUR, x_title.text);
    // TRANSLATORS: Describes a plot by the titles of its vertical and horizontal axes.
    return TREB_MESSAGE("{1} against {2}", TREB_TEXT(y_title.text), TREB_TEXT(x_title.text));
}
