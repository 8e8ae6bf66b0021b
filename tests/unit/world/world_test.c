// Tests collision against the rendered mesh, and that the targets are reachable.
#include "engine/flight.h"
#include "support/suite.h"
#include "support/surfaces.h"
#include "world/targets.h"

static treb_world *world;

static void create_world(void) {
    world = treb_world_create();
}

static void destroy_world(void) {
    treb_world_destroy(world);
}

static treb_result simulate_in_world(const treb_config *config) {
    treb_problem problem;
    treb_recording *shot = treb_world_simulate_shot(world, config, &problem);
    EXPECT(shot, "%s", problem.message);
    const treb_result result = shot->result;
    treb_recording_release(shot);
    return result;
}

/// Returns a state above the field or city, aimed at the ground, or at the mountains if `is_far`.
static treb_flight_state make_random_throw(treb_random *random, bool is_far) {
    const double scale = is_far ? 6.0 : 1.0;
    const treb_vec3 aim = {
        scale * treb_random_uniform(random, 130.0, 430.0), treb_random_uniform(random, 0.0, 25.0),
        scale * treb_random_uniform(random, -200.0, 200.0) * treb_random_uniform(random, 0.0, 1.0)};
    treb_collision_query query = treb_make_collision_query(world, TREB_FIELD_STORMWIND);
    treb_vec3 from = {aim.x - treb_random_uniform(random, 20.0, 120.0), 0.0,
                      aim.z + treb_random_uniform(random, -40.0, 40.0)};
    from.y = treb_find_rest_height(&query, from, 2.0) + treb_random_uniform(random, 3.0, 30.0);
    const treb_vec3 velocity =
        treb_scale(treb_normalize(treb_sub(aim, from)), treb_random_uniform(random, 30.0, 300.0));
    return (treb_flight_state){.position = {from.x, from.y, from.z},
                               .velocity = {velocity.x, velocity.y, velocity.z}};
}

START_TEST(stone_stops_at_first_rendered_surface) {
    enum {
        THROW_COUNT = 700,
        MAX_TICKS = 4000
    };
    static treb_vec3 path[MAX_TICKS];
    treb_random random = {8};
    int hit_counts[TREB_HIT_COUNT] = {0};
    for (int trial = 0; trial < THROW_COUNT; trial++) {
        treb_config config = treb_default_config();
        config.projectile_diameter = treb_random_uniform(&random, 0.05, 1.0);
        const treb_machine machine = treb_machine_assemble(&config);
        treb_collision_query query = treb_make_collision_query(world, TREB_FIELD_STORMWIND);
        treb_flight flight = {.machine = &machine,
                              .ground = &(treb_ground){treb_collision_query_sweep, &query}};
        treb_flight_begin(&flight, make_random_throw(&random, trial % 5 == 0), 0.0);

        int count = 0;
        for (; !treb_flight_has_landed(&flight); count++) {
            EXPECT(count < MAX_TICKS - 1, "throw %d never lands", trial);
            path[count] = treb_rotate_to_world(&machine, flight.state.position);
            treb_flight_advance(&flight, count + 1);
        }
        const treb_vec3 impact = treb_rotate_to_world(&machine, flight.state.position);
        path[count] = treb_add_scaled(impact, flight.contact.normal, 1e-3);
        EXPECT(!path_intersects_mesh(world, path, count + 1), "throw %d passes through a surface",
               trial);

        const double contact_distance =
            flight.contact.hit == TREB_HIT_GROUND ? 0.0 : config.projectile_diameter / 2.0;
        const double distance = get_mesh_distance(world, impact, 2.0);
        // The ground stops only the centre, so `distance` may be less than `contact_distance`.
        EXPECT(distance < contact_distance + 1e-3, "throw %d stops %g m from anything", trial,
               distance);
        EXPECT(get_mesh_distance(world,
                                 treb_add_scaled(impact, flight.contact.normal, -contact_distance),
                                 1.0) < 1e-3,
               "throw %d does not touch what it hit", trial);
        hit_counts[flight.contact.hit]++;
    }
    for (treb_hit hit = TREB_HIT_GROUND; hit < TREB_HIT_COUNT; hit++) {
        ck_assert_msg(hit_counts[hit] > 0, "nothing hit the %s", treb_get_hit_name(hit));
    }
}
END_TEST

