// Tables of numbers and text: the source of JSON, CSV, plain text, plots and template values.
#pragma once

#include "format/units.h"
#include "proto/json.h"

#include <math.h>

enum {
    TREB_MAX_COLUMNS =
        TREB_PARAM_COUNT + 21 ///< A batch has a column for each parameter and result.
};

/// A table borrows the strings of its columns and cells, which must outlive the table.
typedef struct treb_column {
    const char *key;
    const char *label; ///< An id to translate; NULL to hide the column except in JSON and CSV.
    const char *unit;  ///< A base unit, or "".
    int digits;        ///< Significant digits to display; 0 for a setting, displayed as typed.
} treb_column;

typedef struct treb_cell {
    double number;     ///< NaN if the cell is empty or holds only text.
    const char *text;  ///< If not NULL, is written in place of `number`.
    const char *label; ///< If not NULL, an id whose translation other languages display for `text`.
} treb_cell;

#define TREB_NUMBER_CELL(value) ((treb_cell){.number = (value)})
#define TREB_TEXT_CELL(value) ((treb_cell){.number = NAN, .text = (value)})
/// An enum constant: code reads `value`, and every output format shows `name`.
#define TREB_ENUM_CELL(value, name) ((treb_cell){.number = (value), .text = (name)})
/// English words, which are translated for display.
#define TREB_LABEL_CELL(id) TREB_LABELLED_CELL(NAN, id, id)
/// As TREB_ENUM_CELL, but other languages display the translation of `id`.
#define TREB_LABELLED_CELL(value, name, id) ((treb_cell){(value), (name), (id)})

/// Initialize with {0}.
typedef struct treb_table {
    treb_column columns[TREB_MAX_COLUMNS];
    int column_count;
    treb_buffer cells;  ///< treb_cell, in row-major order.
    bool is_transposed; ///< Display each column as a row.
} treb_table;

/// Returns an enum cell. Its number is `outcome`, or −`status` if `status` is not TREB_OK.
treb_cell treb_make_outcome_cell(treb_status status, treb_outcome outcome);

/// Returns the value of `param` in `config`: a number, or a word such as "auto".
treb_cell treb_make_setting_cell(const treb_param *param, const treb_config *config);

/// Returns the input unit for a setting, and the display unit for any other `column`.
treb_unit treb_column_get_unit(const treb_column *column, treb_unit_system units);

void treb_table_init(treb_table *table, const treb_column *columns, int column_count);
void treb_table_free(treb_table *table);

/// `cells` has one element for each column.
void treb_table_add_row(treb_table *table, const treb_cell *cells);

/// Appends `column` and `cell` to a single-row `table`.
void treb_table_add_field(treb_table *table, treb_column column, treb_cell cell);

/// As treb_table_add_field(), for a number. The other parameters are the members of treb_column.
void treb_table_add_number(treb_table *table, const char *key, const char *label, const char *unit,
                           int digits, double value);

/// Appends the one row of `record` to `table`, which takes its columns, and frees `record`.
void treb_table_append_record(treb_table *table, treb_table *record);

/// Moves the column `key`, if present, to the end of a single-row `table`.
void treb_table_move_field_last(treb_table *table, const char *key);

int treb_table_count_rows(const treb_table *table);

/// Counts the rows whose number in the column `key` equals `value`.
int treb_table_count_matches(const treb_table *table, const char *key, double value);

/// Returns the index of the column `key`, or −1.
int treb_table_find_column(const treb_table *table, const char *key);

// These three return NaN for a missing row or column. treb_table_get_field() reads row 0.
treb_cell treb_table_get_cell(const treb_table *table, int row, int column);
double treb_table_get_number(const treb_table *table, int row, const char *key);
double treb_table_get_field(const treb_table *table, const char *key);

/// Formats a cell with its unit: "201.1 m".
treb_short_string treb_table_format_cell(const treb_table *table, int row, int column,
                                         treb_unit_system units);

/// Appends the displayed labels and cells to `out` as NUL-terminated strings, in reading order.
/// Returns the number of strings in each displayed row.
int treb_table_format_cells(const treb_table *table, treb_unit_system units, treb_buffer *out);

/// Adds the cells of `row` to `object`, skipping the keys that `object` already has.
void treb_table_put_row(const treb_table *table, int row, cJSON *object);

/// Returns an array with an object for each row, as raw JSON text.
cJSON *treb_table_make_rows_json(const treb_table *table);
