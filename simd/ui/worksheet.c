#include "ui/worksheet.h"

#include "document/plot/axis.h"
#include "room/lesson/lesson_text.h"
#include "ui/pages/lesson_step.h"
#include "ui/text.h"

enum {
    MAX_PARAM_COLUMNS = 4,
    TABLE_ROW_COUNT = 10,
    SENTENCE_LINE_COUNT = 4,
    // The grid has a fine line every 5 mm, and a heavy one every second line.
    GRID_COLUMN_COUNT = 34,
    GRID_ROW_COUNT = 22,
};

static const uint32_t line_colour = 0x808080;
static const uint32_t fine_line_colour = 0xcccccc;
static const double line_spacing = 8.0 * TREB_UNITS_PER_MM;
static const double cell_size = 5.0 * TREB_UNITS_PER_MM;

static void draw_rule(treb_drawing *drawing, double left, double right, double y) {
    treb_draw_segment(drawing, (treb_point2){left, y}, (treb_point2){right, y}, line_colour);
}

/// Draws `label` at `left`, and then a line to write on up to `right`.
static void draw_blank(treb_drawing *drawing, const char *label, double left, double right) {
    treb_draw_text(drawing, (treb_point2){left, line_spacing - 8.0}, TREB_ALIGN_LEFT,
                   TREB_PLOT_TEXT_COLOUR, label);
    draw_rule(drawing, left + treb_estimate_text_width(label) + 6.0, right, line_spacing - 2.0);
}

static void add_drawing(treb_page *page, treb_drawing *drawing, double height) {
    treb_page_add_sized_drawing(page, drawing, TREB_MESSAGE("Space to write in"),
                                treb_page_get_drawing_width(page), height);
}

static void add_name_line(treb_page *page) {
    const double width = treb_page_get_drawing_width(page);
    treb_drawing drawing = {0};
    draw_blank(&drawing, C_("worksheet", "Name"), 0.0, 0.65 * width);
    draw_blank(&drawing, C_("worksheet", "Date"), 0.7 * width, width);
    add_drawing(page, &drawing, line_spacing + 6.0);
}

static void add_writing_lines(treb_page *page, int count) {
    treb_drawing drawing = {0};
    for (int i = 1; i <= count; i++) {
        draw_rule(&drawing, 0.0, treb_page_get_drawing_width(page), i * line_spacing - 2.0);
    }
    add_drawing(page, &drawing, count * line_spacing + 2.0);
}

/// Adds a short line for a number, which is followed by `symbol`, or for the letter of a choice.
static void add_answer_line(treb_page *page, const char *symbol) {
    const double right = 0.35 * treb_page_get_drawing_width(page);
    treb_drawing drawing = {0};
    draw_blank(&drawing, _("Answer"), 0.0, right);
    treb_draw_text(&drawing, (treb_point2){right + 6.0, line_spacing - 8.0}, TREB_ALIGN_LEFT,
                   TREB_PLOT_TEXT_COLOUR, symbol);
    add_drawing(page, &drawing, line_spacing + 2.0);
}

static void add_step(treb_page *page, const treb_lesson *lesson, int index) {
    const treb_lesson_step *step = &lesson->steps[index];
    treb_page_begin_columns(page, 1.0); // Keeps the task and its answer on one page.
    treb_page_add_step_task(page, lesson, index);
    treb_page_add_step_choices(page, lesson, index);
    if (step->answer_type == TREB_ANSWER_SENTENCE) {
        add_writing_lines(page, SENTENCE_LINE_COUNT);
    } else if (step->answer_type != TREB_ANSWER_NONE) {
        add_answer_line(page, treb_get_display_unit(page->units, step->unit).symbol);
    }
    treb_page_end_columns(page);
}

static treb_string format_title(const char *label, treb_unit unit) {
    return treb_axis_format_title(&(treb_axis){.unit = unit}, label);
}

static treb_string format_param_title(const treb_param *param, treb_unit_system units) {
    return format_title(param->label, treb_get_input_unit(units, param->unit));
}

static treb_string format_range_title(treb_unit_system units) {
    return format_title(TREB_ID("Range"), treb_get_display_unit(units, "m"));
}

static const treb_param *get_plotted_param(const treb_lesson *lesson) {
    return lesson->plotted_param ? lesson->plotted_param
                                 : treb_rules_get_main_param(&lesson->rules);
}

/// Fills `titles` with those of the table's columns after the shot's number. Returns their count.
static int list_column_titles(const treb_lesson *lesson, treb_unit_system units,
                              treb_string titles[MAX_PARAM_COLUMNS + 2]) {
    const treb_param *plotted = get_plotted_param(lesson);
    int count = 0;
    titles[count++] = format_param_title(plotted, units);
    for (int i = 0; i < TREB_PARAM_COUNT && count < MAX_PARAM_COLUMNS; i++) {
        if (!lesson->rules.is_locked[i] && &treb_params[i] != plotted)
            titles[count++] = format_param_title(&treb_params[i], units);
    }
    if (count < MAX_PARAM_COLUMNS)
        titles[count++] = format_title(TREB_ID("Launch angle"), treb_get_display_unit(units, "°"));
    titles[count++] = format_range_title(units);
    return count;
}

