// The damage to a room's structures, and its impact marks. They affect a shot only where the
// caller passes treb_damage_get_breaches() to the simulation.
#pragma once

#include "engine/recording.h"
#include "proto/wire.h"
#include "world/ruins/doses.h"
#include "world/targets.h"
#include "world/world.h"

enum {
    TREB_MAX_MARKS = 1024,                    ///< A shot leaves at most two.
    TREB_MAX_COINCIDENT_MARKS = 8,            ///< Limits overdraw where one shot is repeated.
    TREB_COLLAPSE_TICKS = 3 * TREB_TICK_RATE, ///< Added to the playback of a shot that breaks.
};

typedef struct treb_structure_damage {
    double fraction; ///< 0…1; 1 is broken.
    int broken_by;   ///< The log number of the shot that broke it; 0 if none did, or if unknown.
} treb_structure_damage;

/// Initialise with {0}, which is also the repaired state, and release with treb_damage_clear().
typedef struct treb_damage {
    double fractions[TREB_TARGET_COUNT]; ///< For each target, the mean of its structures'.
    treb_structure_damage structures[TREB_STRUCTURE_COUNT];
    treb_piece_dose *doses; ///< One for each piece of the world's ruins; NULL before a strike.
    int dose_count;
    treb_decal *marks;     ///< Oldest first.
    int *mark_log_numbers; ///< 0 if unknown.
    int mark_count, mark_capacity;
    int part_mark_count; ///< Of the marks for which treb_is_mark_on_part() is true.
} treb_damage;

/// Frees the memory of `damage`, and leaves it in the repaired state.
void treb_damage_clear(treb_damage *damage);

/// Replaces `destination` by `source`, and leaves `source` in the repaired state.
void treb_damage_move(treb_damage *destination, treb_damage *source);

/// Identifies a shot to viewers by `id`, and in the store by `log_number`.
typedef struct treb_shot_key {
    uint32_t id;
    int log_number;
} treb_shot_key;

/// Appends `mark`, and drops the oldest if there are TREB_MAX_MARKS. Returns false if allocation
/// fails.
bool treb_damage_append_mark(treb_damage *damage, treb_decal mark, int log_number);

void treb_damage_remove_mark(treb_damage *damage, int index);

/// Allocates `damage->doses` for `ruins`, unless it is allocated. Returns false if allocation
/// fails.
bool treb_damage_allocate_doses(treb_damage *damage, const treb_ruins *ruins);

/// Sets the damage of `structure`, and updates `damage->fractions`.
void treb_damage_set_structure(treb_damage *damage, treb_structure structure,
                               treb_structure_damage value);

static inline bool treb_damage_is_broken(const treb_damage *damage, treb_structure structure) {
    return damage->structures[structure].fraction >= 1.0;
}

/// Returns TREB_BREACHES_REAL with the bit of each broken structure.
treb_breaches treb_damage_get_breaches(const treb_damage *damage);

/// Returns the damage fraction of `structure` once `shot`, whose ticks are loaded, has struck it.
double treb_damage_predict_fraction(const treb_damage *damage, treb_structure structure,
                                    const treb_recording *shot);

/// Returns the structure that `shot`, whose ticks are loaded, would break, or TREB_STRUCTURE_NONE.
treb_structure treb_damage_predict_break(const treb_damage *damage, const treb_recording *shot);

/// Returns the structure that the shot with `log_number` broke, or TREB_STRUCTURE_NONE.
treb_structure treb_damage_find_break(const treb_damage *damage, int log_number);
