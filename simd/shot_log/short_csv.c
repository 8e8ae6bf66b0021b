#include "shot_log/short_csv.h"

#include "document/csv.h"
#include "engine/result.h"
#include "shot_log/csv_headings.h"

#include <string.h>

enum {
    MAX_COLUMN_COUNT = TREB_PARAM_COUNT + TREB_RESULT_FIELD_COUNT + 32
};

/// In the order of the output.
typedef enum column_group {
    GROUP_IDENTITY,
    GROUP_DESIGN,
    GROUP_RESULT,
    GROUP_OMITTED,
} column_group;

typedef struct csv_cell {
    const char *text; ///< With any quotation marks; not NUL-terminated.
    size_t length;
} csv_cell;

typedef struct csv_row {
    csv_cell cells[MAX_COLUMN_COUNT];
    int cell_count;
} csv_row;

/// Reads the row at `*cursor`, and advances past its CRLF. Returns false at the end of the text.
static bool read_row(const char **cursor, csv_row *row) {
    const char separator = treb_get_language()->csv_separator;
    const char *next = *cursor;
    if (*next == '\0') return false;
    row->cell_count = 0;
    do {
        const char *start = next;
        for (bool is_quoted = false; *next && (is_quoted || (*next != separator && *next != '\r'));
             next++) {
            if (*next == '"') is_quoted = !is_quoted;
        }
        if (row->cell_count < MAX_COLUMN_COUNT)
            row->cells[row->cell_count++] = (csv_cell){start, (size_t)(next - start)};
    } while (*next == separator && next++);
    *cursor = next + strspn(next, "\r\n");
    return true;
}

static bool are_cells_equal(csv_cell a, csv_cell b) {
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

/// Sets `is_varying[i]` for each column in which the rows at `cursor` differ.
static void find_varying_columns(const char *cursor, bool *is_varying) {
    csv_row first;
    csv_row row;
    if (!read_row(&cursor, &first)) return;
    while (read_row(&cursor, &row)) {
        for (int i = 0; i < row.cell_count && i < first.cell_count; i++) {
            is_varying[i] = is_varying[i] || !are_cells_equal(first.cells[i], row.cells[i]);
        }
    }
}

/// A heading of the full log, which has the form "key" or "key (unit)".
typedef struct log_heading {
    treb_string key, unit_symbol;
} log_heading;

static log_heading parse_heading(csv_cell cell) {
    log_heading heading = {treb_format_string("%.*s", (int)cell.length, cell.text), {""}};
    char *unit = strstr(heading.key.text, " (");
    if (!unit) return heading;
    heading.unit_symbol = treb_format_string("%.*s", (int)strcspn(&unit[2], ")"), &unit[2]);
    *unit = '\0';
    return heading;
}

static column_group classify_column(const char *key, bool is_varying) {
    if (strcmp(key, "shot") == 0) return GROUP_IDENTITY;
    if (strcmp(key, "range") == 0) return GROUP_RESULT;
    if (!is_varying || strcmp(key, "hash") == 0) return GROUP_OMITTED;
    if (strcmp(key, "time") == 0 || strcmp(key, "who") == 0 || strcmp(key, "round") == 0)
        return GROUP_IDENTITY;
    return strcmp(key, "preset") == 0 || treb_param_find(key) ? GROUP_DESIGN : GROUP_RESULT;
}

void treb_write_short_csv(const char *csv, bool translates_headings, treb_buffer *out) {
    const char *cursor = csv + strlen(TREB_CSV_BYTE_ORDER_MARK);
    csv_row row;
    if (!read_row(&cursor, &row)) return;
    bool is_varying[MAX_COLUMN_COUNT] = {0};
    find_varying_columns(cursor, is_varying);
    int columns[MAX_COLUMN_COUNT];
    int column_count = 0;
    for (column_group group = 0; group < GROUP_OMITTED; group++) {
        for (int i = 0; i < row.cell_count; i++) {
            if (classify_column(parse_heading(row.cells[i]).key.text, is_varying[i]) == group)
                columns[column_count++] = i;
        }
    }

    treb_buffer_printf(out, TREB_CSV_BYTE_ORDER_MARK);
    for (int i = 0; i < column_count; i++) {
        const csv_cell cell = row.cells[columns[i]];
        const log_heading heading = parse_heading(cell);
        if (i > 0) treb_csv_write_separator(out);
        if (translates_headings) {
            treb_csv_write_text(
                treb_format_csv_heading(heading.key.text, heading.unit_symbol.text).text, out);
        } else {
            treb_buffer_append(out, cell.text, cell.length);
        }
    }
    treb_buffer_append(out, "\r\n", 2);
    while (read_row(&cursor, &row)) {
        for (int i = 0; i < column_count && columns[i] < row.cell_count; i++) {
            if (i > 0) treb_csv_write_separator(out);
            treb_buffer_append(out, row.cells[columns[i]].text, row.cells[columns[i]].length);
        }
        treb_buffer_append(out, "\r\n", 2);
    }
}
