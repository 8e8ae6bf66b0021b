// Stores and deletes the answers of a pupil.
#pragma once

#include "classroom/classroom.h"
#include "room/transaction.h"

/// Starts to store the `answer` of `pupil`, and takes ownership of its text. The answer enters the
/// classroom's registry only once it is committed.
treb_transaction *treb_classroom_begin_answer(treb_classroom *classroom, treb_pupil *pupil,
                                              treb_answer answer, treb_problem *problem);

/// Adds to `documents` the deletion of every stored or pending answer of `pupil`.
void treb_classroom_put_answer_deletions(const treb_classroom *classroom, const treb_pupil *pupil,
                                         cJSON *documents);
