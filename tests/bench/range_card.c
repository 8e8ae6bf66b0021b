// Measures range cards, as lines of JSON: `time` gives the CPU time of three typical cards, and
// `accuracy COUNT` fires every printed setting of COUNT seeded cards of each kind.
#include "support/card_trials.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    TIMING_COUNT = 11,
    SWEEP_COUNT = 1001,
};

static const double max_sweep_gap = 0.1; // Between adjacent ranges, relative to the distance.

static int compare_doubles(const void *left, const void *right) {
    const double difference = *(const double *)left - *(const double *)right;
    return (difference > 0.0) - (difference < 0.0);
}

static void make_card(const treb_config *config, const treb_range_card_plan *plan,
                      treb_range_card *card) {
    treb_problem problem;
    if (treb_make_range_card(config, plan, card, &problem)) return;
    fprintf(stderr, "%s\n", problem.message);
    exit(EXIT_FAILURE);
}

static void time_card(const char *name, treb_range_card_plan plan) {
    static treb_range_card card;
    treb_config config;
    treb_preset_config("pumpkin", &config, &(treb_problem){0});
    config.range_scatter = 0.03;
    config.loss_uncertainty = 0.2;
    config.pin_uncertainty = 2.0;
    for (plan.distance_count = 0; plan.distance_count < 12; plan.distance_count++) {
        plan.distances[plan.distance_count] = 10.0 + 1.5 * plan.distance_count;
    }
    double times[TIMING_COUNT];
    for (int i = 0; i < TIMING_COUNT; i++) {
        const clock_t start = clock();
        make_card(&config, &plan, &card);
        times[i] = 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
    }
    qsort(times, TIMING_COUNT, sizeof *times, compare_doubles);
    printf("{\"name\":\"%s\",\"median\":%g}\n", name, times[TIMING_COUNT / 2]);
}

typedef struct dense_sweep {
    const card_trial *trial;
    treb_config config;
    double previous_range; ///< NaN unless the previous point is clean and clears the ground.
    double previous_setting;
    bool is_reached[CARD_TRIAL_ROW_COUNT];
    bool is_reached_safely[CARD_TRIAL_ROW_COUNT]; ///< With a setting that tolerates_errors().
} dense_sweep;

/// Returns whether `config` throws cleanly, and releases within a tenth of the time of `reference`.
static bool has_similar_release(const treb_config *config, const treb_config *reference) {
    treb_result shot;
    treb_result reference_shot;
    treb_problem problem;
    return treb_fire(config, &shot, &problem) && treb_fire(reference, &reference_shot, &problem) &&
           shot.outcome == TREB_OUTCOME_OK &&
           fabs(shot.release_time / reference_shot.release_time - 1.0) < 0.1;
}

/// Returns whether `config` lands on `distance`, and has no misfire or cliff within a builder's
/// error of its pin or of `param`.
static bool tolerates_errors(treb_config config, const treb_param *param, double distance) {
    const double setting = treb_param_get(param, &config);
    const double setting_error = strcmp(param->unit, "°") == 0 ? 0.5 : 0.005 * setting;
    bool is_tolerant = measure_miss(&config, distance) < 0.005;
    for (int side = -1; side <= 1; side += 2) {
        treb_config wrong_pin = config;
        treb_config wrong_setting = config;
        wrong_pin.pin_angle += 0.5 * side;
        treb_param_set(param, &wrong_setting, setting + side * setting_error);
        is_tolerant = is_tolerant && has_similar_release(&wrong_pin, &config) &&
                      has_similar_release(&wrong_setting, &config);
    }
    return is_tolerant;
}

static bool record_points(void *context, const treb_sweep_point *points, int count) {
    dense_sweep *sweep = context;
    const treb_range_card_plan *plan = &sweep->trial->plan;
    const treb_param *param = treb_param_find(plan->key);
    for (const treb_sweep_point *point = points; point < &points[count]; point++) {
        treb_param_set(param, &sweep->config, point->values[0]);
        const treb_machine machine = treb_machine_assemble(&sweep->config);
        const bool is_clean = point->shot.status == TREB_OK &&
                              point->shot.outcome == TREB_OUTCOME_OK &&
                              treb_get_box_clearance(&machine) >= 0.0;
        const double range = is_clean ? point->shot.range : NAN;
        for (int i = 0; i < CARD_TRIAL_ROW_COUNT; i++) {
            const double distance = plan->distances[i];
            if (!((range - distance) * (sweep->previous_range - distance) <= 0.0 &&
                  fabs(range - sweep->previous_range) < max_sweep_gap * distance))
                continue;
            const double fraction = (range - distance) / (range - sweep->previous_range);
            treb_config config = sweep->config;
            treb_param_set(param, &config,
                           point->values[0] +
                               fraction * (sweep->previous_setting - point->values[0]));
            sweep->is_reached[i] = true;
            sweep->is_reached_safely[i] |= tolerates_errors(config, param, distance);
        }
        sweep->previous_range = range;
        sweep->previous_setting = point->values[0];
    }
    return true;
}