START_TEST(ground_has_no_gaps) {
    treb_collision_query query = treb_make_collision_query(world, TREB_FIELD_STORMWIND);
    treb_random random = {6};
    for (int trial = 0; trial < 20000; trial++) {
        const double radius = trial % 2 ? treb_random_uniform(&random, 2700.0, 3400.0)
                                        : pow(10.0, treb_random_uniform(&random, -2.0, 6.0));
        const treb_sincos direction =
            treb_sincos_degrees(trial % 3 ? treb_random_uniform(&random, 0.0, 360.0) : 0.0);
        const treb_vec3 start = {radius * direction.cos, 900.0, radius * direction.sin};
        treb_contact contact;
        EXPECT(treb_collision_query_sweep(&query, start, (treb_vec3){start.x, -50.0, start.z}, 0.1,
                                          &contact),
               "no ground at %g, %g", start.x, start.z);
    }
}
END_TEST

START_TEST(default_shot_hits_gate_and_double_weight_increases_range) {
    treb_config config = treb_default_config();
    const treb_result first = simulate_in_world(&config);
    ck_assert_int_eq(first.hit, TREB_HIT_GATE);
    config.counterweight_mass *= 2.0;
    ck_assert_double_gt(simulate_in_world(&config).range, first.range + 50.0);
    ck_assert_double_gt(simulate_in_world(&config).release_speed, first.release_speed);
}
END_TEST

START_TEST(each_target_is_reachable_within_slider_ranges) {
    const treb_target *target = &treb_targets[_i];
    const treb_param *weight = treb_param_find("counterweight_mass");
    treb_config config = treb_default_config();
    config.traverse =
        0.25 * round(4.0 * atan2(target->centre.z, target->centre.x) / TREB_RADIANS_PER_DEGREE);
    ck_assert_double_le(fabs(config.traverse), treb_param_find("traverse")->slider.max);

    int hit_count = 0;
    for (int step = 0; step < 100; step++) {
        config.counterweight_mass = weight->slider.min + weight->step * step;
        const treb_result result = simulate_in_world(&config);
        hit_count += treb_target_is_hit(target, &result);
    }
    ck_assert_msg(hit_count > 0, "no weight hits the %s", target->key);
}
END_TEST

START_TEST(a_world_for_collision_has_the_solids_of_the_rendered_one) {
    treb_world *other = treb_world_create_for_collision();
    ck_assert_uint_eq(other->mesh.solid_count, world->mesh.solid_count);
    for (uint32_t i = 0; i < world->mesh.solid_count; i++) {
        const treb_solid *expected = &world->mesh.solids[i];
        const treb_solid *solid = &other->mesh.solids[i];
        bool is_equal = solid->hit == expected->hit &&
                        solid->required_bits == expected->required_bits &&
                        solid->forbidden_bits == expected->forbidden_bits &&
                        solid->indices.count == expected->indices.count;
        for (uint32_t index = 0; is_equal && index < solid->indices.count; index++) {
            const treb_vec3 offset =
                treb_sub(treb_mesh_get_position(&other->mesh, solid->indices.first + index),
                         treb_mesh_get_position(&world->mesh, expected->indices.first + index));
            is_equal = treb_length(offset) == 0.0;
        }
        EXPECT(is_equal, "solid %u differs", i);
    }
    treb_world_destroy(other);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, create_world, destroy_world);
    tcase_add_test(tests, stone_stops_at_first_rendered_surface);
    tcase_add_test(tests, ground_has_no_gaps);
    tcase_add_test(tests, a_world_for_collision_has_the_solids_of_the_rendered_one);
    tcase_add_test(tests, default_shot_hits_gate_and_double_weight_increases_range);
    tcase_add_loop_test(tests, each_target_is_reachable_within_slider_ranges, 0, TREB_TARGET_COUNT);
}
