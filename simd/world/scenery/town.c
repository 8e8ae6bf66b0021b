#include "world/scenery/town.h"

#include "engine/math/random.h"
#include "world/scenery/masonry.h"
#include "world/scenery/terrain.h"
#include "world/scenery/walls.h"

static const int street_count = 7;

typedef struct landmark {
    double x, z;
    double radius; ///< Of the footprint.
    double height; ///< Of a spire's eaves.
    void (*build)(treb_mesh_builder site, const struct landmark *spec);
} landmark;

static void build_keep(treb_mesh_builder site, const landmark *spec) {
    (void)spec;
    const treb_mesh_builder white = treb_set_surface(site, TREB_WHITE_STONE);
    const treb_mesh_builder windowed = treb_set_surface(site, TREB_WINDOWED_STONE);
    treb_add_block(white, (treb_vec3){-28, TREB_FOUNDATION_Y, -34}, (treb_vec3){28, 30, 34});
    treb_add_battlements(white, -28.0, 30.0, -28.0, 28.0);
    treb_add_building(windowed, (treb_vec3){15, 54, 25}, 18.0, TREB_BLUE_ROOF);
    treb_add_building(treb_move_builder(windowed, -10, 0, 90.0), (treb_vec3){9, 50, 12}, 14.0,
                      TREB_BLUE_ROOF);
    treb_add_roofed_tower(treb_move_builder(site, 12, 0, 0), 10.0, 92.0, TREB_BLUE_ROOF);
    for (int side = -1; side <= 1; side += 2) {
        const double z = 34.0 * side;
        treb_add_roofed_tower(treb_move_builder(site, -28, z, 0), 7.0, 46.0, TREB_BLUE_ROOF);
        treb_add_roofed_tower(treb_move_builder(site, 28, z, 0), 7.0, 52.0, TREB_BLUE_ROOF);
        treb_add_roofed_tower(treb_move_builder(site, -8, 22.0 * side, 0), 5.0, 76.0,
                              TREB_GOLD_ROOF);
        treb_add_banner(site, (treb_vec3){-29.0, 28.0, 13.0 * side}, 7.0);
    }
}

static void build_belfry(treb_mesh_builder site, double half_width, double height) {
    const treb_mesh_builder gold = treb_set_surface(site, TREB_GOLD_ROOF);
    treb_add_block(treb_set_surface(site, TREB_WINDOWED_STONE),
                   (treb_vec3){-half_width, TREB_FOUNDATION_Y, -half_width},
                   (treb_vec3){half_width, height, half_width});
    TREB_ADD_LATHE(gold, 8, {height, half_width}, {height + 6.0 * half_width, 0.0});
    for (int corner = 0; corner < 4; corner++) {
        const treb_mesh_builder rotated = treb_move_builder(gold, 0, 0, 90.0 * corner);
        const treb_mesh_builder pinnacle = treb_move_builder(rotated, half_width, half_width, 0);
        TREB_ADD_LATHE(treb_set_surface(pinnacle, TREB_WHITE_STONE), 4, {TREB_FOUNDATION_Y, 2.2},
                       {height + 2.0, 1.6});
        TREB_ADD_LATHE(pinnacle, 4, {height + 2.0, 1.9}, {height + 12.0, 0.0});
    }
}

static void build_cathedral(treb_mesh_builder site, const landmark *spec) {
    (void)spec;
    const treb_mesh_builder windowed = treb_set_surface(site, TREB_WINDOWED_STONE);
    treb_add_building(treb_move_builder(windowed, 0, 0, 90.0), (treb_vec3){11, 48, 32}, 17.0,
                      TREB_BLUE_ROOF);
    treb_add_building(treb_move_builder(windowed, 10, 0, 0), (treb_vec3){9, 44, 30}, 15.0,
                      TREB_BLUE_ROOF);
    build_belfry(treb_move_builder(site, 10, 0, 0), 7.0, 78.0);
    build_belfry(treb_move_builder(site, -28, -16, 0), 5.5, 62.0);
    build_belfry(treb_move_builder(site, -28, 16, 0), 5.5, 62.0);

    // The rose window.
    treb_add_rod(treb_set_surface(site, TREB_GOLD), 12, (treb_vec3){-32.4, 47, 0},
                 (treb_vec3){-32, 47, 0}, 6.2);
    treb_add_rod(treb_set_surface(site, TREB_SURFACE(52, 84, 170, ROOF)), 12,
                 (treb_vec3){-32.7, 47, 0}, (treb_vec3){-32, 47, 0}, 5.2);
}

