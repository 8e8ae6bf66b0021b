// Calibration, against throws of simulated machines whose losses and offsets are known.
#include "analysis/calibration/calibration_job.h"
#include "analysis/calibration/range_band.h"
#include "format/design_diff.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

static treb_config design, real;
static treb_measured_throw throws[TREB_MAX_THROWS];
static int throw_count;
static treb_calibration fit;
static treb_problem problem;

/// Starts with no throws, and with a real machine that differs from `design` by these two values.
static void set_real_machine(double loss_factor, double pin_offset) {
    real = design;
    real.loss_factor = loss_factor;
    real.pin_offset = pin_offset;
    throw_count = 0;
}

static void load_garden_design(void) {
    ck_assert(treb_preset_config("garden", &design, &problem));
    design.sling_drag_area = 0.0065;
}

static treb_result shoot_pin(treb_config config, double pin_angle) {
    config.pin_angle = pin_angle;
    return simulate_result(&config);
}

static treb_measured_throw *add_throw(double pin_angle) {
    treb_measured_throw *measured = &throws[throw_count++];
    *measured = (treb_measured_throw){design, shoot_pin(real, pin_angle).range, NAN};
    measured->config.pin_angle = pin_angle;
    measured->config.projectile_mass = real.projectile_mass;
    return measured;
}

static void add_nine_throws(void) {
    for (int i = 0; i < 9; i++) {
        add_throw(design.pin_angle + 10.0 * (i % 3 - 1));
    }
}

static void calibrate(void) {
    EXPECT(treb_calibrate(&design, throws, throw_count, &fit, &problem), "%s", problem.message);
}

static void expect_same_recalibration(void) {
    const treb_config first = fit.design;
    design = first;
    calibrate();
    ck_assert(treb_config_equals(&fit.design, &first));
}

// The priors pull exact data by the tolerances below.
START_TEST(three_pins_recover_the_loss_and_the_offset) {
    static const double cases[][2] = {{2.5, 7.0}, {0.6, -9.0}, {1.0, 0.0}, {4.0, 18.0}};
    load_garden_design();
    set_real_machine(cases[_i][0], cases[_i][1]);
    add_nine_throws();
    calibrate();
    EXPECT_NEAR(fit.design.loss_factor / cases[_i][0], 1.0, 0.03);
    EXPECT_NEAR(fit.design.pin_offset, cases[_i][1], 0.3);
    ck_assert(!fit.is_release_ambiguous && !fit.fits_drag && fit.used_count == 9);
    ck_assert(fit.design.calibrated_weight == 25.0);
    expect_same_recalibration();
}
END_TEST

/// Over 48 settings are first fitted by a sample. In the second case, every sampled throw has one
/// pin, so only the other throws determine the offset.
START_TEST(many_settings_recover_the_loss_and_the_offset) {
    load_garden_design();
    set_real_machine(1.8, -12.0);
    for (int i = 0; i < 96; i++) {
        add_throw(_i == 1 && i % 4 == 0 ? -45.0 : -55.0 + 0.21 * i);
    }
    throws[5].range *= 2.0;
    calibrate();
    EXPECT_NEAR(fit.design.loss_factor, 1.8, 0.02);
    EXPECT_NEAR(fit.design.pin_offset, -12.0, 0.1);
    ck_assert(!fit.is_release_ambiguous && fit.used_count == 95);
}
END_TEST

START_TEST(one_pin_is_ambiguous_until_the_named_throw_or_a_time_is_added) {
    const double offset = _i == 0 ? -14.0 : 14.0;
    load_garden_design();
    set_real_machine(1.3, offset);
    add_throw(-45.0);
    add_throw(-45.0);
    calibrate();
    ck_assert(fit.is_release_ambiguous);
    ck_assert(fit.early.pin_offset < -5.0 && fit.late.pin_offset > 5.0);
    ck_assert(fit.early.flight_time > fit.late.flight_time + 0.5);
    ck_assert(fabs(fit.design.pin_offset) < 5.0 && fit.design.pin_uncertainty > 6.0);
    const double range = add_throw(fit.deciding_pin_angle)->range;
    ck_assert((fabs(range - fit.early.range) < fabs(range - fit.late.range)) == (offset < 0.0));
    calibrate();
    ck_assert(!fit.is_release_ambiguous);
    EXPECT_NEAR(fit.design.pin_offset, offset, 1.0);

    throw_count = 2;
    throws[0].flight_time = shoot_pin(real, -45.0).flight_time;
    calibrate();
    ck_assert(!fit.is_release_ambiguous && fit.throws[0].is_time_used);
    EXPECT_NEAR(fit.design.pin_offset, offset, 2.5);
}
END_TEST

