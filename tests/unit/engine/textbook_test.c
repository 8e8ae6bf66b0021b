// The figures published for the textbook machine, each to its last printed digit.
#include "engine/machine.h"
#include "support/suite.h"

START_TEST(the_textbook_machine_throws_as_published) {
    const treb_config config = make_loose_config();
    const treb_result result = simulate_result(&config);
    EXPECT_NEAR(find_best_pin_shot(&config).pin_angle, -52.25, 0.0);
    EXPECT_NEAR(result.range, 201.08, 0.01);
    EXPECT_NEAR(result.launch_angle, 39.90, 0.01);
    EXPECT_NEAR(result.release_height, 8.05, 0.01);
    EXPECT_NEAR(result.release_speed, 43.98, 0.01);
    EXPECT_NEAR(result.release_time, 1.025, 0.001);
    EXPECT_NEAR(result.liftoff_time, 0.475, 0.001);
    EXPECT_NEAR(100.0 * result.liftoff_time / result.release_time, 46.4, 0.1);
    EXPECT_NEAR(100.0 * result.efficiency, 62.4, 0.1);
    const treb_machine machine = treb_machine_assemble(&config);
    EXPECT_NEAR(treb_get_cocked_tip_height(&machine), 0.181, 0.001);
}
END_TEST

typedef struct line_fit {
    double slope, intercept, max_residual;
    double min_speed, max_speed;
} line_fit;

/// Fits launch angle to pin angle by least squares, every 0.5° from `first_pin` to 40°.
static line_fit fit_launch_angle(double first_pin) {
    static treb_dial_shot shots[261];
    const treb_config config = make_loose_config();
    const int count = (int)(2.0 * (40.0 - first_pin)) + 1;
    scan_pins(&config, (treb_pins){first_pin, 0.5, count}, shots);

    line_fit fit = {.min_speed = INFINITY};
    const double middle = (first_pin + 40.0) / 2.0;
    double sum_of_squares = 0.0;
    for (const treb_dial_shot *shot = shots; shot < &shots[count]; shot++) {
        fit.slope += (shot->pin_angle - middle) * shot->launch_angle;
        sum_of_squares += (shot->pin_angle - middle) * (shot->pin_angle - middle);
        fit.intercept += shot->launch_angle / count;
        fit.min_speed = fmin(fit.min_speed, shot->release_speed);
        fit.max_speed = fmax(fit.max_speed, shot->release_speed);
    }
    fit.slope /= sum_of_squares;
    fit.intercept -= fit.slope * middle;
    for (const treb_dial_shot *shot = shots; shot < &shots[count]; shot++) {
        const double residual = shot->launch_angle - fit.slope * shot->pin_angle - fit.intercept;
        fit.max_residual = fmax(fit.max_residual, fabs(residual));
    }
    return fit;
}

static double get_speed_spread_percent(line_fit fit) {
    return 200.0 * (fit.max_speed - fit.min_speed) / (fit.max_speed + fit.min_speed);
}

static treb_result simulate_with_pin(treb_config config, double pin_angle) {
    config.pin_angle = pin_angle;
    return simulate_result(&config);
}

START_TEST(the_pin_sets_launch_angle_with_little_change_in_speed) {
    const line_fit fit = fit_launch_angle(-90.0);
    EXPECT_NEAR(fit.slope, -1.0131, 0.00005);
    EXPECT_NEAR(fit.intercept, -13.36, 0.005);
    EXPECT_NEAR(fit.max_residual, 2.32, 0.005);
    EXPECT_NEAR(fit.min_speed, 38.02, 0.005);
    EXPECT_NEAR(fit.max_speed, 46.07, 0.005);
    EXPECT_NEAR(get_speed_spread_percent(fit), 19.2, 0.05);
    EXPECT_NEAR(fit_launch_angle(-80.0).max_residual, 0.69, 0.005);
    EXPECT_NEAR(get_speed_spread_percent(fit_launch_angle(-80.0)), 13.9, 0.05);
    EXPECT_NEAR(simulate_with_pin(make_loose_config(), -90.0).launch_angle -
                    simulate_with_pin(make_loose_config(), 40.0).launch_angle,
                129.9, 0.05);
}
END_TEST

START_TEST(range_is_symmetric_within_ten_degrees_of_the_best_pin) {
    static treb_dial_shot shots[21];
    const treb_config config = make_loose_config();
    scan_pins(&config, (treb_pins){-62.25, 1.0, 21}, shots);
    double max_difference = 0.0;
    for (int offset = 1; offset <= 10; offset++) {
        max_difference =
            fmax(max_difference, fabs(shots[10 - offset].range - shots[10 + offset].range));
    }
    EXPECT_NEAR(100.0 * max_difference / shots[10].range, 0.11, 0.005);
}
END_TEST

START_TEST(the_best_launch_angle_is_below_the_vacuum_optimum) {
    const treb_config config = make_loose_config();
    cJSON *best = run_analysis_json(&treb_best_pin_analysis, &config);
    const double vacuum_angle = treb_json_get_number(best, "vacuum_angle");
    const double vacuum_range = treb_json_get_number(best, "vacuum_range");
    const double range_loss = vacuum_range - treb_json_get_number(best, "range");
    EXPECT_NEAR(vacuum_angle, 43.88, 0.005);
    EXPECT_NEAR(vacuum_range, 202.90, 0.005);
    EXPECT_NEAR(vacuum_angle - treb_json_get_number(best, "launch_angle"), 3.98, 0.005);
    EXPECT_NEAR(range_loss, 1.82, 0.005);
    EXPECT_NEAR(100.0 * range_loss / vacuum_range, 0.90, 0.005);
    cJSON_Delete(best);
}
END_TEST

