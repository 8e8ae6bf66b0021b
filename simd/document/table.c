#include "document/table.h"

#include "engine/outcome.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

treb_cell treb_make_outcome_cell(treb_status status, treb_outcome outcome) {
    if (status != TREB_OK) {
        return TREB_LABELLED_CELL(-(int)status, treb_get_status_name(status),
                                  TREB_ID("cannot be built"));
    }
    return TREB_LABELLED_CELL(outcome, treb_outcome_name(outcome), treb_outcomes[outcome].label);
}

treb_cell treb_make_setting_cell(const treb_param *param, const treb_config *config) {
    const double value = treb_param_get(param, config);
    if (value == TREB_AUTO) return TREB_LABEL_CELL("auto");
    if (param->kind == TREB_PARAM_BOOLEAN)
        return value != 0.0 ? TREB_LABEL_CELL("yes") : TREB_LABEL_CELL("no");
    if (!param->choices) return TREB_NUMBER_CELL(value);
    return TREB_LABELLED_CELL(NAN, param->choices[(int)value], param->choice_labels[(int)value]);
}

treb_unit treb_column_get_unit(const treb_column *column, treb_unit_system units) {
    return (column->digits == 0 ? treb_get_input_unit : treb_get_display_unit)(units, column->unit);
}

void treb_table_init(treb_table *table, const treb_column *columns, int column_count) {
    assert(column_count <= TREB_MAX_COLUMNS);
    memcpy(table->columns, columns, (size_t)column_count * sizeof *columns);
    table->column_count = column_count;
}

void treb_table_free(treb_table *table) {
    treb_buffer_free(&table->cells);
}

void treb_table_add_row(treb_table *table, const treb_cell *cells) {
    treb_buffer_append(&table->cells, cells, (size_t)table->column_count * sizeof *cells);
}

void treb_table_add_field(treb_table *table, treb_column column, treb_cell cell) {
    assert(table->column_count < TREB_MAX_COLUMNS);
    table->columns[table->column_count++] = column;
    table->is_transposed = true;
    treb_buffer_append(&table->cells, &cell, sizeof cell);
}

void treb_table_add_number(treb_table *table, const char *key, const char *label, const char *unit,
                           int digits, double value) {
    treb_table_add_field(table, (treb_column){key, label, unit, digits}, TREB_NUMBER_CELL(value));
}

void treb_table_append_record(treb_table *table, treb_table *record) {
    treb_table_init(table, record->columns, record->column_count);
    if (!record->cells.failed) treb_table_add_row(table, (const treb_cell *)record->cells.data);
    table->cells.failed = table->cells.failed || record->cells.failed;
    treb_table_free(record);
}

void treb_table_move_field_last(treb_table *table, const char *key) {
    const int index = treb_table_find_column(table, key);
    if (index < 0 || treb_table_count_rows(table) != 1) return;
    treb_cell *cells = (treb_cell *)table->cells.data;
    const treb_column column = table->columns[index];
    const treb_cell cell = cells[index];
    const size_t shifted_count = (size_t)(table->column_count - 1 - index);
    memmove(&table->columns[index], &table->columns[index + 1], shifted_count * sizeof column);
    memmove(&cells[index], &cells[index + 1], shifted_count * sizeof cell);
    table->columns[table->column_count - 1] = column;
    cells[table->column_count - 1] = cell;
}

int treb_table_count_rows(const treb_table *table) {
    const int cell_count = (int)(table->cells.size / sizeof(treb_cell));
    return table->column_count > 0 ? cell_count / table->column_count : 0;
}

int treb_table_count_matches(const treb_table *table, const char *key, double value) {
    const int column = treb_table_find_column(table, key);
    int match_count = 0;
    for (int row = 0; row < treb_table_count_rows(table); row++) {
        match_count += treb_table_get_cell(table, row, column).number == value;
    }
    return match_count;
}

int treb_table_find_column(const treb_table *table, const char *key) {
    for (int i = 0; i < table->column_count; i++) {
        if (strcmp(table->columns[i].key, key) == 0) return i;
    }
    return -1;
}

treb_cell treb_table_get_cell(const treb_table *table, int row, int column) {
    if (column < 0 || row >= treb_table_count_rows(table)) return TREB_NUMBER_CELL(NAN);
    return ((const treb_cell *)table->cells.data)[row * table->column_count + column];
}

double treb_table_get_number(const treb_table *table, int row, const char *key) {
    return treb_table_get_cell(table, row, treb_table_find_column(table, key)).number;
}

double treb_table_get_field(const treb_table *table, const char *key) {
    return treb_table_get_number(table, 0, key);
}

