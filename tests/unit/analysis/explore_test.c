// Tests sweeps, the optimiser and scatter through the public API, and release sensitivity.
#include "analysis/explore/chunk_group.h"
#include "analysis/pin/release_sensitivity.h"
#include "engine/idle_workers.h"
#include "support/suite.h"

#include <string.h>

enum {
    MAX_POINTS = 8000
};

typedef struct point_buffer {
    treb_sweep_point points[MAX_POINTS];
    int count, max_count;
} point_buffer;

static bool collect_points(void *context, const treb_sweep_point *points, int count) {
    point_buffer *buffer = context;
    memcpy(&buffer->points[buffer->count], points, (size_t)count * sizeof *points);
    buffer->count += count;
    return buffer->max_count == 0 || buffer->count < buffer->max_count;
}

static const point_buffer *run_sweep(const treb_config *config, treb_sweep_plan plan,
                                     int thread_count) {
    static point_buffer buffer;
    treb_problem problem;
    buffer.count = 0;
    ck_assert_msg(treb_sweep(config, &plan, thread_count, collect_points, &buffer, &problem), "%s",
                  problem.message);
    return &buffer;
}

START_TEST(sweep_is_ordered_and_independent_of_thread_count) {
    static double ranges[MAX_POINTS];
    const treb_config config = treb_default_config();
    const treb_sweep_plan plan = {
        .vary = {{"sling_length", 4, 14, 101}, {"link_length", 6, 1, 51}}};
    const point_buffer *buffer = run_sweep(&config, plan, 1);
    for (int i = 0; i < buffer->count; i++) {
        const treb_sweep_point *point = &buffer->points[i];
        const int tenths[] = {40 + i / 51, 60 - i % 51};
        EXPECT(point->values[0] == tenths[0] / 10.0 && point->values[1] == tenths[1] / 10.0,
               "point %d", i);
        // The axle is 7.5 m up, and the short arm 2.5 m long.
        EXPECT((point->shot.status == TREB_ERR_UNBUILDABLE) == (tenths[1] > 50), "point %d", i);
        ranges[i] = point->shot.range;
    }
    for (int thread_count = 2; thread_count < 10; thread_count += 7) {
        buffer = run_sweep(&config, plan, thread_count);
        ck_assert_int_eq(buffer->count, 5151);
        for (int i = 0; i < buffer->count; i++) {
            const double range = buffer->points[i].shot.range;
            EXPECT(is_same_value(range, ranges[i]), "point %d", i);
        }
    }
}
END_TEST

static int count_all_but_one(treb_worker_set *workers) {
    return workers->max_worker_count - 1;
}

/// Skips the odd tasks, as if their workers had been given other jobs.
static void run_even_tasks(treb_worker_set *workers, treb_task_fn *task, void *context,
                           int task_count) {
    ck_assert_int_le(task_count, workers->max_worker_count);
    for (int index = 0; index < task_count; index += 2) {
        task(context, index);
    }
}

/// Runs `grid` in slices of `slice_work`, compares it with `expected`, and returns its total work.
static treb_work_units run_chunk_groups(const treb_grid *grid, treb_work_units slice_work,
                                        const point_buffer *expected) {
    static treb_resumable_chunk chunks[4];
    treb_chunk_group group = {chunks, treb_get_chunk_group_capacity(), 0};
    treb_work_units total_work = 0;
    for (int index = 0; index < expected->count;) {
        treb_chunk_group_start(&group, grid, index);
        if (index == 0) ck_assert_int_eq(group.count, group.capacity);
        for (bool is_finished = false; !is_finished;) {
            treb_work_units budget = slice_work;
            is_finished = treb_chunk_group_advance(&group, &budget);
            total_work += slice_work - budget;
        }
        for (int i = 0; i < group.count; i++) {
            for (int j = 0; j < chunks[i].point_count; j++, index++) {
                EXPECT(is_same_value(chunks[i].points[j].shot.range,
                                     expected->points[index].shot.range),
                       "point %d", index);
            }
        }
    }
    return total_work;
}

