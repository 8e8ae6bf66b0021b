// The studies of a lesson: analyses of its set-up, which give the figures of its reveal and the
// expected values of its steps.
#pragma once

#include "report/queue.h"
#include "room/lesson/lesson.h"

enum {
    TREB_MAX_LESSON_PINS = 1441,
    TREB_MAX_STUDY_SHOTS = 201 * 201, ///< Of one sweep or scatter in a room.
};

/// Adds the studies of `lesson` to an empty `queue`.
bool treb_lesson_queue_studies(const treb_lesson *lesson, treb_analysis_queue *queue,
                               treb_problem *problem);

/// Returns the run of the study `name` in a `queue` from treb_lesson_queue_studies(), or NULL.
const treb_analysis_run *treb_lesson_find_study(const treb_lesson *lesson,
                                                const treb_analysis_queue *queue, const char *name);

/// Call once `queue` has finished. Adds the result of each `optimise` study to its summary, so that
/// the summary has every number of the study's JSON.
void treb_complete_study_summaries(treb_analysis_queue *queue);

/// Runs the studies that the number steps of `lesson` name, unless that has been done, and sets
/// each step's expected value. Blocks for less than one broadcast interval, and fails if the
/// studies need longer.
bool treb_lesson_compute_expected_values(treb_lesson *lesson, const treb_world *world,
                                         treb_problem *problem);
