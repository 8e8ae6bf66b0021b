// Finds the faults of a lesson or level that only running it shows: a machine that cannot be built,
// a study that fails, a placeholder with no figure, and a plot with no line.
#pragma once

#include "room/lesson/lesson_studies.h"

/// Checks the placeholders of the question, steps and notes, which may name only the goal.
bool treb_lesson_check_prose(const treb_lesson *lesson, treb_problem *problem);

/// Checks `lesson` against the finished `queue` of its studies, whose summaries are complete. The
/// error names the field at fault. Also sets the expected values of `lesson`.
bool treb_lesson_check_results(treb_lesson *lesson, const treb_analysis_queue *queue,
                               treb_problem *problem);

/// Runs the studies of `lesson` with the work that a room allows, and checks it. This blocks.
bool treb_lesson_check(treb_lesson *lesson, const treb_world *world, treb_problem *problem);
