// Parses and validates the fields that a level file adds to a lesson file.
#pragma once

#include "room/lesson/lesson.h"

/// Fills a zeroed `lesson->level` from `lesson->file`, whose fields have the right JSON types.
/// `lesson->setup` and `lesson->rules` must have been read.
bool treb_level_read_file(treb_lesson *lesson, treb_problem *problem);
