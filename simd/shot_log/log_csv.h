// Exports the shot log as CSV.
#pragma once

#include "shot_log/log_view.h"

/// Appends the header and every row of `view` to `out`. Returns false if the log cannot be read.
bool treb_log_view_write_csv(treb_log_view *view, treb_buffer *out);