START_TEST(idle_workers_change_neither_the_points_nor_the_work_of_a_sweep) {
    const treb_config config = treb_default_config();
    const treb_sweep_plan plan = {.vary = {{"sling_length", 7, 9, 45}, {"long_arm", 8, 10, 30}}};
    const point_buffer *expected = run_sweep(&config, plan, 1);
    treb_grid grid;
    ck_assert(treb_grid_build(&grid, &config, &plan, &(treb_problem){0}));
    const treb_work_units serial_work = run_chunk_groups(&grid, TREB_SLICE_WORK, expected);
    treb_join_worker_set(&(treb_worker_set){4, count_all_but_one, run_even_tasks});
    ck_assert_int_eq(run_chunk_groups(&grid, 1000, expected), serial_work);
    treb_join_worker_set(NULL);
}
END_TEST

/// With pin_angle as the last dimension the sweep uses pin scans; otherwise it uses shot batches.
START_TEST(sweep_is_independent_of_parameter_order) {
    static point_buffer pin_first;
    const treb_config config = make_loose_config();
    const treb_vary pins = {"pin_angle", -200, 170, 98};
    const treb_vary slings = {"sling_length", 0.1, 7, 24};
    pin_first = *run_sweep(&config, (treb_sweep_plan){.vary = {pins, slings}}, 1);
    const point_buffer *pin_last = run_sweep(&config, (treb_sweep_plan){.vary = {slings, pins}}, 1);
    for (int i = 0; i < pins.count * slings.count; i++) {
        const treb_throw *a = &pin_last->points[i].shot;
        const treb_throw *b =
            &pin_first.points[i % pins.count * slings.count + i / pins.count].shot;
        EXPECT(a->status == b->status && a->outcome == b->outcome && a->pin_angle == b->pin_angle &&
                   is_same_value(a->range, b->range) &&
                   is_same_value(a->efficiency, b->efficiency) &&
                   is_same_value(a->launch_angle, b->launch_angle),
               "point %d", i);
    }
}
END_TEST

static bool cancel_on_progress(void *context, double fraction) {
    *(double *)context = fraction;
    return false;
}

START_TEST(callbacks_cancel_sweep_and_optimiser) {
    static point_buffer buffer = {.max_count = 1};
    const treb_config config = treb_default_config();
    const treb_sweep_plan plan = {.vary = {{"sling_length", 4, 14, 1000000}}};
    treb_problem problem;
    ck_assert(!treb_sweep(&config, &plan, 3, collect_points, &buffer, &problem));
    ck_assert(problem.status == TREB_ERR_CANCELLED && buffer.count < 1000);

    const treb_brief spec = {.vary = {{"sling_length", 4, 14, 0}}};
    treb_config best;
    double fraction = NAN;
    ck_assert(!treb_optimise(&config, &spec, cancel_on_progress, &fraction, &best, &problem));
    ck_assert(problem.status == TREB_ERR_CANCELLED && fraction > 0.0 && fraction < 0.5);
}
END_TEST

static treb_config find_optimum(const treb_config *config, const treb_brief *spec) {
    treb_config best;
    treb_problem problem;
    ck_assert_msg(treb_optimise(config, spec, NULL, NULL, &best, &problem), "%s", problem.message);
    for (const treb_vary *vary = spec->vary; vary->key; vary++) {
        const double value = treb_param_get(treb_param_find(vary->key), &best);
        EXPECT(value >= vary->from && value <= vary->to, "%s is %g", vary->key, value);
    }
    return best;
}

static const struct {
    int preset;
    treb_brief spec;
} cases[] = {
    {0, {.vary = {{"sling_length", 4, 14, 61}, {"pin_angle", -90, 40, 61}}}},
    {0,
     {.vary = {{"sling_length", 4, 14, 19}, {"pin_angle", -90, 40, 19}, {"long_arm", 6, 15, 19}},
      .checks = TREB_CHECKS_NONE,
      .has_fixed_beam = true}}, // As the sweep is.
    {0,
     {.vary = {{"projectile_mass", 20, 250, 61}, {"pin_angle", -90, 40, 61}},
      .goal = TREB_GOAL_EFFICIENCY}},
    {1, {.vary = {{"sling_length", 1, 6, 51}, {"pin_angle", -180, 90, 91}}}},
};

