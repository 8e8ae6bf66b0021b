#include "world/scenery/terrain.h"

#include "engine/math/random.h"

// The rings are spaced geometrically around the machine, so cells have a similar apparent size.
enum {
    RING_COUNT = 60,
    SECTOR_COUNT = 92,
    SECTORS_PER_SOLID = 4
};
static const double first_ring_radius = 14.0; // [m]
static const double ring_ratio = 1.1;
static const double horizon_radius = 80000.0; // Radius of the last ring [m].

static double hash_lattice_point(double x, double z) {
    treb_random random = {(uint64_t)(int64_t)(x * 73856093.0 + z * 19349663.0)};
    return treb_random_uniform(&random, -1.0, 1.0);
}

double treb_sample_noise(double x, double z) {
    const double cell_x = floor(x);
    const double cell_z = floor(z);
    const double weight_x = treb_smoothstep(0.0, 1.0, x - cell_x);
    double rows[2];
    for (int row = 0; row < 2; row++) {
        const double start = hash_lattice_point(cell_x, cell_z + row);
        rows[row] = start + (hash_lattice_point(cell_x + 1.0, cell_z + row) - start) * weight_x;
    }
    return rows[0] + (rows[1] - rows[0]) * treb_smoothstep(0.0, 1.0, z - cell_z);
}

static double get_radius(double x, double z) {
    return sqrt(x * x + z * z);
}

/// Returns the normalized distance of (`x`, `z`) from the city's centre: about 1 at the outer wall.
static double get_city_radius(double x, double z) {
    return get_radius((x - 420.0) / 200.0, z / 280.0);
}

/// Returns the z of the road's centre line at `x` [m].
static double get_road_z(double x) {
    return -26.0 * treb_smoothstep(195.0, 30.0, x) + 0.16 * treb_min(x + 30.0, 0.0);
}

static double get_mountain_height(double x, double z) {
    const double radius = get_radius(x, z);
    const double ridges = 1.0 - fabs(treb_sample_noise(x / 620.0 + 3.3, z / 620.0 + 7.1));
    const double fine_ridges = 1.0 - fabs(treb_sample_noise(x / 260.0, z / 260.0));
    const double belt_weight =
        treb_smoothstep(950.0, 1900.0, radius) * treb_smoothstep(2800.0, 2200.0, radius);
    const double rear_weight = 0.45 + 0.55 * treb_smoothstep(-1200.0, 1200.0, x);
    return belt_weight * rear_weight * (60.0 + 360.0 * ridges * ridges + 130.0 * fine_ridges);
}

double treb_get_terrain_height(double x, double z) {
    const double radius = get_radius(x, z);
    const double city = get_city_radius(x, z);
    // Arm and sling together are under 60 m, so every machine swings over level ground.
    const double open_weight = treb_smoothstep(66.0, 110.0, radius) *
                               treb_smoothstep(1.12, 1.4, city) *
                               treb_smoothstep(2800.0, 2000.0, radius);
    const double hill_weight = treb_smoothstep(75.0, 260.0, get_radius((x - 100.0) * 0.6, z));
    const double hills = 15.0 + 15.0 * treb_sample_noise(x / 170.0, z / 170.0) +
                         5.0 * treb_sample_noise(x / 65.0 + 9.0, z / 65.0);
    const double ripple = 0.9 * treb_sample_noise(x / 42.0, z / 42.0);
    const double citadel = 46.0 * treb_smoothstep(0.88, 0.12, city);
    return open_weight * (hill_weight * hills + ripple) + citadel + get_mountain_height(x, z);
}

treb_mesh_builder treb_place_builder(treb_mesh *mesh, double x, double z, double degrees,
                                     treb_hit hit) {
    const treb_vec3 origin = {x, treb_get_terrain_height(x, z), z};
    return (treb_mesh_builder){mesh, origin, treb_sincos_degrees(degrees), .hit = hit};
}

#define EARTH(red, green, blue) TREB_SURFACE(red, green, blue, EARTH)
static treb_surface get_ground_surface(treb_vec3 point) {
    const double dryness = 0.5 + 0.5 * treb_sample_noise(point.x / 90.0 + 5.0, point.z / 90.0);
    const double height = point.y + 45.0 * treb_sample_noise(point.x / 140.0, point.z / 140.0);
    const double paving = treb_smoothstep(0.98, 0.9, get_city_radius(point.x, point.z));
    treb_surface surface = treb_mix_surfaces(EARTH(88, 122, 54), EARTH(138, 142, 66), dryness);
    surface = treb_mix_surfaces(surface, EARTH(54, 86, 56), treb_smoothstep(25, 80, point.y));
    surface = treb_mix_surfaces(surface, EARTH(128, 120, 116), treb_smoothstep(120, 240, height));
    surface = treb_mix_surfaces(surface, EARTH(250, 250, 255), treb_smoothstep(350, 430, height));
    return treb_mix_surfaces(surface, EARTH(158, 150, 134), paving);
}

