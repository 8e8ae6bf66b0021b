#include "world/mesh/primitives.h"

enum {
    MAX_SIDES = 24,
    CLOTH_STRIP_COUNT = 4
};

/// The size of one tile of each material [m].
static const double tile_sizes[TREB_TEXTURE_COUNT] = {
    [TREB_TEXTURE_EARTH] = 6,  [TREB_TEXTURE_MASONRY] = 9, [TREB_TEXTURE_WOOD] = 2,
    [TREB_TEXTURE_ROOF] = 7,   [TREB_TEXTURE_FACADE] = 9,  [TREB_TEXTURE_LANCETS] = 14,
    [TREB_TEXTURE_BANNER] = 1, [TREB_TEXTURE_PLAIN] = 5,   [TREB_TEXTURE_ROCK] = 2.5,
    [TREB_TEXTURE_ROPE] = 1,   [TREB_TEXTURE_METAL] = 3,   [TREB_TEXTURE_PLANKS] = 4,
};

/// A face in the builder's local axes.
typedef struct quad {
    treb_vec3 corners[4];
    treb_vec3 normals[4];
    double u[4], v[4]; ///< [tiles]
    double sway[4];
} quad;

treb_mesh_builder treb_move_builder(treb_mesh_builder builder, double x, double z, double degrees) {
    const treb_vec3 heading = {builder.rotation.cos, 0.0, builder.rotation.sin};
    const treb_vec3 rotated = treb_rotate_y(heading, treb_sincos_degrees(degrees));
    builder.origin =
        treb_add(builder.origin, treb_rotate_y((treb_vec3){x, 0, z}, builder.rotation));
    builder.rotation = (treb_sincos){.sin = rotated.z, .cos = rotated.x};
    return builder;
}

treb_mesh_builder treb_set_surface(treb_mesh_builder builder, treb_surface surface) {
    builder.surface = surface;
    return builder;
}

float treb_quantize_uv(double tiles) {
    return (float)(floor(tiles * 256.0 + 0.5) / 256.0); // Whole texels compress well.
}

/// Ruins are cut from the faces of an assembly, so those are always complete.
static bool omits_appearance(const treb_mesh_builder *builder) {
    return builder->mesh && builder->mesh->is_collision_only && !builder->tag.has_assembly;
}

static treb_face transform_quad(const treb_mesh_builder *builder, quad local) {
    treb_face face;
    for (int i = 0; i < 4; i++) {
        const treb_vec3 position =
            treb_add(builder->origin, treb_rotate_y(local.corners[i], builder->rotation));
        if (omits_appearance(builder)) {
            face.corners[i] = treb_make_collision_vertex(position);
            continue;
        }
        // Ambient occlusion: vertices near the ground are darker.
        const double shade = 0.8 + 0.2 * treb_smoothstep(-1.0, 5.0, local.corners[i].y);
        treb_vertex *vertex = &face.corners[i];
        *vertex = treb_make_vertex(position, treb_rotate_y(local.normals[i], builder->rotation),
                                   treb_shade_surface(builder->surface, shade));
        vertex->uv[0] = treb_quantize_uv(local.u[i]);
        vertex->uv[1] = treb_quantize_uv(local.v[i]);
        vertex->extra = (int8_t)(127.0 * local.sway[i]);
    }
    return face;
}

static void add_quad(const treb_mesh_builder *builder, quad local) {
    const treb_face face = transform_quad(builder, local);
    treb_mesh_add_face(builder->mesh, &face);
}

static void close_primitive(const treb_mesh_builder *builder, uint32_t first_index) {
    treb_mesh_close_solid(builder->mesh, first_index, builder->hit);
    treb_mesh_close_element(builder->mesh, first_index, builder->tag);
}

static bool has_windows(const treb_mesh_builder *builder) {
    return builder->surface.material == TREB_TEXTURE_FACADE ||
           builder->surface.material == TREB_TEXTURE_LANCETS;
}

/// Returns the tiles across `width`. Windowed walls are rounded to whole bays, two per tile.
static double count_tiles(const treb_mesh_builder *builder, double width) {
    const double tiles = width / tile_sizes[builder->surface.material];
    return has_windows(builder) ? treb_max(floor(2.0 * tiles + 0.5), 1.0) / 2.0 : tiles;
}

