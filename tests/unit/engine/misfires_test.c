// Misfires, and the errors for machines that cannot be built or simulated.
#include "format/messages.h"
#include "report/misfire.h"
#include "support/suite.h"

#include <string.h>

static void expect_explanation(const treb_recording *shot, const char *expected) {
    const treb_string explanation = treb_format_message(treb_explain_misfire(shot), TREB_METRIC);
    ck_assert_msg(strstr(explanation.text, expected), "\"%s\" does not say \"%s\"",
                  explanation.text, expected);
}

START_TEST(a_weight_too_light_to_raise_the_arm_never_starts) {
    treb_config config = make_loose_config();
    config.counterweight_mass = 59.0; // The beam balances 60 kg.
    treb_recording *shot = record_shot(&config);
    ck_assert_int_eq(shot->result.outcome, TREB_OUTCOME_NO_RELEASE);
    ck_assert_int_eq(shot->tick_count, 1);
    ck_assert(isnan(shot->result.liftoff_time) && isnan(shot->result.range));
    ck_assert_int_eq(shot->result.hit, TREB_HIT_NOTHING);
    expect_explanation(shot, "cannot start");
    treb_recording_release(shot);
}
END_TEST

START_TEST(friction_can_hold_an_arm_that_would_otherwise_start) {
    treb_config config = make_loose_config();
    config.counterweight_mass = 65.0;
    ck_assert_double_gt(simulate_result(&config).end_time, 1.0);
    config.axle_friction = 0.6; // 28 N·m, against 21 N·m of drive.
    ck_assert_double_eq(simulate_result(&config).end_time, 0.0);
}
END_TEST

/// A bolted weight, a short sling and a pin that the sling never reaches.
static treb_config make_unreleased_config(void) {
    treb_config config = make_loose_config();
    config.counterweight_mass = 200.0;
    config.hinged = 0.0;
    config.link_length = 0.0;
    config.sling_length = 1.5;
    config.pin_angle = 300.0;
    return config;
}

START_TEST(a_launch_without_release_times_out) {
    treb_config config = make_unreleased_config();
    config.cocked_angle = 45.0;
    config.sling_damping = 0.5;
    config.axle_friction = 0.7;
    config.axle_diameter = 0.4;
    const treb_result result = simulate_result(&config);
    ck_assert_int_eq(result.outcome, TREB_OUTCOME_NO_RELEASE);
    ck_assert(isnan(result.release_time));
    EXPECT_NEAR(result.end_time - result.liftoff_time, 12.0 * sqrt(3.0 / 9.81),
                1.0 / TREB_TICK_RATE);
}
END_TEST

START_TEST(a_ground_strike_before_release_ends_the_shot) {
    const treb_config config = make_unreleased_config();
    treb_recording *shot = record_shot(&config);
    ck_assert_int_eq(shot->result.outcome, TREB_OUTCOME_GROUNDED);
    ck_assert(isnan(shot->result.release_time) && isnan(shot->result.flight_time));
    EXPECT_NEAR(shot->ticks[shot->tick_count - 1].position.y, 0.0, 1e-6);
    ck_assert_int_eq(treb_recording_get_phase(shot, shot->tick_count - 1), TREB_PHASE_IMPACT);
    expect_explanation(shot, "strikes the ground");
    treb_recording_release(shot);
}
END_TEST

START_TEST(a_long_sling_goes_slack_and_snaps_taut_with_a_loss) {
    treb_config config = make_loose_config();
    config.sling_length = 5.0;
    treb_recording *shot = record_shot(&config);
    ck_assert_int_eq(shot->result.outcome, TREB_OUTCOME_SLACK);
    ck_assert_double_eq(shot->result.min_tension, 0.0);
    ck_assert_double_gt(shot->release_tick.energy.joules[TREB_SNAP_LOSS], 1.0);
    ck_assert_double_lt(get_energy_error(shot), 1e-5);

    double min_distance = INFINITY;
    for (int i = 0; i < shot->result.release_time * TREB_TICK_RATE; i++) {
        const treb_tick *tick = &shot->ticks[i];
        min_distance = fmin(min_distance, hypot(tick->position.x + 3.0 * tick->beam.sin,
                                                tick->position.y - 2.9 + 3.0 * tick->beam.cos));
    }
    ck_assert_double_lt(min_distance, 4.999);
    expect_explanation(shot, "slack");
    treb_recording_release(shot);
}
END_TEST

START_TEST(an_early_release_goes_backward) {
    treb_config config = make_loose_config();
    config.sling_length = 2.0;
    treb_recording *shot = record_shot(&config);
    expect_explanation(shot, "22.7 m behind");
    expect_explanation(shot, "raise the pin");
    treb_recording_release(shot);
}
END_TEST

