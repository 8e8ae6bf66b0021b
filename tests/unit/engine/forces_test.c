// Checks loads and losses against Newton's laws. Accelerations are finite differences of the
// recorded ticks, so the expected values are independent of the engine's equations.
#include "support/suite.h"

static const double tick_duration = 1.0 / TREB_TICK_RATE;

/// Returns a vector quantity of `tick`.
typedef treb_vec3 quantity_fn(const treb_config *config, const treb_tick *tick);

/// Returns the time derivative of `quantity` at `tick`, by a five-point stencil.
static treb_vec3 differentiate_quantity(quantity_fn *quantity, const treb_config *config,
                                        const treb_tick *tick) {
    const treb_vec3 inner = treb_sub(quantity(config, tick + 1), quantity(config, tick - 1));
    const treb_vec3 outer = treb_sub(quantity(config, tick + 2), quantity(config, tick - 2));
    return treb_scale(treb_sub(treb_scale(inner, 8.0), outer), 1.0 / (12.0 * tick_duration));
}

static treb_vec3 get_stone_velocity(const treb_config *config, const treb_tick *tick) {
    (void)config;
    return tick->velocity;
}

static treb_vec3 get_tangential_velocity(treb_angle angle, double radius) {
    return (treb_vec3){radius * angle.rate * angle.cos, -radius * angle.rate * angle.sin, 0.0};
}

static treb_vec3 get_weight_momentum(const treb_config *config, const treb_tick *tick) {
    const treb_vec3 velocity =
        treb_add(get_tangential_velocity(tick->beam, config->short_arm),
                 get_tangential_velocity(tick->weight, -config->link_length));
    return treb_scale(velocity, config->counterweight_mass);
}

static treb_vec3 get_beam_momentum(const treb_config *config, const treb_tick *tick) {
    const double centre = (config->long_arm - config->short_arm) / 2.0;
    return treb_scale(get_tangential_velocity(tick->beam, -centre), config->arm_mass);
}

static treb_vec3 get_beam_rate(const treb_config *config, const treb_tick *tick) {
    (void)config;
    return (treb_vec3){tick->beam.rate, 0.0, 0.0};
}

/// Returns whether the stencil at `tick` avoids lift-off and release, where forces are not smooth.
static bool is_smooth(const treb_recording *shot, int tick) {
    const double time = tick * tick_duration;
    return fabs(time - shot->result.liftoff_time) > 2.5 * tick_duration &&
           fabs(time - shot->result.release_time) > 2.5 * tick_duration;
}

static treb_vec3 get_tip_force(const treb_config *config, const treb_tick *tick) {
    const treb_vec3 tip = {-config->long_arm * tick->beam.sin,
                           config->axle_height - config->long_arm * tick->beam.cos, 0.0};
    return treb_scale(treb_normalize(treb_sub(tick->position, tip)), tick->loads.tension);
}

static treb_config make_vacuum_config(void) {
    treb_config config = make_ideal_siege_config();
    config.air_density = 0.0;
    return config;
}

START_TEST(tension_matches_the_stones_acceleration) {
    const treb_config config = make_vacuum_config();
    treb_recording *shot = record_shot(&config);
    const int first_tick = (int)(shot->result.liftoff_time * TREB_TICK_RATE) + 3;
    for (int i = first_tick; i < shot->result.release_time * TREB_TICK_RATE - 3; i++) {
        treb_vec3 acceleration =
            differentiate_quantity(get_stone_velocity, &config, &shot->ticks[i]);
        acceleration.y += config.gravity;
        EXPECT_NEAR(shot->ticks[i].loads.tension,
                    config.projectile_mass * treb_length(acceleration),
                    1e-4 * shot->result.max_tension);
    }
    ck_assert_double_eq(shot->ticks[shot->tick_count - 1].loads.tension, 0.0);
    treb_recording_release(shot);
}
END_TEST

START_TEST(axle_force_matches_the_momentum_balance) {
    const treb_config config = make_vacuum_config();
    treb_recording *shot = record_shot(&config);
    double peak = 0.0;
    for (int i = 2; i < shot->tick_count - 2; i++) {
        const treb_tick *tick = &shot->ticks[i];
        treb_vec3 force =
            treb_sub(get_tip_force(&config, tick),
                     treb_add(differentiate_quantity(get_weight_momentum, &config, tick),
                              differentiate_quantity(get_beam_momentum, &config, tick)));
        force.y -= (config.counterweight_mass + config.arm_mass) * config.gravity;
        peak = fmax(peak, tick->loads.axle_force);
        if (is_smooth(shot, i))
            EXPECT_NEAR(tick->loads.axle_force, treb_length(force), 1e-3 * peak);
    }
    EXPECT_NEAR(shot->result.max_axle_force, peak, 1e-3 * peak);
    treb_recording_release(shot);
}
END_TEST

