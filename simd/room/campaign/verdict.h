// Judges one shot against the open goals of a level, and records it in the level's progress.
#pragma once

#include "room/campaign/level.h"
#include "room/damage/damage.h"

typedef enum treb_verdict_kind {
    TREB_SHOT_MISFIRE,
    TREB_SHOT_SHORT,
    TREB_SHOT_LONG,
    TREB_SHOT_LEFT,
    TREB_SHOT_RIGHT,
    TREB_SHOT_HIGH,      ///< The stone struck masonry above a structure.
    TREB_SHOT_LOW,       ///< The stone struck below a structure, or the ground at its foot.
    TREB_SHOT_BLOCKED,   ///< The stone struck something that stands before the goal.
    TREB_SHOT_HIT,       ///< The goal needs more hits, or more energy.
    TREB_SHOT_COMPLETED, ///< The shot completed its goal.
    TREB_VERDICT_KIND_COUNT,
} treb_verdict_kind;

/// The names in level files and in the store.
extern const char *const treb_verdict_names[TREB_VERDICT_KIND_COUNT];

typedef struct treb_shot_verdict {
    treb_verdict_kind kind;
    int goal_index;  ///< Of the goal that was hit, or else of the nearest open one.
    treb_vec3 error; ///< From the goal's centre: x beyond it, y above it and z to its right [m].
    treb_hit hit;
    double progress; ///< Of the goal after the shot, 0…1.
    double speed;    ///< Of the stone at impact [m/s].
    int hint_index;  ///< In the file's `hints`; −1 for none.
} treb_shot_verdict;

static inline bool treb_verdict_is_hit(const treb_shot_verdict *verdict) {
    return verdict->kind >= TREB_SHOT_HIT;
}

/// Returns whether a miss of `goal` has the right range, so that its error is one of height.
bool treb_verdict_is_vertical(const treb_level_goal *goal, const treb_shot_verdict *verdict);

/// Returns TREB_VERDICT_KIND_COUNT if `name` is not in treb_verdict_names.
treb_verdict_kind treb_find_verdict_kind(const char *name);

/// `damage` is the city's before `shot`, whose ticks must be loaded. The result has no hint.
treb_shot_verdict treb_evaluate_level_shot(const treb_campaign_level *level,
                                           const treb_damage *damage, const treb_recording *shot);

/// Counts one stone. `breaches` has the structures that are broken after it.
void treb_level_record_verdict(treb_campaign_level *level, const treb_shot_verdict *verdict,
                               treb_breaches breaches);

cJSON *treb_make_verdict_document(const treb_shot_verdict *verdict);

/// Every index in the result is valid for `level`, whatever `document` holds.
treb_shot_verdict treb_read_verdict(const treb_campaign_level *level, const cJSON *document);
