// Exports the answers of a room group as CSV, and optionally the shots fired in those lessons.
#pragma once

#include "shot_log/log_view.h"

/// A copy that is made on the main thread, and can then be written on a worker.
typedef struct treb_answer_export {
    treb_answer_registry registry;
    treb_log_view log;
    treb_unit_system units;
    bool includes_marks, includes_shots;
} treb_answer_export;

/// Fills a zeroed `*export` for `principal`, the teacher or the user of an ordinary room. That user
/// gets marks only after the reveal. Returns false if allocation fails. Free `export` either way.
bool treb_answer_export_prepare(treb_answer_export *export, const treb_principal *principal);

/// Appends the file to `out`, in the thread's language. Returns false if the log cannot be read.
bool treb_answer_export_write_csv(treb_answer_export *export, treb_buffer *out);

void treb_answer_export_free(treb_answer_export *export);
