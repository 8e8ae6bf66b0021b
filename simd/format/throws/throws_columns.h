// The first pass over a table of throws: finds its number format, and which columns to read.
#pragma once

#include "format/throws/throws_parser.h"

/// Scans the data rows without advancing `parser->reader`. On failure, sets `parser->problem`.
bool treb_classify_throws_columns(treb_throws_parser *parser);

bool treb_is_quantity_column(const treb_throws_column *column);
treb_message treb_describe_ignored_columns(const treb_throws_parser *parser);

/// Returns a spreadsheet's name for the column at `index`: "A" to "Z", then "AA".
treb_string treb_format_column_letters(int index);
