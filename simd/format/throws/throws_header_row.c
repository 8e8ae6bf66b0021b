#include "format/throws/throws_header_row.h"

#include "format/quantity.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_HEADER_ROW = 100,
    MAX_HEADER_CANDIDATES = 4, ///< With MAX_SCORED_CELLS, bounds the time to find the header.
    MAX_SCORED_CELLS = 16,
};

static const char delimiters[] = "\t;,|";

static bool has_range_heading(const treb_sheet_row *row) {
    for (int i = 0, tested_count = 0; i < row->cell_count && tested_count < MAX_SCORED_CELLS; i++) {
        if (!treb_can_be_range_heading(row->cells[i])) continue;
        if (treb_parse_heading(row->cells[i]).param == &treb_measured_range_param) return true;
        tested_count++;
    }
    return false;
}

static int score_header(const treb_sheet_row *row) {
    int score = 1;
    for (int i = 0, cell_count = 0; i < row->cell_count && cell_count < MAX_SCORED_CELLS; i++) {
        if (!row->cells[i][0]) continue;
        const treb_heading heading = treb_parse_heading(row->cells[i]);
        const bool is_quantity = heading.kind == TREB_HEADING_QUANTITY && !heading.bad_unit.text[0];
        score += is_quantity ? MAX_SCORED_CELLS : 1;
        cell_count++;
    }
    return score;
}

/// Sets `parser->reader` to read next the row that, with the best delimiter, names most quantities.
static bool find_header(treb_throws_parser *parser, const char *text) {
    char declared[2] = {0};
    const char *start = treb_skip_sheet_preamble(text, declared);
    int best_score = 0;
    for (const char *delimiter = declared[0] ? declared : delimiters; *delimiter; delimiter++) {
        treb_sheet_reader reader = {start, *delimiter, 0};
        int candidate_count = 0;
        for (treb_sheet_reader before = reader;
             reader.row_number < MAX_HEADER_ROW && candidate_count < MAX_HEADER_CANDIDATES &&
             treb_sheet_read_row(&reader, &parser->row);
             before = reader) {
            if (!has_range_heading(&parser->row)) continue;
            const int score = score_header(&parser->row);
            candidate_count++;
            if (score <= best_score) continue;
            parser->reader = before;
            best_score = score;
        }
    }
    return best_score > 0;
}

static bool fail_missing_header(treb_throws_parser *parser, const char *text) {
    if (strncmp(text, "PK\3\4", 4) == 0) {
        return TREB_FAIL(parser->problem, TREB_ERR_MALFORMED,
                         "The throws are in a workbook. Save the sheet as CSV.");
    }
    TREB_FAIL(parser->problem, TREB_ERR_MALFORMED,
              "The throws have no column headed range. The table needs a header row, such as "
              "\"pin_angle,range\", and then a row for each throw.");
    for (const char *delimiter = delimiters; *delimiter; delimiter++) {
        treb_sheet_reader reader = {text, *delimiter, 0};
        while (reader.row_number < MAX_HEADER_CANDIDATES &&
               treb_sheet_read_row(&reader, &parser->row)) {
            for (int i = 0; i < parser->row.cell_count && i < MAX_SCORED_CELLS; i++) {
                if (treb_find_similar_heading(parser->row.cells[i]) != &treb_measured_range_param)
                    continue;
                treb_problem_append(parser->problem, TREB_MESSAGE("Is {1} in row {2} misspelt?",
                                                                  TREB_QUOTED(parser->row.cells[i]),
                                                                  TREB_INTEGER(reader.row_number)));
                return false;
            }
        }
    }
    return false;
}

/// Takes the columns from `parser->defaults`, if the first row that is not empty has their numbers.
static bool assume_header(treb_throws_parser *parser, const char *text) {
    const treb_param *const *settings = parser->defaults.settings;
    const int setting_count = settings[1] ? 2 : 1;
    const char *delimiter = strpbrk(text, "\t;");
    if (!delimiter) delimiter = ",";
    parser->reader = (treb_sheet_reader){text, *delimiter, 0};
    treb_sheet_reader reader = parser->reader;
    parser->row.cell_count = 0;
    while (parser->row.cell_count == 0 && treb_sheet_read_row(&reader, &parser->row)) {
    }
    const int measurement_count = parser->row.cell_count - setting_count;
    if (!settings[0] || measurement_count < 1 || measurement_count > 2 ||
        !treb_starts_with_number(parser->row.cells[setting_count]))
        return false;

    parser->header_length = setting_count + 2;
    for (int i = 0; i < parser->header_length; i++) {
        const treb_param *measurement =
            i == setting_count ? &treb_measured_range_param : &treb_flight_time_param;
        const treb_param *param = i < setting_count ? settings[i] : measurement;
        parser->columns[i] = (treb_throws_column){{.kind = TREB_HEADING_QUANTITY, .param = param},
                                                  .previous_value = NAN};
        snprintf(parser->columns[i].title, sizeof parser->columns[i].title, "%s",
                 treb_translate(param->label));
    }
    return true;
}

/// Consumes the next row if it has the unit of the range, and takes each column's unit from it.
static void read_units_row(treb_throws_parser *parser) {
    treb_sheet_reader reader = parser->reader;
    if (!treb_sheet_read_row(&reader, &parser->row)) return;
    bool has_units = false;
    for (int i = 0; i < parser->row.cell_count; i++) {
        const treb_heading *heading = &parser->columns[i].heading;
        if (heading->kind != TREB_HEADING_QUANTITY) continue;
        const bool is_unit = treb_find_heading_unit(parser->row.cells[i], heading->param) != NULL;
        if (!is_unit && !treb_is_missing_value(parser->row.cells[i])) return;
        has_units = has_units || is_unit;
    }
    for (int i = 0; has_units && i < parser->row.cell_count; i++) {
        treb_heading *heading = &parser->columns[i].heading;
        if (heading->kind == TREB_HEADING_QUANTITY && !heading->unit)
            heading->unit = treb_find_heading_unit(parser->row.cells[i], heading->param);
    }
    if (has_units) parser->reader = reader;
}

static void read_header(treb_throws_parser *parser) {
    treb_sheet_read_row(&parser->reader, &parser->row);
    parser->header_length = parser->row.cell_count;
    for (int i = 0; i < parser->header_length; i++) {
        treb_throws_column *column = &parser->columns[i];
        memcpy(column->title, parser->row.cells[i], sizeof column->title);
        if (column->title[0]) column->heading = treb_parse_heading(column->title);
        column->previous_value = NAN;
    }
    read_units_row(parser);
}

bool treb_read_throws_header_row(treb_throws_parser *parser, const char *text) {
    if (find_header(parser, text)) {
        // A file means the same whatever the size of the machine, unlike rows for the table.
        parser->defaults.units = treb_get_unfitted_system(parser->defaults.units);
        read_header(parser);
    } else if (!assume_header(parser, text)) {
        return fail_missing_header(parser, text);
    }
    return true;
}