START_TEST(no_grid_point_exceeds_optimum) {
    const treb_config config = treb_presets[cases[_i].preset].make();
    const treb_brief *spec = &cases[_i].spec;
    const bool is_range = spec->goal == TREB_GOAL_RANGE;
    const treb_config best = find_optimum(&config, spec);
    const treb_result result = simulate_result(&best);
    ck_assert_int_eq(result.outcome, TREB_OUTCOME_OK);

    treb_sweep_plan plan = {0};
    memcpy(plan.vary, spec->vary, sizeof plan.vary);
    const point_buffer *buffer = run_sweep(&config, plan, 0);
    double grid_best = 0.0;
    for (const treb_sweep_point *point = buffer->points; point < &buffer->points[buffer->count];
         point++) {
        if (point->shot.status != TREB_OK || point->shot.outcome != TREB_OUTCOME_OK) continue;
        grid_best = fmax(grid_best, is_range ? point->shot.range : point->shot.efficiency);
    }
    // The optimiser's convergence tolerance is 1e-4.
    const double optimum = is_range ? result.range : result.efficiency;
    EXPECT(optimum > (1.0 - 2e-4) * grid_best && optimum < 1.02 * grid_best, "%g against %g",
           optimum, grid_best);
}
END_TEST

/// Within these bounds, the maximum range is at the discontinuity itself.
START_TEST(optimum_avoids_discontinuity) {
    treb_config config = make_loose_config();
    config.sling_length = 2.0;
    treb_cliffs cliffs;
    treb_problem problem;
    ck_assert(treb_find_cliffs(&config, (treb_pins){-90.0, 0.25, 521}, &cliffs, &problem));
    const treb_cliff *cliff = cliffs.at;
    const double edge = cliff->below.pin_angle;
    const treb_brief spec = {.vary = {{"pin_angle", edge - 3.0, edge + 3.0, 0}}};
    const treb_config best = find_optimum(&config, &spec);
    ck_assert_double_lt(simulate_result(&best).range, fmax(cliff->below.range, cliff->above.range));
    ck_assert_double_ge(fabs(best.pin_angle - edge), 0.5);
    ck_assert_double_eq(find_optimum(&config, &spec).pin_angle, best.pin_angle);
}
END_TEST

static bool has_clean_throw(const treb_config *config) {
    static treb_dial_shot shots[521];
    scan_pins(config, (treb_pins){-90.0, 0.25, TREB_COUNT(shots)}, shots);
    return treb_find_longest_shot(shots, TREB_COUNT(shots), TREB_OUTCOME_OK) != NULL;
}

/// Uses random machines whose best throw is slack, which are the hardest to optimise.
START_TEST(optimiser_succeeds_if_clean_throw_exists) {
    treb_random random = {77};
    for (int tested_count = 0; tested_count < 8;) {
        const treb_config config = sample_buildable_config(&random);
        if (!has_clean_throw(&config) || find_best_pin_shot(&config).outcome == TREB_OUTCOME_OK)
            continue;
        const treb_brief narrow = {.vary = {{"pin_angle", -90, 40, 0}}};
        const treb_brief wide = {
            .vary = {{"pin_angle", -360, 360, 0}, {"sling_length", 0.01, 30, 0}}};
        const treb_config best[] = {find_optimum(&config, &narrow), find_optimum(&config, &wide)};
        ck_assert_int_eq(simulate_result(&best[0]).outcome, TREB_OUTCOME_OK);
        ck_assert_int_eq(simulate_result(&best[1]).outcome, TREB_OUTCOME_OK);
        tested_count++;
    }
}
END_TEST

START_TEST(wide_bounds_match_narrow_bounds_on_desk_model) {
    treb_config config = make_ideal_desk_config();
    config.pin_angle = -150.0;
    const treb_brief narrow = {.vary = {{"pin_angle", -90, 40, 0},
                                        {"sling_length", 0.1, 0.4, 0},
                                        {"axle_height", 0.15, 0.3, 0}}};
    const treb_brief wide = {.vary = {{"pin_angle", -360, 360, 0},
                                      {"sling_length", 0.01, 30, 0},
                                      {"axle_height", 0.01, 30, 0}}};
    const treb_config best[] = {find_optimum(&config, &narrow), find_optimum(&config, &wide)};
    ck_assert_double_ge(simulate_result(&best[1]).range, 0.99 * simulate_result(&best[0]).range);
}
END_TEST

