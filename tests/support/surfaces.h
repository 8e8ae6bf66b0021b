// Brute-force geometry on the drawn triangles, independent of the BVH and the collision code.
#pragma once

#include "world/world.h"

#include <stdlib.h>

typedef struct triangle {
    treb_vec3 a, b, c;
} triangle;

static inline double get_segment_distance(treb_vec3 point, treb_vec3 from, treb_vec3 to) {
    const treb_vec3 span = treb_sub(to, from);
    const double fraction =
        treb_dot(treb_sub(point, from), span) / fmax(treb_dot(span, span), 1e-30);
    return treb_length(treb_sub(point, treb_lerp(from, to, treb_clamp(fraction, 0.0, 1.0))));
}

/// Returns six times the signed volume of the tetrahedron `a`, `b`, `c`, `d`.
static inline double get_signed_volume(treb_vec3 a, treb_vec3 b, treb_vec3 c, treb_vec3 d) {
    return treb_dot(treb_cross(treb_sub(b, a), treb_sub(c, a)), treb_sub(d, a));
}

/// Returns whether the infinite line through `from` and `to` intersects `face`.
static inline bool line_intersects(treb_vec3 from, treb_vec3 to, triangle face) {
    const bool is_positive = get_signed_volume(from, to, face.a, face.b) > 0.0;
    return is_positive == (get_signed_volume(from, to, face.b, face.c) > 0.0) &&
           is_positive == (get_signed_volume(from, to, face.c, face.a) > 0.0);
}

static inline bool segment_intersects(treb_vec3 from, treb_vec3 to, triangle face) {
    return get_signed_volume(face.a, face.b, face.c, from) *
                   get_signed_volume(face.a, face.b, face.c, to) <
               0.0 &&
           line_intersects(from, to, face);
}

static inline double get_triangle_distance(treb_vec3 point, triangle face) {
    const treb_vec3 normal =
        treb_normalize(treb_cross(treb_sub(face.b, face.a), treb_sub(face.c, face.a)));
    if (treb_length(normal) > 0.5 && line_intersects(point, treb_add(point, normal), face)) {
        return fabs(treb_dot(treb_sub(point, face.a), normal));
    }
    return fmin(get_segment_distance(point, face.a, face.b),
                fmin(get_segment_distance(point, face.b, face.c),
                     get_segment_distance(point, face.c, face.a)));
}

/// The drawn triangles, except cloth, whose boxes overlap `bounds`. Release `faces` with free().
typedef struct triangle_list {
    triangle *faces;
    int count;
} triangle_list;

static inline triangle_list find_triangles(const treb_world *world, treb_bounds bounds) {
    const treb_mesh *mesh = &world->mesh;
    const uint32_t end = world->groups[TREB_GROUP_BOX].first;
    triangle_list nearby = {malloc(end / 3 * sizeof(triangle)), 0};
    for (uint32_t index = 0; index < end; index += 3) {
        const triangle face = {treb_mesh_get_position(mesh, index),
                               treb_mesh_get_position(mesh, index + 1),
                               treb_mesh_get_position(mesh, index + 2)};
        const treb_bounds box = treb_bounds_add_point(
            treb_bounds_add_point((treb_bounds){face.a, face.a}, face.b), face.c);
        const bool is_cloth = index >= world->groups[TREB_GROUP_CITY].first &&
                              mesh->vertices[mesh->indices[index]].extra > 0;
        if (!is_cloth && treb_bounds_overlap(&box, &bounds)) nearby.faces[nearby.count++] = face;
    }
    return nearby;
}

static inline double get_mesh_distance(const treb_world *world, treb_vec3 point,
                                       double max_distance) {
    const triangle_list nearby =
        find_triangles(world, treb_bounds_expand((treb_bounds){point, point}, max_distance));
    double min_distance = max_distance;
    for (int i = 0; i < nearby.count; i++) {
        min_distance = fmin(min_distance, get_triangle_distance(point, nearby.faces[i]));
    }
    free(nearby.faces);
    return min_distance;
}

/// Returns whether the polyline `points` intersects any drawn triangle.
static inline bool path_intersects_mesh(const treb_world *world, const treb_vec3 *points,
                                        int count) {
    treb_bounds bounds = {points[0], points[0]};
    for (int i = 1; i < count; i++) {
        bounds = treb_bounds_add_point(bounds, points[i]);
    }
    const triangle_list nearby = find_triangles(world, bounds);
    bool intersects = false;
    for (int face = 0; face < nearby.count && !intersects; face++) {
        for (int i = 1; i < count && !intersects; i++) {
            intersects = segment_intersects(points[i - 1], points[i], nearby.faces[face]);
        }
    }
    free(nearby.faces);
    return intersects;
}
