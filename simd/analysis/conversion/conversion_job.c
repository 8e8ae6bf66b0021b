#include "analysis/conversion/conversion_job.h"

#include "analysis/build/clearance.h"
#include "engine/config/machine_kind.h"
#include "engine/config/scatter.h"
#include "engine/math/vec3.h"
#include "engine/validation.h"

static const treb_pins coarse_pins = {-110.0, 2.0, TREB_CONVERSION_PIN_COUNT};
static const double fine_pin_spacing = 0.25; // [°]
static const int fine_margin_count = 4;      // Clean pins on each side of the final one.

static const int exploring_trial_count = 20;
static const int usual_trial_count = 72;
static const int max_trial_count = 300; // If no candidate has yet thrown cleanly.
static const treb_interval step_sizes = {0.06, 0.3};
static const double max_release_time = 7.0; // In units of √(a/g); later is a second swing.
static const double collision_factor = 0.5; // Of the score, if the box overlaps the cocked arm.
static const double drop_tolerance = 0.01;
static const treb_work_units setup_work = 20L * TREB_LAUNCH_STEP_WORK;

bool treb_conversion_start(treb_conversion_job *job, const treb_config *config,
                           treb_machine_kind kind, double drop, treb_problem *problem) {
    if ((unsigned)kind >= TREB_KIND_COUNT)
        return TREB_FAIL(problem, TREB_ERR_RANGE, "There is no kind {1}.", TREB_INTEGER(kind));
    if (!treb_config_check(config, problem)) return false;
    job->drop = drop;
    job->base = *config;
    job->kind = kind;
    job->random = (treb_random){1};
    job->trial_count = 0;
    job->is_scanning = job->is_tuning_pin = false;
    job->best_score = 0.0;
    return true;
}

/// The first trial is the typical machine. Then come uniform samples, and then steps from the best.
static void choose_proportions(treb_conversion_job *job) {
    const bool explores = job->trial_count < exploring_trial_count || job->best_score == 0.0;
    const double remaining_fraction = (double)(usual_trial_count - job->trial_count) /
                                      (usual_trial_count - exploring_trial_count);
    const double step_size =
        step_sizes.min + remaining_fraction * (step_sizes.max - step_sizes.min);
    for (int i = 0; i < TREB_PROPORTION_COUNT; i++) {
        const double fraction = explores ? treb_random_uniform(&job->random, 0.0, 1.0)
                                         : job->best_proportions.fractions[i] +
                                               step_size * treb_random_normal(&job->random);
        job->proportions.fractions[i] = treb_clamp(fraction, 0.0, 1.0);
    }
    if (job->trial_count == 0) job->proportions = treb_make_typical_proportions();
}

/// Returns false, and starts nothing, if `job->config` cannot be built or lacks the kept drop.
static bool start_scan(treb_conversion_job *job, treb_pins pins) {
    const treb_config nominal = treb_remove_scatter(&job->config);
    const treb_machine machine = treb_machine_assemble(&nominal);
    const bool has_drop = job->drop == 0.0 || fabs(treb_get_weight_drop(&machine) - job->drop) <=
                                                  drop_tolerance * job->drop;
    if (!has_drop || treb_machine_get_status(&machine) != TREB_OK ||
        treb_get_box_clearance(&machine) < 0.0)
        return false;
    treb_pin_scan_start(&job->scan, &machine, pins, job->shots);
    job->scan.deadline = max_release_time * machine.time_scale;
    return true;
}

/// Returns the least range within `margin_count` shots of `shot`; 0 unless all are clean and
/// continuous.
static double get_min_range(const treb_dial_shot *shot, int margin_count) {
    double range = INFINITY;
    for (int i = -margin_count; i <= margin_count; i++) {
        if (shot[i].outcome != TREB_OUTCOME_OK || !treb_is_continuous(shot, &shot[i])) return 0.0;
        range = fmin(range, shot[i].range);
    }
    return range;
}

static void score_candidate(treb_conversion_job *job) {
    const treb_machine machine = treb_machine_assemble(&job->config);
    const double factor = treb_get_cocked_arm_clearance(&machine) < 0.0 ? collision_factor : 1.0;
    for (int i = 1; i + 1 < coarse_pins.count; i++) {
        const double score = factor * get_min_range(&job->shots[i], 1);
        if (score <= job->best_score) continue;
        job->best_score = score;
        job->best_proportions = job->proportions;
        job->best_config = job->config;
        job->best_config.pin_angle = job->shots[i].pin_angle;
    }
}

static void choose_fine_pin(treb_conversion_job *job) {
    double best_range = 0.0;
    for (int i = fine_margin_count; i + fine_margin_count < job->scan.pins.count; i++) {
        const treb_dial_shot *shot = &job->shots[i];
        if (get_min_range(shot, fine_margin_count) == 0.0 || shot->range <= best_range) continue;
        best_range = shot->range;
        job->best_config.pin_angle = shot->pin_angle;
    }
}

/// Returns false if the search is over and has found nothing.
static bool start_next_scan(treb_conversion_job *job) {
    if (job->trial_count < (job->best_score > 0.0 ? usual_trial_count : max_trial_count)) {
        choose_proportions(job);
        job->trial_count++;
        job->config =
            treb_make_proportioned_config(&job->base, job->kind, job->proportions, job->drop);
        job->is_scanning = start_scan(job, coarse_pins);
        return true;
    }
    if (job->best_score == 0.0) return false;
    const int side_count = 6 * fine_margin_count;
    job->config = job->best_config;
    job->is_tuning_pin = true;
    job->is_scanning =
        start_scan(job, (treb_pins){job->config.pin_angle - side_count * fine_pin_spacing,
                                    fine_pin_spacing, 2 * side_count + 1});
    return job->is_scanning;
}

bool treb_conversion_advance(treb_conversion_job *job, treb_work_units *budget) {
    while (*budget > 0) {
        if (!job->is_scanning) {
            *budget -= setup_work;
            if (!start_next_scan(job)) return true;
        } else if (treb_pin_scan_advance(&job->scan, budget)) {
            job->is_scanning = false;
            if (job->is_tuning_pin) {
                choose_fine_pin(job);
                return true;
            }
            score_candidate(job);
        }
    }
    return false;
}

double treb_conversion_get_progress(const treb_conversion_job *job) {
    return fmin((double)job->trial_count / usual_trial_count, 1.0);
}

bool treb_conversion_get_result(const treb_conversion_job *job, treb_config *converted,
                                treb_problem *problem) {
    if (job->best_score == 0.0) {
        return TREB_FAIL(
            problem, TREB_ERR_NO_ANSWER,
            job->base.wind_speed > 0.0
                ? TREB_ID("{1}: no machine of the usual proportions throws this stone cleanly in a "
                          "wind of {2}. Try less wind, a heavier weight or a lighter arm.")
                : TREB_ID("{1}: no machine of the usual proportions throws this stone cleanly with "
                          "this weight. Try a heavier weight or a lighter arm."),
            TREB_LABEL(treb_machine_kinds[job->kind].label),
            TREB_MEASURE(job->base.wind_speed, 3, "m/s"));
    }
    *converted = job->best_config;
    return true;
}
