#include "document/plot/plot.h"

#include "document/plot/grid.h"
#include "document/plot/markers.h"
#include "engine/math/vec3.h"

#include <limits.h>
#include <stdlib.h>

// The colours differ in lightness as well as in hue.
static const uint32_t line_colours[TREB_MAX_LINES] = {0x1f3f85, 0xd9730d, 0x1b8a6b, 0xa3214b,
                                                      0x5aa7d6, 0x7a6a52, 0x8e5bb5, 0x2a2118};
static const uint32_t miss_colour = 0xa39a88;
static const double row_height = 15.0;
static const int max_stops = 131;
static const int max_large_dots = 500;

/// Returns the y position below the legend, at which the frame starts.
static double draw_legend(treb_plot_layout *layout) {
    const bool has_legend = layout->line_count > 1 && !layout->lines[1].is_scatter;
    treb_point2 position = {INFINITY, 9.0};
    for (int i = 0; i < layout->line_count && has_legend; i++) {
        const char *label = layout->lines[i].label ? layout->lines[i].label : "";
        const double width = 18.0 + treb_estimate_text_width(label);
        if (position.x + width > layout->width)
            position = (treb_point2){6.0, position.y + row_height};
        const treb_point2 swatch[] = {position, {position.x + 13.0, position.y}};
        treb_draw_line(&layout->drawing, swatch, 2, line_colours[i], 3.0);
        treb_draw_text(&layout->drawing, (treb_point2){position.x + 18.0, position.y},
                       TREB_ALIGN_LEFT, TREB_PLOT_MUTED_COLOUR, label);
        position.x += width + 8.0;
    }
    return position.y + row_height;
}

/// Breaks `line` at each NaN and at each change of the column "passage".
static void draw_line(treb_plot_layout *layout, const treb_plot_line *line, uint32_t colour) {
    const int row_count = treb_table_count_rows(line->table);
    const int passage_column = treb_table_find_column(line->table, "passage");
    treb_point2 *points = malloc((size_t)row_count * sizeof *points + 1);
    int point_count = 0;
    for (int row = 0; points && row < row_count; row++) {
        const treb_point2 point = treb_layout_get_point(layout, line, row);
        const bool is_gap = isnan(point.x + point.y);
        const bool is_discontinuous =
            point_count > 0 && passage_column >= 0 &&
            treb_table_get_cell(line->table, row, passage_column).number !=
                treb_table_get_cell(line->table, row - 1, passage_column).number;
        if (is_gap || is_discontinuous) {
            treb_draw_line(&layout->drawing, points, point_count, colour, 2.0);
            point_count = 0;
        }
        if (!is_gap) points[point_count++] = point;
    }
    treb_draw_line(&layout->drawing, points, point_count, colour, 2.0);
    free(points);
}

static void draw_scatter(treb_plot_layout *layout, const treb_plot_line *line, uint32_t colour) {
    const int dot_quota = layout->plot->max_dot_count / layout->line_count;
    const int row_count =
        (int)treb_min(treb_table_count_rows(line->table), dot_quota ? dot_quota : INT_MAX);
    const int hit_column = treb_table_find_column(line->table, "on_target");
    for (int row = 0; row < row_count; row++) {
        const treb_point2 point = treb_layout_get_point(layout, line, row);
        const bool is_miss = treb_table_get_cell(line->table, row, hit_column).number == 0.0;
        if (isnan(point.x + point.y)) continue;
        treb_draw_dot(&layout->drawing, point, row_count > max_large_dots ? 1.2 : 3.0,
                      is_miss ? miss_colour : colour);
    }
}

/// Returns the parameter values that a click on `row` sets: the x value, and any `pin_angle`.
static cJSON *make_setting_json(const treb_plot_line *line, int row) {
    const int columns[] = {line->x_column, treb_table_find_column(line->table, "pin_angle")};
    cJSON *values = cJSON_CreateObject();
    for (int i = 0; i < (columns[1] > columns[0] ? 2 : 1); i++) {
        const double value = treb_table_get_cell(line->table, row, columns[i]).number;
        treb_json_put(values, line->table->columns[columns[i]].key, treb_json_make_number(value));
    }
    return values;
}

