// Tests the projectile's motion after impact against the drawn triangles, and the marks it leaves.
#include "animation/frames.h"
#include "room/damage/impact_marks.h"
#include "support/suite.h"
#include "support/surfaces.h"
#include "world/crater.h"
#include "world/enclosure.h"
#include "world/rebound.h"
#include "world/setting.h"

static treb_world *world;

static void create_world(void) {
    world = treb_world_create();
}

static void destroy_world(void) {
    treb_world_destroy(world);
}

static treb_config get_preset(const char *name) {
    treb_config config;
    ck_assert(treb_preset_config(name, &config, &(treb_problem){0}));
    return config;
}

static treb_recording *simulate_shot(const treb_config *config) {
    treb_recording *shot = treb_world_simulate_shot(world, config, &(treb_problem){0});
    ck_assert_ptr_nonnull(shot);
    return shot;
}

static treb_vec3 get_drawn_position(const treb_frame *frame) {
    return (treb_vec3){frame->stone[0], frame->stone[1] + frame->stone_lift, frame->stone[2]};
}

/// Returns the height of the apex that follows the ground contact `contact_index`, from 0 [m].
static double find_apex(const treb_rebound *rebound, int contact_index) {
    const treb_vec3 *positions = rebound->positions;
    for (int i = 1; i + 1 < rebound->count; i++) {
        const bool is_apex =
            positions[i].y > positions[i - 1].y && positions[i].y >= positions[i + 1].y;
        if (is_apex && contact_index-- == 0) return positions[i].y;
    }
    return 0.0;
}

START_TEST(stone_crosses_no_drawn_surface_and_rests_on_one) {
    treb_random random = {21};
    unsigned hit_kinds = 0;
    for (uint32_t trial = 0; trial < 80; trial++) {
        treb_config config = treb_default_config();
        config.counterweight_mass = treb_random_uniform(&random, 2000.0, 6500.0);
        config.traverse = treb_random_uniform(&random, -20.0, 20.0);
        treb_recording *shot = simulate_shot(&config);
        treb_collision_query query = treb_make_floor_query(world, &config);
        treb_rebound rebound;
        treb_simulate_rebound(&query, shot, trial, &rebound);

        const double radius = shot->machine.config.projectile_diameter / 2.0;
        const treb_vec3 rest = rebound.positions[rebound.count - 1];
        const double distance = get_mesh_distance(world, rest, 1.0);
        EXPECT(rebound.count < TREB_MAX_REBOUND_SAMPLES, "shot %u does not stop", trial);
        EXPECT(distance < 1.01 * radius && distance > 0.4 * radius, "shot %u: %g m", trial,
               distance);
        // The first position of a hit on the ground lies in its surface.
        EXPECT(!path_intersects_mesh(world, &rebound.positions[1], rebound.count - 1), "shot %u",
               trial);
        EXPECT(treb_length(treb_sub(rest, shot->result.impact_point)) > radius, "shot %u", trial);
        hit_kinds |= 1U << shot->result.hit;
        treb_recording_release(shot);
    }
    ck_assert_int_ge(__builtin_popcount(hit_kinds), 4);
}
END_TEST

START_TEST(frames_end_at_the_resting_mark_and_keep_the_readouts_of_the_impact) {
    static const char *const presets[] = {"stormwind", "loose", "garden", "desk"};
    const treb_config config = get_preset(presets[_i]);
    treb_recording *shot = simulate_shot(&config);
    treb_collision_query query = treb_make_floor_query(world, &config);
    const treb_animation animation = treb_animate_shot_with_query(&query, shot, 7, false);
    treb_decal marks[TREB_MAX_IMPACT_MARKS];
    const int count = treb_make_impact_marks(&query, shot, 1, 7, marks);

    const treb_frame *impact = &animation.frames[shot->tick_count - 1];
    const treb_frame *last = &animation.frames[animation.count - 1];
    ck_assert_int_gt(count, 0);
    const treb_vec3 rest = treb_unpack_vec3(marks[count - 1].position);
    ck_assert_double_lt(treb_length(treb_sub(get_drawn_position(last), rest)), 1e-4);
    ck_assert_double_lt(treb_length(treb_sub(get_drawn_position(last - 1), rest)), 1e-4);
    ck_assert(last->stone[1] == impact->stone[1] && last->speed == impact->speed &&
              last->distance == impact->distance);
    free(animation.frames);
    treb_recording_release(shot);
}
END_TEST

