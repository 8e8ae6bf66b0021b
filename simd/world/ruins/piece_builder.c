#include "world/ruins/piece_builder.h"

#include "engine/math/random.h"
#include "world/scenery/terrain.h"

static const double gravity = 12.0;        // Above Earth's, to keep a collapse short [m/s²].
static const double heap_tile_size = 2.5;  // [m]
static const double min_tumble_drop = 9.0; // A longer fall adds half a turn [m].

const treb_element *treb_find_next_element(const treb_piece_builder *builder, treb_role role,
                                           const treb_element *previous) {
    const treb_mesh *mesh = builder->mesh;
    for (const treb_element *element = previous ? previous + 1 : mesh->elements;
         element < mesh->elements + mesh->element_count; element++) {
        if (element->tag.assembly == builder->assembly && element->tag.role == (int)role)
            return element;
    }
    return NULL;
}

treb_ruin_piece *treb_finish_piece(treb_piece_builder *builder, treb_ruin_piece_kind kind) {
    treb_mesh *mesh = builder->mesh;
    treb_ruins *ruins = builder->ruins;
    treb_assembly *assembly = &ruins->assemblies[builder->assembly];
    mesh->has_failed = mesh->has_failed || ruins->piece_count == TREB_MAX_PIECES - 1;
    treb_ruin_piece *piece = &ruins->pieces[ruins->piece_count];
    if (mesh->has_failed || builder->first_vertex == mesh->vertex_count) return piece;

    const treb_vertex *first = &mesh->vertices[builder->first_vertex];
    *piece = (treb_ruin_piece){
        .kind = kind,
        .bounds = {treb_unpack_vec3(first->position), treb_unpack_vec3(first->position)},
        .indices = {builder->first_index, mesh->index_count - builder->first_index},
        .surface = first->surface,
    };
    for (uint32_t i = builder->first_vertex; i < mesh->vertex_count; i++) {
        treb_vertex *vertex = &mesh->vertices[i];
        piece->bounds = treb_bounds_add_point(piece->bounds, treb_unpack_vec3(vertex->position));
        // A nearly uniform texture needs no coordinates, and the scene compresses better without.
        if (vertex->surface.material == TREB_TEXTURE_PLAIN) vertex->uv[0] = vertex->uv[1] = 0.0F;
        vertex->uv[0] += (float)(TREB_PIECE_U_STRIDE * assembly->piece_count);
    }
    builder->first_vertex = mesh->vertex_count;
    builder->first_index = mesh->index_count;
    assembly->piece_count++;
    ruins->piece_count++;
    return piece;
}

void treb_finish_hoarding(treb_piece_builder *builder, double delay) {
    treb_ruin_piece *piece = treb_finish_piece(builder, TREB_RUIN_HOARDING);
    const treb_vec3 centre = treb_get_piece_centre(piece);
    piece->collapse =
        (treb_motion){TREB_MOTION_BUILD, centre, centre, .delay = delay, .duration = 0.25};
}

double treb_sample_jitter(const treb_piece_builder *builder, int salt, double min, double max) {
    treb_random random = {treb_mix64((uint64_t)builder->ruins->piece_count << 20U) +
                          (uint64_t)salt};
    return treb_random_uniform(&random, min, max);
}

treb_surface treb_vary_surface(const treb_piece_builder *builder, int salt, treb_surface surface) {
    return treb_shade_surface(surface, treb_sample_jitter(builder, 100 + salt, 0.8, 1.1));
}

void treb_add_broken_stone(const treb_piece_builder *builder, const treb_face *front,
                           double depth) {
    double tapers[4];
    for (int i = 0; i < 4; i++) {
        tapers[i] = treb_sample_jitter(builder, 20 + i, 0.05, 0.6);
    }
    const treb_surface surface =
        treb_shade_surface(TREB_BROKEN_STONE, treb_sample_jitter(builder, 24, 0.68, 1.08));
    treb_add_tapered_slab(builder->mesh, front, (treb_slab){depth, surface, surface}, tapers);
}

double treb_get_azimuth(treb_vec3 direction) {
    return treb_atan2(direction.z, direction.x) / TREB_RADIANS_PER_DEGREE;
}

