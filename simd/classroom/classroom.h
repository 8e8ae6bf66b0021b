// The state of a classroom: its pupils, the teacher's settings, and the current round. A classroom
// is the policy of the room group whose name is its join code.
#pragma once

#include "classroom/answer_registry.h"
#include "classroom/round_goal.h"
#include "room/room.h"

#define TREB_TEACHER_NAME TREB_ID("The teacher")

enum {
    TREB_MAX_PUPILS = 500,
    TREB_PUPIL_CODE_LENGTH = 8,
    TREB_PUPIL_CODE_SIZE = TREB_PUPIL_CODE_LENGTH + 2, ///< With its dash and NUL.
};

typedef struct treb_pupil {
    int id; ///< From 1, and never reused.
    char nickname[TREB_NICKNAME_SIZE];
    uint64_t nickname_hash;        ///< From treb_nickname_hash().
    char digest[TREB_DIGEST_SIZE]; ///< Of their secret. Set it with treb_pupil_set_digest().
    char code[TREB_PUPIL_CODE_SIZE];
    char device_digest[TREB_DIGEST_SIZE]; ///< Of the secret of the devices that used `code`.
    /// The `digest` of a reissue that awaits its commit, or "". The pupil's document has it, so
    /// that a later write cannot undo that commit.
    char pending_digest[TREB_DIGEST_SIZE];
    uint32_t reissue_count; ///< Since the class was loaded.
    int session_count;
    int reference_count; ///< Principals and transactions. A removed pupil is freed at 0.
    bool is_leaving;     ///< Their removal awaits a commit, so their document is not written.
    bool is_removed;

    treb_room *room;        ///< NULL until they are first in a lab.
    cJSON *room_document;   ///< The stored form of `room`, until `room` is loaded.
    int round;              ///< The round that `room` is set up for.
    int shot_count;         ///< Shots fired in `round`.
    int late_round;         ///< The round that they joined too late to fire in, or 0.
    uint32_t locks_version; ///< The classroom's version when its locks were applied to `room`.
    bool has_guessed;
    treb_vec3 guess;
    int guess_rank; ///< From 1, and equal for a tie. Set by treb_classroom_rank_guesses().
    struct guess_transaction *pending_guess; ///< The latest that awaits a commit, or NULL.

    uint32_t version;
    bool is_unsaved;
    TAILQ_ENTRY(treb_pupil) link;
} treb_pupil;

typedef enum treb_guessing_phase {
    TREB_GUESSING_OFF,
    TREB_GUESSING_OPEN,
    TREB_GUESSING_CLOSED, ///< The shot is in the air.
    TREB_GUESSING_REVEALED,
} treb_guessing_phase;

/// What the projector shows beside the scene.
typedef enum treb_projector_view {
    TREB_PROJECTOR_CODE,
    TREB_PROJECTOR_BOARD,
    TREB_PROJECTOR_LESSON,
    TREB_PROJECTOR_SCENE,
    TREB_PROJECTOR_MEASURE,
    TREB_PROJECTOR_VIEW_COUNT,
} treb_projector_view;

extern const char *const treb_projector_view_names[TREB_PROJECTOR_VIEW_COUNT];

typedef enum treb_homework_phase {
    TREB_HOMEWORK_OFF,
    TREB_HOMEWORK_OPEN,
    TREB_HOMEWORK_CLOSED, ///< Pupils keep their own progress, and cannot add to it.
} treb_homework_phase;

/// Everything that the `class` command sets.
typedef struct treb_classroom_settings {
    bool is_lab;
    bool is_closed;               ///< To new pupils.
    bool is_link_saved;           ///< The teacher says that their link is kept outside the browser.
    treb_homework_phase homework; ///< TREB_HOMEWORK_OFF unless `is_lab` is true.
    treb_rules rules;
    treb_projector_view projector_view;
    int controller_id; ///< The pupil who controls the teacher's machine, or 0.
} treb_classroom_settings;

