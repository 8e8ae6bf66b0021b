// The text of a step or a note for one reader: translated, and with the goal's figures filled in.
#pragma once

#include "document/page.h"
#include "room/lesson/lesson.h"

/// Adds `text`, a string of the file of `lesson`, as a block of `kind`.
void treb_page_add_lesson_text(treb_page *page, const char *kind, const treb_lesson *lesson,
                               const char *text);

/// As treb_page_add_lesson_text(), but appends the text to `out`.
void treb_lesson_expand_text(const treb_lesson *lesson, const char *text, treb_unit_system units,
                             treb_buffer *out);

/// Returns the figures of the goal of a level, or else of `rules`. Free it with treb_table_free().
treb_table treb_make_goal_table(const treb_lesson *lesson, const treb_rules *rules);
