#include "world/collision/bvh.h"

#include <stdlib.h>

enum {
    MAX_DEPTH = 64
};

typedef struct solid_slice {
    treb_solid *solids;
    uint32_t count;
} solid_slice;

static treb_vec3 get_centre(const treb_solid *solid) {
    return treb_lerp(solid->bounds.min, solid->bounds.max, 0.5);
}

static treb_bounds compute_bounds(solid_slice slice) {
    treb_bounds bounds = slice.solids[0].bounds;
    for (uint32_t i = 1; i < slice.count; i++) {
        bounds = treb_bounds_add_point(bounds, slice.solids[i].bounds.min);
        bounds = treb_bounds_add_point(bounds, slice.solids[i].bounds.max);
    }
    return bounds;
}

/// Partitions `slice` at the mean centre along the longer horizontal axis of `bounds`. Returns the
/// size of the lower part.
static uint32_t partition_solids(solid_slice slice, treb_bounds bounds) {
    const treb_vec3 size = treb_sub(bounds.max, bounds.min);
    const treb_vec3 axis = size.x > size.z ? (treb_vec3){1, 0, 0} : (treb_vec3){0, 0, 1};
    double mean = 0.0;
    for (uint32_t i = 0; i < slice.count; i++) {
        mean += treb_dot(get_centre(&slice.solids[i]), axis) / slice.count;
    }
    uint32_t lower_count = 0;
    for (uint32_t i = 0; i < slice.count; i++) {
        const treb_solid solid = slice.solids[i];
        if (treb_dot(get_centre(&solid), axis) >= mean) continue;
        slice.solids[i] = slice.solids[lower_count];
        slice.solids[lower_count++] = solid;
    }
    return lower_count > 0 && lower_count < slice.count ? lower_count : slice.count / 2;
}

treb_bvh treb_bvh_build(treb_mesh *mesh) {
    treb_bvh bvh = {.nodes = calloc(2 * (size_t)mesh->solid_count, sizeof *bvh.nodes)};
    if (!bvh.nodes) return bvh;

    // The smaller half is popped first, so `depth` never exceeds log₂ of the solid count.
    solid_slice stack[MAX_DEPTH] = {{mesh->solids, mesh->solid_count}};
    for (int depth = 1; depth > 0;) {
        const solid_slice slice = stack[--depth];
        treb_bvh_node *node = &bvh.nodes[bvh.node_count];
        node->bounds = compute_bounds(slice);
        node->skip_index = bvh.node_count + 2 * slice.count - 1;
        bvh.node_count++;
        if (slice.count == 1) {
            node->solid = slice.solids;
            continue;
        }
        const uint32_t lower_count = partition_solids(slice, node->bounds);
        const solid_slice halves[2] = {{slice.solids, lower_count},
                                       {slice.solids + lower_count, slice.count - lower_count}};
        const int smaller_index = halves[1].count < halves[0].count;
        stack[depth++] = halves[1 - smaller_index];
        stack[depth++] = halves[smaller_index];
    }
    return bvh;
}

const treb_solid *treb_bvh_find_next(const treb_bvh *bvh, const treb_bounds *bounds,
                                     uint32_t *cursor) {
    while (*cursor < bvh->node_count) {
        const treb_bvh_node *node = &bvh->nodes[*cursor];
        const bool overlaps = treb_bounds_overlap(bounds, &node->bounds);
        *cursor = overlaps ? *cursor + 1 : node->skip_index;
        if (overlaps && node->solid) return node->solid;
    }
    return NULL;
}
