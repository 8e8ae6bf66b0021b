#include "format/spreadsheet.h"

#include "engine/text.h"
#include <string.h>
#include <strings.h>

static const char *const blank_characters[] = {" ",      "\t",     "\r",     "\n",    "\u00a0",
                                               "\u202f", "\u200b", "\u3000", "\ufeff"};

static const char *skip_line_break(const char *text) {
    return text[0] == '\r' && text[1] == '\n' ? text + 2 : text + (text[0] != '\0');
}

const char *treb_skip_sheet_preamble(const char *text, char *delimiter) {
    *delimiter = '\0';
    if (strncmp(text, "\ufeff", strlen("\ufeff")) == 0) text += strlen("\ufeff");
    const char *line = text + (text[0] == '"');
    if (strncasecmp(line, "sep=", 4) != 0 || !line[4] || !strchr(",;\t|", line[4])) return text;
    *delimiter = line[4];
    return skip_line_break(line + strcspn(line, "\r\n"));
}

/// Returns the size of the blank character that `text` starts with or, if `is_at_end`, ends with.
static size_t measure_blank(const char *text, size_t length, bool is_at_end) {
    for (int i = 0; i < TREB_COUNT(blank_characters); i++) {
        const size_t size = strlen(blank_characters[i]);
        if (size <= length &&
            memcmp(is_at_end ? &text[length - size] : text, blank_characters[i], size) == 0)
            return size;
    }
    return 0;
}

/// Removes surrounding blanks, and the apostrophe with which spreadsheets mark a cell as text.
static void trim_cell(char *cell, size_t length) {
    const char *start = cell;
    for (size_t size = 0; (size = measure_blank(start, length, false)) > 0; length -= size) {
        start += size;
    }
    for (size_t size = 0; (size = measure_blank(start, length, true)) > 0;) {
        length -= size;
    }
    const size_t marker_size = length > 1 && start[0] == '\'';
    memmove(cell, start + marker_size, length - marker_size);
    cell[length - marker_size] = '\0';
}

/// Reads one cell, up to its delimiter or line break. Returns false if its quote is not closed.
static bool read_cell(treb_sheet_reader *reader, char cell[TREB_SHEET_CELL_SIZE]) {
    const char *text = reader->cursor + strspn(reader->cursor, " ");
    bool is_quoted = *text == '"';
    size_t length = 0;
    for (text += is_quoted; *text; text++) {
        if (!is_quoted && (*text == reader->delimiter || *text == '\r' || *text == '\n')) break;
        if (is_quoted && *text == '"') {
            is_quoted = text[1] == '"';
            if (!is_quoted) continue;
            text++;
        }
        if (length + 1 < TREB_SHEET_CELL_SIZE) cell[length++] = *text;
    }
    reader->cursor = text;
    trim_cell(cell, length);
    return !is_quoted;
}

bool treb_sheet_read_row(treb_sheet_reader *reader, treb_sheet_row *row) {
    if (*reader->cursor == '\0') return false;
    reader->row_number++;
    row->cell_count = 0;
    row->has_too_many_cells = false;
    for (int column = 0;; column++, reader->cursor++) {
        char excess_cell[TREB_SHEET_CELL_SIZE];
        const bool is_excess = column >= TREB_MAX_SHEET_COLUMNS;
        char *cell = is_excess ? excess_cell : row->cells[column];
        row->has_unclosed_quote = !read_cell(reader, cell);
        if (cell[0] && is_excess) row->has_too_many_cells = true;
        if (cell[0] && !is_excess) row->cell_count = column + 1;
        if (*reader->cursor != reader->delimiter) break;
    }
    reader->cursor = skip_line_break(reader->cursor);
    return true;
}
