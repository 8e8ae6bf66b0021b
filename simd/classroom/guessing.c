#include "classroom/guessing.h"

#include "room/persistence.h"

#include <stdlib.h>

static const double tie_tolerance = 1e-9; // Between the errors of two guesses [m].

typedef struct guess_transaction {
    treb_transaction base;
    treb_pupil *pupil;
    uint32_t guessing_round;
    bool had_guess;
    treb_vec3 previous_guess;
    struct guess_transaction *next; ///< A later guess of `pupil` from another connection, or NULL.
} guess_transaction;

void treb_classroom_set_guessing_phase(treb_classroom *classroom, treb_guessing_phase phase) {
    classroom->guessing_phase = phase;
    if (phase == TREB_GUESSING_CLOSED) {
        const treb_recording *shot = classroom->group->main_room->shot.recording;
        classroom->has_impact = shot->result.hit != TREB_HIT_NOTHING;
        classroom->impact_point =
            classroom->has_impact ? shot->result.impact_point : (treb_vec3){0};
        classroom->traverse = shot->machine.config.traverse;
    } else if (phase == TREB_GUESSING_OPEN) {
        classroom->guessing_round++;
        TREB_FOREACH_PUPIL (pupil, classroom) {
            if (pupil->has_guessed) treb_classroom_mark_pupil_changed(classroom, pupil);
            pupil->has_guessed = false;
        }
    }
    treb_classroom_mark_changed(classroom);
}

static void finish_guess(treb_transaction *transaction, bool is_committed) {
    const guess_transaction *guess = (guess_transaction *)transaction;
    treb_classroom *classroom = treb_get_classroom(transaction->group);
    const bool should_revert = !is_committed && guess->guessing_round == classroom->guessing_round;
    if (!guess->next) guess->pupil->pending_guess = NULL;
    if (should_revert && guess->next) { // `next` stays in force, and must not revert to this guess.
        guess->next->had_guess = guess->had_guess;
        guess->next->previous_guess = guess->previous_guess;
    } else if (should_revert) {
        guess->pupil->has_guessed = guess->had_guess;
        guess->pupil->guess = guess->previous_guess;
        treb_classroom_mark_pupil_changed(classroom, guess->pupil);
    }
    treb_pupil_release(guess->pupil);
}

treb_transaction *treb_classroom_begin_guess(treb_classroom *classroom, treb_pupil *pupil,
                                             treb_vec3 point, treb_problem *problem) {
    guess_transaction *guess =
        treb_transaction_begin(classroom->group, sizeof *guess, finish_guess, problem);
    if (!guess) return NULL;
    *guess = (guess_transaction){guess->base,        pupil,        classroom->guessing_round,
                                 pupil->has_guessed, pupil->guess, NULL};
    if (pupil->pending_guess) pupil->pending_guess->next = guess;
    pupil->pending_guess = guess;
    pupil->reference_count++;
    pupil->guess = point;
    pupil->has_guessed = true;
    treb_classroom_mark_pupil_changed(classroom, pupil);
    treb_room_group_add_changes(classroom->group, guess->base.batch);
    return treb_transaction_submit(&guess->base);
}

int treb_classroom_count_guesses(const treb_classroom *classroom) {
    int count = 0;
    TREB_FOREACH_PUPIL (pupil, classroom) {
        count += pupil->has_guessed;
    }
    return count;
}

bool treb_classroom_has_unranked_guesses(const treb_classroom *classroom) {
    const treb_guessing_phase phase = classroom->guessing_phase;
    return (phase == TREB_GUESSING_OPEN || phase == TREB_GUESSING_CLOSED) &&
           treb_classroom_count_guesses(classroom) > 0;
}

double treb_classroom_get_guess_error(const treb_classroom *classroom, const treb_pupil *pupil) {
    const treb_vec3 offset = treb_sub(pupil->guess, classroom->impact_point);
    return treb_length((treb_vec3){offset.x, 0.0, offset.z});
}

typedef struct scored_guess {
    double error; ///< [m]
    treb_pupil *pupil;
} scored_guess;

static int compare_guesses(const void *first, const void *second) {
    const scored_guess *a = first;
    const scored_guess *b = second;
    if (a->error != b->error) return a->error < b->error ? -1 : 1;
    return a->pupil->id - b->pupil->id;
}

const treb_guess_ranking *treb_classroom_rank_guesses(treb_classroom *classroom) {
    treb_guess_ranking *ranking = &classroom->guess_ranking;
    const uint32_t version = classroom->version + classroom->roster_version;
    if (ranking->version == version) return ranking;

    scored_guess guesses[TREB_MAX_PUPILS];
    int count = 0;
    TREB_FOREACH_PUPIL (pupil, classroom) {
        if (pupil->has_guessed)
            guesses[count++] =
                (scored_guess){treb_classroom_get_guess_error(classroom, pupil), pupil};
    }
    qsort(guesses, (size_t)count, sizeof *guesses, compare_guesses);
    for (int i = 0; i < count; i++) {
        const bool is_tied = i > 0 && guesses[i].error - guesses[i - 1].error <= tie_tolerance;
        guesses[i].pupil->guess_rank = is_tied ? guesses[i - 1].pupil->guess_rank : i + 1;
        ranking->pupils[i] = guesses[i].pupil;
    }
    ranking->version = version;
    ranking->count = count;
    return ranking;
}
