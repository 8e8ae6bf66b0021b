#include "format/throws/throws_file.h"

#include "engine/validation.h"
#include "format/quantity.h"
#include "format/throws/throws_columns.h"
#include "format/throws/throws_header_row.h"

#include "format/word_lists.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const double prong_tolerance = 0.6; // Allows a prong angle in whole degrees [°].

static const char summary_words[] =
    "|total|totals|subtotal|grand|sum|average|averages|avg|mean|median|min|max|minimum|maximum|"
    "best|longest|count|grand_total|average_range|sd|std|stdev|stddev|standard|summe|gesamt|"
    "mittelwert|durchschnitt|moyenne|";

static bool has_digit(const char *text) {
    return strpbrk(text, "0123456789") != NULL;
}

/// Prefixes the message of `parser->problem` with the position of the cell in `column`.
static bool fail_at_cell(treb_throws_parser *parser, const treb_throws_column *column) {
    const treb_problem cause = *parser->problem;
    return TREB_FAIL(parser->problem, cause.status, "Row {1}, column {2} ({3}): {4}",
                     TREB_INTEGER(parser->reader.row_number),
                     TREB_TEXT(treb_format_column_letters((int)(column - parser->columns)).text),
                     TREB_TEXT(treb_make_excerpt(column->title).text), TREB_NESTED(cause.detail));
}

static double get_design_value(const treb_throws_parser *parser, const treb_param *param) {
    return treb_get_throw_value(&(treb_measured_throw){.config = *parser->defaults.design}, param);
}

static bool parse_cell(treb_throws_parser *parser, const treb_throws_column *column,
                       const char *cell, double *value) {
    const treb_param *param = column->heading.param;
    const treb_unit unit = column->heading.unit
                               ? *column->heading.unit
                               : treb_get_throw_unit(parser->defaults.units, param);
    treb_string text = treb_format_string("%s", cell);
    if (!treb_resolve_ambiguous_mark(parser->number_format, parser->reader.delimiter,
                                     parser->header_length, text.text, parser->problem) ||
        !treb_parse_throw_value(param, text.text, unit, value, parser->problem))
        return false;

    if (!treb_is_measurement(param)) { // Undoes the rounding of a table that was exported in feet.
        const double design_value = get_design_value(parser, param);
        if (fabs(*value - design_value) <= 1e-8 * fabs(*value)) *value = design_value;
    }
    const treb_unit no_unit = {"", param->unit, 1, 1, ""};
    if (column->heading.unit || !column->cell_unit || !has_digit(cell) || *value == 0.0 ||
        treb_find_quantity_unit(text.text, no_unit).symbol[0])
        return true;
    return TREB_FAIL(parser->problem, TREB_ERR_VALUE,
                     "{1} has no unit, but another cell in the column is in {2}. Give the unit in "
                     "the heading, or in every cell.",
                     TREB_QUOTED(cell), TREB_TEXT(column->cell_unit->symbol));
}

/// An empty setting is accepted only if "as above" and "as in the design" agree.
static bool read_cell(treb_throws_parser *parser, treb_throws_column *column, double *value) {
    const treb_param *param = column->heading.param;
    const char *cell = treb_sheet_get_cell(&parser->row, (int)(column - parser->columns));
    if (cell[0] || treb_is_measurement(param)) {
        if (!parse_cell(parser, column, cell, value)) return fail_at_cell(parser, column);
    } else {
        *value = get_design_value(parser, param);
        if (!isnan(column->previous_value) && column->previous_value != *value) {
            TREB_FAIL(parser->problem, TREB_ERR_VALUE,
                      "The cell is empty, which could mean {1} as above or {2} as in the design. "
                      "Fill it in.",
                      treb_make_param_argument(param, column->previous_value),
                      treb_make_param_argument(param, *value));
            return fail_at_cell(parser, column);
        }
    }
    column->previous_value = *value;
    return true;
}

static bool has_pin_column(const treb_throws_parser *parser) {
    for (int i = 0; i < parser->header_length; i++) {
        const treb_throws_column *column = &parser->columns[i];
        if (treb_is_quantity_column(column) && strcmp(column->heading.param->key, "pin_angle") == 0)
            return true;
    }
    return false;
}

static bool apply_prong_angle(treb_throws_parser *parser, double prong_angle,
                              treb_measured_throw *measured) {
    treb_measured_throw implied = *measured;
    treb_set_throw_value(&implied, &treb_prong_angle_param, prong_angle);
    if (!has_pin_column(parser)) *measured = implied;
    return fabs(measured->config.pin_angle - implied.config.pin_angle) <= prong_tolerance ||
           TREB_FAIL(parser->problem, TREB_ERR_VALUE,
                     "Row {1}: a prong at {2} is a {@pin_angle} of {3}, but the row has {4}. "
                     "Remove one of the two columns.",
                     TREB_INTEGER(parser->reader.row_number), TREB_QUANTITY(prong_angle, 6, "°"),
                     TREB_QUANTITY(implied.config.pin_angle, 6, "°"),
                     TREB_QUANTITY(measured->config.pin_angle, 6, "°"));
}

