#include "report/range_card/card_graph.h"

#include "document/plot/clip.h"
#include "document/plot/grid.h"
#include "engine/math/vec3.h"
#include "report/range_card/card_table.h"
#include "report/range_card/rounding.h"

#include <stdlib.h>

static const uint32_t curve_colour = 0x1f3f85;
static const double panel_height = 230.0;
static const treb_interval paper_heights = {170.0, 440.0};
static const double paper_margin = 10.0;
static const double left_margin = 50.0, right_margin = 14.0, top_margin = 26.0,
                    bottom_margin = 35.0;
static const double label_height = 11.0;

typedef struct card_graph {
    const treb_card_result *result;
    treb_axis x, y;
    treb_drawing drawing;
    treb_point2 labels[TREB_MAX_CARD_ROWS]; ///< The centres of those drawn so far.
    int label_count;
} card_graph;

static bool is_reached(const treb_card_result *result, int index) {
    return result->card.rows[index].reach == TREB_REACH_OK;
}

static bool share_curve(const treb_card_result *result, int first, int second) {
    const treb_range_card_row *rows = result->card.rows;
    return is_reached(result, first) && is_reached(result, second) &&
           rows[first].branch == rows[second].branch &&
           (!treb_card_has_weights(&result->options) ||
            rows[first].counterweight_mass == rows[second].counterweight_mass);
}

/// Returns whether the row at `index` is the first on its curve, whose trace covers the later rows.
static bool starts_curve(const treb_card_result *result, int index) {
    for (int i = 0; i < index; i++) {
        if (share_curve(result, i, index)) return false;
    }
    return is_reached(result, index);
}

static void extend_interval(treb_interval *interval, double value) {
    *interval = (treb_interval){fmin(interval->min, value), fmax(interval->max, value)};
}

static treb_interval pad_interval(treb_interval interval) {
    const double width = interval.max - interval.min;
    const double padding = width > 0.0 ? 0.04 * width : 0.05 * fabs(interval.max) + 1e-6;
    return (treb_interval){interval.min - padding, interval.max + padding};
}

/// Returns false if no row is reached.
static bool fit_axes(card_graph *graph, treb_point2 size, treb_unit_system units, bool is_paper) {
    const treb_card_result *result = graph->result;
    treb_interval distances = {INFINITY, -INFINITY};
    treb_interval settings = distances;
    for (int i = 0; i < result->card.row_count; i++) {
        if (!is_reached(result, i)) continue;
        const treb_range_card_row *row = &result->card.rows[i];
        extend_interval(&distances, row->distance);
        extend_interval(&distances, row->range_low);
        extend_interval(&distances, row->range_high);
        extend_interval(&settings, row->setting);
        const treb_range_trace *trace = &result->traces[i];
        if (!treb_card_has_weights(&result->options)) continue;
        const int peak = trace->ranges[0] > trace->ranges[trace->count - 1] ? 0 : trace->count - 1;
        extend_interval(&settings, trace->settings[peak]);
    }
    if (isinf(distances.min)) return false;
    graph->x = (treb_axis){.unit = treb_card_get_distance_unit(&result->options, units),
                           .start = left_margin,
                           .end = size.x - right_margin};
    graph->y = (treb_axis){.unit = treb_card_get_setting_unit(result, units),
                           .start = size.y - bottom_margin,
                           .end = top_margin};
    treb_axis_fit_range(&graph->x, pad_interval(distances), is_paper ? 30.0 : 38.0, false);
    treb_axis_fit_range(&graph->y, pad_interval(settings), 15.0, true);
    return true;
}

static treb_point2 get_position(const card_graph *graph, double distance, double setting) {
    return (treb_point2){treb_axis_get_position(&graph->x, distance),
                         treb_axis_get_position(&graph->y, setting)};
}

static int compare_x(const void *left, const void *right) {
    const double difference = ((const treb_point2 *)left)->x - ((const treb_point2 *)right)->x;
    return (difference > 0.0) - (difference < 0.0);
}

/// Labels a curve with `mass`, beyond its `end`, unless the label would overlap another.
static void draw_weight_label(card_graph *graph, treb_point2 start, treb_point2 end, double mass) {
    const treb_string text =
        treb_format_card_quantity(graph->result->options.weight_units[0], mass, 4);
    const double width = treb_estimate_text_width(text.text);
    const treb_point2 centre = {
        treb_clamp(end.x, graph->x.start + 0.5 * width, graph->x.end + right_margin - 0.5 * width),
        treb_clamp(end.y + copysign(10.0, end.y - start.y), graph->y.end - 6.0,
                   graph->y.start - 6.0)};
    for (int i = 0; i < graph->label_count; i++) {
        if (fabs(graph->labels[i].x - centre.x) < width &&
            fabs(graph->labels[i].y - centre.y) < label_height)
            return;
    }
    graph->labels[graph->label_count++] = centre;
    treb_draw_text(&graph->drawing, centre, TREB_ALIGN_CENTRE, TREB_PLOT_TEXT_COLOUR, text.text);
}

