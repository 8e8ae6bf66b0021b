// Tests the build checks against hand calculations, and their fixes by applying them.
#include "analysis/build/check_job.h"
#include "analysis/build/strength.h"
#include "support/suite.h"

static const double inch = 0.0254;                 // [m]
static const double pound = 0.45359237;            // [kg]
static const double pound_force = 4.4482216152605; // [N]
static const double psi = 6894.757293168;          // [Pa]

static treb_check_job job;

static const treb_check *run_checks(const treb_config *config) {
    treb_problem problem;
    ck_assert_msg(treb_check_job_start(&job, config, &problem), "%s", problem.message);
    while (!treb_check_job_advance(&job, &(treb_work_units){5000})) {
    }
    return job.results.checks;
}

/// A 300 lb weight on a 10 ft beam of 28 lb, with a 1¼ in pipe as its axle.
static treb_config make_hobby_config(bool has_materials) {
    treb_config config;
    treb_problem problem;
    ck_assert(treb_preset_config("garden", &config, &problem));
    config.counterweight_mass = 300 * pound;
    config.projectile_mass = 4.0;
    config.long_arm = 96 * inch;
    config.short_arm = config.link_length = 24 * inch;
    config.sling_length = 84 * inch;
    config.axle_height = 72 * inch;
    config.arm_mass = 28 * pound;
    config.projectile_diameter = 9 * inch;
    config.axle_diameter = 1.66 * inch;
    config.hinge_diameter = inch;
    if (!has_materials) return config;
    config.arm_material = TREB_MATERIAL_DOUGLAS_FIR;
    config.arm_width = config.arm_depth = 3.5 * inch;
    config.axle_material = TREB_MATERIAL_STEEL;
    config.axle_wall_thickness = 0.14 * inch;
    config.axle_span = 24 * inch;
    return config;
}

/// By hand, in inches and pounds: Z is 0.235 for the pipe, 3.5 (3.5³ − 1.66³) / 21 = 6.383 for the
/// bored 4×4, and π / 32 for the pin. The tolerances are those figures' rounding.
START_TEST(stresses_match_hand_calculation) {
    treb_config config = make_hobby_config(true);
    config.hinge_span = 6 * inch;
    const treb_machine machine = treb_machine_assemble(&config);
    const treb_peak loads[TREB_LOAD_KIND_COUNT] = {
        [TREB_LOAD_AXLE_FORCE].load = 3060 * pound_force,
        [TREB_LOAD_BENDING_MOMENT].load = 16000 * pound_force * inch,
        [TREB_LOAD_HINGE_FORCE].load = 3500 * pound_force,
    };
    treb_check_results results;
    treb_evaluate_checks(&config, &machine, loads, &results);
    const treb_check *checks = results.checks;
    EXPECT_NEAR(checks[TREB_CHECK_AXLE].value / psi, 78100, 200);
    EXPECT_NEAR(checks[TREB_CHECK_AXLE].limit, 241e6 / 1.67, 1);
    EXPECT_NEAR(checks[TREB_CHECK_ARM].value / psi, 2506.5, 1);
    EXPECT_NEAR(checks[TREB_CHECK_ARM].limit / psi, 2 * 900, 1e-6);
    EXPECT_NEAR(checks[TREB_CHECK_ARM].margin, 1800 / 2506.5 - 1, 1e-3);
    EXPECT_NEAR(checks[TREB_CHECK_HINGE_PIN].value / psi, 37879, 1);    // 3500 (6/4 − 3.5/8) / Z
    EXPECT_NEAR(checks[TREB_CHECK_HINGE_HOLE].value / psi, 1000, 1e-6); // On 3.5 × 1 in².
    ck_assert(!checks[TREB_CHECK_ARM].passed && checks[TREB_CHECK_HINGE_HOLE].passed);
    ck_assert(!checks[TREB_CHECK_ARM].is_assumed && !checks[TREB_CHECK_AXLE].is_assumed);
}
END_TEST

/// Compares with a sum over a grid of points, whose error is about one part in the grid's size.
START_TEST(net_section_matches_numerical_integral) {
    const treb_section section = {_i % 2 == 1, _i % 2 ? 0.1 : 0.06, 0.1, _i < 2 ? 0.0 : 0.01};
    const double hole = 0.045;
    const double cell = 0.1 / 400;
    double area = 0.0;
    double moment = 0.0;
    for (int i = 0; i < 400 * 400; i++) {
        const int row = i / 400;
        const double x = fabs((i % 400 - 199.5) * cell);
        const double y = fabs((row - 199.5) * cell);
        const double inset = section.is_round ? 0.05 - hypot(x, y) : fmin(0.03 - x, 0.05 - y);
        if (inset < 0.0 || (section.wall > 0.0 && inset > section.wall) || y < hole / 2) continue;
        area += cell * cell;
        moment += cell * cell * y * y;
    }
    const treb_net_section net = treb_get_net_section(section, hole);
    EXPECT_NEAR(net.area / area, 1.0, 0.0025);
    EXPECT_NEAR(net.modulus * 0.05 / moment, 1.0, 0.0025);
    ck_assert_double_eq(treb_get_net_section(section, 0.1).modulus, 0.0);
}
END_TEST