static int find_max_row(const treb_plot_line *line) {
    int max_row = 0;
    double max_value = -INFINITY;
    for (int row = 0; row < treb_table_count_rows(line->table); row++) {
        const double value = treb_table_get_cell(line->table, row, line->y_column).number;
        if (!(value > max_value)) continue;
        max_value = value;
        max_row = row;
    }
    return max_row;
}

/// Appends to `stops` the points of the first line that a pointer snaps to, including its maximum.
static void add_stops(cJSON *stops, const treb_plot_layout *layout, treb_unit_system units) {
    const treb_plot_line *line = layout->lines;
    const int row_count = treb_table_count_rows(line->table);
    const int stride = (row_count - 1) / max_stops + 1;
    const int max_row = find_max_row(line);
    for (int row = 0; row < row_count; row++) {
        const treb_point2 point = treb_layout_get_point(layout, line, row);
        if ((row % stride != 0 && row != max_row) || isnan(point.x + point.y)) continue;
        const treb_short_string x = treb_table_format_cell(line->table, row, line->x_column, units);
        const treb_short_string y = treb_table_format_cell(line->table, row, line->y_column, units);
        const treb_message label = TREB_MESSAGE("{1} at {2}", TREB_TEXT(y.text), TREB_TEXT(x.text));
        const double position[] = {treb_round_length(point.x), treb_round_length(point.y)};
        cJSON *stop = treb_json_make_number_array(position, 2);
        treb_json_append(stop, treb_make_message_json(label, units));
        treb_json_append(stop, treb_json_make_number(
                                   treb_table_get_cell(line->table, row, line->x_column).number));
        if (layout->plot->is_clickable) treb_json_append(stop, make_setting_json(line, row));
        treb_json_append(stops, stop);
    }
}

bool treb_page_add_plot(treb_page *page, const treb_plot *plot) {
    treb_plot_layout layout = {.plot = plot, .width = treb_page_get_drawing_width(page)};
    treb_layout_find_lines(&layout);
    if (layout.line_count == 0) return false;

    treb_layout_fit_axes(&layout, page->units, draw_legend(&layout));
    treb_draw_misfires(&layout, false);
    treb_draw_grid(&layout.drawing, &layout.x, &layout.y, layout.is_empty);
    for (int i = 0; i < layout.line_count; i++) {
        const treb_plot_line *line = &layout.lines[i];
        (line->is_scatter ? draw_scatter : draw_line)(&layout, line, line_colours[i]);
    }
    treb_draw_markers(&layout);
    treb_draw_misfires(&layout, true);

    treb_drawing *drawing = &layout.drawing;
    const treb_message description = treb_draw_axis_titles(drawing, &layout.x, plot->kind->x_label,
                                                           &layout.y, plot->kind->y_label);
    cJSON *block = treb_page_add_sized_drawing(page, drawing, description, layout.width,
                                               layout.y.start + 35.0);
    if (block) add_stops(cJSON_GetObjectItemCaseSensitive(block, "stops"), &layout, page->units);
    if (plot->sets_pin) treb_json_put(block, "sets", treb_json_make_string("pin_angle"));
    return true;
}

void treb_page_add_progress(treb_page *page, double fraction) {
    const treb_message label = TREB_MESSAGE("{1} done", TREB_FIXED(100.0 * fraction, 0, "%"));
    const treb_point2 corner = {8.0, 7.0};
    const double width = TREB_PLOT_WIDTH - 88.0;
    treb_drawing drawing = {0};
    treb_draw_box(&drawing, corner, (treb_point2){corner.x + width, 17.0}, TREB_PLOT_GRID_COLOUR);
    treb_draw_box(&drawing, corner, (treb_point2){corner.x + fraction * width, 17.0},
                  line_colours[0]);
    treb_draw_text(&drawing, (treb_point2){TREB_PLOT_WIDTH - 8.0, 12.0}, TREB_ALIGN_RIGHT,
                   TREB_PLOT_TEXT_COLOUR, treb_format_message(label, page->units).text);
    treb_page_add_drawing(page, &drawing, label, 24.0);
}
