#include "world/ruins/faces.h"

#include <string.h>

treb_face treb_get_element_face(const treb_mesh *mesh, const treb_element *element,
                                uint32_t index) {
    treb_face face;
    memcpy(face.corners, &mesh->vertices[element->first_vertex + 4 * index], sizeof face.corners);
    return face;
}

static treb_vec3 get_corner(const treb_face *face, int index) {
    return treb_unpack_vec3(face->corners[index].position);
}

treb_vec3 treb_get_face_position(const treb_face *face, double s, double t) {
    return treb_lerp(treb_lerp(get_corner(face, 0), get_corner(face, 1), s),
                     treb_lerp(get_corner(face, 3), get_corner(face, 2), s), t);
}

treb_vec3 treb_get_face_normal(const treb_face *face) {
    return treb_normalize(treb_cross(treb_sub(get_corner(face, 2), get_corner(face, 0)),
                                     treb_sub(get_corner(face, 3), get_corner(face, 1))));
}

static treb_vertex interpolate_vertex(const treb_face *face, treb_face_point point) {
    const double s = point.s;
    const double t = point.t;
    const double weights[4] = {(1.0 - s) * (1.0 - t), s * (1.0 - t), s * t, (1.0 - s) * t};
    const treb_vertex *corners = face->corners;
    treb_vec3 normal = {0};
    double u = 0.0;
    double v = 0.0;
    double sway = 0.0;
    for (int i = 0; i < 4; i++) {
        const int8_t *packed = corners[i].normal;
        normal = treb_add_scaled(normal, (treb_vec3){packed[0], packed[1], packed[2]}, weights[i]);
        u += weights[i] * corners[i].uv[0];
        v += weights[i] * corners[i].uv[1];
        sway += weights[i] * corners[i].extra;
    }
    const treb_surface surface =
        treb_mix_surfaces(treb_mix_surfaces(corners[0].surface, corners[1].surface, s),
                          treb_mix_surfaces(corners[3].surface, corners[2].surface, s), t);
    treb_vertex vertex = treb_make_vertex(treb_get_face_position(face, s, t), normal, surface);
    vertex.uv[0] = treb_quantize_uv(u);
    vertex.uv[1] = treb_quantize_uv(v);
    vertex.extra = (int8_t)sway;
    return vertex;
}

treb_face treb_cut_face(const treb_face *face, const treb_face_point points[4]) {
    treb_face part;
    for (int i = 0; i < 4; i++) {
        part.corners[i] = interpolate_vertex(face, points[i]);
    }
    return part;
}

treb_face treb_crop_face(const treb_face *face, treb_face_point min, treb_face_point max) {
    return treb_cut_face(face, (const treb_face_point[]){min, {max.s, min.t}, max, {min.s, max.t}});
}

static treb_face make_world_face(treb_surface surface, treb_vec3 a, treb_vec3 b, treb_vec3 c,
                                 treb_vec3 d) {
    // Local axes that start at the face keep its texture coordinates small.
    const treb_vec3 origin = {a.x, 0.0, a.z};
    const treb_mesh_builder builder = {.origin = origin, .rotation.cos = 1.0, .surface = surface};
    return treb_make_face(builder, treb_sub(a, origin), treb_sub(b, origin), treb_sub(c, origin),
                          treb_sub(d, origin));
}

void treb_add_world_face(treb_mesh *mesh, treb_surface surface, treb_vec3 a, treb_vec3 b,
                         treb_vec3 c, treb_vec3 d) {
    if (treb_length(treb_cross(treb_sub(c, a), treb_sub(d, b))) < 1e-4) return;
    const treb_face face = make_world_face(surface, a, b, c, d);
    treb_mesh_add_face(mesh, &face);
}

treb_face treb_inset_face(const treb_face *face, double depth, treb_surface surface) {
    const treb_vec3 offset = treb_scale(treb_get_face_normal(face), -depth);
    return make_world_face(
        surface, treb_add(get_corner(face, 0), offset), treb_add(get_corner(face, 1), offset),
        treb_add(get_corner(face, 2), offset), treb_add(get_corner(face, 3), offset));
}

treb_face treb_flip_face(const treb_face *face) {
    treb_face flipped = {{face->corners[1], face->corners[0], face->corners[3], face->corners[2]}};
    for (int i = 0; i < 4; i++) {
        for (int axis = 0; axis < 3; axis++) {
            flipped.corners[i].normal[axis] = (int8_t)-flipped.corners[i].normal[axis];
        }
    }
    return flipped;
}

void treb_add_slab(treb_mesh *mesh, const treb_face *front, treb_slab slab) {
    treb_add_tapered_slab(mesh, front, slab, (const double[4]){0});
}

void treb_add_tapered_slab(treb_mesh *mesh, const treb_face *front, treb_slab slab,
                           const double tapers[4]) {
    const treb_face_point corners[] = {{0.5 * tapers[0], 0.5 * tapers[0]},
                                       {1.0 - 0.5 * tapers[1], 0.5 * tapers[1]},
                                       {1.0 - 0.5 * tapers[2], 1.0 - 0.5 * tapers[2]},
                                       {0.5 * tapers[3], 1.0 - 0.5 * tapers[3]}};
    const treb_face outline = treb_cut_face(front, corners);
    const treb_face inset = treb_inset_face(&outline, slab.depth, slab.back);
    const treb_face back = treb_flip_face(&inset);
    treb_mesh_add_face(mesh, front);
    treb_mesh_add_face(mesh, &back);
    for (int i = 0; i < 4; i++) {
        const int next = (i + 1) % 4;
        treb_add_world_face(mesh, slab.sides, get_corner(&inset, i), get_corner(&inset, next),
                            get_corner(front, next), get_corner(front, i));
    }
}

void treb_copy_element(treb_mesh *mesh, const treb_element *element) {
    for (uint32_t i = 0; i < element->face_count; i++) {
        const treb_face face = treb_get_element_face(mesh, element, i);
        treb_mesh_add_face(mesh, &face);
    }
}

void treb_add_beam(treb_mesh *mesh, treb_beam beam) {
    const treb_vec3 across = treb_normalize(treb_cross(treb_sub(beam.to, beam.from), beam.normal));
    const treb_vec3 half_width = treb_scale(across, beam.width / 2.0);
    const treb_face front = make_world_face(
        beam.surface, treb_sub(beam.from, half_width), treb_add(beam.from, half_width),
        treb_add(beam.to, half_width), treb_sub(beam.to, half_width));
    if (beam.depth > 0.0) {
        treb_add_slab(mesh, &front, (treb_slab){beam.depth, beam.surface, beam.surface});
        return;
    }
    const treb_face back = treb_flip_face(&front);
    treb_mesh_add_face(mesh, &front);
    treb_mesh_add_face(mesh, &back);
}