static quad make_flat_quad(const treb_mesh_builder *builder, treb_vec3 a, treb_vec3 b, treb_vec3 c,
                           treb_vec3 d) {
    if (omits_appearance(builder)) return (quad){.corners = {a, b, c, d}};
    const treb_vec3 normal = treb_normalize(treb_cross(treb_sub(c, a), treb_sub(d, b)));
    const treb_vec3 across = treb_normalize(treb_sub(b, a));
    const treb_vec3 upward = treb_cross(normal, across);
    const double width = treb_max(treb_length(treb_sub(b, a)), 1e-3);
    // Windows align with the top edge; masonry courses align across adjacent walls.
    const double v_origin = has_windows(builder) ? treb_dot(c, upward) : 0.0;

    quad face = {.corners = {a, b, c, d}, .normals = {normal, normal, normal, normal}};
    for (int i = 0; i < 4; i++) {
        const double along = treb_dot(treb_sub(face.corners[i], a), across);
        face.u[i] = count_tiles(builder, width) * along / width;
        face.v[i] =
            (treb_dot(face.corners[i], upward) - v_origin) / tile_sizes[builder->surface.material];
    }
    return face;
}

treb_face treb_make_face(treb_mesh_builder builder, treb_vec3 a, treb_vec3 b, treb_vec3 c,
                         treb_vec3 d) {
    return transform_quad(&builder, make_flat_quad(&builder, a, b, c, d));
}

void treb_add_face(treb_mesh_builder builder, treb_vec3 a, treb_vec3 b, treb_vec3 c, treb_vec3 d) {
    const uint32_t first = builder.mesh->index_count;
    add_quad(&builder, make_flat_quad(&builder, a, b, c, d));
    close_primitive(&builder, first);
}

void treb_add_tapered_block(treb_mesh_builder builder, treb_vec3 min, treb_vec3 max, double inset_x,
                            double inset_z) {
    const treb_vec3 bottom[4] = {
        min, {min.x, min.y, max.z}, {max.x, min.y, max.z}, {max.x, min.y, min.z}};
    const treb_vec3 top[4] = {
        {min.x + inset_x, max.y, min.z + inset_z},
        {min.x + inset_x, max.y, max.z - inset_z},
        {max.x - inset_x, max.y, max.z - inset_z},
        {max.x - inset_x, max.y, min.z + inset_z},
    };
    const uint32_t first = builder.mesh->index_count;
    for (int side = 0; side < 4; side++) {
        const int next = (side + 1) % 4;
        add_quad(&builder,
                 make_flat_quad(&builder, bottom[side], bottom[next], top[next], top[side]));
    }
    add_quad(&builder, make_flat_quad(&builder, top[0], top[1], top[2], top[3]));
    close_primitive(&builder, first);
}

void treb_add_block(treb_mesh_builder builder, treb_vec3 min, treb_vec3 max) {
    treb_add_tapered_block(builder, min, max, 0.0, 0.0);
}

/// The axis of a surface of revolution, and the radial direction of each edge.
typedef struct lathe {
    treb_vec3 base, axis;
    treb_vec3 radials[MAX_SIDES + 1];
    int side_count;
} lathe;

static lathe make_lathe(treb_vec3 base, treb_vec3 axis, int side_count) {
    const treb_vec3 other = fabs(axis.y) > 0.9 ? (treb_vec3){0, 0, 1} : (treb_vec3){0, 1, 0};
    const treb_vec3 first = treb_normalize(treb_cross(axis, other));
    const treb_vec3 second = treb_cross(axis, first);
    lathe shape = {.base = base, .axis = axis, .side_count = side_count};
    for (int side = 0; side <= side_count; side++) {
        const treb_sincos angle =
            treb_sincos_degrees(360.0 * (side % side_count + 0.5) / side_count);
        shape.radials[side] = treb_add_scaled(treb_scale(first, angle.cos), second, angle.sin);
    }
    return shape;
}