static void add_blank_table(treb_page *page, const treb_lesson *lesson) {
    treb_string titles[MAX_PARAM_COLUMNS + 2];
    const int count = list_column_titles(lesson, page->units, titles);
    const double right = treb_page_get_drawing_width(page) - 1.0;
    const double bottom = 1.0 + (TABLE_ROW_COUNT + 1) * line_spacing;
    double x = 1.0 + line_spacing;
    double spare_width = right - x;
    for (int i = 0; i < count; i++) {
        spare_width -= treb_estimate_text_width(titles[i].text);
    }
    treb_drawing drawing = {0};
    treb_draw_segment(&drawing, (treb_point2){1.0, 1.0}, (treb_point2){1.0, bottom}, line_colour);
    for (int i = 0; i <= count; i++) {
        treb_draw_segment(&drawing, (treb_point2){x, 1.0}, (treb_point2){x, bottom}, line_colour);
        if (i == count) break;
        const double width = treb_estimate_text_width(titles[i].text) + spare_width / count;
        treb_draw_text(&drawing, (treb_point2){x + width / 2.0, 1.0 + line_spacing / 2.0},
                       TREB_ALIGN_CENTRE, TREB_PLOT_TEXT_COLOUR, titles[i].text);
        x += width;
    }
    for (int row = 0; row <= TABLE_ROW_COUNT + 1; row++) {
        const double y = 1.0 + row * line_spacing;
        draw_rule(&drawing, 1.0, right, y);
        if (row == 0 || row > TABLE_ROW_COUNT) continue;
        treb_draw_text(&drawing, (treb_point2){1.0 + line_spacing / 2.0, y + line_spacing / 2.0},
                       TREB_ALIGN_CENTRE, TREB_PLOT_MUTED_COLOUR,
                       treb_format_string("%d", row).text);
    }
    add_drawing(page, &drawing, bottom + 2.0);
}

/// The axes have no numbers: a scale would give the result away, and choosing one is the task.
static void add_empty_grid(treb_page *page, const treb_lesson *lesson) {
    const treb_point2 origin = {3.0 * cell_size, (GRID_ROW_COUNT + 1.5) * cell_size};
    const treb_point2 corner = {origin.x + GRID_COLUMN_COUNT * cell_size, 1.5 * cell_size};
    treb_drawing drawing = {0};
    for (int i = 1; i <= GRID_COLUMN_COUNT; i++) {
        const double x = origin.x + i * cell_size;
        treb_draw_segment(&drawing, (treb_point2){x, origin.y}, (treb_point2){x, corner.y},
                          i % 2 ? fine_line_colour : line_colour);
    }
    for (int i = 1; i <= GRID_ROW_COUNT; i++) {
        const double y = origin.y - i * cell_size;
        treb_draw_segment(&drawing, (treb_point2){origin.x, y}, (treb_point2){corner.x, y},
                          i % 2 ? fine_line_colour : line_colour);
    }
    const treb_point2 axes[] = {{origin.x, corner.y}, origin, {corner.x, origin.y}};
    treb_draw_line(&drawing, axes, TREB_COUNT(axes), TREB_PLOT_TEXT_COLOUR, 2.0);
    treb_draw_text(&drawing, (treb_point2){0.0, 0.75 * cell_size}, TREB_ALIGN_LEFT,
                   TREB_PLOT_TEXT_COLOUR, format_range_title(page->units).text);
    treb_draw_text(&drawing, (treb_point2){corner.x, origin.y + 2.0 * cell_size}, TREB_ALIGN_RIGHT,
                   TREB_PLOT_TEXT_COLOUR,
                   format_param_title(get_plotted_param(lesson), page->units).text);
    add_drawing(page, &drawing, origin.y + 2.5 * cell_size);
}

void treb_write_worksheet(const treb_lesson *lesson, treb_unit_system units, treb_buffer *out) {
    treb_paper_writer writer = {0};
    treb_page page = {.units = units, .paper_writer = &writer};
    treb_page_add_text(&page, "heading", treb_lesson_get_text(lesson, "title"));
    add_name_line(&page);
    treb_page_add_lesson_text(&page, "text", lesson,
                              treb_json_get_string(lesson->file, "question"));
    if (lesson->step_count == 0) add_writing_lines(&page, 2 * SENTENCE_LINE_COUNT);
    for (int i = 0; i < lesson->step_count; i++) {
        add_step(&page, lesson, i);
    }
    treb_page_begin_columns(&page, 1.0);
    treb_page_add_text(&page, "heading", _("Your shots"));
    add_blank_table(&page, lesson);
    add_empty_grid(&page, lesson);
    treb_page_end_columns(&page);
    treb_paper_finish_file(&writer, out);
}