START_TEST(bending_at_the_axle_balances_the_long_side) {
    treb_config config = make_vacuum_config();
    config.hinged = _i != 1;
    config.counterweight_inertia = _i == 0 ? 0.0 : 3000.0;
    config.hinge_friction = _i == 2 ? 0.4 : 0.0;
    config.pin_angle = -70.0;
    treb_recording *shot = record_shot(&config);
    const double arm = config.long_arm;
    const double short_arm = config.short_arm + (config.hinged != 0.0 ? 0.0 : config.link_length);
    const double long_mass = config.arm_mass * arm / (arm + short_arm);
    for (int i = 20; i < 400; i++) {
        const treb_tick *tick = &shot->ticks[i];
        const treb_vec3 tip_force = get_tip_force(&config, tick);
        const double moment =
            long_mass * arm * arm / 3.0 * differentiate_quantity(get_beam_rate, &config, tick).x +
            long_mass * config.gravity * arm / 2.0 * tick->beam.sin +
            arm * (tip_force.x * tick->beam.cos - tip_force.y * tick->beam.sin);
        // Finite differences smear the instant at which the hinge's friction reverses.
        const double tolerance = (_i == 2 ? 4e-3 : 2e-4) * shot->result.max_bending_moment;
        if (is_smooth(shot, i)) EXPECT_NEAR(tick->loads.bending_moment, moment, tolerance);
    }
    treb_recording_release(shot);
}
END_TEST

static double get_energy_change(const treb_tick *tick, treb_energy_term term) {
    return tick[1].energy.joules[term] - tick[-1].energy.joules[term];
}

START_TEST(each_loss_has_the_power_that_its_coefficient_gives) {
    treb_config config = treb_default_config();
    config.air_density = 0.0;
    treb_recording *shot = record_shot(&config);
    const treb_config *resolved = &shot->machine.config;
    const treb_tick *tick = &shot->ticks[60]; // In the trough, well above the creep speed.
    const double duration = 2.0 * tick_duration;

    const double axle = config.axle_friction * resolved->axle_diameter / 2.0 *
                        tick->loads.axle_force * tick->beam.rate;
    treb_vec3 hinge_force = differentiate_quantity(get_weight_momentum, &config, tick);
    hinge_force.y += config.counterweight_mass * config.gravity;
    const double hinge = config.hinge_friction * resolved->hinge_diameter / 2.0 *
                         treb_length(hinge_force) * fabs(tick->weight.rate - tick->beam.rate);
    const double support = config.projectile_mass * config.gravity + get_tip_force(&config, tick).y;
    const double trough = config.trough_friction * support * fabs(tick->velocity.x);
    const double whip_rate = (tick[1].whip_angle - tick[-1].whip_angle) / duration;
    const double pendulum_rate = sqrt(config.gravity / config.sling_length);
    const double sling = 2.0 * config.sling_damping * pendulum_rate * config.projectile_mass *
                         pow(config.sling_length * whip_rate, 2.0);

    // Bearing friction is computed from the frictionless loads, which differ by about 1%.
    EXPECT_NEAR(get_energy_change(tick, TREB_AXLE_LOSS) / duration / axle, 1.0, 0.03);
    EXPECT_NEAR(get_energy_change(tick, TREB_HINGE_LOSS) / duration / hinge, 1.0, 0.03);
    EXPECT_NEAR(get_energy_change(tick, TREB_TROUGH_LOSS) / duration / trough, 1.0, 0.01);
    EXPECT_NEAR(get_energy_change(tick, TREB_SLING_LOSS) / duration / sling, 1.0, 0.01);
    treb_recording_release(shot);
}
END_TEST

START_TEST(a_strong_crosswind_does_work_on_the_stone) {
    treb_config config = make_ideal_desk_config();
    config.wind_speed = 15.0;
    config.wind_direction = 90.0;
    treb_recording *shot = record_shot(&config);
    const treb_tick *late_tick = &shot->ticks[shot->tick_count - 5];
    ck_assert_double_lt(get_energy_change(late_tick, TREB_AIR_LOSS), 0.0);
    ck_assert_double_lt(get_energy_error(shot), 1e-5);
    treb_recording_release(shot);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, tension_matches_the_stones_acceleration);
    tcase_add_test(tests, axle_force_matches_the_momentum_balance);
    tcase_add_loop_test(tests, bending_at_the_axle_balances_the_long_side, 0, 3);
    tcase_add_test(tests, each_loss_has_the_power_that_its_coefficient_gives);
    tcase_add_test(tests, a_strong_crosswind_does_work_on_the_stone);
}
