// Release, flight and scatter.
#include "engine/config/scatter.h"
#include "support/suite.h"

static treb_config make_vacuum_config(int variant) {
    treb_config config = variant == 0 ? make_loose_config() : make_ideal_desk_config();
    config.air_density = 0.0;
    config.traverse = variant == 0 ? 0.0 : 25.0;
    return config;
}

START_TEST(in_a_vacuum_the_stone_follows_the_parabola) {
    const treb_config config = make_vacuum_config(_i);
    treb_recording *shot = record_shot(&config);
    const treb_result *result = &shot->result;
    const treb_vec3 start = shot->release_tick.position;
    const treb_vec3 velocity = shot->release_tick.velocity;
    const double g = config.gravity;
    const double landing_rate = sqrt(velocity.y * velocity.y + 2.0 * g * start.y);
    const double flight_time = (velocity.y + landing_rate) / g;
    const treb_vec3 landing = treb_add_scaled(start, velocity, flight_time);

    // The integrator follows a parabola exactly, so only rounding is left.
    EXPECT_NEAR(result->flight_time, flight_time, 1e-10);
    EXPECT_NEAR(result->range, hypot(landing.x, landing.z), 1e-9);
    EXPECT_NEAR(result->impact_point.z / result->impact_point.x,
                tan(config.traverse * TREB_PI / 180), 1e-12);
    EXPECT_NEAR(result->drift, 0.0, 0.0);
    EXPECT_NEAR(result->apex, start.y + velocity.y * velocity.y / (2.0 * g), 1e-10);
    EXPECT_NEAR(result->impact_speed, hypot(hypot(velocity.x, velocity.z), landing_rate), 1e-10);
    for (int i = (int)ceil(result->release_time * TREB_TICK_RATE); i < shot->tick_count - 1; i++) {
        const double t = (double)i / TREB_TICK_RATE - result->release_time;
        EXPECT_NEAR(shot->ticks[i].position.y, start.y + velocity.y * t - g * t * t / 2.0, 1e-9);
    }
    treb_recording_release(shot);
}
END_TEST

START_TEST(position_and_velocity_are_continuous_at_release) {
    treb_config config = treb_default_config();
    config.pin_angle += 3.0 * _i; // So that release falls at different points of its step.
    treb_recording *shot = record_shot(&config);
    const treb_tick *release = &shot->release_tick;
    const int tick_before = (int)(shot->result.release_time * TREB_TICK_RATE);
    EXPECT_NEAR(release->whip_angle / TREB_RADIANS_PER_DEGREE, config.pin_angle, 1e-9);

    // Between release and each neighbouring tick, distance is mean velocity × `time_offset`. The
    // error is jerk × t³ / 12: about 1e-4 m, against 0.4 m of travel per tick.
    for (int i = tick_before; i <= tick_before + 1; i++) {
        const treb_tick *tick = &shot->ticks[i];
        const double time_offset = (double)i / TREB_TICK_RATE - shot->result.release_time;
        const treb_vec3 mean_velocity = treb_lerp(tick->velocity, release->velocity, 0.5);
        const double sling_acceleration =
            i == tick_before ? release->loads.tension / config.projectile_mass : 0.0;
        const double max_acceleration = 1.1 * (sling_acceleration + config.gravity + 1.0);
        EXPECT_NEAR(
            treb_length(treb_sub(tick->position,
                                 treb_add_scaled(release->position, mean_velocity, time_offset))),
            0.0, 1e-4);
        EXPECT_NEAR(treb_length(treb_sub(tick->velocity, release->velocity)), 0.0,
                    max_acceleration * fabs(time_offset));
    }
    treb_recording_release(shot);
}
END_TEST

START_TEST(a_crest_past_the_pin_within_one_step_releases_the_stone) {
    treb_config config = make_loose_config();
    config.sling_length = 2.0;
    config.pin_angle = 0.0;
    treb_recording *shot = record_shot(&config);
    const treb_tick *peak = &shot->ticks[(int)(0.8 * TREB_TICK_RATE)];
    while (peak[1].whip_angle > peak->whip_angle) {
        peak++;
    }
    const double slope = (peak[1].whip_angle - peak[-1].whip_angle) / 2.0;
    const double curvature = peak[1].whip_angle + peak[-1].whip_angle - 2.0 * peak->whip_angle;
    const double crest_time = ((double)(peak - shot->ticks) - slope / curvature) / TREB_TICK_RATE;
    treb_recording_release(shot);

    // Bisects to the discontinuity. `lower_pin` must release at the crest, which is 0.6 ms from the
    // nearest step; `crest_time`, from a parabola through the ticks, is accurate to 0.2 ms.
    double lower_pin = -37.0;
    double upper_pin = -36.75;
    for (int iteration = 0; iteration < 40; iteration++) {
        config.pin_angle = (lower_pin + upper_pin) / 2.0;
        *(simulate_result(&config).release_time < 0.95 ? &lower_pin : &upper_pin) =
            config.pin_angle;
    }
    config.pin_angle = lower_pin;
    EXPECT_NEAR(simulate_result(&config).release_time, crest_time, 3e-4);
}
END_TEST

