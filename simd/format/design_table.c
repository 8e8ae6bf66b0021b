#include "format/design_table.h"

#include "format/design.h"
#include "format/quantity.h"
#include "format/sheet_numbers.h"
#include "format/spreadsheet.h"
#include "format/throws/throws_header.h"

#include "format/word_lists.h"
#include <stdlib.h>
#include <string.h>

enum {
    MAX_HEADER_ROW = 20,
    MAX_SCORED_CELLS = 16, ///< With MAX_HEADER_ROW, bounds the time to find the header.
};

typedef struct table_parser {
    treb_design_table *table;
    treb_problem *problem;
    treb_sheet_reader reader;
    treb_sheet_row row;
    treb_sheet_number_format number_format;
    int header_length;
    int cell_indices[TREB_PARAM_COUNT]; ///< Of each column of `table`, in a row.
    treb_unit units[TREB_PARAM_COUNT];  ///< Of the bare numbers in each column of `table`.
} table_parser;

/// As treb_parse_heading(), but a fitted parameter is a quantity, and a measurement is an output.
static treb_heading parse_heading(const char *text) {
    treb_heading heading = treb_parse_heading(text);
    const size_t name_length = strcspn(text, " ([");
    const treb_param *param =
        treb_param_find(treb_format_string("%.*s", (int)name_length, text).text);
    if (param && heading.kind == TREB_HEADING_OUTPUT)
        return (treb_heading){TREB_HEADING_QUANTITY, param,
                              .unit = treb_find_heading_unit(&text[name_length], param)};
    if (strncmp(text, "Unnamed: ", strlen("Unnamed: ")) == 0)
        heading.kind = TREB_HEADING_REMARK; // A pandas index.
    if (strcmp(treb_normalize_name(text).text, "preset") == 0)
        heading.kind =
            TREB_HEADING_AMBIGUOUS; // Rejected, since ignoring it would change the designs.
    if (heading.kind == TREB_HEADING_QUANTITY && treb_is_measurement(heading.param))
        heading.kind = TREB_HEADING_OUTPUT;
    return heading;
}

static int count_parameter_headings(const treb_sheet_row *row) {
    int count = 0;
    for (int i = 0; i < row->cell_count && i < MAX_SCORED_CELLS; i++) {
        if (!row->cells[i][0]) continue;
        const treb_heading heading = parse_heading(row->cells[i]);
        count += heading.kind == TREB_HEADING_QUANTITY && !heading.bad_unit.text[0];
    }
    return count;
}

/// Sets `parser->reader` to read next the row that, with the best delimiter, names most parameters;
/// or the first row if none does.
static void find_header(table_parser *parser, const char *text) {
    char declared[2] = {0};
    const char *start = treb_skip_sheet_preamble(text, declared);
    int best_count = 0;
    parser->reader = (treb_sheet_reader){start, ',', 0};
    for (const char *delimiter = declared[0] ? declared : "\t;,|"; *delimiter; delimiter++) {
        treb_sheet_reader reader = {start, *delimiter, 0};
        for (treb_sheet_reader before = reader;
             reader.row_number < MAX_HEADER_ROW && treb_sheet_read_row(&reader, &parser->row);
             before = reader) {
            const int count = count_parameter_headings(&parser->row);
            if (count <= best_count) continue;
            parser->reader = before;
            best_count = count;
        }
    }
}

static bool add_column(table_parser *parser, int cell_index) {
    treb_design_table *table = parser->table;
    const char *title = parser->row.cells[cell_index];
    const treb_heading heading = parse_heading(title);
    if (heading.kind == TREB_HEADING_REMARK || heading.kind == TREB_HEADING_OUTPUT ||
        heading.kind == TREB_HEADING_HASH || heading.kind == TREB_HEADING_HIT)
        return true;
    if (heading.kind == TREB_HEADING_UNKNOWN) return treb_require_param(title, parser->problem);
    if (heading.kind != TREB_HEADING_QUANTITY || !treb_param_find(heading.param->key) ||
        heading.bad_unit.text[0]) {
        return TREB_FAIL(
            parser->problem, TREB_ERR_VALUE,
            "The heading {1} must be the key of a parameter, and then perhaps its unit.",
            TREB_QUOTED(title));
    }
    for (int i = 0; i < table->column_count; i++) {
        if (table->params[i] != heading.param) continue;
        return TREB_FAIL(parser->problem, TREB_ERR_VALUE, "{1} is varied twice.",
                         TREB_KEY(heading.param->key));
    }
    parser->cell_indices[table->column_count] = cell_index;
    parser->units[table->column_count] =
        heading.unit ? *heading.unit : treb_get_unit(heading.param->unit);
    table->params[table->column_count++] = heading.param;
    return true;
}

