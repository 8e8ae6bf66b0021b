// The state that the passes over a table of throws share, and its lists of ignored items.
#pragma once

#include "format/sheet_numbers.h"
#include "format/spreadsheet.h"
#include "format/throws/throws_types.h"

enum {
    TREB_MAX_LISTED_ITEMS = 6
};

typedef struct treb_throws_column {
    treb_heading heading;
    char title[TREB_SHEET_CELL_SIZE];
    bool has_cells, has_numbers, has_clock_times;
    const treb_unit *cell_unit; ///< A unit other than the default that some cell names, or NULL.
    double previous_value;      ///< In the last throw; NaN before the first.
} treb_throws_column;

/// The first TREB_MAX_LISTED_ITEMS items of a list, and their total number.
typedef struct treb_item_list {
    treb_message items;
    int count;
} treb_item_list;

typedef struct treb_throws_parser {
    treb_throws_defaults defaults;
    treb_throws_file *file;
    treb_problem *problem;
    treb_sheet_reader reader;
    treb_sheet_row row;
    treb_throws_column columns[TREB_MAX_SHEET_COLUMNS];
    int header_length;
    int range_column;
    treb_sheet_number_format number_format;
    treb_item_list unmeasured_rows, summary_rows, obstructed_rows;
} treb_throws_parser;

void treb_item_list_add(treb_item_list *list, treb_argument item);

/// Returns a message with the count and the items of `list`, or an empty one if it has no items.
treb_message treb_item_list_describe(const treb_item_list *list, const char *singular_id,
                                     const char *plural_id);

bool treb_starts_with_number(const char *text);
