// What a projectile meets after its impact: the scenery, the rubble of earlier shots, and the
// tables of raised props. A shot's frames and its resting mark are both made against this.
#pragma once

#include "proto/buffer.h"
#include "room/damage/damage.h"
#include "world/prop_layout.h"

typedef struct treb_rebound_request {
    const treb_world *world;
    const treb_damage *damage; ///< It may or may not include the shot and later ones.
    const treb_machine *machine;
    int log_number;                  ///< Of the shot.
    treb_breaches breaches;          ///< Those that the shot was fired against.
    treb_structure broken_structure; ///< That the shot breaks, or TREB_STRUCTURE_NONE.
    double goal;                     ///< The distance of the room's goal; 0 for none [m].
} treb_rebound_request;

/// Returns the tables under the props of `machine`. With a `goal` of 0, the stack's distance
/// depends on the viewer's units, and there is a table for each, since all viewers share one
/// rebound.
treb_table_boards treb_make_prop_tables(const treb_machine *machine, double goal);

/// Returns the query, whose obstacles are in `*storage`. Pass {0}, and free it after the query's
/// use.
treb_collision_query treb_make_rebound_query(treb_rebound_request request, treb_buffer *storage);
