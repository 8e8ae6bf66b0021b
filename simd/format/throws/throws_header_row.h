// Finds the header row and the delimiter of a table of throws.
#pragma once

#include "format/throws/throws_parser.h"

/// Sets `parser->columns` from the header row of `text`, or from `parser->defaults` if it has none,
/// and leaves `parser->reader` at the first data row. On failure, sets `parser->problem`.
bool treb_read_throws_header_row(treb_throws_parser *parser, const char *text);