START_TEST(mistyped_and_misfired_throws_do_not_move_the_fit) {
    load_garden_design();
    set_real_machine(2.0, 5.0);
    add_nine_throws();
    add_throw(-45.0)->range *= 10.0;
    add_throw(-55.0)->range *= 0.7;
    add_throw(-45.0)->range = -3.0;
    add_throw(-45.0)->range = NAN;
    add_throw(-45.0)->config.pin_angle = -110.0;
    add_throw(-45.0)->flight_time = 28.0;
    calibrate();
    static const treb_throw_status expected[] = {TREB_THROW_OUTLIER,     TREB_THROW_OUTLIER,
                                                 TREB_THROW_MISFIRED,    TREB_THROW_UNMEASURED,
                                                 TREB_THROW_UNEXPLAINED, TREB_THROW_USED};
    for (int i = 0; i < TREB_COUNT(expected); i++) {
        ck_assert_int_eq(fit.throws[9 + i].status, expected[i]);
    }
    ck_assert(!fit.throws[14].is_time_used);
    EXPECT_NEAR(fit.design.loss_factor, 2.0, 0.05);
    EXPECT_NEAR(fit.design.pin_offset, 5.0, 0.3);
}
END_TEST

START_TEST(throws_on_both_sides_of_a_cliff_are_fitted) {
    design = make_loose_config();
    design.sling_length = 2.0;
    design.air_density = 1.225;
    design.axle_friction = design.hinge_friction = 0.05;
    design.trough_friction = 0.3;
    design.sling_drag_area = 0.01;
    set_real_machine(1.0, 2.4 + _i);
    treb_cliffs cliffs;
    ck_assert(treb_find_cliffs(&real, (treb_pins){-60.0, 0.5, 81}, &cliffs, &problem));
    ck_assert(cliffs.at[0].above.range > 1.3 * cliffs.at[0].below.range);
    static const double distances[] = {-3.0, -1.0, -1.0, 1.0, 1.0, 8.0};
    for (int i = 0; i < TREB_COUNT(distances); i++) {
        add_throw(cliffs.at[0].above.pin_angle + distances[i]);
    }
    calibrate();
    ck_assert_int_eq(fit.used_count, throw_count);
    EXPECT_NEAR(fit.design.pin_offset, real.pin_offset, 0.5);
}
END_TEST

START_TEST(drag_is_fitted_only_where_air_dominates_and_the_stones_differ) {
    ck_assert(treb_preset_config(_i == 0 ? "desk" : "laboratory", &design, &problem));
    design.air_density = 1.225;
    design.sling_drag_area = _i == 0 ? 0.0003 : 0.007;
    design.axle_friction = design.hinge_friction = design.trough_friction = 0.3;
    set_real_machine(1.5, 3.0);
    real.drag_coefficient = 0.8;
    add_nine_throws();
    calibrate();
    ck_assert(!fit.fits_drag && fit.design.drag_coefficient == 0.47);

    real.projectile_mass *= _i == 0 ? 3.0 : 1.3;
    add_nine_throws();
    calibrate();
    ck_assert(fit.fits_drag == (_i == 0));
    EXPECT_NEAR(fit.design.drag_coefficient, _i == 0 ? 0.8 : 0.47, 0.04);
    expect_same_recalibration();
}
END_TEST

START_TEST(a_lossless_design_is_given_ordinary_losses_only_if_the_throws_are_short) {
    design = make_loose_config();
    set_real_machine(1.0, 4.0);
    add_nine_throws();
    calibrate();
    ck_assert(fit.design.air_density == 0.0 && fit.design.axle_friction == 0.0);
    EXPECT_NEAR(fit.design.pin_offset, 4.0, 0.2);
    expect_same_recalibration();

    for (int i = 0; i < throw_count; i++) {
        throws[i].range *= 0.78;
    }
    calibrate();
    ck_assert(fit.design.air_density == 1.225 && fit.design.axle_friction == 0.2);
    ck_assert(fit.design.sling_drag_area > 0.0 && fit.rms_error < 0.015);
    expect_same_recalibration();
}
END_TEST

START_TEST(nearly_vertical_throws_are_fitted) {
    load_garden_design();
    set_real_machine(1.0, -12.0);
    double pin_angle = -45.0;
    while (shoot_pin(real, pin_angle - 0.05).range > 0.0) {
        pin_angle -= 0.05;
    }
    for (int i = 0; i < 3; i++) {
        add_throw(pin_angle)->range += 0.02 * i;
    }
    calibrate();
    EXPECT_NEAR(fit.design.pin_offset, -12.0, 2.0);
}
END_TEST

