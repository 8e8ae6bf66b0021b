// A pupil's own room in a lab. It is loaded, set up for each round and held to the teacher's locks
// only when the pupil is present.
#pragma once

#include "classroom/classroom.h"

/// Returns the up-to-date room of `pupil`; NULL if allocation fails or its document is invalid.
treb_room *treb_classroom_prepare_lab_room(treb_classroom *classroom, treb_pupil *pupil);
