// Lessons in URLs: "#lesson=KEY" for a built-in one, and "#lesson=1.DATA.CHECKSUM" for any file.
// DATA is compact JSON in base64url, and CHECKSUM its FNV-1a hash as eight hexadecimal digits.
#pragma once

#include "room/lesson/lesson.h"

/// Returns whether `text` is the URL of a lesson, or its fragment, and not a file's contents.
bool treb_is_lesson_url(const char *text);

/// As treb_lesson_parse(), but `text` may also be a lesson's URL. What mail programs add to one is
/// ignored: line breaks, ">" before a line, and anything after its end.
treb_lesson *treb_lesson_parse_text_or_url(const char *text, size_t length, treb_problem *problem);

/// Appends the path and fragment of the URL of `lesson`: "/#lesson=…". For a built-in lesson, call
/// it on the main thread, since cJSON's parser is not thread-safe.
void treb_lesson_write_url(const treb_lesson *lesson, treb_buffer *out);