START_TEST(table_tennis_ball_bounces_indoors_and_leaves_no_crater) {
    const treb_config config = get_preset("desk");
    treb_recording *shot = simulate_shot(&config);
    treb_collision_query query = treb_make_floor_query(world, &config);
    treb_rebound rebound;
    treb_simulate_rebound(&query, shot, 1, &rebound);
    const double radius = shot->machine.config.projectile_diameter / 2.0;
    const double height_ratio =
        (find_apex(&rebound, 2) - radius) / (find_apex(&rebound, 1) - radius);
    EXPECT(height_ratio > 0.55 && height_ratio < 0.8, "the ratio is %g", height_ratio);

    treb_decal marks[TREB_MAX_IMPACT_MARKS];
    ck_assert_int_eq(treb_make_impact_marks(&query, shot, 1, 1, marks), 1);
    ck_assert(marks[0].severity == (float)TREB_PROJECTILE_TABLE_TENNIS_BALL);
    EXPECT_NEAR(marks[0].position[1], radius, 1e-4);
    ck_assert_double_eq(treb_get_crater_radius(shot), 0.0);
    treb_recording_release(shot);
}
END_TEST

START_TEST(pumpkin_leaves_pulp_at_the_impact_point) {
    const treb_config config = get_preset("pumpkin");
    treb_recording *shot = simulate_shot(&config);
    treb_collision_query query = treb_make_floor_query(world, &config);
    treb_decal marks[TREB_MAX_IMPACT_MARKS];
    ck_assert_int_eq(treb_make_impact_marks(&query, shot, 1, 1, marks), 1);
    ck_assert(marks[0].severity == (float)TREB_PROJECTILE_PUMPKIN);
    EXPECT_NEAR(marks[0].position[0], shot->result.impact_point.x, 1e-3);
    ck_assert_double_gt(marks[0].radius, shot->machine.config.projectile_diameter);
    treb_recording_release(shot);
}
END_TEST

START_TEST(stone_that_lands_on_a_terrace_does_not_enter_it) {
    treb_config config = get_preset("loose");
    config.target_height = 12.0;
    treb_recording *shot = simulate_shot(&config);
    treb_collision_query query = treb_make_floor_query(world, &config);
    treb_rebound rebound;
    treb_simulate_rebound(&query, shot, 1, &rebound);
    ck_assert_int_gt(rebound.count, 30);
    for (int i = 0; i < rebound.count; i++) {
        EXPECT(rebound.positions[i].y > 12.0 - 1e-6, "position %d", i);
    }
    ck_assert(rebound.rests_on_part); // The terrace moves with the prediction.
    treb_recording_release(shot);
}
END_TEST

START_TEST(ball_rebounds_from_the_wall_of_the_hall) {
    const treb_config config = get_preset("desk");
    treb_recording *shot = simulate_shot(&config);
    const double wall_x = treb_get_enclosure(&shot->machine).clearance;
    shot->result.impact_point.x = wall_x - 0.3;
    treb_collision_query query = treb_make_floor_query(world, &config);
    treb_rebound rebound;
    treb_simulate_rebound(&query, shot, 1, &rebound);
    for (int i = 0; i < rebound.count; i++) {
        EXPECT(rebound.positions[i].x < wall_x, "position %d", i);
    }
    ck_assert_double_lt(rebound.positions[rebound.count - 1].x, wall_x - 0.3);
    treb_recording_release(shot);
}
END_TEST

START_TEST(marks_that_lose_their_support_fall_or_are_removed) {
    treb_decal stone = {{150.0F, 30.0F, 0.0F}, 0.2F, .kind = TREB_DECAL_PROJECTILE};
    treb_decal pulp = stone;
    pulp.severity = TREB_PROJECTILE_PUMPKIN;
    pulp.normal[0] = -1.0F;
    treb_collision_query query = treb_make_collision_query(world, TREB_FIELD_STORMWIND);
    ck_assert(!treb_settle_mark(&query, &pulp));
    treb_pack_vec3(pulp.position, (treb_vec3){216.0, 6.0, 3.0}); // On the gate's doors.
    ck_assert(treb_settle_mark(&query, &pulp));
    ck_assert(treb_settle_mark(&query, &stone));
    EXPECT_NEAR(get_mesh_distance(world, treb_unpack_vec3(stone.position), 1.0), 0.2, 0.01);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, create_world, destroy_world);
    tcase_add_test(tests, stone_crosses_no_drawn_surface_and_rests_on_one);
    tcase_add_loop_test(tests, frames_end_at_the_resting_mark_and_keep_the_readouts_of_the_impact,
                        0, 4);
    tcase_add_test(tests, table_tennis_ball_bounces_indoors_and_leaves_no_crater);
    tcase_add_test(tests, pumpkin_leaves_pulp_at_the_impact_point);
    tcase_add_test(tests, stone_that_lands_on_a_terrace_does_not_enter_it);
    tcase_add_test(tests, ball_rebounds_from_the_wall_of_the_hall);
    tcase_add_test(tests, marks_that_lose_their_support_fall_or_are_removed);
}
