#include "format/throws/throws_columns.h"

#include "format/quantity.h"

#include "format/word_lists.h"
#include <ctype.h>
#include <string.h>

/// Returns the item of the catalogue of `column` that `text` names, or NULL.
static const treb_catalogue_item *find_item(const treb_throws_column *column, const char *text) {
    return treb_catalogue_find_item(column->heading.catalogue, treb_normalize_name(text).text,
                                    &(treb_problem){0});
}

static void scan_cell(treb_throws_parser *parser, treb_throws_column *column, const char *text) {
    const treb_param *param = column->heading.param;
    column->has_cells = true;
    column->has_numbers = column->has_numbers || treb_starts_with_number(text);
    if (column->heading.catalogue && !treb_starts_with_number(text) && !find_item(column, text))
        column->heading = (treb_heading){.kind = TREB_HEADING_REMARK}; // As in "pumpkin no. 3".
    if (column->heading.kind != TREB_HEADING_QUANTITY) return;

    const char *colon = strchr(text, ':');
    if (colon && colon > text + strspn(text, "0")) column->has_clock_times = true;
    treb_record_decimal_mark(&parser->number_format, text);
    const treb_unit default_unit = treb_get_throw_unit(parser->defaults.units, param);
    const treb_unit unit = treb_find_quantity_unit(text, default_unit);
    if (strcmp(unit.symbol, default_unit.symbol) != 0)
        column->cell_unit = treb_unit_find(unit.symbol, param->unit);
}

static bool scan_rows(treb_throws_parser *parser) {
    treb_sheet_reader reader = parser->reader;
    while (treb_sheet_read_row(&reader, &parser->row)) {
        if (parser->row.has_unclosed_quote) {
            return TREB_FAIL(parser->problem, TREB_ERR_MALFORMED,
                             "Row {1} of the throws opens a quotation mark that is never closed.",
                             TREB_INTEGER(reader.row_number));
        }
        if (parser->row.has_too_many_cells) {
            return TREB_FAIL(parser->problem, TREB_ERR_MALFORMED,
                             "Row {1} of the throws has more than {2} columns.",
                             TREB_INTEGER(reader.row_number), TREB_INTEGER(TREB_MAX_SHEET_COLUMNS));
        }
        for (int i = 0; i < parser->row.cell_count; i++) {
            if (parser->row.cells[i][0])
                scan_cell(parser, &parser->columns[i], parser->row.cells[i]);
        }
    }
    return true;
}

treb_string treb_format_column_letters(int index) {
    return index < 26 ? treb_format_string("%c", 'A' + index)
                      : treb_format_string("%c%c", 'A' + index / 26 - 1, 'A' + index % 26);
}

static bool check_heading(treb_throws_parser *parser, const treb_throws_column *column) {
    const treb_heading *heading = &column->heading;
    if (!column->has_numbers) return true;
    const bool may_be_misspelt = heading->kind == TREB_HEADING_UNKNOWN && column->title[0];
    const treb_param *similar = may_be_misspelt ? treb_find_similar_heading(column->title) : NULL;
    if (heading->kind == TREB_HEADING_AMBIGUOUS) {
        return TREB_FAIL(parser->problem, TREB_ERR_UNKNOWN_KEY,
                         "The column {1} could be {2} or {3}. Head it with one of those.",
                         TREB_QUOTED(column->title), TREB_TEXT(heading->param->key),
                         TREB_TEXT(heading->other_param->key));
    }
    if (similar) {
        return TREB_FAIL(parser->problem, TREB_ERR_UNKNOWN_KEY,
                         "The column {1} is not a parameter. Did you mean {2}? To have a column "
                         "ignored, start its heading with #.",
                         TREB_QUOTED(column->title), TREB_TEXT(similar->key));
    }
    return !heading->bad_unit.text[0] ||
           TREB_FAIL(parser->problem, TREB_ERR_VALUE,
                     "The column {1} has {2} where its unit, such as {3}, belongs.",
                     TREB_QUOTED(column->title), TREB_QUOTED(heading->bad_unit.text),
                     TREB_TEXT(heading->param->unit));
}