typedef struct treb_guess_ranking {
    uint32_t version; ///< The sum of the classroom's two versions when it was computed.
    int count;
    treb_pupil *pupils[TREB_MAX_PUPILS]; ///< Those who have guessed, nearest first.
} treb_guess_ranking;

typedef struct treb_classroom {
    treb_room_group *group;
    char digest[TREB_DIGEST_SIZE]; ///< Of the teacher's secret.
    /// While new secrets await a commit, the classroom's document has the digest of the newest, so
    /// that it cannot undo that commit. If the commit fails, the document is written again.
    char pending_digest[TREB_DIGEST_SIZE];
    int pending_secret_count;
    treb_room *lobby;                 ///< The room of visitors. It never changes.
    TAILQ_HEAD(, treb_pupil) pupils;  ///< In order of id.
    TAILQ_HEAD(, treb_pupil) joining; ///< Pupils whose joins await a commit.
    int pupil_count, joining_count, last_pupil_id;

    treb_classroom_settings settings;
    bool was_hidden_before_lesson; ///< The value of `hides_prediction` to restore after a lesson.

    int round;                ///< Of the lab, from 1; 0 before the first.
    bool is_round_stale;      ///< The lesson changed during `round`, so a lab needs a new round.
    int round_first_shot;     ///< The log number of the first shot of `round`.
    treb_design round_design; ///< Each pupil's initial design in `round`.
    const treb_param *plotted_param; ///< The x axis of the plot of `round`.
    int plotted_since;       ///< The first shot of `round` that varied `plotted_param`, or 0.
    treb_buffer goals;       ///< A treb_round_goal for each round with shots, oldest first.
    size_t saved_goal_count; ///< How many of `goals` have been written.

    treb_answer_registry answer_registry;

    treb_guessing_phase guessing_phase;
    uint32_t guessing_round; ///< Incremented whenever guessing opens.
    // Of the shot that was guessed at. Pupils may not see these before the reveal.
    bool has_impact;
    treb_vec3 impact_point;
    double traverse;                  ///< [°]
    treb_guess_ranking guess_ranking; ///< Private to treb_classroom_rank_guesses().

    uint32_t version;        ///< Of everything here that pupils see.
    uint32_t roster_version; ///< Of who is present, and who has guessed.
    bool is_unsaved;
} treb_classroom;

#define TREB_FOREACH_PUPIL(pupil, classroom)                                \
    for (treb_pupil * (pupil) = TAILQ_FIRST(&(classroom)->pupils); (pupil); \
         (pupil) = TAILQ_NEXT(pupil, link))

/// Returns NULL for an ordinary room.
static inline treb_classroom *treb_get_classroom(const treb_room_group *group) {
    return group->policy_data;
}

/// Returns the pupil whose lab room this is, or NULL.
static inline treb_pupil *treb_get_room_pupil(const treb_room *room) {
    return room->owner;
}

/// Records a change to the settings or the round, for every room and for the store.
void treb_classroom_mark_changed(treb_classroom *classroom);

void treb_classroom_mark_pupil_changed(treb_classroom *classroom, treb_pupil *pupil);

/// Returns the stored goal of the current round; NULL until a pupil has fired in it.
const treb_round_goal *treb_classroom_find_frozen_goal(const treb_classroom *classroom);

/// Returns NULL if no pupil has `id`, which may be any number from a command.
treb_pupil *treb_classroom_find_pupil(const treb_classroom *classroom, double id);

/// Appends `pupil` to the roster, which takes ownership of it.
void treb_classroom_add_pupil(treb_classroom *classroom, treb_pupil *pupil);

/// Takes `pupil` off the roster, and frees it unless it is still referenced.
void treb_classroom_remove_pupil(treb_classroom *classroom, treb_pupil *pupil);

void treb_classroom_remove_all_pupils(treb_classroom *classroom);

void treb_pupil_set_nickname(treb_pupil *pupil, const treb_platform *platform,
                             const char *nickname);

/// Decrements `pupil->reference_count`, and frees a removed pupil at 0.
void treb_pupil_release(treb_pupil *pupil);