START_TEST(a_sphere_reaches_terminal_speed_and_wind_speed) {
    treb_config config = treb_default_config();
    config.projectile_mass = 2.0;
    config.projectile_diameter = 0.7;
    config.pin_angle = -60.0;
    config.wind_speed = 3.0;
    config.wind_direction = 90.0;
    config.gravity = 25.0;
    config.air_density = 10.0;
    treb_machine machine = treb_machine_assemble(&config);
    treb_flight_state stone = {.velocity = {30.0, 30.0, 0.0}};
    for (int step = 0; step < 5000; step++) {
        treb_step_flight(&machine.model.stone, &stone, 0.002);
    }
    const double area = TREB_PI * 0.35 * 0.35;
    EXPECT_NEAR(stone.velocity.y, -sqrt(2.0 * 2.0 * 25.0 / (10.0 * 0.47 * area)), 1e-9);
    EXPECT_NEAR(stone.velocity.z, 3.0, 1e-9);
}
END_TEST

START_TEST(rotating_machine_and_wind_together_keeps_range_and_drift) {
    treb_config config = make_ideal_siege_config();
    config.wind_speed = 12.0;
    config.wind_direction = 70.0;
    const treb_result unrotated = simulate_result(&config);
    config.traverse = -40.0;
    config.wind_direction = 30.0;
    const treb_result rotated = simulate_result(&config);
    ck_assert_double_gt(unrotated.drift, 1.0);
    EXPECT_NEAR(rotated.range, unrotated.range, 1e-9);
    EXPECT_NEAR(rotated.drift, unrotated.drift, 1e-9);
    ck_assert_double_lt(rotated.impact_point.z, -100.0);
}
END_TEST

START_TEST(the_seed_matters_only_when_there_is_scatter) {
    treb_config config = make_ideal_siege_config();
    const uint64_t nominal_hash = simulate_result(&config).hash;
    config.seed = 77.0;
    ck_assert_uint_eq(simulate_result(&config).hash, nominal_hash);

    config.gust_speed = 2.0;
    const uint64_t gust_hash = simulate_result(&config).hash;
    ck_assert_uint_ne(gust_hash, nominal_hash);
    ck_assert_uint_eq(simulate_result(&config).hash, gust_hash);
    config.seed = 78.0;
    ck_assert_uint_ne(simulate_result(&config).hash, gust_hash);
}
END_TEST

START_TEST(scatter_has_the_configured_standard_deviations) {
    enum {
        SEED_COUNT = 4000
    };
    treb_config config = make_ideal_siege_config();
    config.release_scatter = 1.5;
    config.gust_speed = 2.0;
    config.wind_speed = 5.0;
    double pin_squares = 0.0;
    double cross_squares = 0.0;
    double along_sum = 0.0;
    for (int seed = 0; seed < SEED_COUNT; seed++) {
        config.seed = seed;
        const treb_config sampled = treb_sample_scatter(&config);
        pin_squares += pow(sampled.pin_angle - config.pin_angle, 2.0);
        cross_squares += pow(sampled.wind_speed * sin(sampled.wind_direction * TREB_PI / 180), 2.0);
        along_sum += sampled.wind_speed * cos(sampled.wind_direction * TREB_PI / 180);
    }
    // Each tolerance is about four standard errors.
    EXPECT_NEAR(sqrt(pin_squares / SEED_COUNT), 1.5, 0.07);
    EXPECT_NEAR(sqrt(cross_squares / SEED_COUNT), 2.0, 0.09);
    EXPECT_NEAR(along_sum / SEED_COUNT, 5.0, 0.13);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, in_a_vacuum_the_stone_follows_the_parabola, 0, 2);
    tcase_add_loop_test(tests, position_and_velocity_are_continuous_at_release, 0, 4);
    tcase_add_test(tests, a_crest_past_the_pin_within_one_step_releases_the_stone);
    tcase_add_test(tests, a_sphere_reaches_terminal_speed_and_wind_speed);
    tcase_add_test(tests, rotating_machine_and_wind_together_keeps_range_and_drift);
    tcase_add_test(tests, the_seed_matters_only_when_there_is_scatter);
    tcase_add_test(tests, scatter_has_the_configured_standard_deviations);
}