/// Applies the row's named items, which its other cells may then override.
static bool apply_items(treb_throws_parser *parser, treb_config *config) {
    for (int i = 0; i < parser->header_length; i++) {
        const treb_throws_column *column = &parser->columns[i];
        const treb_catalogue *catalogue = column->heading.catalogue;
        if (!catalogue) continue;
        const treb_short_string name = treb_normalize_name(treb_sheet_get_cell(&parser->row, i));
        const treb_catalogue_item *item =
            treb_catalogue_find_item(catalogue, name.text, parser->problem);
        if (!item) return fail_at_cell(parser, column);
        catalogue->apply(item, config);
    }
    return true;
}

static bool read_throw(treb_throws_parser *parser, treb_measured_throw *measured) {
    double prong_angle = NAN;
    *measured = (treb_measured_throw){*parser->defaults.design, NAN, NAN};
    if (!apply_items(parser, &measured->config)) return false;
    for (treb_throws_column *column = parser->columns;
         column < &parser->columns[parser->header_length]; column++) {
        double value = NAN;
        if (!treb_is_quantity_column(column)) continue;
        if (!read_cell(parser, column, &value)) return false;
        if (column->heading.param == &treb_prong_angle_param) {
            prong_angle = value; // Applied last, since it depends on `release_offset`.
        } else {
            treb_set_throw_value(measured, column->heading.param, value);
        }
    }
    if (!isnan(prong_angle) && !apply_prong_angle(parser, prong_angle, measured)) return false;

    treb_machine machine;
    if (treb_machine_build(&measured->config, &machine, parser->problem)) return true;
    const treb_problem cause = *parser->problem;
    return TREB_FAIL(parser->problem, cause.status, "Row {1}: {2}",
                     TREB_INTEGER(parser->reader.row_number), TREB_NESTED(cause.detail));
}

/// Returns whether the table has a column of settings, and the current row has no number in any.
static bool lacks_settings(const treb_throws_parser *parser) {
    bool has_setting_column = false;
    for (int i = 0; i < parser->header_length; i++) {
        const treb_throws_column *column = &parser->columns[i];
        if (!treb_is_quantity_column(column) || treb_is_measurement(column->heading.param))
            continue;
        if (has_digit(treb_sheet_get_cell(&parser->row, i))) return false;
        has_setting_column = true;
    }
    return has_setting_column;
}

/// A remark on a throw can be "max" or "best so far". So in a row with settings, a word such as
/// "Total" counts only as the whole of the first cell.
static bool is_labelled_summary(const treb_throws_parser *parser) {
    const bool has_no_settings = lacks_settings(parser);
    for (int i = 0; i < parser->row.cell_count; i++) {
        if (!parser->row.cells[i][0]) continue;
        treb_short_string word = treb_normalize_name(parser->row.cells[i]);
        if (has_no_settings) word.text[strcspn(word.text, "_")] = '\0';
        // TRANSLATORS: Words that label a summary row of a spreadsheet.
        const char *words_id = TREB_CONTEXT_ID("typed words", "total, sum, average, mean");
        if (treb_is_listed_word(word.text, summary_words) ||
            treb_is_translated_word(word.text, words_id))
            return true;
        if (!has_no_settings) return false;
    }
    return false;
}

/// Returns whether the range of the current row is the sum of at least two ranges above it.
static bool is_unlabelled_total(treb_throws_parser *parser) {
    const treb_throws_file *file = parser->file;
    double sum = 0.0;
    double range = NAN;
    for (int i = 0; i < file->throw_count; i++) {
        sum += file->throws[i].range;
    }
    return file->throw_count >= (lacks_settings(parser) ? 2 : 3) &&
           parse_cell(parser, &parser->columns[parser->range_column],
                      treb_sheet_get_cell(&parser->row, parser->range_column), &range) &&
           range > 0.0 && fabs(range - sum) <= 0.001 * sum && range > 1.5 * sum / file->throw_count;
}

/// Returns whether the current row is from a shot log, and did not end on the ground.
static bool is_obstructed(const treb_throws_parser *parser) {
    for (int i = 0; i < parser->row.cell_count; i++) {
        if (parser->columns[i].heading.kind == TREB_HEADING_HIT &&
            treb_is_listed_word(parser->row.cells[i], "|gate|wall|tower|target|building|"))
            return true;
    }
    return false;
}

/// Fails if the row has a number beyond the last heading, as a split decimal comma leaves.
static bool check_row_length(treb_throws_parser *parser) {
    const char *excess = treb_sheet_get_cell(&parser->row, parser->header_length);
    if (parser->reader.delimiter != ',' || !excess[0] || excess[strspn(excess, "0123456789.-")])
        return true;
    return TREB_FAIL(parser->problem, TREB_ERR_MALFORMED,
                     "Row {1} has {2} after the last heading. If its numbers have decimal commas, "
                     "save the file with semicolons between the columns.",
                     TREB_INTEGER(parser->reader.row_number), TREB_QUOTED(excess));
}

