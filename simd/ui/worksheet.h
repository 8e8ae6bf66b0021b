// The printable worksheet of a lesson: its steps with room to write, a blank table and an empty
// grid. It reads no study, expected value or note, so it cannot hold an answer.
#pragma once

#include "room/lesson/lesson.h"

/// Appends the paper document to `out` as SVG, in the thread's language.
void treb_write_worksheet(const treb_lesson *lesson, treb_unit_system units, treb_buffer *out);
