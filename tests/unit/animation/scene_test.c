// Tests the SCENE message against the world's mesh.
#include "animation/scene.h"
#include "support/suite.h"

/// Returns the height of the terrain's triangles at (`point.x`, `point.z`).
static double find_ground_height(const treb_world *world, treb_vec3 point) {
    const treb_index_range range = world->groups[TREB_GROUP_TERRAIN];
    for (uint32_t index = range.first; index < range.first + range.count; index += 3) {
        const treb_vec3 a = treb_sub(treb_mesh_get_position(&world->mesh, index), point);
        const treb_vec3 b = treb_sub(treb_mesh_get_position(&world->mesh, index + 1), point);
        const treb_vec3 c = treb_sub(treb_mesh_get_position(&world->mesh, index + 2), point);
        const treb_vec3 weights = {treb_cross(b, c).y, treb_cross(c, a).y, treb_cross(a, b).y};
        if (weights.x < 0.0 || weights.y < 0.0 || weights.z < 0.0) continue;
        return point.y +
               treb_dot(weights, (treb_vec3){a.y, b.y, c.y}) / (weights.x + weights.y + weights.z);
    }
    return NAN;
}

START_TEST(shortened_foundations_stay_below_the_drawn_ground) {
    treb_world *world = treb_world_create();
    treb_buffer bytes = {0};
    treb_wire_message scene;
    treb_encode_scene(world, &bytes);
    ck_assert(treb_wire_decode(bytes.data, bytes.size, &scene));

    const treb_vertex *vertices = scene.sections[TREB_SCENE_VERTICES].records;
    int moved_count = 0;
    for (uint32_t i = 0; i < world->mesh.vertex_count; i++) {
        const treb_vec3 position = treb_unpack_vec3(vertices[i].position);
        if (position.y == world->mesh.vertices[i].position[1]) continue;
        ck_assert_double_lt(position.y, find_ground_height(world, position));
        moved_count++;
    }
    ck_assert_int_gt(moved_count, 0);
    treb_buffer_free(&bytes);
    treb_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, shortened_foundations_stay_below_the_drawn_ground);
}
