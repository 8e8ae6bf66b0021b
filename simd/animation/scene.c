#include "animation/scene.h"

#include "world/scenery/terrain.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static_assert(sizeof(treb_vertex) == TREB_VERTEX_SIZE, "treb_vertex is the wire layout");

// Patches are sectors around the machine, in bands from near to far to maximise depth rejection.
// In the city they follow one patch for each assembly, which viewers can replace by its pieces.
enum {
    SECTOR_COUNT = 16,
    BAND_COUNT = 5,
    PATCHES_PER_GROUP = TREB_MAX_ASSEMBLIES + SECTOR_COUNT * BAND_COUNT,
};
static const double band_edges[BAND_COUNT - 1] = {130.0, 260.0, 380.0, 700.0}; // [m]
static const float sway_margin = 1.5F;       // Covers the displacement of cloth [m].
static const float max_piece_travel = 32.0F; // Along any axis [m].
static const double max_buried_depth = 1.0;  // [m]

typedef struct patch_list {
    uint32_t *indices; ///< The mesh's indices, reordered by patch.
    treb_scene_patch patches[TREB_GROUP_COUNT * PATCHES_PER_GROUP + TREB_MAX_ASSEMBLIES];
    uint32_t patch_count;
} patch_list;

/// Returns the element of `mesh` that contains `index`, or NULL.
static const treb_element *find_element(const treb_mesh *mesh, uint32_t index) {
    uint32_t low = 0;
    for (uint32_t high = mesh->element_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        const treb_index_range range = mesh->elements[middle].indices;
        if (index < range.first) {
            high = middle;
        } else if (index >= range.first + range.count) {
            low = middle + 1;
        } else {
            return &mesh->elements[middle];
        }
    }
    return NULL;
}

static int get_patch_index(const treb_mesh *mesh, treb_mesh_group group, uint32_t index) {
    if (group != TREB_GROUP_TERRAIN && group != TREB_GROUP_CITY) return 0;
    const treb_element *element = find_element(mesh, index);
    if (element) return element->tag.assembly;

    const treb_vec3 position = treb_mesh_get_position(mesh, index);
    int band = 0;
    while (band < BAND_COUNT - 1 && treb_length(position) > band_edges[band]) {
        band++;
    }
    const double turns = 0.5 + treb_atan2(position.z, position.x) / (2.0 * TREB_PI);
    return TREB_MAX_ASSEMBLIES + band * SECTOR_COUNT + (int)(SECTOR_COUNT * turns) % SECTOR_COUNT;
}

static void set_bounds(const treb_mesh *mesh, const uint32_t *indices, float margin,
                       treb_scene_patch *patch) {
    for (int axis = 0; axis < 3; axis++) {
        patch->min[axis] = INFINITY;
        patch->max[axis] = -INFINITY;
        for (uint32_t i = patch->first; i < patch->first + patch->count; i++) {
            const float coordinate = mesh->vertices[indices[i]].position[axis];
            patch->min[axis] = (float)treb_min(patch->min[axis], coordinate - margin);
            patch->max[axis] = (float)treb_max(patch->max[axis], coordinate + margin);
        }
    }
}

/// Counting-sorts the triangles of `group` by patch, within the group's own index range.
static void add_group(const treb_world *world, treb_mesh_group group, patch_list *list) {
    const treb_mesh *mesh = &world->mesh;
    const uint32_t first = world->groups[group].first;
    const uint32_t end = first + world->groups[group].count;
    uint32_t counts[PATCHES_PER_GROUP] = {0};
    for (uint32_t index = first; index < end; index += 3) {
        counts[get_patch_index(mesh, group, index)] += 3;
    }
    uint32_t cursors[PATCHES_PER_GROUP] = {first};
    for (int i = 1; i < PATCHES_PER_GROUP; i++) {
        cursors[i] = cursors[i - 1] + counts[i - 1];
    }
    for (uint32_t index = first; index < end; index += 3) {
        uint32_t *cursor = &cursors[get_patch_index(mesh, group, index)];
        for (uint32_t corner = 0; corner < 3; corner++) {
            list->indices[(*cursor)++] = mesh->indices[index + corner];
        }
    }
    for (int i = 0; i < PATCHES_PER_GROUP; i++) {
        if (counts[i] == 0) continue;
        treb_scene_patch *patch = &list->patches[list->patch_count++];
        *patch = (treb_scene_patch){group, .first = cursors[i] - counts[i], .count = counts[i]};
        set_bounds(mesh, list->indices, sway_margin, patch);
    }
}