static void add_terrain_vertex(treb_mesh *mesh, double x, double z) {
    const treb_vec3 point = {x, treb_get_terrain_height(x, z), z};
    if (mesh->is_collision_only) {
        treb_mesh_add_vertex(mesh, treb_make_collision_vertex(point));
        return;
    }
    const double delta = 2.0 + 0.02 * get_radius(x, z);
    const treb_vec3 normal = {point.y - treb_get_terrain_height(x + delta, z), delta,
                              point.y - treb_get_terrain_height(x, z + delta)};
    const double mud_weight = treb_smoothstep(150.0, 25.0, get_radius((x - 70.0) * 0.6, z));

    const double max_mud = 0.52 + 0.26 * treb_smoothstep(30, 5, get_radius(x, z));
    treb_vertex vertex = treb_make_vertex(point, normal, get_ground_surface(point));
    vertex.uv[0] = (float)(floor((z - get_road_z(x)) * 16.0) / 16.0);
    vertex.uv[1] = (float)(floor(64.0 * mud_weight * max_mud) / 64.0);
    vertex.extra =
        (int8_t)(127.0 * treb_smoothstep(-700.0, -400.0, x) * treb_smoothstep(420.0, 380.0, x));
    treb_mesh_add_vertex(mesh, vertex);
}

static treb_sincos get_sector_direction(int sector) {
    const double uniform_angle = 360.0 * sector / SECTOR_COUNT;
    // Sectors are twice as fine toward the city as away from it.
    return treb_sincos_degrees(uniform_angle - 20.0 * treb_sincos_degrees(uniform_angle).sin);
}

static void add_ring(treb_mesh *mesh, const treb_sincos directions[SECTOR_COUNT], double radius) {
    for (int sector = 0; sector < SECTOR_COUNT; sector++) {
        add_terrain_vertex(mesh, radius * directions[sector].cos, radius * directions[sector].sin);
    }
}

/// Joins ring `ring_index` to the previous ring, or to the vertex `centre` if it is the first.
static void triangulate_ring(treb_mesh *mesh, uint32_t centre, uint32_t ring_index, treb_hit hit) {
    const uint32_t start = centre + 1 + ring_index * SECTOR_COUNT;
    uint32_t first_index = mesh->index_count;
    for (uint32_t sector = 0; sector < SECTOR_COUNT; sector++) {
        const uint32_t current = start + sector;
        const uint32_t next = start + (sector + 1) % SECTOR_COUNT;
        const uint32_t inner = ring_index > 0 ? current - SECTOR_COUNT : centre;
        treb_mesh_add_triangle(mesh, inner, next, current);
        if (ring_index > 0) treb_mesh_add_triangle(mesh, inner, next - SECTOR_COUNT, next);
        if ((sector + 1) % SECTORS_PER_SOLID == 0) {
            treb_mesh_close_solid(mesh, first_index, hit);
            first_index = mesh->index_count;
        }
    }
}

void treb_build_terrain(treb_mesh *mesh) {
    const uint32_t centre = mesh->vertex_count;
    add_terrain_vertex(mesh, 0.0, 0.0);
    treb_sincos directions[SECTOR_COUNT];
    for (int sector = 0; sector < SECTOR_COUNT; sector++) {
        directions[sector] = get_sector_direction(sector);
    }

    // The mountains end before ring 56, at 2911 m. Ring 57 is beyond TREB_TERRAIN_RADIUS.
    double radius = first_ring_radius;
    for (uint32_t ring = 0; ring < RING_COUNT; ring++) {
        add_ring(mesh, directions, ring == RING_COUNT - 1 ? horizon_radius : radius);
        const bool is_solid = radius / ring_ratio < TREB_TERRAIN_RADIUS;
        triangulate_ring(mesh, centre, ring, is_solid ? TREB_HIT_GROUND : TREB_HIT_NOTHING);
        radius *= ring_ratio;
    }
}

static void build_tree(treb_mesh_builder site, double height, double variation) {
    const treb_surface leaves = treb_mix_surfaces(
        TREB_SURFACE(52, 96, 52, ROCK), TREB_SURFACE(120, 144, 56, ROCK), variation * variation);
    const treb_mesh_builder crown = treb_set_surface(site, leaves);
    if (variation < 0.72) {
        TREB_ADD_LATHE(crown, 5, {-0.05 * height, 0.34 * height}, {0.8 * height, 0.0});
        TREB_ADD_LATHE(crown, 5, {0.42 * height, 0.23 * height}, {1.15 * height, 0.0});
        return;
    }
    TREB_ADD_LATHE(treb_set_surface(site, TREB_DARK_TIMBER), 3, {-3.0, 0.07 * height},
                   {0.7 * height, 0.0});
    TREB_ADD_LATHE(crown, 6, {0.14 * height, 0.0}, {0.36 * height, 0.4 * height},
                   {0.72 * height, 0.32 * height}, {0.92 * height, 0.0});
}

static bool is_wooded(double x, double z) {
    const treb_vec3 from_field = {(x - 80.0) * 0.62, 0.0, z};
    return treb_length(from_field) > 150.0 && get_city_radius(x, z) > 1.22 &&
           fabs(z - get_road_z(x)) > 14.0 && treb_sample_noise(x / 85.0 + 2.0, z / 85.0) > 0.22;
}

void treb_build_woods(treb_mesh *mesh) {
    const int tree_candidate_count = 1150;
    treb_random random = {5};
    for (int i = 0; i < tree_candidate_count; i++) {
        const double x = treb_random_uniform(&random, -330.0, 520.0);
        const double z = treb_random_uniform(&random, -480.0, 400.0);
        const double height = treb_random_uniform(&random, 11.0, 19.0);
        const double variation = treb_random_uniform(&random, 0.0, 1.0);
        if (!is_wooded(x, z)) continue;
        build_tree(treb_place_builder(mesh, x, z, 7.0 * x, TREB_HIT_GROUND), height, variation);
    }
}