/// Sweeps the bounds of `card`, for each combination of the two kinds of weight in `trial`.
static dense_sweep run_dense_sweep(const card_trial *trial, const treb_range_card *card) {
    const treb_weight_kind *weights = trial->plan.weights;
    const treb_sweep_plan plan = {.vary = {{trial->plan.key, card->min, card->max, SWEEP_COUNT}}};
    dense_sweep sweep = {.trial = trial};
    for (int first = 0; first <= weights[0].count; first++) {
        for (int second = 0; second <= weights[1].count; second++) {
            treb_config config = trial->config;
            if (weights[0].count > 0) {
                config.counterweight_mass =
                    trial->plan.box_mass + first * weights[0].mass + second * weights[1].mass;
            }
            sweep.config = config;
            sweep.previous_range = NAN;
            treb_sweep(&config, &plan, 1, record_points, &sweep, &(treb_problem){0});
        }
    }
    return sweep;
}

typedef struct accuracy {
    int setting_count, miss_count, null_count, split_count;
    int swept_null_count; ///< Null rows that the dense sweep reaches.
    int missed_count;     ///< Those of them that tolerate errors, or name no such obstacle.
    double max_error, max_seconds;
} accuracy;

static void add_trial(accuracy *totals, const card_trial *trial) {
    static treb_range_card card;
    const clock_t start = clock();
    make_card(&trial->config, &trial->plan, &card);
    totals->max_seconds = fmax(totals->max_seconds, (double)(clock() - start) / CLOCKS_PER_SEC);
    dense_sweep sweep = {0};
    bool is_split = false;
    for (int i = 0, first_branch = -1; i < card.row_count; i++) {
        const treb_range_card_row *row = &card.rows[i];
        if (row->reach == TREB_REACH_OK) {
            const treb_config config = read_printed_row(trial, &card, i);
            const double error = measure_miss(&config, row->distance);
            totals->setting_count++;
            totals->miss_count += error > 0.005;
            totals->max_error = fmax(totals->max_error, fmin(error, 1.0));
            if (first_branch < 0) first_branch = row->branch;
            is_split |= row->branch != first_branch;
            continue;
        }
        if (!sweep.trial) sweep = run_dense_sweep(trial, &card);
        totals->null_count++;
        totals->swept_null_count += sweep.is_reached[i];
        const bool names_edge = row->reach >= TREB_REACH_CLIFF && row->reach <= TREB_REACH_TOO_LOW;
        totals->missed_count += sweep.is_reached_safely[i] || (sweep.is_reached[i] && !names_edge);
    }
    totals->split_count += is_split;
}

static void measure_accuracy(int kind, int card_count) {
    treb_random random = {1 + (uint64_t)kind};
    accuracy totals = {0};
    for (int i = 0; i < card_count; i++) {
        const card_trial trial = sample_card_trial(&random, kind);
        add_trial(&totals, &trial);
    }
    printf("{\"name\":\"%s\",\"settings\":%d,\"misses\":%d,\"maxError\":%g,\"nulls\":%d,"
           "\"sweptNulls\":%d,\"missedRows\":%d,\"splitCards\":%d,\"maxSeconds\":%g}\n",
           kind == CARD_TRIAL_KIND_COUNT - 1 ? "weights" : card_trial_keys[kind],
           totals.setting_count, totals.miss_count, totals.max_error, totals.null_count,
           totals.swept_null_count, totals.missed_count, totals.split_count, totals.max_seconds);
    fflush(stdout);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "time") == 0) {
        time_card("the pin", (treb_range_card_plan){.key = "pin_angle"});
        time_card("the counterweight", (treb_range_card_plan){.key = "counterweight_mass"});
        time_card("eight weights of four sizes",
                  (treb_range_card_plan){.key = "pin_angle",
                                         .weights = {{20.0, 4}, {10.0, 2}, {5.0, 1}, {2.5, 1}},
                                         .box_mass = 20.0});
    } else if (argc == 3 && strcmp(argv[1], "accuracy") == 0) {
        for (int kind = 0; kind < CARD_TRIAL_KIND_COUNT; kind++) {
            measure_accuracy(kind, (int)strtol(argv[2], NULL, 10));
        }
    } else {
        fprintf(stderr, "Usage: %s time | accuracy COUNT\n", argv[0]);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
