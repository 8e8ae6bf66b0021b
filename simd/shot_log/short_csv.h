// Reduces the shot log's CSV to the columns that vary.
#pragma once

#include "proto/buffer.h"

/// Appends to `out` the columns of `csv`, from treb_log_view_write_csv(), that differ between
/// shots. It always has `shot` and `range`, never has `hash`, and has parameters before results.
/// If `translates_headings`, the headings are those of treb_format_csv_heading().
void treb_write_short_csv(const char *csv, bool translates_headings, treb_buffer *out);