START_TEST(invalid_and_impossible_throws_are_refused) {
    load_garden_design();
    set_real_machine(1.0, 0.0);
    ck_assert(!treb_calibrate(&design, throws, 0, &fit, &problem));
    ck_assert_int_eq(problem.status, TREB_ERR_RANGE);
    add_nine_throws();
    for (int i = 0; i < throw_count; i++) {
        throws[i].range /= 0.3048;
    }
    ck_assert(!treb_calibrate(&design, throws, throw_count, &fit, &problem));
    ck_assert(problem.status == TREB_ERR_NO_ANSWER &&
              strstr(problem.message, "unit of the ranges"));
    throws[1].config.link_length = 9.0;
    ck_assert(!treb_calibrate(&design, throws, throw_count, &fit, &problem));
    ck_assert(problem.status == TREB_ERR_UNBUILDABLE && strstr(problem.message, "Throw 2: "));
}
END_TEST

START_TEST(a_fit_in_small_slices_equals_one_in_a_single_call) {
    load_garden_design();
    set_real_machine(2.0, 0.0);
    add_throw(-45.0);
    calibrate();
    treb_calibration_job *job = malloc(sizeof *job);
    ck_assert(treb_calibration_job_start(job, &design, throws, throw_count, &problem));
    int slice_count = 1;
    while (!treb_calibration_job_advance(job, &(treb_work_units){1})) {
        slice_count++;
    }
    ck_assert(slice_count > 20 && treb_config_equals(&job->result.design, &fit.design));
    ck_assert(job->result.deciding_pin_angle == fit.deciding_pin_angle);
    free(job);
}
END_TEST

START_TEST(the_band_is_the_5th_to_95th_percentile) {
    treb_range_band band;
    load_garden_design();
    ck_assert(!treb_predict_band(&design, &band, &problem));
    design.range_scatter = 0.03;
    design.calibrated_weight = design.counterweight_mass;
    ck_assert(treb_predict_band(&design, &band, &problem));
    EXPECT_NEAR(band.high / band.range, exp(1.6449 * 0.03), 2e-4);
    EXPECT_NEAR(band.low / band.range, exp(-1.6449 * 0.03), 2e-4);

    // Sample the fit's uncertainty directly, beside the peak of the range, where it is skewed.
    design.pin_angle = -40.0;
    design.loss_uncertainty = 0.3;
    design.pin_uncertainty = 5.0;
    design.fit_correlation = -0.6;
    ck_assert(treb_predict_band(&design, &band, &problem));
    treb_random random = {7};
    int counts[2] = {0, 0};
    for (int i = 0; i < 1000; i++) {
        const double deviations = treb_random_normal(&random);
        set_real_machine(exp(0.3 * (-0.6 * deviations + 0.8 * treb_random_normal(&random))),
                         5.0 * deviations);
        const double range = simulate_result(&real).range * exp(0.03 * treb_random_normal(&random));
        counts[0] += range < band.low;
        counts[1] += range > band.high;
    }
    EXPECT_NEAR(counts[0], 50, 21); // Three standard deviations.
    EXPECT_NEAR(counts[1], 50, 21);

    design.counterweight_mass = 30.0;
    ck_assert(!treb_has_untested_weight(&design));
    design.counterweight_mass = 30.5;
    ck_assert(treb_has_untested_weight(&design));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, three_pins_recover_the_loss_and_the_offset, 0, 4);
    tcase_add_loop_test(tests, many_settings_recover_the_loss_and_the_offset, 0, 2);
    tcase_add_loop_test(tests, one_pin_is_ambiguous_until_the_named_throw_or_a_time_is_added, 0, 2);
    tcase_add_test(tests, mistyped_and_misfired_throws_do_not_move_the_fit);
    tcase_add_loop_test(tests, throws_on_both_sides_of_a_cliff_are_fitted, 0, 5);
    tcase_add_loop_test(tests, drag_is_fitted_only_where_air_dominates_and_the_stones_differ, 0, 2);
    tcase_add_test(tests, a_lossless_design_is_given_ordinary_losses_only_if_the_throws_are_short);
    tcase_add_test(tests, nearly_vertical_throws_are_fitted);
    tcase_add_test(tests, invalid_and_impossible_throws_are_refused);
    tcase_add_test(tests, a_fit_in_small_slices_equals_one_in_a_single_call);
    tcase_add_test(tests, the_band_is_the_5th_to_95th_percentile);
}