static void add_lathe_band(const treb_mesh_builder *builder, const lathe *shape,
                           treb_profile_point bottom, treb_profile_point upper) {
    const double rise = upper.height - bottom.height;
    const double radius_change = upper.radius - bottom.radius;
    const double tile = tile_sizes[builder->surface.material];
    const double slant = sqrt(rise * rise + radius_change * radius_change) / tile;
    const double top = has_windows(builder) ? 0.0 : upper.height / tile;
    const double tile_count =
        count_tiles(builder, 2.0 * TREB_PI * treb_max(bottom.radius, upper.radius));

    for (int side = 0; side < shape->side_count; side++) {
        const treb_vec3 facing = treb_add(shape->radials[side], shape->radials[side + 1]);
        quad face = {.v = {top - slant, top - slant, top, top}};
        for (int i = 0; i < 4; i++) {
            const int edge = side + (i == 1 || i == 2);
            const treb_profile_point point = i < 2 ? bottom : upper;
            const treb_vec3 centre = treb_add_scaled(shape->base, shape->axis, point.height);
            // Flat shading for up to four sides, smooth shading for more.
            const treb_vec3 outward =
                shape->side_count > 4 ? shape->radials[edge] : treb_normalize(facing);
            face.corners[i] = treb_add_scaled(centre, shape->radials[edge], point.radius);
            face.normals[i] =
                treb_add_scaled(treb_scale(outward, rise), shape->axis, -radius_change);
            face.u[i] = tile_count * (point.radius > 0.0 ? edge : side + 0.5) / shape->side_count;
        }
        add_quad(builder, face);
    }
}

static void add_lathe_solid(const treb_mesh_builder *builder, const lathe *shape,
                            const treb_profile_point *profile, int count) {
    const uint32_t first = builder->mesh->index_count;
    for (int i = 0; i + 1 < count; i++) {
        add_lathe_band(builder, shape, profile[i], profile[i + 1]);
    }
    close_primitive(builder, first);
}

void treb_add_lathe(treb_mesh_builder builder, int side_count, const treb_profile_point *profile,
                    int count) {
    const lathe shape = make_lathe((treb_vec3){0}, (treb_vec3){0, 1, 0}, side_count);
    add_lathe_solid(&builder, &shape, profile, count);
}

void treb_add_rod(treb_mesh_builder builder, int side_count, treb_vec3 from, treb_vec3 to,
                  double radius) {
    const double length = treb_length(treb_sub(to, from));
    const lathe shape = make_lathe(from, treb_normalize(treb_sub(to, from)), side_count);
    const treb_profile_point profile[] = {{0, 0}, {0, radius}, {length, radius}, {length, 0}};
    add_lathe_solid(&builder, &shape, profile, 4);
}

void treb_add_spike(treb_mesh_builder builder, treb_vec3 from, treb_vec3 to, double radius) {
    const lathe shape = make_lathe(from, treb_normalize(treb_sub(to, from)), 3);
    const treb_profile_point profile[] = {{0, radius}, {treb_length(treb_sub(to, from)), 0}};
    add_lathe_solid(&builder, &shape, profile, 2);
}

void treb_add_cloth(treb_mesh_builder builder, treb_vec3 left, treb_vec3 right, treb_vec3 extent) {
    const uint32_t first = builder.mesh->index_count;
    for (int strip = 0; strip < 2 * CLOTH_STRIP_COUNT; strip++) {
        const bool is_back_face = strip >= CLOTH_STRIP_COUNT;
        const double near = (double)(strip % CLOTH_STRIP_COUNT) / CLOTH_STRIP_COUNT;
        const double far = near + 1.0 / CLOTH_STRIP_COUNT;
        const treb_vec3 start = is_back_face ? right : left;
        const treb_vec3 end = is_back_face ? left : right;
        quad face = make_flat_quad(
            &builder, treb_add_scaled(start, extent, far), treb_add_scaled(end, extent, far),
            treb_add_scaled(end, extent, near), treb_add_scaled(start, extent, near));
        for (int i = 0; i < 4; i++) {
            face.sway[i] = i < 2 ? far : near;
            face.u[i] = i == 1 || i == 2 ? 0.99 : 0.01;
            face.v[i] = 0.99 - 0.98 * face.sway[i];
        }
        add_quad(&builder, face);
    }
    treb_mesh_close_element(builder.mesh, first, builder.tag);
}