static void expect_fix(const treb_config *config, treb_status status, const char *key,
                       double value) {
    const treb_problem problem = get_shot_error(config);
    ck_assert_int_eq(problem.status, status);
    ck_assert_str_eq(problem.fix_key, key);
    ck_assert_str_eq(problem.keys[0], key);
    ck_assert_ptr_nonnull(strstr(problem.message, key));
    if (!isnan(value)) EXPECT_NEAR(problem.fix_value, value, 1e-12);

    treb_config fixed = *config;
    treb_param_set(treb_param_find(key), &fixed, problem.fix_value);
    treb_recording_release(record_shot(&fixed));
}

START_TEST(an_unbuildable_machine_is_rejected_with_the_nearest_valid_value) {
    treb_config config = treb_default_config();
    config.axle_height = 4.0;
    expect_fix(&config, TREB_ERR_UNBUILDABLE, "axle_height", 5.0);

    config = make_loose_config();
    config.cocked_angle = 10.0; // The tip clears the ground from acos(2.9 / 3) = 14.835°.
    expect_fix(&config, TREB_ERR_UNBUILDABLE, "cocked_angle", 14.84);

    config = make_loose_config();
    config.axle_height = 8.0; // The tip is then 8 − 3 cos 25° = 5.2811 m up.
    expect_fix(&config, TREB_ERR_UNBUILDABLE, "sling_length", 5.282);

    config = make_loose_config();
    config.arm_centre = 3.5;
    expect_fix(&config, TREB_ERR_UNBUILDABLE, "arm_centre", 3.0);
}
END_TEST

START_TEST(a_stiff_machine_is_rejected_with_the_ratio_at_fault) {
    treb_config config = make_loose_config();
    config.arm_mass = 0.01;
    expect_fix(&config, TREB_ERR_TOO_FAST, "arm_mass", NAN);
    ck_assert_ptr_nonnull(
        strstr(get_shot_error(&config).message, "arm_mass / counterweight_mass is 2e-05"));

    config = make_loose_config();
    config.link_length = 0.0001;
    ck_assert_str_eq(get_shot_error(&config).keys[0], "link_length");

    config = treb_default_config();
    config.projectile_mass = 0.001;
    config.projectile_diameter = 3.0;
    ck_assert_str_eq(get_shot_error(&config).keys[1], "projectile_diameter");
}
END_TEST

START_TEST(a_flight_over_the_time_limit_is_rejected) {
    treb_config config = make_loose_config();
    config.gravity = 0.5;
    config.counterweight_mass = 2000.0;
    config.projectile_mass = 1.0;
    config.long_arm = 20.0;
    config.sling_length = 22.0;
    config.axle_height = 19.0;
    config.short_arm = 5.0;
    config.link_length = 6.0;
    config.arm_mass = 100.0;
    config.pin_angle = -90.0;
    ck_assert_int_eq(get_shot_error(&config).status, TREB_ERR_TOO_LONG);
}
END_TEST

START_TEST(a_value_outside_its_limits_is_rejected) {
    const treb_param *param = &treb_params[_i];
    const double invalid_values[] = {param->limits.min - 1.0, param->limits.max + 1.0, NAN,
                                     INFINITY};
    for (int i = 0; i < TREB_COUNT(invalid_values); i++) {
        treb_config config = treb_default_config();
        treb_param_set(param, &config, invalid_values[i]);
        ck_assert_int_eq(get_shot_error(&config).status, TREB_ERR_RANGE);
        ck_assert_str_eq(get_shot_error(&config).keys[0], param->key);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_weight_too_light_to_raise_the_arm_never_starts);
    tcase_add_test(tests, friction_can_hold_an_arm_that_would_otherwise_start);
    tcase_add_test(tests, a_launch_without_release_times_out);
    tcase_add_test(tests, a_ground_strike_before_release_ends_the_shot);
    tcase_add_test(tests, a_long_sling_goes_slack_and_snaps_taut_with_a_loss);
    tcase_add_test(tests, an_early_release_goes_backward);
    tcase_add_test(tests, an_unbuildable_machine_is_rejected_with_the_nearest_valid_value);
    tcase_add_test(tests, a_stiff_machine_is_rejected_with_the_ratio_at_fault);
    tcase_add_test(tests, a_flight_over_the_time_limit_is_rejected);
    tcase_add_loop_test(tests, a_value_outside_its_limits_is_rejected, 0, TREB_PARAM_COUNT);
}
