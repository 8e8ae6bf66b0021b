// A bounding volume hierarchy over the solids of a mesh.
#pragma once

#include "world/mesh/mesh.h"

/// Nodes are stored in depth-first order, so traversal needs no stack.
typedef struct treb_bvh_node {
    treb_bounds bounds;
    uint32_t skip_index;     ///< Index of the first node after this subtree.
    const treb_solid *solid; ///< NULL unless this is a leaf.
} treb_bvh_node;

typedef struct treb_bvh {
    treb_bvh_node *nodes; ///< Release with free().
    uint32_t node_count;
} treb_bvh;

/// Reorders `mesh->solids`. The result's `nodes` is NULL if allocation fails.
treb_bvh treb_bvh_build(treb_mesh *mesh);

/// Returns the next solid that overlaps `bounds`, or NULL. Initialize `*cursor` to 0.
const treb_solid *treb_bvh_find_next(const treb_bvh *bvh, const treb_bounds *bounds,
                                     uint32_t *cursor);