static bool read_row(treb_throws_parser *parser) {
    treb_throws_file *file = parser->file;
    const int row_number = parser->reader.row_number;
    const char *range = treb_sheet_get_cell(&parser->row, parser->range_column);
    if (parser->row.cell_count == 0) return true;
    if (strcmp(range, parser->columns[parser->range_column].title) == 0) return true; // A header.

    const bool is_comment = parser->row.cells[0][0] == '#' && !has_digit(range);
    const bool is_footer = parser->header_length > 1 && parser->row.cell_count == 1 &&
                           isalpha((unsigned char)range[0]) && strchr(range, ' ');
    treb_item_list *skipped = NULL;
    if (is_labelled_summary(parser) || is_unlabelled_total(parser)) {
        skipped = &parser->summary_rows;
    } else if (treb_is_missing_value(range) || is_comment || is_footer) {
        skipped = &parser->unmeasured_rows;
    } else if (is_obstructed(parser)) {
        skipped = &parser->obstructed_rows;
    }
    if (skipped) {
        treb_item_list_add(skipped, TREB_INTEGER(row_number));
        return true;
    }
    if (file->throw_count == TREB_MAX_THROWS) {
        return TREB_FAIL(parser->problem, TREB_ERR_RANGE,
                         "There are more than {1} throws. Remove row {2} and those below it.",
                         TREB_INTEGER(TREB_MAX_THROWS), TREB_INTEGER(row_number));
    }
    if (!check_row_length(parser) || !read_throw(parser, &file->throws[file->throw_count]))
        return false;
    file->row_numbers[file->throw_count++] = row_number;
    return true;
}

static bool parse_table(treb_throws_parser *parser, const char *text) {
    if (!treb_read_throws_header_row(parser, text) || !treb_classify_throws_columns(parser))
        return false;
    while (treb_sheet_read_row(&parser->reader, &parser->row)) {
        if (!read_row(parser)) return false;
    }
    treb_message *notes = parser->file->notes;
    notes[0] = treb_describe_ignored_columns(parser);
    notes[1] = treb_item_list_describe(
        &parser->unmeasured_rows, TREB_ID("Row {2} of the sheet has no range, and is ignored."),
        TREB_ID("{1} rows of the sheet have no range, and are ignored: {2}."));
    notes[2] = treb_item_list_describe(
        &parser->summary_rows,
        TREB_ID("Row {2} of the sheet is a total or an average, and is ignored."),
        TREB_ID("{1} rows of the sheet are totals or averages, and are ignored: {2}."));
    notes[3] = treb_item_list_describe(
        &parser->obstructed_rows,
        TREB_ID("Row {2} of the sheet did not land on the ground, and is ignored."),
        TREB_ID("{1} rows of the sheet did not land on the ground, and are ignored: {2}."));
    for (int i = 0; i < parser->header_length; i++) {
        if (parser->columns[i].heading.kind != TREB_HEADING_HASH) continue;
        notes[4] = TREB_MESSAGE("This is a shot log, whose ranges and times are simulated unless "
                                "you have replaced them with measurements.");
    }
    const treb_throws_column *ranges = &parser->columns[parser->range_column];
    if (treb_is_imperial(parser->defaults.units) && !ranges->heading.unit && !ranges->cell_unit) {
        const treb_unit unit = treb_get_throw_unit(parser->defaults.units, ranges->heading.param);
        notes[5] = TREB_MESSAGE("Ranges with no unit are read in {1}.", TREB_TEXT(unit.symbol));
    }
    return parser->file->throw_count > 0 ||
           TREB_FAIL(parser->problem, TREB_ERR_MALFORMED,
                     "The column {1} has no range of a throw that landed on the ground.",
                     TREB_QUOTED(parser->columns[parser->range_column].title));
}

bool treb_parse_throws_file(const char *text, treb_throws_defaults defaults, treb_throws_file *file,
                            treb_problem *problem) {
    if (strlen(text) > TREB_MAX_THROWS_FILE_SIZE) {
        return TREB_FAIL(problem, TREB_ERR_MALFORMED, "The throws are larger than {1} bytes.",
                         TREB_INTEGER(TREB_MAX_THROWS_FILE_SIZE));
    }
    treb_throws_parser *parser = calloc(1, sizeof *parser);
    if (!parser) return treb_fail_memory(problem);
    treb_problem error = {0}; // Also receives the errors of cells that are only probed.
    *file = (treb_throws_file){0};
    parser->defaults = defaults;
    parser->file = file;
    parser->problem = &error;
    const bool is_parsed = parse_table(parser, text);
    if (!is_parsed) *problem = error;
    free(parser);
    return is_parsed;
}