static treb_account compute_account(const treb_config *config) {
    treb_account account;
    treb_problem problem;
    ck_assert(treb_account_for(config, &account, &problem));
    return account;
}

START_TEST(the_energy_balance_is_as_published) {
    const treb_config config = make_loose_config();
    const treb_account account = compute_account(&config);
    EXPECT_NEAR(account.weight_drop, 7749.0, 0.5);
    EXPECT_NEAR(account.arm_raised, 1120.0, 0.5);
    EXPECT_NEAR(100.0 * account.arm_raised / account.weight_drop, 14.5, 0.05);
    EXPECT_NEAR(account.weight_drop - account.arm_raised, 6629.0, 0.5);
    EXPECT_NEAR(100.0 * account.stone_kinetic / account.weight_drop, 62.4, 0.05);
    EXPECT_NEAR(account.peak_tip_speed, 22.50, 0.006); // The value, 22.505, is a rounding tie.
    EXPECT_NEAR(account.whip_gain, 1.95, 0.005);
    EXPECT_NEAR(account.release_tip_speed, 7.48, 0.005);
    EXPECT_NEAR(account.liftoff_angle, 65.0, 0.5);
}
END_TEST

START_TEST(a_hinged_weight_outranges_a_heavier_bolted_one) {
    treb_config config = make_loose_config();
    const treb_account hinged = compute_account(&config);
    config.hinged = 0.0;
    const treb_dial_shot best = find_best_pin_shot(&config);
    config.pin_angle = best.pin_angle;
    const treb_account bolted = compute_account(&config);
    EXPECT_NEAR((bolted.weight_drop - bolted.arm_raised) / (hinged.weight_drop - hinged.arm_raised),
                2.74, 0.005);
    EXPECT_NEAR(100.0 * (1.0 - best.range / 201.08), 38.5, 0.05);
    EXPECT_NEAR(bolted.weight_kinetic / bolted.weight_drop, 0.75, 0.03); // "Three quarters".

    config.counterweight_mass *= 4.0;
    EXPECT_NEAR(find_best_pin_shot(&config).range, 143.6, 0.05);
}
END_TEST

START_TEST(other_slings_throw_as_published) {
    treb_config config = make_loose_config();
    config.sling_length = 4.0;
    EXPECT_NEAR(simulate_result(&config).range, 132.0, 1.0);

    config.sling_length = 2.0;
    config.pin_angle = -37.0;
    const treb_result before = simulate_result(&config);
    config.pin_angle = -36.75;
    const treb_result after = simulate_result(&config);
    EXPECT_NEAR(before.release_time, 0.878, 0.001);
    EXPECT_NEAR(before.release_height, 5.08, 0.01);
    EXPECT_NEAR(before.range, 48.4, 0.1);
    EXPECT_NEAR(after.release_time - before.release_time, 0.128, 0.001);
    EXPECT_NEAR(after.release_height, 7.47, 0.01);
    EXPECT_NEAR(after.range, 96.0, 0.1);
}
END_TEST

START_TEST(the_best_sling_is_a_little_longer_than_the_arm) {
    treb_config config = make_loose_config();
    double longest = 0.0;
    double best_sling = 0.0;
    for (int tenths = 20; tenths <= 42; tenths += 2) {
        config.sling_length = tenths / 10.0;
        const double range = find_best_pin_shot(&config).range;
        if (range > longest) best_sling = config.sling_length;
        longest = fmax(longest, range);
    }
    EXPECT_NEAR(best_sling / config.long_arm, 1.07, 0.005);
}
END_TEST

/// Returns the outcome at the pin angle with the longest range, slack throws included.
static treb_outcome get_longest_outcome(double sling_length) {
    treb_config config = make_loose_config();
    config.sling_length = sling_length;
    treb_result longest = {.range = 0.0};
    for (int pin = -120; pin <= -40; pin++) {
        const treb_result result = simulate_with_pin(config, pin);
        if (result.range > longest.range) longest = result;
    }
    return longest.outcome;
}

START_TEST(slack_begins_as_the_sling_nears_one_and_a_half_arms) {
    ck_assert_int_eq(get_longest_outcome(4.3), TREB_OUTCOME_OK);
    ck_assert_int_eq(get_longest_outcome(4.4), TREB_OUTCOME_SLACK);
}
END_TEST

static treb_cliffs find_discontinuities(double sling_length) {
    treb_config config = make_loose_config();
    treb_cliffs cliffs;
    treb_problem problem;
    config.sling_length = sling_length;
    ck_assert(treb_find_cliffs(&config, (treb_pins){-90.0, 0.25, 521}, &cliffs, &problem));
    return cliffs;
}

START_TEST(only_the_short_sling_has_a_discontinuity) {
    const treb_cliffs cliffs = find_discontinuities(2.0);
    ck_assert_int_eq(cliffs.count, 1);
    EXPECT_NEAR(cliffs.at[0].below.pin_angle, -36.875, 0.125);
    ck_assert_int_eq(find_discontinuities(3.2).count, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_textbook_machine_throws_as_published);
    tcase_add_test(tests, the_pin_sets_launch_angle_with_little_change_in_speed);
    tcase_add_test(tests, range_is_symmetric_within_ten_degrees_of_the_best_pin);
    tcase_add_test(tests, the_best_launch_angle_is_below_the_vacuum_optimum);
    tcase_add_test(tests, the_energy_balance_is_as_published);
    tcase_add_test(tests, a_hinged_weight_outranges_a_heavier_bolted_one);
    tcase_add_test(tests, other_slings_throw_as_published);
    tcase_add_test(tests, the_best_sling_is_a_little_longer_than_the_arm);
    tcase_add_test(tests, slack_begins_as_the_sling_nears_one_and_a_half_arms);
    tcase_add_test(tests, only_the_short_sling_has_a_discontinuity);
}
