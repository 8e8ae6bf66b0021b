// Joining a classroom, and renaming and removing pupils.
#pragma once

#include "classroom/principal.h"
#include "room/transaction.h"

/// Starts a join under `typed_nickname`, and writes the new pupil's secret to `token`. On commit,
/// `principal` becomes that pupil. If the transaction has no observer by then, `principal` is not
/// touched, and the pupil is removed again.
treb_transaction *treb_classroom_begin_join(treb_classroom *classroom, treb_principal *principal,
                                            const char *typed_nickname,
                                            char token[TREB_SECRET_SIZE], treb_problem *problem);

treb_transaction *treb_classroom_begin_removal(treb_classroom *classroom, treb_pupil *pupil,
                                               treb_problem *problem);

bool treb_classroom_rename_pupil(treb_classroom *classroom, treb_pupil *pupil,
                                 const char *typed_nickname, treb_problem *problem);