/// Adds one patch for the pieces of each assembly, with bounds that contain their motions.
static void add_ruins(const treb_world *world, patch_list *list) {
    for (int i = 0; i < world->ruins.assembly_count; i++) {
        const treb_index_range range = world->ruins.assemblies[i].indices;
        memcpy(&list->indices[range.first], &world->mesh.indices[range.first],
               range.count * sizeof *list->indices);
        treb_scene_patch *patch = &list->patches[list->patch_count++];
        *patch = (treb_scene_patch){TREB_FIRST_RUIN_GROUP + (uint32_t)i, .first = range.first,
                                    .count = range.count};
        set_bounds(&world->mesh, list->indices, max_piece_travel, patch);
    }
}

/// Moves `bottom` along its edge toward `top`, until it is at most `max_buried_depth` below both
/// the terrain and y = 0.
static void raise_buried_corner(treb_vertex *bottom, const treb_vertex *top) {
    const float *position = bottom->position;
    if (position[1] >= -max_buried_depth) return;
    const double min_y =
        treb_min(treb_get_terrain_height(position[0], position[2]), 0.0) - max_buried_depth;
    if (position[1] >= min_y || top->position[1] <= 0.0F) return;

    const float fraction = (float)((min_y - position[1]) / (top->position[1] - position[1]));
    for (int axis = 0; axis < 3; axis++) {
        bottom->position[axis] += fraction * (top->position[axis] - position[axis]);
    }
    for (int axis = 0; axis < 2; axis++) {
        bottom->uv[axis] += fraction * (top->uv[axis] - bottom->uv[axis]);
    }
    bottom->surface = treb_mix_surfaces(bottom->surface, top->surface, fraction);
}

/// Shortens the city's foundations in `vertices`, a copy of the mesh's. Viewers draw the city
/// before the terrain, so they would shade these hidden parts: a quarter of the city's cost at the
/// gate.
static void trim_foundations(const treb_world *world, treb_vertex *vertices) {
    const treb_index_range range = world->groups[TREB_GROUP_CITY];
    const uint32_t last_face = world->mesh.indices[range.first + range.count - 3];
    for (uint32_t face = world->mesh.indices[range.first]; face <= last_face; face += 4) {
        raise_buried_corner(&vertices[face], &vertices[face + 3]);
        raise_buried_corner(&vertices[face + 1], &vertices[face + 2]);
    }
}

void treb_encode_scene(const treb_world *world, treb_buffer *out) {
    const treb_mesh *mesh = &world->mesh;
    patch_list list = {.indices = calloc(mesh->index_count, sizeof *list.indices)};
    treb_vertex *vertices = calloc(mesh->vertex_count, sizeof *vertices);
    if (!list.indices || !vertices) {
        free(list.indices);
        free(vertices);
        out->failed = true;
        return;
    }
    for (treb_mesh_group group = 0; group < TREB_GROUP_COUNT; group++) {
        add_group(world, group, &list);
    }
    add_ruins(world, &list);
    memcpy(vertices, mesh->vertices, mesh->vertex_count * sizeof *vertices);
    trim_foundations(world, vertices);
    const treb_wire_message message = {
        .kind = TREB_WIRE_SCENE,
        .sections = {{vertices, mesh->vertex_count},
                     {list.indices, mesh->index_count},
                     {list.patches, list.patch_count}},
    };
    treb_wire_encode(&message, out);
    free(list.indices);
    free(vertices);
}
