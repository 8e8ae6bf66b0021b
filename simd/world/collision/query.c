#include "world/collision/query.h"

#include "world/collision/triangle.h"

static const double cache_margin = 6.0;  // Added around a sweep to form `empty_bounds` [m].
static const double max_height = 1000.0; // Above every mountain [m].

static bool contains_bounds(const treb_bounds *outer, const treb_bounds *inner) {
    return inner->min.y > outer->min.y && inner->max.y < outer->max.y &&
           inner->min.x > outer->min.x && inner->max.x < outer->max.x &&
           inner->min.z > outer->min.z && inner->max.z < outer->max.z;
}

/// Returns whether no solid is near `swept`. In open air, one BVH traversal serves many steps.
static bool is_empty_space(treb_collision_query *query, const treb_bounds *swept) {
    if (contains_bounds(&query->empty_bounds, swept)) return true;

    const treb_bounds expanded = treb_bounds_expand(*swept, cache_margin);
    uint32_t cursor = 0;
    if (treb_bvh_find_next(query->bvh, &expanded, &cursor)) return false;
    query->empty_bounds = expanded;
    return true;
}

static void sweep_solid(const treb_mesh *mesh, const treb_solid *solid, treb_sphere_sweep sweep,
                        treb_contact *contact) {
    if (solid->hit == TREB_HIT_GROUND) sweep.radius = 0.0; // The ground stops only the centre.
    const treb_index_range indices = solid->indices;
    for (uint32_t index = indices.first; index < indices.first + indices.count; index += 3) {
        const treb_vec3 corners[3] = {treb_mesh_get_position(mesh, index),
                                      treb_mesh_get_position(mesh, index + 1),
                                      treb_mesh_get_position(mesh, index + 2)};
        if (treb_sweep_triangle(&sweep, corners, contact)) contact->hit = solid->hit;
    }
}

static bool sweep_solids(treb_collision_query *query, treb_vec3 from, treb_vec3 to, double radius,
                         treb_contact *contact) {
    const treb_bounds swept =
        treb_bounds_expand(treb_bounds_add_point((treb_bounds){from, from}, to), radius + 1e-6);
    if (is_empty_space(query, &swept)) return false;

    const treb_sphere_sweep sweep = {from, treb_sub(to, from), radius};
    treb_contact earliest = {.fraction = INFINITY, .hit = TREB_HIT_NOTHING};
    uint32_t cursor = 0;
    for (const treb_solid *solid = NULL;
         (solid = treb_bvh_find_next(query->bvh, &swept, &cursor));) {
        if (treb_solid_exists(solid, query->breaches))
            sweep_solid(query->mesh, solid, sweep, &earliest);
    }
    if (earliest.hit != TREB_HIT_NOTHING) *contact = earliest;
    return earliest.hit != TREB_HIT_NOTHING;
}

static bool sweep_scenery(treb_collision_query *query, treb_vec3 from, treb_vec3 to, double radius,
                          treb_contact *contact) {
    if (query->mesh && sweep_solids(query, from, to, radius, contact)) return true;

    treb_contact level_contact;
    treb_level level = {query->plane_height, query->plane_height};
    if (!treb_level_ground.sweep(&level, from, to, radius, &level_contact)) return false;
    const double distance = treb_length(treb_lerp(from, to, level_contact.fraction));
    if (distance < query->terrain_radius) return false; // The terrain is below y = 0 here.
    *contact = level_contact;
    return true;
}

bool treb_collision_query_sweep(void *context, treb_vec3 from, treb_vec3 to, double radius,
                                treb_contact *contact) {
    treb_collision_query *query = context;
    const bool touches_scenery = sweep_scenery(query, from, to, radius, contact);
    if (query->obstacles.count == 0) return touches_scenery;

    const treb_sphere_sweep sweep = {from, treb_sub(to, from), radius};
    treb_contact earliest = {.fraction = touches_scenery ? contact->fraction : INFINITY};
    if (!treb_sweep_obstacles(&query->obstacles, &sweep, &earliest)) return touches_scenery;
    *contact = earliest;
    return true;
}

bool treb_is_segment_clear(treb_collision_query *query, treb_vec3 from, treb_vec3 to,
                           double margin) {
    const treb_bounds bounds =
        treb_bounds_expand(treb_bounds_add_point((treb_bounds){from, from}, to), margin);
    return bounds.min.y > query->plane_height && query->obstacles.count == 0 &&
           (!query->mesh || is_empty_space(query, &bounds));
}

double treb_find_rest_height(treb_collision_query *query, treb_vec3 position, double radius) {
    const treb_vec3 from = {position.x, query->plane_height + max_height, position.z};
    const treb_vec3 to = {position.x, query->plane_height - max_height, position.z};
    treb_contact contact = {.fraction = 0.5};
    treb_collision_query_sweep(query, from, to, radius, &contact);
    return treb_lerp(from, to, contact.fraction).y;
}
