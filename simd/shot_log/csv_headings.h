// The headings of the CSV files that teachers and pupils save. In English a heading is the column's
// key, which programs rely on. In any other language it is a translated label.
#pragma once

#include "document/table.h"

/// Returns the heading of the column `key` in the thread's language, followed by `unit_symbol` in
/// brackets unless that is "". A `key` with no known label is its own heading.
treb_string treb_format_csv_heading(const char *key, const char *unit_symbol);

/// Outside English, replaces the CSV file of `block`, which shows `table`, with one whose headings
/// and labelled cells are translated. Does nothing if `block` is NULL.
void treb_translate_table_csv(cJSON *block, const treb_table *table, treb_unit_system units);
