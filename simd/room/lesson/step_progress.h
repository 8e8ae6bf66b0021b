// Moves a room through the steps of its lesson, and decides when a prediction has closed. Each
// function needs a room whose lesson has steps, unless it says otherwise.
#pragma once

#include "room/room.h"

/// Returns whether no result has been shown since the current step of `room` first opened. For the
/// main room, the shots of every room of its group count.
bool treb_room_is_result_unseen(const treb_room *room);

/// Opens the first step of the lesson that `room` has just begun. It need have no steps.
void treb_room_begin_steps(treb_room *room);

/// Makes the step at `index` the current one. Steps that it skips count as opened now.
void treb_room_open_step(treb_room *room, int index);

/// Returns whether a shot that hits the goal reveals `lesson`. One that is being taken step by step
/// is revealed only on request, but a built-in lesson can also be played without its steps.
bool treb_lesson_is_revealed_by_hit(const treb_lesson *lesson);

/// Sets the `step_close_time` of the lesson of `room` to the current time.
void treb_room_record_step_close(treb_room *room);
