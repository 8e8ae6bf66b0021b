// Homework: a lab in which each pupil works through the teacher's lesson at their own pace.
#pragma once

#include "classroom/classroom.h"

/// Returns whether the user of `room` moves through its lesson and reveals it, in that room alone.
/// That holds outside a class, and in every room of a class while its homework is open.
static inline bool treb_room_is_self_paced(const treb_room *room) {
    const treb_classroom *classroom = treb_get_classroom(room->group);
    return !classroom || classroom->settings.homework == TREB_HOMEWORK_OPEN;
}

/// Returns the round of `classroom` if it is homework; otherwise 0. `classroom` may be NULL.
static inline int treb_get_homework_round(const treb_classroom *classroom) {
    return classroom && classroom->settings.homework != TREB_HOMEWORK_OFF ? classroom->round : 0;
}

/// Fails with TREB_ERR_LOCKED if `room` is a pupil's, and the teacher has closed its homework.
bool treb_room_check_homework_open(const treb_room *room, treb_problem *problem);

/// Fails with TREB_ERR_LOCKED while homework is open, for a change that would interrupt pupils'
/// work. `classroom` may be NULL.
bool treb_classroom_check_no_homework(const treb_classroom *classroom, treb_problem *problem);

/// Fails with TREB_ERR_VALUE unless the main room of `classroom` is in a lesson.
bool treb_classroom_check_homework_lesson(const treb_classroom *classroom, treb_problem *problem);

/// Opens the lesson of the main room as homework. A lab in that lesson continues, unless it has
/// been revealed.
void treb_classroom_open_homework(treb_classroom *classroom);
