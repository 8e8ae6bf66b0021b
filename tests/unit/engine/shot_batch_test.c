// Checks batches of different machines against scalar simulations of the same shots.
#include "analysis/explore/pin_optimiser.h"
#include "engine/config/scatter.h"
#include "support/suite.h"

static treb_shot_batch batch;
static treb_config configs[TREB_SHOT_BATCH_SIZE];
static treb_recording *scalar_shots[TREB_SHOT_BATCH_SIZE];
static treb_status scalar_statuses[TREB_SHOT_BATCH_SIZE];

static void expect_same_figures(const treb_throw *shot, const treb_result *scalar, int machine) {
    const double pairs[][2] = {
        {shot->range, scalar->range},
        {shot->drift, scalar->drift},
        {shot->release_time, scalar->release_time},
        {shot->release_speed, scalar->release_speed},
        {shot->launch_angle, scalar->launch_angle},
        {shot->efficiency, scalar->efficiency},
    };
    for (int i = 0; i < TREB_COUNT(pairs); i++) {
        EXPECT(is_same_value(pairs[i][0], pairs[i][1]), "machine %d, figure %d: %.17g is not %.17g",
               machine, i, pairs[i][0], pairs[i][1]);
    }
}

/// A batch has no energy balance, so it cannot report TREB_ERR_INACCURATE.
static void expect_same_shot(int machine) {
    const treb_batch_shot *shot = &batch.shots[machine];
    if (scalar_statuses[machine] == TREB_ERR_INACCURATE) return;
    EXPECT(shot->result.status == scalar_statuses[machine], "machine %d has status %d, not %d",
           machine, shot->result.status, scalar_statuses[machine]);
    if (!scalar_shots[machine]) return;

    const treb_result *scalar = &scalar_shots[machine]->result;
    EXPECT(shot->result.outcome == scalar->outcome, "machine %d has outcome %d, not %d", machine,
           shot->result.outcome, scalar->outcome);
    expect_same_figures(&shot->result, scalar, machine);
    const treb_result result = treb_batch_shot_get_result(batch.mode, shot, true);
    EXPECT(result.hit == scalar->hit, "machine %d hits %d", machine, result.hit);
    for (int i = 0; i < TREB_RESULT_FIELD_COUNT; i++) {
        const treb_result_field *field = &treb_result_fields[i];
        const bool is_omitted = treb_is_load_field(field) && batch.mode != TREB_BATCH_TRACK_LOADS;
        const double expected = is_omitted ? NAN : treb_result_field_get(field, scalar);
        const double actual = treb_result_field_get(field, &result);
        EXPECT(actual == expected || (isnan(actual) && isnan(expected)),
               "machine %d has %s %.17g, not %.17g", machine, field->key, actual, expected);
    }
}

/// Runs the first `count` configs with a budget of 1, so that the batch resumes in every phase.
static void run_batch(treb_batch_mode mode, const treb_kernels *kernels, int count) {
    treb_shot_batch_reset(&batch, mode);
    batch.kernels = kernels;
    for (int i = 0; i < count; i++) {
        treb_shot_batch_add(&batch, &configs[i], &(treb_work_units){0});
    }
    while (!treb_shot_batch_advance(&batch, &(treb_work_units){1})) {
    }
}

/// Adds each scalar shot's outcome to `outcome_counts`.
static void expect_same_at_every_width(int count, int *outcome_counts) {
    for (int i = 0; i < count; i++) {
        treb_problem problem;
        scalar_shots[i] = treb_simulate_shot(&configs[i], &treb_level_ground, &problem);
        scalar_statuses[i] = scalar_shots[i] ? TREB_OK : problem.status;
        if (scalar_shots[i]) outcome_counts[scalar_shots[i]->result.outcome]++;
    }
    for (int rank = 0; treb_get_supported_kernels(rank); rank++) {
        for (treb_batch_mode mode = TREB_BATCH_THROW; mode <= TREB_BATCH_TRACK_LOADS; mode++) {
            run_batch(mode, treb_get_supported_kernels(rank), count);
            for (int i = 0; i < count; i++) {
                expect_same_shot(i);
            }
        }
    }
    for (int i = 0; i < count; i++) {
        treb_recording_release(scalar_shots[i]);
    }
}

