#include "world/machine/unit_shapes.h"

#include "world/mesh/primitives.h"

enum {
    BALL_BAND_COUNT = 6,
    ROPE_BAND_COUNT = 12,
};

static void add_ball(treb_mesh_builder builder) {
    treb_profile_point profile[BALL_BAND_COUNT + 1];
    for (int i = 0; i <= BALL_BAND_COUNT; i++) {
        const treb_sincos latitude = treb_sincos_degrees(180.0 * i / BALL_BAND_COUNT - 90.0);
        profile[i] = (treb_profile_point){latitude.sin, latitude.cos};
    }
    treb_add_lathe(builder, 10, profile, BALL_BAND_COUNT + 1);
}

/// Adds a tube that is subdivided along y, so that the vertex shader can make the rope sag.
static void add_rope(treb_mesh_builder builder) {
    treb_profile_point profile[ROPE_BAND_COUNT + 1];
    for (int i = 0; i <= ROPE_BAND_COUNT; i++) {
        profile[i] = (treb_profile_point){2.0 * i / ROPE_BAND_COUNT - 1.0, 1.0};
    }
    treb_add_lathe(builder, 5, profile, ROPE_BAND_COUNT + 1);
}

void treb_build_unit_shape(treb_mesh *mesh, treb_part_shape shape) {
    const treb_mesh_builder builder = {.mesh = mesh, .rotation.cos = 1.0, .hit = TREB_HIT_NOTHING};
    if (shape == TREB_PART_BOX) {
        treb_add_block(builder, (treb_vec3){-1, -1, -1}, (treb_vec3){1, 1, 1});
        treb_add_face(builder, (treb_vec3){-1, -1, -1}, (treb_vec3){1, -1, -1},
                      (treb_vec3){1, -1, 1}, (treb_vec3){-1, -1, 1});
    } else if (shape == TREB_PART_CYLINDER) {
        treb_add_rod(builder, 14, (treb_vec3){0, -1, 0}, (treb_vec3){0, 1, 0}, 1.0);
    } else if (shape == TREB_PART_BALL) {
        add_ball(builder);
    } else if (shape == TREB_PART_HOOP) {
        TREB_ADD_LATHE(builder, 18, {-1, 0.84}, {-1, 1}, {1, 1}, {1, 0.84}, {-1, 0.84});
    } else {
        add_rope(builder);
    }
}