/// Turns the box through every position of beam and link, in steps of 0.5°.
START_TEST(box_clearance_is_lowest_corner_of_any_swing) {
    treb_config config = make_hobby_config(false);
    config.hinged = _i;
    config.counterweight_size = 0.5;
    double min_height = INFINITY;
    for (int i = 0; i < 720; i++) {
        const double link = i * TREB_PI / 360;
        const double hinge_drop = config.short_arm * (_i ? 1.0 : cos(link));
        const double corner_drop = (config.link_length + 0.25) * cos(link) + 0.25 * sin(link);
        min_height = fmin(min_height, config.axle_height - hinge_drop - corner_drop);
    }
    const treb_machine machine = treb_machine_assemble(&config);
    EXPECT_NEAR(treb_get_box_clearance(&machine), min_height, 2e-5);
}
END_TEST

START_TEST(hobby_machine_fails_on_axle_with_or_without_materials) {
    const treb_config config = make_hobby_config(_i);
    const treb_check *axle = &run_checks(&config)[TREB_CHECK_AXLE];
    ck_assert(!axle->passed && axle->is_assumed == !_i);
    ck_assert_double_gt(axle->value, 2 * 241e6);
    // An independent model gives 3,060 lbf for the worst pin. A dry fire keeps a little more
    // energy.
    EXPECT(axle->load.is_dry_fire && axle->load.load > 3060 * pound_force &&
               axle->load.load < 1.15 * 3060 * pound_force,
           "%g N", axle->load.load);
    ck_assert_ptr_nonnull(axle->fix.stock_label);
    ck_assert(job.is_repaired);
}
END_TEST

/// With no friction, a bolted beam keeps its energy, so it has closed forms: at the bottom
/// ω² = 2 E / I, and on the far side the tip comes down to its cocked height.
START_TEST(bolted_dry_fire_matches_closed_form) {
    treb_config config = make_loose_config(); // 500 kg at 2 m, and 60 kg over 5 m.
    config.hinged = 0;
    const treb_check *checks = run_checks(&config);
    const double moment = 500 * 2.0 - 60 * 0.5;
    const double inertia = 500 * 4.0 + 60 * (25.0 / 12 + 0.25);
    const double cocked_cos = cos(25 * TREB_RADIANS_PER_DEGREE);
    const double rate_squared = 2 * moment * 9.81 * (1 + cocked_cos) / inertia;
    // The tolerances allow for a peak that falls between two steps.
    EXPECT_NEAR(checks[TREB_CHECK_AXLE].load.load / (560 * 9.81 + moment * rate_squared), 1, 1e-3);
    EXPECT_NEAR(checks[TREB_CHECK_TIP_CLEARANCE].value, 2.9 - 3 * cocked_cos, 1e-3);
    ck_assert(!checks[TREB_CHECK_TIP_CLEARANCE].passed);
    ck_assert(!checks[TREB_CHECK_HINGE_PIN].is_applicable);

    const double ratio =
        treb_get_tipping_ratio(&(treb_machine[]){treb_machine_assemble(&config)}[0]);
    double uplift = 0.0;
    for (int step = 250; step < 1800; step++) {
        const double angle = step * TREB_PI / 1800;
        const double acceleration = moment * 9.81 * sin(angle) / inertia;
        const double centripetal = 2 * moment * 9.81 * (cocked_cos - cos(angle)) / inertia;
        const double x = moment * (centripetal * sin(angle) - acceleration * cos(angle));
        const double y = moment * (centripetal * cos(angle) + acceleration * sin(angle));
        uplift = fmax(uplift, ratio * fabs(x) + y - 560 * 9.81);
    }
    EXPECT_NEAR(checks[TREB_CHECK_TIPPING].value / uplift, 1.0, 2e-3);
}
END_TEST