static void remove_losses(treb_config *config) {
    config->axle_friction = config->hinge_friction = 0.0;
    config->trough_friction = config->sling_damping = 0.0;
}

START_TEST(batch_shots_are_bit_identical_to_scalar_shots) {
    static const int counts[] = {TREB_SHOT_BATCH_SIZE, 77, 9, 1};
    const bool is_lossless = _i == 1; // Selects the specialized kernels.
    treb_random random = {8 + (uint64_t)_i};
    int outcome_counts[TREB_OUTCOME_COUNT] = {0};
    for (int round = 0; round < TREB_COUNT(counts); round++) {
        for (int i = 0; i < counts[round]; i++) {
            configs[i] = sample_buildable_config(&random);
            if (i % 2 == 0) add_real_effects(&random, &configs[i]);
            if (i % 3 == 0) configs[i].pin_angle = treb_random_uniform(&random, -200.0, 200.0);
            if (i % 7 == 0)
                configs[i].projectile_mass = fmin(12.0 * configs[i].projectile_mass, 5e3);
            if (i == 50) configs[i].counterweight_mass = 0.01; // Too light to start.
            if (is_lossless) remove_losses(&configs[i]);
        }
        expect_same_at_every_width(counts[round], outcome_counts);
    }
    for (treb_outcome outcome = 0; outcome < TREB_OUTCOME_COUNT; outcome++) {
        EXPECT(outcome_counts[outcome] > 0, "no shot was %s", treb_outcome_name(outcome));
    }
}
END_TEST

/// Each batch mixes one kind with the others. The second round of kinds has no losses.
START_TEST(batch_matches_scalar_for_each_mechanism) {
    enum {
        COUNT = 120
    };
    treb_random random = {500 + (uint64_t)_i};
    int outcome_counts[TREB_OUTCOME_COUNT] = {0};
    for (int i = 0; i < COUNT; i++) {
        configs[i] = i % 8 == 7
                         ? sample_buildable_config(&random)
                         : sample_mechanism_config(&random, (_i + (i % 8 == 3)) % KIND_COUNT);
        if (_i >= KIND_COUNT) {
            remove_losses(&configs[i]);
            configs[i].rolling_friction = configs[i].rail_friction = 0.0;
        } else if (i % 3 == 0) {
            add_real_effects(&random, &configs[i]);
        }
        if (i % 5 == 0) configs[i].pin_angle = treb_random_uniform(&random, -200.0, 200.0);
    }
    expect_same_at_every_width(COUNT, outcome_counts);
    ck_assert_int_gt(outcome_counts[TREB_OUTCOME_OK], COUNT / 10);
}
END_TEST

START_TEST(batch_matches_scalar_for_any_config_in_range) {
    treb_random random = {31};
    int outcome_counts[TREB_OUTCOME_COUNT] = {0};
    for (int count = 0; count < TREB_SHOT_BATCH_SIZE;) {
        const treb_config config = sample_any_config(&random, count % 4 != 0);
        const int steps = treb_machine_assemble(&config).launch_steps_per_tick;
        configs[count] = treb_remove_scatter(&config);
        count += steps <= 12 || steps > 400; // Skips machines that are valid but slow.
    }
    expect_same_at_every_width(TREB_SHOT_BATCH_SIZE, outcome_counts);
}
END_TEST

/// On this machine ψ − θ crests at the pin angle, and can pass it and fall back within one step.
START_TEST(batch_matches_scalar_next_to_a_discontinuity) {
    treb_config config = make_loose_config();
    config.sling_length = 2.0;
    treb_cliffs cliffs;
    treb_problem problem;
    ck_assert(treb_find_cliffs(&config, (treb_pins){-90.0, 0.25, 521}, &cliffs, &problem));
    ck_assert_int_gt(cliffs.count, 0);
    for (int i = 0; i < 40; i++) {
        configs[i] = config;
        configs[i].pin_angle = cliffs.at[0].below.pin_angle + 1e-5 * pow(i - 20, 3);
    }
    expect_same_at_every_width(40, (int[TREB_OUTCOME_COUNT]){0});
}
END_TEST