bool treb_is_quantity_column(const treb_throws_column *column) {
    return column->heading.kind == TREB_HEADING_QUANTITY;
}

/// Of two columns for one quantity, demotes the one with the lower priority. Fails if they tie.
static bool resolve_duplicate(treb_throws_parser *parser, treb_throws_column *first,
                              treb_throws_column *second) {
    if (!treb_is_quantity_column(first) || !treb_is_quantity_column(second) ||
        first->heading.param != second->heading.param)
        return true;
    if (first->heading.priority == second->heading.priority) {
        return TREB_FAIL(parser->problem, TREB_ERR_MALFORMED,
                         "The columns {1} and {2} both give {3}. To have one ignored, start its "
                         "heading with #.",
                         TREB_QUOTED(first->title), TREB_QUOTED(second->title),
                         TREB_TEXT(first->heading.param->key));
    }
    (first->heading.priority < second->heading.priority ? first : second)->heading =
        (treb_heading){.kind = TREB_HEADING_REMARK};
    return true;
}

static bool choose_columns(treb_throws_parser *parser) {
    treb_throws_column *const end = &parser->columns[parser->header_length];
    for (treb_throws_column *column = parser->columns; column < end; column++) {
        const treb_param *param = column->heading.param;
        const bool is_time_of_day = param == &treb_flight_time_param && column->has_clock_times &&
                                    strcmp(treb_normalize_name(column->title).text, "time") == 0;
        if (is_time_of_day || (!column->has_cells && param != &treb_measured_range_param))
            column->heading = (treb_heading){.kind = TREB_HEADING_REMARK};
        if (!check_heading(parser, column)) return false;
        for (treb_throws_column *earlier = parser->columns; earlier < column; earlier++) {
            if (!resolve_duplicate(parser, earlier, column)) return false;
        }
    }
    for (const treb_throws_column *column = parser->columns; column < end; column++) {
        const treb_param *param = column->heading.param;
        if (!treb_is_quantity_column(column)) continue;
        if (param == &treb_measured_range_param)
            parser->range_column = (int)(column - parser->columns);
        if (param == &treb_prong_angle_param) parser->file->has_prong_column = true;
        if (!treb_is_measurement(param))
            parser->file->has_column[treb_get_stored_param(param) - treb_params] = true;
    }
    return true;
}

static bool check_range_card(treb_throws_parser *parser) {
    const char *title = parser->columns[parser->range_column].title;
    if (strncmp(title, "distance", strlen("distance")) != 0) return true;
    for (int i = 0; i < parser->header_length; i++) {
        if (strncmp(parser->columns[i].title, "predicted_range", strlen("predicted_range")) != 0)
            continue;
        return TREB_FAIL(parser->problem, TREB_ERR_MALFORMED,
                         "This is a range card, whose distances are targets. Add a column headed "
                         "\"measured\", with the range of each throw that you made.");
    }
    return true;
}

treb_message treb_describe_ignored_columns(const treb_throws_parser *parser) {
    treb_item_list ignored = {0};
    for (int pass = 0; pass < 2; pass++) { // This program's own columns are listed last.
        for (int i = 0; i < TREB_MAX_SHEET_COLUMNS; i++) {
            const treb_throws_column *column = &parser->columns[i];
            const bool is_output = column->heading.kind == TREB_HEADING_OUTPUT;
            if (!column->has_cells || column->heading.kind >= TREB_HEADING_HASH ||
                is_output != (pass == 1))
                continue;
            treb_item_list_add(&ignored, column->title[0]
                                             ? TREB_QUOTED(column->title)
                                             : TREB_TEXT(treb_format_column_letters(i).text));
        }
    }
    return treb_item_list_describe(&ignored, TREB_ID("{1} column is ignored: {2}."),
                                   TREB_ID("{1} columns are ignored: {2}."));
}

bool treb_classify_throws_columns(treb_throws_parser *parser) {
    return scan_rows(parser) && choose_columns(parser) && check_range_card(parser);
}
