// Splits delimited text, as spreadsheets save or copy it, into rows of cells.
#pragma once

#include <stdbool.h>

enum {
    TREB_MAX_SHEET_COLUMNS = 256,
    TREB_SHEET_CELL_SIZE = 104, ///< Longer cells are truncated, and are too long to be quantities.
};

/// Initialize `cursor` and `delimiter`.
typedef struct treb_sheet_reader {
    const char *cursor;
    char delimiter;
    int row_number; ///< Of the last row read, from 1, as a spreadsheet numbers it.
} treb_sheet_reader;

typedef struct treb_sheet_row {
    int cell_count; ///< Up to the last cell that is not empty; 0 for an empty row.
    bool has_too_many_cells, has_unclosed_quote;
    char cells[TREB_MAX_SHEET_COLUMNS][TREB_SHEET_CELL_SIZE]; ///< Unquoted and trimmed.
} treb_sheet_row;

/// Returns `text` after any byte-order mark and `sep=` line. Sets `*delimiter` to the one that the
/// line declares, or to NUL.
const char *treb_skip_sheet_preamble(const char *text, char *delimiter);

/// Returns false at the end of the text. A row ends with LF, CRLF or CR, except within quotes.
bool treb_sheet_read_row(treb_sheet_reader *reader, treb_sheet_row *row);

/// Returns "" for a `column` beyond the end of `row`.
static inline const char *treb_sheet_get_cell(const treb_sheet_row *row, int column) {
    return column >= 0 && column < row->cell_count ? row->cells[column] : "";
}
