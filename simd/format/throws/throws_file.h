// Reads a table of measured throws from the text that a spreadsheet saves or copies.
#pragma once

#include "format/throws/throws_types.h"

/// Parses `text`, which is UTF-8. Fails with TREB_ERR_MALFORMED for a fault in the table's
/// structure, or with the error of a heading or a cell, which the message names.
bool treb_parse_throws_file(const char *text, treb_throws_defaults defaults, treb_throws_file *file,
                            treb_problem *problem);
