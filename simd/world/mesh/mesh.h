// An indexed triangle mesh, divided into solids for collision.
#pragma once

#include "engine/math/vec3.h"

/// Each value is a layer of the texture array that viewer/shaders/materials.glsl generates.
typedef enum treb_texture {
    TREB_TEXTURE_EARTH,
    TREB_TEXTURE_MASONRY,
    TREB_TEXTURE_WOOD,
    TREB_TEXTURE_ROOF,
    TREB_TEXTURE_FACADE,
    TREB_TEXTURE_LANCETS,
    TREB_TEXTURE_BANNER,
    TREB_TEXTURE_PLAIN,
    TREB_TEXTURE_ROCK,
    TREB_TEXTURE_ROPE,
    TREB_TEXTURE_METAL,
    TREB_TEXTURE_PLANKS,
    TREB_TEXTURE_COUNT,
} treb_texture;

typedef struct treb_surface {
    uint8_t red, green, blue; ///< sRGB.
    uint8_t material;
} treb_surface;

typedef struct treb_vertex {
    float position[3];
    float uv[2];      ///< On terrain: signed distance from the road [m], and muddiness.
    int8_t normal[3]; ///< × 127
    int8_t extra;     ///< × 127. On cloth: the sway amplitude. On terrain: the road's opacity.
    treb_surface surface;
} treb_vertex;

typedef struct treb_bounds {
    treb_vec3 min, max;
} treb_bounds;

typedef struct treb_index_range {
    uint32_t first, count;
} treb_index_range;

/// A range of triangles that share one collision result, `hit`.
typedef struct treb_solid {
    treb_bounds bounds;
    treb_index_range indices;
    treb_hit hit;
    /// It exists for a treb_breaches that has all of `required_bits` and none of `forbidden_bits`.
    uint32_t required_bits, forbidden_bits;
} treb_solid;

/// Identifies a breakable primitive; world/scenery/roles.h defines the values.
typedef struct treb_element_tag {
    bool has_assembly;
    int assembly;
    int role; ///< 0 for a primitive that cannot break.
} treb_element_tag;

/// A breakable primitive. Each of its faces has four consecutive vertices.
typedef struct treb_element {
    treb_element_tag tag;
    treb_index_range indices;
    uint32_t first_vertex, face_count;
} treb_element;

/// A quadrilateral, anticlockwise from outside. A triangle has two equal corners.
typedef struct treb_face {
    treb_vertex corners[4];
} treb_face;

/// Initialize to {0}. A failed allocation sets `has_failed`, and later additions are ignored.
typedef struct treb_mesh {
    treb_vertex *vertices;
    uint32_t *indices;
    treb_solid *solids;
    treb_element *elements;
    uint32_t vertex_count, index_count, solid_count, element_count;
    uint32_t vertex_capacity, index_capacity, solid_capacity, element_capacity;
    int assembly_count;     ///< Excluding those of structures.
    bool is_collision_only; ///< A vertex may have only its position.
    bool has_failed;
} treb_mesh;

/// Returns the new vertex's index.
uint32_t treb_mesh_add_vertex(treb_mesh *mesh, treb_vertex vertex);

/// `a`, `b` and `c` are vertex indices, anticlockwise as seen from outside.
void treb_mesh_add_triangle(treb_mesh *mesh, uint32_t a, uint32_t b, uint32_t c);

/// Pads the vertices, so that the next face starts at a multiple of four.
void treb_mesh_align_vertices(treb_mesh *mesh);

void treb_mesh_add_solid(treb_mesh *mesh, treb_solid solid);

/// Makes a solid of the triangles from `first_index` on. Makes none if `hit` is TREB_HIT_NOTHING.
void treb_mesh_close_solid(treb_mesh *mesh, uint32_t first_index, treb_hit hit);

/// Adds the vertices of `face` and those of its two triangles that have an area.
void treb_mesh_add_face(treb_mesh *mesh, const treb_face *face);

/// Records the faces from `first_index` on as an element, if `tag` has an assembly and a role.
void treb_mesh_close_element(treb_mesh *mesh, uint32_t first_index, treb_element_tag tag);

void treb_mesh_free(treb_mesh *mesh);

/// Returns a vertex that has only the position that treb_make_vertex() gives it.
treb_vertex treb_make_collision_vertex(treb_vec3 position);

treb_vertex treb_make_vertex(treb_vec3 position, treb_vec3 normal, treb_surface surface);

/// Returns `surface` with its colour multiplied by `factor`.
treb_surface treb_shade_surface(treb_surface surface, double factor);

treb_surface treb_mix_surfaces(treb_surface from, treb_surface to, double fraction);

/// Returns the position of the vertex `mesh->indices[index]`.
static inline treb_vec3 treb_mesh_get_position(const treb_mesh *mesh, uint32_t index) {
    return treb_unpack_vec3(mesh->vertices[mesh->indices[index]].position);
}

static inline treb_bounds treb_bounds_add_point(treb_bounds bounds, treb_vec3 point) {
    const treb_vec3 min = bounds.min;
    const treb_vec3 max = bounds.max;
    return (treb_bounds){
        {treb_min(min.x, point.x), treb_min(min.y, point.y), treb_min(min.z, point.z)},
        {treb_max(max.x, point.x), treb_max(max.y, point.y), treb_max(max.z, point.z)},
    };
}

static inline treb_bounds treb_bounds_expand(treb_bounds bounds, double margin) {
    const treb_vec3 padding = {margin, margin, margin};
    return (treb_bounds){treb_sub(bounds.min, padding), treb_add(bounds.max, padding)};
}

static inline bool treb_bounds_overlap(const treb_bounds *a, const treb_bounds *b) {
    return a->min.y <= b->max.y && a->min.x <= b->max.x && a->max.x >= b->min.x &&
           a->min.z <= b->max.z && a->max.z >= b->min.z && a->max.y >= b->min.y;
}