static double get_floor_height(const treb_piece_builder *builder, treb_vec3 point, bool is_heaped) {
    return builder->get_floor_height ? builder->get_floor_height(point.x, point.z, is_heaped)
                                     : treb_get_terrain_height(point.x, point.z);
}

/// Returns how far the lowest vertex of `piece` is below the pivot, in the rest pose of `motion`.
static double get_rest_depth(const treb_mesh *mesh, const treb_ruin_piece *piece,
                             const treb_motion *motion) {
    const treb_vec3 up = {treb_rotate_to_rest(motion, (treb_vec3){1, 0, 0}).y,
                          treb_rotate_to_rest(motion, (treb_vec3){0, 1, 0}).y,
                          treb_rotate_to_rest(motion, (treb_vec3){0, 0, 1}).y};
    double depth = 0.0;
    for (uint32_t i = 0; i < piece->indices.count; i++) {
        const treb_vec3 position = treb_mesh_get_position(mesh, piece->indices.first + i);
        depth = treb_max(depth, treb_dot(treb_sub(motion->pivot, position), up));
    }
    return depth;
}

treb_motion treb_plan_fall(const treb_piece_builder *builder, treb_fall fall) {
    if (builder->mesh->has_failed) return (treb_motion){0};
    const treb_ruin_piece *piece = &builder->ruins->pieces[builder->ruins->piece_count - 1];
    const double heading = treb_get_azimuth(fall.direction);
    const treb_vec3 travel = {fall.distance, 0.0,
                              treb_sample_jitter(builder, 1, -fall.spread, fall.spread)};
    treb_motion motion = {
        .style = TREB_MOTION_FALL,
        .pivot = treb_get_piece_centre(piece),
        .azimuth = heading + treb_sample_jitter(builder, 2, -30.0, 30.0),
        .tilt = treb_sample_jitter(builder, 3, 55.0, 125.0),
        .yaw = treb_sample_jitter(builder, 4, -70.0, 70.0),
        .delay = fall.delay,
    };
    motion.rest = treb_add(motion.pivot, treb_rotate_y(travel, treb_sincos_degrees(heading)));
    const double floor_height = get_floor_height(builder, motion.rest, false);
    if (treb_length(fall.normal) > 0.0) {
        // Tilting toward the horizontal part of `normal` turns `normal` down; away from it, up.
        const bool is_forward = treb_dot(fall.normal, fall.direction) > 0.0;
        const double level = sqrt(treb_max(1.0 - fall.normal.y * fall.normal.y, 0.0));
        const double elevation = treb_atan2(fall.normal.y, level) / TREB_RADIANS_PER_DEGREE;
        motion.azimuth = treb_get_azimuth(fall.normal) + (is_forward ? 0.0 : 180.0);
        motion.tilt = 90.0 + (is_forward ? elevation : -elevation) +
                      treb_sample_jitter(builder, 3, -9.0, 9.0);
    }
    if (motion.pivot.y - floor_height > min_tumble_drop) motion.tilt += 180.0;

    // Each piece sinks partly into the floor, so that it leaves no gap on a slope.
    motion.rest.y = floor_height + 0.6 * get_rest_depth(builder->mesh, piece, &motion);
    // The heap stops stones, so the pieces on it lie deeper.
    motion.heap_height = 0.72 * (get_floor_height(builder, motion.rest, true) - floor_height);
    motion.duration = sqrt(2.0 * treb_max(motion.pivot.y - motion.rest.y, 2.0) / gravity);
    return motion;
}

treb_ruin_piece *treb_finish_facing(treb_piece_builder *builder, treb_facing facing) {
    treb_ruin_piece *piece = treb_finish_piece(builder, TREB_RUIN_FRAGMENT);
    const double distance =
        treb_sample_jitter(builder, 5, facing.min_distance, facing.max_distance);
    piece->reach = facing.reach;
    piece->strength = treb_sample_jitter(builder, 0, facing.min_strength, facing.max_strength);
    piece->dislodging = treb_plan_fall(
        builder, (treb_fall){facing.normal, distance, facing.spread, .normal = facing.normal});
    return piece;
}