static void build_spire(treb_mesh_builder site, const landmark *spec) {
    const double radius = spec->radius - 3.0;
    const treb_surface roof = radius < 5.0 ? TREB_GOLD_ROOF : TREB_BLUE_ROOF;
    treb_add_roofed_tower(site, radius, spec->height, roof);
    treb_add_roofed_tower(treb_move_builder(site, -0.7 * radius, radius, 0), 0.5 * radius,
                          0.68 * spec->height, TREB_BLUE_ROOF);
}

static const landmark landmarks[] = {
    {440, 18, 46, 0, build_keep},      {392, -92, 38, 0, build_cathedral},
    {372, 92, 10, 66, build_spire},    {330, 178, 9, 58, build_spire},
    {286, 96, 7.5, 46, build_spire},   {282, -74, 7.5, 44, build_spire},
    {330, -186, 10, 70, build_spire},  {410, -212, 7.5, 60, build_spire},
    {430, 205, 7.5, 64, build_spire},  {500, -60, 9, 70, build_spire},
    {296, -140, 8.5, 42, build_spire},
};

/// Returns whether the footprint of any landmark is within `margin` of (`x`, `z`) [m].
static bool is_near_landmark(double x, double z, double margin) {
    for (int i = 0; i < TREB_COUNT(landmarks); i++) {
        const treb_vec3 offset = {x - landmarks[i].x, 0.0, z - landmarks[i].z};
        if (treb_length(offset) < landmarks[i].radius + margin) return true;
    }
    return false;
}

static treb_surface sample_roof_surface(treb_random *random) {
    const double fraction = treb_random_uniform(random, 0.0, 1.0);
    const treb_surface slate =
        treb_mix_surfaces(TREB_BLUE_ROOF, TREB_SURFACE(74, 112, 168, ROOF), fraction);
    return treb_shade_surface(fraction < 0.24 ? TREB_GOLD_ROOF : slate,
                              treb_random_uniform(random, 0.85, 1.1));
}

static void build_house(treb_mesh_builder site, treb_random *random) {
    const double half_width = treb_random_uniform(random, 5.0, 7.0);
    const double eaves = treb_random_uniform(random, 12.0, 23.0);
    const double half_length = treb_random_uniform(random, 7.0, 11.0);
    const double rise = half_width * treb_random_uniform(random, 1.1, 1.6);
    const double tint = treb_random_uniform(random, 0.0, 1.0);
    const treb_surface roof = sample_roof_surface(random);

    site.surface = treb_mix_surfaces(TREB_SURFACE(244, 238, 224, FACADE),
                                     TREB_SURFACE(232, 210, 170, FACADE), tint);
    treb_add_building(site, (treb_vec3){half_width, eaves, half_length}, rise, roof);
    if (tint > 0.5) {
        treb_add_block(treb_set_surface(site, TREB_GREY_STONE), (treb_vec3){1.0, eaves, 3.0},
                       (treb_vec3){2.6, eaves + rise + 1.5, 4.8});
    }
}

static bool is_free_plot(double x, double z) {
    const bool is_on_main_street = x < 420.0 && fabs(z) < (x < 262.0 ? 34.0 : 12.0);
    return !is_on_main_street && treb_get_wall_distance(x, z) > 13.0 &&
           !is_near_landmark(x, z, 6.0);
}

void treb_build_town(treb_mesh *mesh) {
    treb_random random = {11};
    for (int street = 0; street < street_count; street++) {
        const double radius_fraction = 0.91 - 0.108 * street; // 1 at the outer wall.
        const int plot_count = (int)(66.0 * radius_fraction);
        for (int plot = 0; plot < plot_count; plot++) {
            const double degrees =
                360.0 * (plot + treb_random_uniform(&random, 0.0, 0.3)) / plot_count;
            const treb_sincos direction = treb_sincos_degrees(degrees);
            const double x = 420.0 + 200.0 * radius_fraction * direction.cos;
            const double z = 280.0 * radius_fraction * direction.sin;
            const double rotation = treb_random_uniform(&random, 0.0, 1.0) < 0.45 ? 90.0 : 0.0;
            if (!is_free_plot(x, z)) continue;
            build_house(treb_place_builder(mesh, x, z, degrees + rotation, TREB_HIT_BUILDING),
                        &random);
        }
    }
    for (int i = 0; i < TREB_COUNT(landmarks); i++) {
        const landmark *entry = &landmarks[i];
        entry->build(treb_place_builder(mesh, entry->x, entry->z, 0.0, TREB_HIT_BUILDING), entry);
    }
}
