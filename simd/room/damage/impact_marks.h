// The marks that a projectile leaves: a crater in the ground, a pumpkin's pulp, and itself at rest.
// viewer/shaders/remains.glsl draws them.
#pragma once

#include "proto/wire.h"
#include "world/collision/static_parts.h"
#include "world/setting.h"
#include "world/world.h"

enum {
    TREB_MAX_IMPACT_MARKS = 2
};

/// Writes the marks of `shot` to `marks`, and returns their count. The last float of each is the
/// shot's treb_site. `query` and `seed` must be those from which the shot's frames are made.
int treb_make_impact_marks(treb_collision_query *query, const treb_recording *shot,
                           uint32_t shot_id, uint32_t seed,
                           treb_decal marks[TREB_MAX_IMPACT_MARKS]);

/// Returns whether `mark` is a projectile that stopped on a terrace, a table or the machine.
static inline bool treb_is_mark_on_part(const treb_decal *mark) {
    return mark->kind == TREB_DECAL_PROJECTILE && mark->hit == TREB_HIT_BUILDING &&
           mark->severity != TREB_PROJECTILE_PUMPKIN;
}

/// Lowers `mark`, a resting projectile, onto `query` and `parts`, which may be NULL, if it has lost
/// its support.
void treb_drop_projectile(treb_collision_query *query, const treb_static_parts *parts,
                          treb_decal *mark);

/// Call with a `query` of the city after a break. Drops `mark` if it is a projectile that has lost
/// its support. Returns false if it is pulp whose surface is gone.
bool treb_settle_mark(treb_collision_query *query, treb_decal *mark);
