// A guessing round, in which pupils mark where they expect the teacher's shot to land.
#pragma once

#include "classroom/classroom.h"
#include "room/transaction.h"

/// TREB_GUESSING_OPEN clears every guess. TREB_GUESSING_CLOSED records the main room's shot.
void treb_classroom_set_guessing_phase(treb_classroom *classroom, treb_guessing_phase phase);

/// Sets the guess of `pupil` to `point`. It is reverted if the transaction fails.
treb_transaction *treb_classroom_begin_guess(treb_classroom *classroom, treb_pupil *pupil,
                                             treb_vec3 point, treb_problem *problem);

int treb_classroom_count_guesses(const treb_classroom *classroom);

/// Returns whether pupils have guessed at a shot that has not landed yet.
bool treb_classroom_has_unranked_guesses(const treb_classroom *classroom);

/// Returns the horizontal distance from the guess of `pupil` to the impact [m].
double treb_classroom_get_guess_error(const treb_classroom *classroom, const treb_pupil *pupil);

/// Returns the ranking of the guesses, which is cached until `classroom` or its roster changes.
const treb_guess_ranking *treb_classroom_rank_guesses(treb_classroom *classroom);
