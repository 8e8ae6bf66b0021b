// Parses and validates lesson files, and lists the built-in ones.
#pragma once

#include "proto/embedded.h"
#include "room/lesson/lesson_studies.h"

/// The files of the `lessons` directory, in order. Each has a name such as "1-pin.json".
extern const treb_embedded_file treb_lesson_files[];

/// Returns the name of `file` without its number and extension.
treb_short_string treb_get_lesson_key(const treb_embedded_file *file);

/// Returns NULL if `text` is not a valid lesson. `text[length]` must be NUL.
treb_lesson *treb_lesson_parse(const char *text, size_t length, treb_problem *problem);

/// As treb_lesson_parse(), but for a parsed `file`, of which it takes ownership.
treb_lesson *treb_lesson_create(cJSON *file, treb_problem *problem);

/// As treb_lesson_create(), but does not validate the studies, so that a stored room opens even if
/// a study exceeds a limit. treb_lesson_queue_studies() then reports the error.
treb_lesson *treb_lesson_create_unchecked(cJSON *file, treb_problem *problem);

/// Returns the lesson or level of `original`, with no progress; or NULL.
treb_lesson *treb_lesson_recreate(const treb_lesson *original, treb_problem *problem);

/// As treb_lesson_recreate(), without validating the studies. Returns NULL if allocation fails.
treb_lesson *treb_lesson_copy_definition(const treb_lesson *original);

/// Returns the built-in lesson `key`, such as "pin"; or NULL.
treb_lesson *treb_lesson_load_built_in(const char *key, treb_problem *problem);

/// Returns the unit and limits of the member `key` of a lesson's goal: "distance" or "radius".
const treb_param *treb_get_goal_param(const char *key);