START_TEST(infeasible_spec_is_rejected) {
    const treb_config config = treb_default_config();
    const treb_brief backward = {.vary = {{"pin_angle", -120, -100, 0}}};
    const treb_brief low_cap = {.vary = {{"pin_angle", -40, 0, 0}}, .max_axle_force = 1000.0};
    treb_config best;
    treb_problem problem;
    ck_assert(!treb_optimise(&config, &backward, NULL, NULL, &best, &problem));
    ck_assert(problem.status == TREB_ERR_NO_ANSWER && strstr(problem.message, "throws cleanly"));
    ck_assert(!treb_optimise(&config, &low_cap, NULL, NULL, &best, &problem));
    ck_assert(problem.status == TREB_ERR_NO_ANSWER && strstr(problem.message, "caps"));
}
END_TEST

static bool is_inside_ellipse(const treb_ellipse *ellipse, treb_vec3 point) {
    const treb_vec3 offset = treb_sub(point, ellipse->centre);
    const double along =
        treb_dot(offset, ellipse->major) / treb_dot(ellipse->major, ellipse->major);
    const double across =
        treb_dot(offset, ellipse->minor) / treb_dot(ellipse->minor, ellipse->minor);
    return along * along + across * across <= 1.0;
}

START_TEST(scatter_matches_single_shots_with_same_seeds) {
    enum {
        SHOT_COUNT = 400
    };
    treb_config config = treb_default_config();
    config.field = _i == 0 ? TREB_FIELD_STORMWIND : TREB_FIELD_FLAT;
    config.traverse = _i == 0 ? 0.0 : 25.0;
    treb_result result;
    treb_spread spread;
    treb_problem problem;
    ck_assert(treb_fire(&config, &result, &problem));
    const treb_vec3 aim_point = result.impact_point;
    config.gust_speed = 2.0;
    config.release_scatter = 0.5;
    config.seed = 4294967200.0; // The seeds wrap at 2³².
    ck_assert(treb_scatter(&config, SHOT_COUNT, aim_point, 1.5, &spread, &problem));

    int hit_count = 0;
    int inside_count = 0;
    for (int i = 0; i < SHOT_COUNT; i++) {
        ck_assert(treb_fire(&config, &result, &problem));
        config.seed = fmod(config.seed + 1.0, 4294967296.0);
        hit_count += treb_length(treb_sub(result.impact_point, aim_point)) <= 1.5;
        inside_count += is_inside_ellipse(&spread.ellipse, result.impact_point);
    }
    ck_assert(hit_count > SHOT_COUNT / 10 && hit_count < SHOT_COUNT * 9 / 10);
    ck_assert_int_eq(spread.hits, hit_count);
    ck_assert(spread.misfires == 0 && spread.ellipse.is_upright == (_i == 0));
    EXPECT_NEAR((double)inside_count / SHOT_COUNT, 0.95,
                0.033); // Three binomial standard deviations.
}
END_TEST

START_TEST(release_sensitivity_matches_pin_scan) {
    treb_config config = treb_presets[_i].make();
    const treb_dial_shot best = find_best_pin_shot(&config);
    for (int side = -1; side <= 1; side++) {
        config.pin_angle = best.pin_angle + 12.0 * side;
        treb_recording *shot = record_shot(&config);
        treb_release_sensitivity sensitivity;
        ck_assert(treb_compute_release_sensitivity(shot, &sensitivity));
        EXPECT_NEAR(sensitivity.best_range / best.range, 1.0,
                    0.005); // The estimate samples pins at least 4° apart.
        ck_assert(side == 0 || sensitivity.is_early == (side < 0));
        treb_recording_release(shot);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, idle_workers_change_neither_the_points_nor_the_work_of_a_sweep);
    tcase_add_test(tests, sweep_is_ordered_and_independent_of_thread_count);
    tcase_add_test(tests, sweep_is_independent_of_parameter_order);
    tcase_add_test(tests, callbacks_cancel_sweep_and_optimiser);
    tcase_add_loop_test(tests, no_grid_point_exceeds_optimum, 0, TREB_COUNT(cases));
    tcase_add_test(tests, optimum_avoids_discontinuity);
    tcase_add_test(tests, optimiser_succeeds_if_clean_throw_exists);
    tcase_add_test(tests, wide_bounds_match_narrow_bounds_on_desk_model);
    tcase_add_test(tests, infeasible_spec_is_rejected);
    tcase_add_loop_test(tests, scatter_matches_single_shots_with_same_seeds, 0, 2);
    // The standard presets; the estimate gives up on the long flights of some others.
    tcase_add_loop_test(tests, release_sensitivity_matches_pin_scan, 0, 6);
}
