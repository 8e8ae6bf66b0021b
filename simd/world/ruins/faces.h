// Cuts the scenery's faces into smaller ones, and extrudes them into slabs and beams. A face's
// coordinate s runs from its corner 0 to corner 1, and t from corner 0 to corner 3, both in 0…1.
#pragma once

#include "world/mesh/primitives.h"

typedef struct treb_face_point {
    double s, t;
} treb_face_point;

treb_face treb_get_element_face(const treb_mesh *mesh, const treb_element *element, uint32_t index);

treb_vec3 treb_get_face_position(const treb_face *face, double s, double t);

/// Returns the outward unit normal of the plane of `face`.
treb_vec3 treb_get_face_normal(const treb_face *face);

/// Returns the part of `face` with the corners `points`. Every attribute is interpolated.
treb_face treb_cut_face(const treb_face *face, const treb_face_point points[4]);

/// Returns the part of `face` from `min` to `max`.
treb_face treb_crop_face(const treb_face *face, treb_face_point min, treb_face_point max);

/// Returns `face` moved inward by `depth` [m], with `surface`.
treb_face treb_inset_face(const treb_face *face, double depth, treb_surface surface);

/// Returns the other side of `face`.
treb_face treb_flip_face(const treb_face *face);

/// Adds a flat face in world coordinates, with no collision.
void treb_add_world_face(treb_mesh *mesh, treb_surface surface, treb_vec3 a, treb_vec3 b,
                         treb_vec3 c, treb_vec3 d);

typedef struct treb_slab {
    double depth; ///< [m]
    treb_surface sides, back;
} treb_slab;

/// Adds `front`, and the faces that extrude it inward.
void treb_add_slab(treb_mesh *mesh, const treb_face *front, treb_slab slab);

/// As treb_add_slab(), but moves each corner of the back by its fraction of `tapers` toward the
/// back's centre, which makes an irregular lump.
void treb_add_tapered_slab(treb_mesh *mesh, const treb_face *front, treb_slab slab,
                           const double tapers[4]);

/// Adds the faces of `element` again.
void treb_copy_element(treb_mesh *mesh, const treb_element *element);

typedef struct treb_beam {
    treb_vec3 from, to; ///< On the centre line of its front face.
    treb_vec3 normal;   ///< Of its front face.
    double width;       ///< [m]
    double depth;       ///< 0 for a two-sided board [m].
    treb_surface surface;
} treb_beam;

/// Adds `beam`, with its grain along its length.
void treb_add_beam(treb_mesh *mesh, treb_beam beam);
