// Sweeps a sphere through the solids of a mesh and the level ground beyond them.
#pragma once

#include "engine/ground.h"
#include "world/collision/bvh.h"
#include "world/collision/obstacles.h"
#include "world/structures.h"

/// Caches the last empty region found, so each thread needs its own. {0} is level ground alone.
typedef struct treb_collision_query {
    const treb_mesh *mesh;
    const treb_bvh *bvh;
    double terrain_radius;  ///< Within this distance of the origin, `mesh` replaces the plane [m].
    double plane_height;    ///< [m]
    treb_breaches breaches; ///< Selects the solids that exist.
    treb_obstacles obstacles; ///< Empty for a flight, whose result they may not change.
    treb_bounds empty_bounds;
} treb_collision_query;

static inline bool treb_solid_exists(const treb_solid *solid, treb_breaches breaches) {
    return (breaches & solid->required_bits) == solid->required_bits &&
           (breaches & solid->forbidden_bits) == 0;
}

/// A treb_sweep_fn. `context` is a treb_collision_query.
bool treb_collision_query_sweep(void *context, treb_vec3 from, treb_vec3 to, double radius,
                                treb_contact *contact);

/// Returns true only if nothing is within `margin` [m] of the segment. May return false regardless.
bool treb_is_segment_clear(treb_collision_query *query, treb_vec3 from, treb_vec3 to,
                           double margin);

/// Returns the height [m] at which a sphere of `radius` stops when dropped onto `position`.
double treb_find_rest_height(treb_collision_query *query, treb_vec3 position, double radius);