void treb_add_lattice(const treb_piece_builder *builder, const treb_face *face,
                      treb_lattice lattice) {
    const treb_vec3 normal = treb_get_face_normal(face);
    const double length = treb_length(
        treb_sub(treb_get_face_position(face, 0.5, 1.0), treb_get_face_position(face, 0.5, 0.0)));
    const int board_count = (int)ceil(length / lattice.pitch);
    for (int i = 0; i < board_count; i++) {
        const double t = (i + 0.5) / board_count;
        const double skew = treb_sample_jitter(builder, i, -0.12, 0.12) / board_count;
        treb_add_beam(builder->mesh,
                      (treb_beam){treb_get_face_position(face, 0.0, t - skew),
                                  treb_get_face_position(face, 1.0, t + skew), normal,
                                  lattice.board_width,
                                  .surface = treb_vary_surface(builder, i, TREB_PALE_TIMBER)});
    }
    treb_add_beam(builder->mesh,
                  (treb_beam){treb_add_scaled(treb_get_face_position(face, 0, 0), normal, 0.12),
                              treb_add_scaled(treb_get_face_position(face, 0, 1), normal, 0.12),
                              normal, 0.42, .surface = TREB_DARK_TIMBER});
}

double treb_get_heap_height(const treb_heap *heap, double x, double z, bool is_heaped) {
    const double radius = treb_length((treb_vec3){(x - heap->centre.x) / heap->radius_x, 0.0,
                                                  (z - heap->centre.z) / heap->radius_z});
    const double height = heap->height * treb_min(1.25 * (1.0 - radius), 1.0);
    return treb_max(is_heaped ? height : height - heap->height + heap->low_height, 0.0);
}

enum {
    HEAP_RING_COUNT = 5,
    HEAP_SECTOR_COUNT = 16
};

static treb_vec3 get_heap_point(const treb_piece_builder *builder, const treb_heap *heap, int ring,
                                int sector) {
    const int salt = ring == 0 ? 0 : ring * HEAP_SECTOR_COUNT + sector % HEAP_SECTOR_COUNT;
    const treb_sincos angle =
        treb_sincos_degrees(360.0 * (sector + 0.5 * ring) / HEAP_SECTOR_COUNT);
    const double radius = (double)ring / HEAP_RING_COUNT;
    treb_vec3 point = {heap->centre.x + heap->radius_x * radius * angle.cos, 0.0,
                       heap->centre.z + heap->radius_z * radius * angle.sin};
    point.y = treb_get_heap_height(heap, point.x, point.z, true) +
              treb_sample_jitter(builder, salt, -0.45, ring < HEAP_RING_COUNT ? 0.25 : -0.1);
    return point;
}

void treb_add_heap(treb_piece_builder *builder, const treb_heap *heap, double delay) {
    for (int ring = 0; ring < HEAP_RING_COUNT; ring++) {
        for (int sector = 0; sector < HEAP_SECTOR_COUNT; sector++) {
            const treb_vec3 inner = get_heap_point(builder, heap, ring, sector);
            const treb_vec3 inner_next = get_heap_point(builder, heap, ring, sector + 1);
            const treb_vec3 outer = get_heap_point(builder, heap, ring + 1, sector);
            const treb_vec3 outer_next = get_heap_point(builder, heap, ring + 1, sector + 1);
            treb_add_world_face(builder->mesh, TREB_CORE_STONE, outer_next, outer, inner_next,
                                inner_next);
            treb_add_world_face(builder->mesh, TREB_CORE_STONE, inner, inner_next, outer, outer);
        }
    }
    // One texture projected from above has no seams between the triangles.
    for (uint32_t i = builder->first_vertex; i < builder->mesh->vertex_count; i++) {
        treb_vertex *vertex = &builder->mesh->vertices[i];
        vertex->uv[0] = treb_quantize_uv((vertex->position[0] - heap->centre.x) / heap_tile_size);
        vertex->uv[1] = treb_quantize_uv((vertex->position[2] - heap->centre.z) / heap_tile_size);
    }
    const double lowering = heap->height - heap->low_height;
    treb_finish_piece(builder, TREB_RUIN_HEAP)->collapse = (treb_motion){
        .style = TREB_MOTION_GROW,
        .pivot = heap->centre,
        .rest = {heap->centre.x, -lowering, heap->centre.z},
        .heap_height = lowering,
        .delay = delay,
        .duration = 1.4,
    };
}