START_TEST(given_cord_and_ballast_are_checked_and_auto_ones_are_sized) {
    treb_config config = make_hobby_config(true);
    const treb_check *checks = run_checks(&config);
    ck_assert(checks[TREB_CHECK_SLING].is_sized && checks[TREB_CHECK_SLING].passed);
    ck_assert(checks[TREB_CHECK_TIPPING].is_sized && checks[TREB_CHECK_TIPPING].passed);
    config.frame_ballast = 0.8 * job.results.sized_config.frame_ballast;
    config.cord_strength = 2.4 * job.results.loads[TREB_LOAD_TENSION].load;
    config.axle_span = job.results.sized_config.counterweight_size;
    checks = run_checks(&config);
    ck_assert(!checks[TREB_CHECK_SLING].passed && !checks[TREB_CHECK_TIPPING].passed);
    ck_assert(!checks[TREB_CHECK_FRAME_CLEARANCE].passed);
    ck_assert(job.is_repaired);
}
END_TEST

START_TEST(fixes_pass_alone_and_together) {
    treb_random random = {900U + (uint64_t)_i};
    const treb_config config =
        _i == 0 ? make_hobby_config(false) : sample_buildable_config(&random);
    run_checks(&config);
    const treb_check_results results = job.results;
    ck_assert(results.failed_count > 0 && job.is_repaired);

    treb_config repaired = config;
    for (int kind = 0; kind < TREB_CHECK_COUNT; kind++) {
        const treb_check *check = &results.checks[kind];
        treb_apply_fix(&check->fix, &repaired);
        if (check->passed || check->fix.needs_other_fixes) continue;
        treb_config fixed = config;
        treb_apply_fix(&check->fix, &fixed);
        EXPECT(run_checks(&fixed)[kind].passed, "%s fails after its fix", check->name);
    }
    run_checks(&repaired);
    ck_assert_int_eq(job.results.failed_count, 0);
}
END_TEST

START_TEST(very_heavy_wheeled_frame_has_fixed_frame_stresses) {
    treb_config config = make_hobby_config(true);
    const double fixed_stress = run_checks(&config)[TREB_CHECK_AXLE].value;
    config.wheeled = 1.0;
    config.frame_mass = 1e5;
    const treb_check *checks = run_checks(&config);
    EXPECT_NEAR(checks[TREB_CHECK_AXLE].value / fixed_stress, 1.0, 0.03); // The steps may differ.
    EXPECT_NEAR(checks[TREB_CHECK_TIPPING].limit, 1e5 * 9.81, 1e-6);
}
END_TEST

/// With no friction, the weight stops at the bottom and the beam has all of the energy. The axle
/// then passes under the channel, and the rails carry the weight's deceleration.
START_TEST(floating_arm_matches_closed_form) {
    treb_config config = make_loose_config(); // 500 kg at 1 m, and 60 kg over 4 m.
    config.mechanism = TREB_MECHANISM_FLOATING_ARM;
    config.counterweight_size = 0.6;
    const treb_check *checks = run_checks(&config);
    EXPECT_NEAR(checks[TREB_CHECK_BOX_CLEARANCE].value, 2.9 - 1.0 - 1.0 - 0.3, 1e-12);

    const double moment = 500 * 1.0 - 60 * 1.0;
    const double upright_inertia = 60 * (16.0 / 12 + 2.0 * 2.0);
    const double energy = moment * 9.81 * (1 + cos(25 * TREB_RADIANS_PER_DEGREE));
    const double rail_force = 560 * 9.81 + moment * 2 * energy / upright_inertia;
    EXPECT_NEAR(checks[TREB_CHECK_AXLE].load.load / rail_force, 1.0, 0.01); // Sampled at steps.
    EXPECT_NEAR(job.results.loads[TREB_LOAD_TRAVEL].load, 1.0, 1e-3);

    // The axle rolls 1 m out, which tips only a base that ends short of that.
    ck_assert_double_eq(checks[TREB_CHECK_TIPPING].value, 0.0);
    config.base_length = 1.0;
    ck_assert_double_gt(run_checks(&config)[TREB_CHECK_TIPPING].value, 0.0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, stresses_match_hand_calculation);
    tcase_add_loop_test(tests, net_section_matches_numerical_integral, 0, 4);
    tcase_add_loop_test(tests, box_clearance_is_lowest_corner_of_any_swing, 0, 2);
    tcase_add_loop_test(tests, hobby_machine_fails_on_axle_with_or_without_materials, 0, 2);
    tcase_add_test(tests, bolted_dry_fire_matches_closed_form);
    tcase_add_test(tests, given_cord_and_ballast_are_checked_and_auto_ones_are_sized);
    tcase_add_test(tests, very_heavy_wheeled_frame_has_fixed_frame_stresses);
    tcase_add_test(tests, floating_arm_matches_closed_form);
    tcase_add_loop_test(tests, fixes_pass_alone_and_together, 0, 2);
}
