#include "world/mesh/mesh.h"

#include <stdlib.h>

/// Returns `items` grown to at least `min_capacity`, or unchanged with `mesh->has_failed` set.
static void *reserve_items(treb_mesh *mesh, void *items, uint32_t *capacity, uint32_t min_capacity,
                           size_t item_size) {
    if (mesh->has_failed || min_capacity <= *capacity) return items;
    const uint32_t new_capacity = 2 * min_capacity + 4096;
    void *resized = realloc(items, new_capacity * item_size);
    if (!resized) {
        mesh->has_failed = true;
        return items;
    }
    *capacity = new_capacity;
    return resized;
}

uint32_t treb_mesh_add_vertex(treb_mesh *mesh, treb_vertex vertex) {
    mesh->vertices = reserve_items(mesh, mesh->vertices, &mesh->vertex_capacity,
                                   mesh->vertex_count + 1, sizeof vertex);
    if (mesh->has_failed) return 0;
    mesh->vertices[mesh->vertex_count] = vertex;
    return mesh->vertex_count++;
}

void treb_mesh_add_triangle(treb_mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    mesh->indices =
        reserve_items(mesh, mesh->indices, &mesh->index_capacity, mesh->index_count + 3, sizeof a);
    if (mesh->has_failed) return;
    mesh->indices[mesh->index_count++] = a;
    mesh->indices[mesh->index_count++] = b;
    mesh->indices[mesh->index_count++] = c;
}

void treb_mesh_align_vertices(treb_mesh *mesh) {
    while (!mesh->has_failed && mesh->vertex_count % 4 != 0) {
        treb_mesh_add_vertex(mesh, (treb_vertex){0});
    }
}

void treb_mesh_add_solid(treb_mesh *mesh, treb_solid solid) {
    mesh->solids = reserve_items(mesh, mesh->solids, &mesh->solid_capacity, mesh->solid_count + 1,
                                 sizeof solid);
    if (!mesh->has_failed) mesh->solids[mesh->solid_count++] = solid;
}

void treb_mesh_close_solid(treb_mesh *mesh, uint32_t first_index, treb_hit hit) {
    if (mesh->has_failed || hit == TREB_HIT_NOTHING || first_index == mesh->index_count) return;

    const treb_vec3 first_point = treb_mesh_get_position(mesh, first_index);
    treb_bounds bounds = {first_point, first_point};
    for (uint32_t index = first_index; index < mesh->index_count; index++) {
        bounds = treb_bounds_add_point(bounds, treb_mesh_get_position(mesh, index));
    }
    treb_mesh_add_solid(
        mesh, (treb_solid){bounds, {first_index, mesh->index_count - first_index}, .hit = hit});
}

/// Returns whether `corner` coincides with `previous` or `next`, which makes a triangle degenerate.
static bool is_degenerate(const treb_vertex *previous, const treb_vertex *corner,
                          const treb_vertex *next) {
    const treb_vec3 position = treb_unpack_vec3(corner->position);
    const treb_vec3 a = treb_sub(treb_unpack_vec3(previous->position), position);
    const treb_vec3 b = treb_sub(treb_unpack_vec3(next->position), position);
    return treb_dot(a, a) < 1e-12 || treb_dot(b, b) < 1e-12;
}

void treb_mesh_add_face(treb_mesh *mesh, const treb_face *face) {
    const treb_vertex *corners = face->corners;
    const bool has_first_triangle = !is_degenerate(&corners[0], &corners[1], &corners[2]);
    const bool has_second_triangle = !is_degenerate(&corners[2], &corners[3], &corners[0]);
    if (!has_first_triangle && !has_second_triangle) return;

    const uint32_t first = mesh->vertex_count;
    for (int i = 0; i < 4; i++) {
        treb_mesh_add_vertex(mesh, corners[i]);
    }
    if (has_first_triangle) treb_mesh_add_triangle(mesh, first, first + 1, first + 2);
    if (has_second_triangle) treb_mesh_add_triangle(mesh, first, first + 2, first + 3);
}

void treb_mesh_close_element(treb_mesh *mesh, uint32_t first_index, treb_element_tag tag) {
    if (!tag.has_assembly || tag.role == 0 || first_index == mesh->index_count) return;
    mesh->elements = reserve_items(mesh, mesh->elements, &mesh->element_capacity,
                                   mesh->element_count + 1, sizeof(treb_element));
    if (mesh->has_failed) return;

    const uint32_t first_vertex = mesh->indices[first_index];
    mesh->elements[mesh->element_count++] = (treb_element){
        .tag = tag,
        .indices = {first_index, mesh->index_count - first_index},
        .first_vertex = first_vertex,
        .face_count = (mesh->vertex_count - first_vertex) / 4,
    };
}

void treb_mesh_free(treb_mesh *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
    free(mesh->solids);
    free(mesh->elements);
    *mesh = (treb_mesh){0};
}

/// Rounds `metres` to a multiple of 1/512. The zero low bits of the float then compress well.
static float quantize_length(double metres) {
    return (float)(floor(metres * 512.0 + 0.5) / 512.0);
}

treb_vertex treb_make_collision_vertex(treb_vec3 position) {
    return (treb_vertex){.position = {quantize_length(position.x), quantize_length(position.y),
                                      quantize_length(position.z)}};
}

treb_vertex treb_make_vertex(treb_vec3 position, treb_vec3 normal, treb_surface surface) {
    const treb_vec3 packed = treb_scale(treb_normalize(normal), 127.0);
    treb_vertex vertex = treb_make_collision_vertex(position);
    vertex.normal[0] = (int8_t)packed.x;
    vertex.normal[1] = (int8_t)packed.y;
    vertex.normal[2] = (int8_t)packed.z;
    vertex.surface = surface;
    return vertex;
}

static uint8_t round_channel(double value) {
    return (uint8_t)treb_clamp(value + 0.5, 0.0, 255.0);
}

treb_surface treb_shade_surface(treb_surface surface, double factor) {
    return (treb_surface){round_channel(surface.red * factor),
                          round_channel(surface.green * factor),
                          round_channel(surface.blue * factor), surface.material};
}

treb_surface treb_mix_surfaces(treb_surface from, treb_surface to, double fraction) {
    return (treb_surface){round_channel(from.red + (to.red - from.red) * fraction),
                          round_channel(from.green + (to.green - from.green) * fraction),
                          round_channel(from.blue + (to.blue - from.blue) * fraction),
                          from.material};
}
