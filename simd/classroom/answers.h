// Who may answer which step, and when they may fire, move on or reveal; and each pupil's
// progress. The rules also cover an ordinary room, which has no classroom.
#pragma once

#include "classroom/principal.h"

typedef enum treb_step_status {
    TREB_STEP_OPEN,
    TREB_STEP_RESULT_SHOWN, ///< A prediction, after a shot or a predicted arc.
    TREB_STEP_FINAL,        ///< Marked, and answered in an earlier homework or before this one.
    TREB_STEP_CLOSED,       ///< Revealed, or the homework is closed.
} treb_step_status;

typedef struct treb_lesson_progress {
    int step_index;
    int answered_count, correct_count;
    bool is_revealed;
} treb_lesson_progress;

/// Returns the room whose current step applies in `room`: the teacher's, except in homework.
const treb_room *treb_get_pacing_room(const treb_room *room);

/// Returns the list that holds the answers given in `room`, which must have a lesson.
const treb_answer_list *treb_room_get_answers(const treb_room *room);

/// Returns the answer of `principal` to the step at `step_index` of their lesson, or NULL.
const treb_answer *treb_principal_find_answer(const treb_principal *principal, int step_index);

/// Returns the status of the current step for `principal`, whose room must have a lesson.
treb_step_status treb_principal_get_step_status(const treb_principal *principal);

/// Returns the reason that a step with `status` takes no answer; "" for TREB_STEP_OPEN.
const char *treb_get_step_status_id(treb_step_status status);

/// Fails with TREB_ERR_LOCKED if `principal` is a pupil who has yet to answer their current step.
bool treb_principal_check_step_done(const treb_principal *principal, treb_problem *problem);

/// Fails with TREB_ERR_LOCKED if `room` is a pupil's, and a shot would show what is being
/// predicted.
bool treb_room_check_step_allows_shot(const treb_room *room, treb_problem *problem);

/// Returns whether the step at `step_index` of `lesson` takes the text that was left in its box,
/// `elapsed_time` [ms] after a step closed. A viewer learns of the closing only afterwards.
bool treb_lesson_accepts_late_draft(const treb_lesson *lesson, int step_index, double elapsed_time);

/// Returns the lesson numbered `number` if it has been left or replaced, and its step at
/// `step_index` still takes a late draft; otherwise NULL.
const treb_lesson *treb_classroom_find_ended_lesson(const treb_classroom *classroom, double number,
                                                    int step_index);

/// Call after `room` has moved to another step, or has been revealed.
void treb_classroom_handle_step_change(treb_classroom *classroom, const treb_room *room);

/// Call before the lesson of the main room, if it has one, is replaced or left.
void treb_classroom_end_lesson_record(treb_classroom *classroom);

/// Returns how far `pupil` has come in the lesson of the main room. The counts are for the teacher.
treb_lesson_progress treb_pupil_get_lesson_progress(const treb_classroom *classroom,
                                                    const treb_pupil *pupil);
