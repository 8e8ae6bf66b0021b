// Exports the marks of a class as CSV: a row for each pupil, and a column for each lesson.
#pragma once

#include "shot_log/answer_csv.h"

/// Appends the file to `out`, in the thread's language. A cell has the number of right answers, and
/// is empty if the pupil answered nothing in that lesson. A lesson with no marked step or no answer
/// is omitted.
void treb_answer_export_write_marks(const treb_answer_export *export, treb_buffer *out);
