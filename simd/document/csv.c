#include "document/csv.h"

#include <string.h>

void treb_csv_write_text(const char *text, treb_buffer *out) {
    const bool is_formula = text[0] && strchr("=+-@\t\r", text[0]);
    const bool is_quoted = is_formula || strpbrk(text, ",;\"\r\n");
    if (is_quoted) treb_buffer_append(out, "\"'", is_formula ? 2 : 1);
    for (const char *quote = NULL; (quote = strchr(text, '"')); text = quote + 1) {
        treb_buffer_append(out, text, (size_t)(quote - text));
        treb_buffer_append(out, "\"\"", 2);
    }
    treb_buffer_append(out, text, strlen(text));
    if (is_quoted) treb_buffer_append(out, "\"", 1);
}

void treb_csv_write_separator(treb_buffer *out) {
    treb_buffer_append(out, &treb_get_language()->csv_separator, 1);
}

void treb_csv_write_number(double value, treb_buffer *out) {
    char number[TREB_DOUBLE_TEXT_SIZE] = "";
    if (isfinite(value)) treb_format_double(value, number);
    treb_localize_numbers(number);
    treb_buffer_append(out, number, strlen(number));
}

static void write_cell(treb_cell cell, const treb_unit *unit, char terminator, treb_buffer *out) {
    char number[TREB_DOUBLE_TEXT_SIZE] = "";
    if (cell.text) {
        treb_csv_write_text(cell.text, out);
    } else if (isfinite(cell.number) && unit) {
        treb_format_digits(treb_convert_to_unit(*unit, cell.number), 9, number);
    } else if (isfinite(cell.number)) {
        treb_format_double(cell.number, number);
    }
    treb_localize_numbers(number);
    const size_t length = strlen(number);
    number[length] = terminator;
    treb_buffer_append(out, number, length + 1);
}

void treb_table_write_csv_rows(const treb_table *table, const treb_unit_system *units,
                               treb_buffer *out) {
    treb_unit column_units[TREB_MAX_COLUMNS];
    for (int i = 0; units && i < table->column_count; i++) {
        column_units[i] = treb_column_get_unit(&table->columns[i], *units);
    }
    const char separator = treb_get_language()->csv_separator;
    const treb_cell *cell = (const treb_cell *)table->cells.data;
    for (int row_count = treb_table_count_rows(table); row_count > 0; row_count--) {
        for (int i = 0; i < table->column_count; i++) {
            write_cell(*cell++, units ? &column_units[i] : NULL,
                       (char)(i + 1 < table->column_count ? separator : '\n'), out);
        }
    }
    out->failed = out->failed || table->cells.failed;
}

void treb_table_write_csv(const treb_table *table, const treb_unit_system *units,
                          treb_buffer *out) {
    if (units) treb_buffer_printf(out, TREB_CSV_BYTE_ORDER_MARK);
    for (int i = 0; i < table->column_count; i++) {
        const char *symbol = units ? treb_column_get_unit(&table->columns[i], *units).symbol : "";
        if (i > 0) treb_csv_write_separator(out);
        treb_buffer_printf(out, "%s", table->columns[i].key);
        if (symbol[0]) treb_buffer_printf(out, " (%s)", symbol);
    }
    treb_buffer_append(out, "\n", 1);
    treb_table_write_csv_rows(table, units, out);
}