/// The scan tries all 2881 pins. The line search may find another local maximum of similar range.
START_TEST(the_pin_optimiser_matches_a_full_pin_scan) {
    static treb_pin_optimiser optimiser;
    treb_random random = {5};
    for (int i = 0; i < TREB_SHOT_BATCH_SIZE; i++) {
        configs[i] =
            i < TREB_PRESET_COUNT ? treb_presets[i].make() : sample_buildable_config(&random);
    }
    run_batch(TREB_BATCH_ESTIMATE_PIN, treb_get_supported_kernels(0), TREB_SHOT_BATCH_SIZE);
    while (!treb_pin_optimiser_advance(&optimiser, &batch, &(treb_work_units){1})) {
    }
    int mismatch_count = 0;
    int slack_count = 0;
    for (int i = 0; i < TREB_SHOT_BATCH_SIZE; i++) {
        const treb_throw *shot = &batch.shots[i].result;
        treb_dial_shot best;
        treb_problem problem;
        const bool has_best_pin = treb_find_best_pin(&configs[i], &best, &problem);
        if (!has_best_pin) {
            EXPECT(!treb_throw_is_clean(shot), "machine %d", i);
            continue;
        }
        slack_count += best.outcome == TREB_OUTCOME_SLACK;
        if (shot->pin_angle == best.pin_angle && shot->range == best.range) continue;
        // The estimate does not cover the later swings of a slack sling.
        EXPECT(i >= TREB_PRESET_COUNT &&
                   (best.outcome == TREB_OUTCOME_SLACK || shot->range > 0.95 * best.range),
               "machine %d: %g m at %g°, not %g m at %g°", i, shot->range, shot->pin_angle,
               best.range, best.pin_angle);
        mismatch_count++;
    }
    ck_assert_int_gt(slack_count, 20);
    ck_assert_int_le(mismatch_count, 3);
}
END_TEST

/// The line search resumes its trials from a checkpoint, and not from the trigger.
START_TEST(a_retuned_throw_is_bit_identical_to_a_shot_at_its_pin) {
    enum {
        COUNT = 64
    };
    static treb_pin_optimiser optimiser;
    treb_random random = {77};
    treb_throw retuned[COUNT];
    for (int i = 0; i < COUNT; i++) {
        configs[i] = sample_mechanism_config(&random, i % KIND_COUNT);
    }
    run_batch(TREB_BATCH_ESTIMATE_PIN, treb_get_supported_kernels(0), COUNT);
    treb_pin_optimiser_advance(&optimiser, &batch, &(treb_work_units){TREB_UNLIMITED_WORK});
    for (int i = 0; i < COUNT; i++) {
        retuned[i] = batch.shots[i].result;
        configs[i].pin_angle = retuned[i].pin_angle;
    }
    run_batch(TREB_BATCH_THROW, treb_get_supported_kernels(0), COUNT);
    int clean_count = 0;
    for (int i = 0; i < COUNT; i++) {
        if (!treb_throw_is_clean(&retuned[i])) continue;
        const treb_result expected = treb_batch_shot_get_result(batch.mode, &batch.shots[i], false);
        expect_same_figures(&retuned[i], &expected, i);
        clean_count++;
    }
    ck_assert_int_gt(clean_count, COUNT / 4);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_retuned_throw_is_bit_identical_to_a_shot_at_its_pin);
    tcase_add_loop_test(tests, batch_shots_are_bit_identical_to_scalar_shots, 0, 2);
    tcase_add_loop_test(tests, batch_matches_scalar_for_each_mechanism, 0, 2 * KIND_COUNT);
    tcase_add_test(tests, batch_matches_scalar_for_any_config_in_range);
    tcase_add_test(tests, batch_matches_scalar_next_to_a_discontinuity);
    tcase_add_test(tests, the_pin_optimiser_matches_a_full_pin_scan);
}
