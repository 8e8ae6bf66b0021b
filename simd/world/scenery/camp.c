#include "world/scenery/camp.h"

#include "world/scenery/masonry.h"
#include "world/scenery/terrain.h"

#define CANVAS TREB_SURFACE(226, 212, 180, PLAIN)

static void build_tent(treb_mesh_builder site) {
    TREB_ADD_LATHE(treb_set_surface(site, CANVAS), 10, {-0.3, 2.9}, {1.8, 2.6});
    TREB_ADD_LATHE(treb_set_surface(site, TREB_RED_CLOTH), 10, {1.55, 2.75}, {1.95, 2.75});
    TREB_ADD_LATHE(treb_set_surface(site, CANVAS), 10, {1.95, 2.75}, {2.9, 1.1}, {4.0, 0.0});
    const treb_vec3 peak = {-2.56, 1.6, 0.0};
    treb_add_face(treb_set_surface(site, TREB_SURFACE(46, 36, 28, PLAIN)),
                  (treb_vec3){-2.8, 0.0, -0.7}, (treb_vec3){-2.8, 0.0, 0.7}, peak, peak);
    treb_add_flag(treb_set_surface(site, TREB_RED_CLOTH), (treb_vec3){0, 3.8, 0}, 1.5);
}

static void build_barrel(treb_mesh_builder site) {
    TREB_ADD_LATHE(treb_set_surface(site, TREB_PLANKS), 8, {0, 0.4}, {0.55, 0.5}, {1.1, 0.4},
                   {1.1, 0});
    TREB_ADD_LATHE(treb_set_surface(site, TREB_IRON), 8, {0.2, 0.45}, {0.3, 0.47});
    TREB_ADD_LATHE(treb_set_surface(site, TREB_IRON), 8, {0.8, 0.47}, {0.9, 0.45});
}

static void build_stores(treb_mesh_builder site) {
    const treb_mesh_builder crate = treb_set_surface(site, TREB_SURFACE(176, 136, 88, PLANKS));
    treb_add_block(crate, (treb_vec3){-0.7, -0.2, -0.7}, (treb_vec3){0.7, 1.1, 0.7});
    treb_add_block(treb_move_builder(crate, 0, 0, 25.0), (treb_vec3){-0.45, 1.1, -0.45},
                   (treb_vec3){0.45, 1.8, 0.45});
    build_barrel(treb_move_builder(site, 0.2, 1.5, 0));
    build_barrel(treb_move_builder(site, 1.3, 1.0, 0));
}

static void build_shot_pile(treb_mesh_builder site) {
    const int layer_count = 3;
    const double radius = 0.3;
    site.surface = TREB_ROCK;
    for (int layer = 0; layer < layer_count; layer++) {
        const int row_count = layer_count - layer;
        for (int ball = 0; ball < row_count * row_count; ball++) {
            const int row = ball / row_count;
            const double x = radius * (2 * row + layer);
            const double y = radius * (0.9 + 1.4 * layer);
            const double z = radius * (2 * (ball % row_count) + layer);
            TREB_ADD_LATHE(treb_move_builder(site, x, z, 23.0 * ball), 7,
                           {y - radius, 0.3 * radius}, {y - 0.3 * radius, radius},
                           {y + 0.35 * radius, radius}, {y + 0.85 * radius, 0.55 * radius},
                           {y + radius, 0});
        }
    }
}

static void build_log_stack(treb_mesh_builder site) {
    for (int log = 0; log < 5; log++) {
        const bool is_top_layer = log >= 3;
        const treb_vec3 end = {-2.6 + 0.2 * log, is_top_layer ? 0.75 : 0.25,
                               is_top_layer ? 0.6 * log - 1.5 : 0.6 * log};
        treb_add_rod(treb_set_surface(site, log % 2 ? TREB_TIMBER : TREB_PALE_TIMBER), 7, end,
                     (treb_vec3){end.x + 5.0, end.y, end.z}, 0.3);
    }
}

static void build_cart(treb_mesh_builder site) {
    const treb_mesh_builder dark = treb_set_surface(site, TREB_DARK_TIMBER);
    treb_add_tapered_block(treb_set_surface(site, TREB_PLANKS), (treb_vec3){-1.6, 0.75, -0.8},
                           (treb_vec3){1.6, 1.6, 0.8}, -0.15, -0.1);
    treb_add_tapered_block(treb_set_surface(site, CANVAS), (treb_vec3){-1.5, 1.6, -0.8},
                           (treb_vec3){1.5, 2.1, 0.8}, 0.5, 0.45);
    for (int side = -1; side <= 1; side += 2) {
        treb_add_rod(dark, 10, (treb_vec3){-0.3, 0.75, 0.95 * side},
                     (treb_vec3){-0.3, 0.75, 1.1 * side}, 0.8);
        treb_add_rod(dark, 4, (treb_vec3){1.4, 0.85, 0.6 * side},
                     (treb_vec3){4.0, 0.05, 0.5 * side}, 0.08);
    }
}

static void build_mantlet(treb_mesh_builder site) {
    treb_add_tapered_block(treb_set_surface(site, TREB_PLANKS), (treb_vec3){0, -0.3, -1.7},
                           (treb_vec3){0.3, 2.5, 1.7}, 0.05, 0.1);
    for (int side = -1; side <= 1; side += 2) {
        treb_add_rod(treb_set_surface(site, TREB_DARK_TIMBER), 4, (treb_vec3){0, 2.0, 1.2 * side},
                     (treb_vec3){-1.6, -0.2, 1.2 * side}, 0.1);
    }
}

static const struct {
    void (*build)(treb_mesh_builder site);
    double x, z, degrees;
} camp[] = {
    {build_shot_pile, -3, 10.5, 20}, {build_stores, 6, 12, 30},    {build_log_stack, 4, -13, 12},
    {build_stores, -9, -12, 100},    {build_cart, 17, -15, -25},   {build_shot_pile, 12, -10, 0},
    {build_tent, 4, -38, -70},       {build_tent, 16, -42, -50},   {build_tent, 30, -37, -40},
    {build_tent, -12, -42, -90},     {build_tent, -30, -40, -110}, {build_tent, 26, 40, 20},
    {build_tent, 14, 48, 60},        {build_stores, 23, -33, 0},   {build_cart, 36, 26, 150},
    {build_mantlet, 44, 12, 5},      {build_mantlet, 46, -9, -8},  {build_mantlet, 42, 18, 14},
    {build_log_stack, 22, 24, 70},   {build_cart, 96, -32, 10},    {build_stores, 58, 30, 0},
};

void treb_build_camp(treb_mesh *mesh) {
    for (int i = 0; i < TREB_COUNT(camp); i++) {
        camp[i].build(
            treb_place_builder(mesh, camp[i].x, camp[i].z, camp[i].degrees, TREB_HIT_BUILDING));
    }
}