/// Returns the translated label of `cell`, or NULL if it has none or the language is English.
static const char *translate_cell(treb_cell cell) {
    return treb_get_language() == &treb_english ? NULL : treb_translate(cell.label);
}

treb_short_string treb_table_format_cell(const treb_table *table, int row, int column,
                                         treb_unit_system units) {
    treb_cell cell = treb_table_get_cell(table, row, column);
    if (translate_cell(cell)) cell.text = translate_cell(cell);
    treb_short_string string;
    if (cell.text && strlen(cell.text) < sizeof string.text) { // Every nickname fits.
        snprintf(string.text, sizeof string.text, "%s", cell.text);
        return string;
    }
    if (cell.text || isnan(cell.number)) return treb_make_excerpt(cell.text ? cell.text : "–");

    const treb_column *descriptor = &table->columns[column];
    if (strcmp(descriptor->unit, TREB_FRACTION) == 0)
        return treb_format_numbers("%.1f%%", 100.0 * cell.number);
    if (descriptor->digits == 0)
        return treb_format_setting_in(treb_column_get_unit(descriptor, units), cell.number);
    return treb_format_measure_in(units, cell.number, descriptor->digits, descriptor->unit);
}

/// A column needs a label to be displayed, and in a transposed table also a non-empty cell.
static bool is_column_displayed(const treb_table *table, int column) {
    bool is_empty = table->is_transposed;
    for (int row = 0; is_empty && row < treb_table_count_rows(table); row++) {
        const treb_cell cell = treb_table_get_cell(table, row, column);
        is_empty = !cell.text && isnan(cell.number);
    }
    return table->columns[column].label && !is_empty;
}

int treb_table_format_cells(const treb_table *table, treb_unit_system units, treb_buffer *out) {
    int columns[TREB_MAX_COLUMNS] = {0};
    int column_count = 0;
    for (int i = 0; i < table->column_count; i++) {
        if (is_column_displayed(table, i)) columns[column_count++] = i;
    }
    const int row_count = 1 + treb_table_count_rows(table); // Row −1 holds the labels.
    for (int i = 0; i < row_count * column_count; i++) {
        const int row = (table->is_transposed ? i % row_count : i / column_count) - 1;
        const int column = columns[table->is_transposed ? i / row_count : i % column_count];
        treb_short_string cell;
        const char *text = row < 0 ? treb_translate(table->columns[column].label)
                                   : translate_cell(treb_table_get_cell(table, row, column));
        if (!text) {
            cell = treb_table_format_cell(table, row, column, units);
            text = cell.text;
        }
        treb_buffer_append(out, text, strlen(text) + 1);
    }
    return table->is_transposed ? row_count : column_count;
}

void treb_table_put_row(const treb_table *table, int row, cJSON *object) {
    const bool was_empty = !object || !object->child;
    for (int i = 0; i < table->column_count; i++) {
        const treb_cell cell = treb_table_get_cell(table, row, i);
        const char *key = table->columns[i].key;
        if (!was_empty && treb_json_get_member(object, key)) continue;
        treb_json_put(object, key,
                      cell.text ? treb_json_make_string(cell.text)
                                : treb_json_make_number(cell.number));
    }
}

static void write_json_cell(treb_cell cell, treb_buffer *out) {
    char number[TREB_DOUBLE_TEXT_SIZE] = "null";
    if (cell.text) {
        treb_json_write_string(cell.text, out);
        return;
    }
    if (isfinite(cell.number)) treb_format_double(cell.number, number);
    treb_buffer_append(out, number, strlen(number));
}

cJSON *treb_table_make_rows_json(const treb_table *table) {
    treb_buffer prefixes[TREB_MAX_COLUMNS] = {0};
    treb_buffer text = {0};
    for (int i = 0; i < table->column_count; i++) {
        treb_buffer_printf(&prefixes[i], "%c\"%s\":", i == 0 ? '{' : ',', table->columns[i].key);
        text.failed = text.failed || prefixes[i].failed;
    }
    const treb_cell *cell = (const treb_cell *)table->cells.data;
    treb_buffer_append(&text, "[", 1);
    for (int count = treb_table_count_rows(table); count > 0 && !text.failed; count--) {
        for (int i = 0; i < table->column_count; i++) {
            treb_buffer_append(&text, prefixes[i].data, prefixes[i].size);
            write_json_cell(*cell++, &text);
        }
        treb_buffer_append(&text, "},", count > 1 ? 2 : 1);
    }
    treb_buffer_append(&text, "]", 1);
    for (int i = 0; i < table->column_count; i++) {
        treb_buffer_free(&prefixes[i]);
    }
    return treb_json_make_raw(&text);
}