/// Draws the curve of the row at `index`, through its trace and through each row on it. The part
/// within the frame is contiguous, because the curve is monotonic.
static void draw_curve(card_graph *graph, int index) {
    const treb_card_result *result = graph->result;
    const treb_range_trace *trace = &result->traces[index];
    treb_point2 points[TREB_MAX_TRACE_POINTS + TREB_MAX_CARD_ROWS];
    int count = 0;
    for (; count < trace->count; count++) {
        points[count] = get_position(graph, trace->ranges[count], trace->settings[count]);
    }
    for (int i = index; i < result->card.row_count; i++) {
        const treb_range_card_row *row = &result->card.rows[i];
        if (share_curve(result, index, i))
            points[count++] = get_position(graph, row->range, row->setting);
    }
    qsort(points, (size_t)count, sizeof *points, compare_x);

    treb_point2 visible[TREB_COUNT(points)];
    int visible_count = 0;
    const treb_box2 frame = {{graph->x.start, graph->y.end}, {graph->x.end, graph->y.start}};
    for (int i = 0; i + 1 < count; i++) {
        treb_point2 from = points[i];
        treb_point2 to = points[i + 1];
        if (!treb_clip_segment(frame, &from, &to)) continue;
        if (visible_count == 0) visible[visible_count++] = from;
        visible[visible_count++] = to;
    }
    treb_draw_line(&graph->drawing, visible, visible_count, curve_colour, 1.6);
    if (visible_count > 0 && treb_card_has_weights(&result->options)) {
        draw_weight_label(graph, visible[0], visible[visible_count - 1],
                          result->card.rows[index].counterweight_mass);
    }
}

static void draw_row(card_graph *graph, const treb_range_card_row *row) {
    const treb_point2 low = get_position(graph, row->range_low, row->setting);
    const treb_point2 high = get_position(graph, row->range_high, row->setting);
    if (!isnan(low.x + high.x)) {
        const double cap = 2.5;
        const treb_point2 bar[] = {{low.x, low.y - cap},   {low.x, low.y + cap},  low, high,
                                   {high.x, high.y - cap}, {high.x, high.y + cap}};
        for (int i = 0; i < TREB_COUNT(bar); i += 2) {
            treb_draw_segment(&graph->drawing, bar[i], bar[i + 1], TREB_PLOT_MUTED_COLOUR);
        }
    }
    treb_draw_dot(&graph->drawing, get_position(graph, row->distance, row->setting), 3.2,
                  TREB_PLOT_ACCENT_COLOUR);
}

static void add_stops(cJSON *stops, const card_graph *graph, treb_unit_system units,
                      bool is_clickable) {
    const treb_card_result *result = graph->result;
    const int decimals = treb_choose_card_decimals(&result->card, graph->y.unit);
    for (int i = 0; i < result->card.row_count; i++) {
        if (!is_reached(result, i)) continue;
        const treb_range_card_row *row = &result->card.rows[i];
        const treb_rounded_setting setting = treb_round_card_setting(row, graph->y.unit, decimals);
        const treb_string distance = treb_format_card_quantity(graph->x.unit, row->distance, 5);
        const treb_point2 point = get_position(graph, row->distance, row->setting);
        const double position[] = {treb_round_length(point.x), treb_round_length(point.y)};
        const treb_message label =
            TREB_MESSAGE("{1} at {2}", TREB_TEXT(distance.text), TREB_TEXT(setting.text.text));
        cJSON *stop = cJSON_CreateDoubleArray(position, 2);
        treb_json_append(stop, treb_make_message_json(label, units));
        treb_json_append(stop, treb_json_make_number(row->distance));
        if (is_clickable)
            treb_json_append(stop, treb_make_card_row_values(result, row, setting.value));
        treb_json_append(stops, stop);
    }
}

/// On paper, the graph fills the rest of the page, or else starts a new one.
static double choose_height(const treb_page *page) {
    if (!page->paper_writer) return panel_height;
    const double free_height = treb_paper_get_free_height(page->paper_writer) - paper_margin;
    return free_height < paper_heights.min ? paper_heights.max
                                           : fmin(free_height, paper_heights.max);
}

void treb_page_add_card_graph(treb_page *page, const treb_card_result *result, bool is_clickable) {
    const treb_point2 size = {treb_page_get_drawing_width(page), choose_height(page)};
    card_graph graph = {.result = result};
    if (!fit_axes(&graph, size, page->units, page->paper_writer != NULL)) return;

    treb_draw_grid(&graph.drawing, &graph.x, &graph.y, false);
    for (int i = 0; i < result->card.row_count; i++) {
        if (starts_curve(result, i)) draw_curve(&graph, i);
    }
    for (int i = 0; i < result->card.row_count; i++) {
        if (is_reached(result, i)) draw_row(&graph, &result->card.rows[i]);
    }
    const treb_message description = treb_draw_axis_titles(
        &graph.drawing, &graph.x, TREB_ID("Distance"), &graph.y, result->param->label);
    cJSON *block = treb_page_add_sized_drawing(page, &graph.drawing, description, size.x, size.y);
    if (block)
        add_stops(cJSON_GetObjectItemCaseSensitive(block, "stops"), &graph, page->units,
                  is_clickable);
}
