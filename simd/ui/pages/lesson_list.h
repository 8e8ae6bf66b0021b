// The list of built-in lessons. Call these functions on the main thread, since cJSON's parser is
// not thread-safe.
#pragma once

#include "document/page.h"
#include "room/lesson/lesson.h"

/// Adds a button and a summary for each built-in lesson, and a chooser of lesson files.
void treb_page_add_lesson_list(treb_page *page);

/// Returns the key of the built-in lesson after the one with the title of `lesson`; or "".
treb_short_string treb_find_next_lesson_key(const treb_lesson *lesson);