static bool read_header(table_parser *parser) {
    if (!treb_sheet_read_row(&parser->reader, &parser->row)) parser->row.cell_count = 0;
    parser->header_length = parser->row.cell_count;
    for (int i = 0; i < parser->header_length; i++) {
        if (parser->row.cells[i][0] && !add_column(parser, i)) return false;
    }
    return parser->table->column_count > 0 ||
           TREB_FAIL(
               parser->problem, TREB_ERR_MALFORMED,
               "The designs need a header row of parameters, such as \"sling_length,pin_angle\".");
}

/// Counts the rows and finds their number format, without advancing `parser->reader`.
static bool scan_rows(table_parser *parser) {
    treb_design_table *table = parser->table;
    for (treb_sheet_reader reader = parser->reader; treb_sheet_read_row(&reader, &parser->row);) {
        if (parser->row.cell_count > parser->header_length || parser->row.has_unclosed_quote) {
            return TREB_FAIL(parser->problem, TREB_ERR_MALFORMED,
                             "Row {1} has more cells than the header, or an unclosed quote.",
                             TREB_INTEGER(reader.row_number));
        }
        table->row_count += parser->row.cell_count > 0;
        if (table->row_count > TREB_MAX_TABLE_DESIGNS) {
            return TREB_FAIL(parser->problem, TREB_ERR_RANGE, "A table has at most {1} designs.",
                             TREB_INTEGER(TREB_MAX_TABLE_DESIGNS));
        }
        for (int i = 0; i < table->column_count; i++) {
            treb_record_decimal_mark(&parser->number_format,
                                     treb_sheet_get_cell(&parser->row, parser->cell_indices[i]));
        }
    }
    return true;
}

static bool parse_cell(table_parser *parser, int column, const treb_config *base, double *value) {
    const treb_param *param = parser->table->params[column];
    const int cell_index = parser->cell_indices[column];
    char *text = parser->row.cells[cell_index];
    *value = treb_param_get(param, base);
    if (cell_index >= parser->row.cell_count || !text[0] ||
        (treb_resolve_ambiguous_mark(parser->number_format, parser->reader.delimiter,
                                     parser->header_length, text, parser->problem) &&
         treb_parse_quantity(param, text, parser->units[column], value, parser->problem)))
        return true;
    treb_problem_append(parser->problem, TREB_MESSAGE("That value is in row {1}.",
                                                      TREB_INTEGER(parser->reader.row_number)));
    return false;
}

static bool read_rows(table_parser *parser, const treb_config *base) {
    treb_design_table *table = parser->table;
    table->row_numbers = malloc(((size_t)table->row_count + 1) * sizeof *table->row_numbers);
    if (!table->row_numbers) return treb_fail_memory(parser->problem);
    for (int i = 0; i < table->column_count; i++) {
        table->columns[i] = malloc(((size_t)table->row_count + 1) * sizeof **table->columns);
        if (!table->columns[i]) return treb_fail_memory(parser->problem);
    }
    for (int row = 0; treb_sheet_read_row(&parser->reader, &parser->row);
         row += parser->row.cell_count > 0) {
        table->row_numbers[row] = parser->reader.row_number;
        for (int i = 0; i < table->column_count && parser->row.cell_count > 0; i++) {
            if (!parse_cell(parser, i, base, &table->columns[i][row])) return false;
        }
    }
    return true;
}

bool treb_parse_design_table(const char *text, const treb_config *base, treb_design_table *table,
                             treb_problem *problem) {
    table_parser parser = {.table = table, .problem = problem};
    find_header(&parser, text);
    return read_header(&parser) && scan_rows(&parser) && read_rows(&parser, base);
}

void treb_design_table_free(treb_design_table *table) {
    free(table->row_numbers);
    for (int i = 0; i < table->column_count; i++) {
        free(table->columns[i]);
    }
}
