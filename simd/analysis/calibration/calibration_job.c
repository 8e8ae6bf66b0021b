#include "analysis/calibration/calibration_job.h"

#include "engine/config/measured_throw.h"

#include <stdlib.h>

// A real sling has drag, so a design's zeros are kept only if they fit better by this cost.
static const double lossless_penalty = 2.0;

static const double max_mean_excess = 4.0; // In cost, over the best fit.
static const double min_ordinary_loss = 0.4;
static const double max_restart_deviation = 2.0;  // Of the offset [°].
static const double min_stone_mass_ratio = 1.25;  // For a fit of drag.
static const double max_drag_deviation = 0.2;     // Of ln(drag_coefficient).
static const double min_pin_span = 3.0;           // Nearer pins count as one [°].
static const double max_safe_launch_angle = 65.0; // Of a suggested throw [°].

/// Below the lowest tested pin, above the highest, and the last tested [°].
static const double deciding_pin_changes[] = {-15, -10, -5, 5, 10, 15, 0};

enum {
    DECIDING_PIN_COUNT = TREB_COUNT(deciding_pin_changes),
    SAMPLE_THROW_COUNT = 24, ///< Fitted first, if the throws have over twice as many settings.
};

static treb_calibration_stage search_sample, search_candidate, fit_mean_release, predict_throws,
    fit_early_release, fit_late_release, choose_deciding_throw;

static treb_config get_base_design(const treb_calibration_job *job, bool assumes_losses) {
    return assumes_losses ? treb_assume_ordinary_losses(&job->design) : job->design;
}

/// Loads `count` of the throws, evenly spaced.
static void load_data(treb_calibration_job *job, bool assumes_losses, int count) {
    const treb_config design = get_base_design(job, assumes_losses);
    treb_fit_data *data = &job->evaluator.data;
    data->observation_count = count;
    data->setting_count = 0;
    for (int i = 0; i < count; i++) {
        const treb_measured_throw *measured = &job->throws[i * job->throw_count / count];
        const treb_config config = treb_resolve_throw_config(&measured->config, &design);
        int index = 0;
        while (index < data->setting_count &&
               !treb_have_same_settings(&data->settings[index], &config)) {
            index++;
        }
        if (index == data->setting_count) data->settings[data->setting_count++] = config;
        const bool has_range = measured->range > 0.0;
        data->observations[i] = (treb_observation){
            .setting_index = index,
            .range = has_range ? measured->range : NAN,
            .flight_time = has_range && measured->flight_time > 0.0 ? measured->flight_time : NAN};
    }
    treb_set_short_range(data);
}

static void start_candidate(treb_calibration_job *job, bool assumes_losses, bool fits_drag) {
    job->candidate.assumes_losses = assumes_losses;
    job->candidate.fits_drag = fits_drag;
    load_data(job, assumes_losses, job->throw_count);
    const treb_fit_result *previous = &job->search.result;
    const bool is_offset_known =
        previous->minimum_count > 0 && job->search.scan_count == 0 &&
        treb_summarize_posterior(previous, previous->minima).offset_deviation <
            max_restart_deviation;
    (is_offset_known ? treb_fit_search_restart : treb_fit_search_start)(&job->search,
                                                                        &job->evaluator, fits_drag);
    job->stage = search_candidate;
}

/// The grid takes 33 shots for each setting. A sample that determines the offset saves it, since
/// the candidate then restarts from the sample's minimum.
static void start_sample(treb_calibration_job *job) {
    load_data(job, job->candidate.assumes_losses, SAMPLE_THROW_COUNT);
    treb_fit_search_start(&job->search, &job->evaluator, job->candidate.fits_drag);
    job->stage = search_sample;
}

static bool search_sample(treb_calibration_job *job, treb_work_units *budget) {
    if (!treb_fit_search_advance(&job->search, &job->evaluator, budget)) return false;
    start_candidate(job, job->candidate.assumes_losses, job->candidate.fits_drag);
    return true;
}

/// Drag separates from the other losses only with stones of different masses and one coefficient.
/// The design's coefficient counts as the first throw's, since an earlier fit may have set it.
static bool can_fit_drag(const treb_calibration_job *job) {
    treb_interval masses = {INFINITY, 0.0};
    for (int i = 0; i < job->throw_count; i++) {
        const treb_config *config = &job->throws[i].config;
        if (config->drag_model != TREB_DRAG_CONSTANT ||
            (config->drag_coefficient != job->throws[0].config.drag_coefficient &&
             config->drag_coefficient != job->design.drag_coefficient))
            return false;
        if (!(job->throws[i].range > 0.0)) continue;
        masses = (treb_interval){treb_min(masses.min, config->projectile_mass),
                                 treb_max(masses.max, config->projectile_mass)};
    }
    return job->design.drag_model == TREB_DRAG_CONSTANT &&
           masses.max >= min_stone_mass_ratio * masses.min;
}

static bool check_throw(const treb_measured_throw *measured, int number, treb_problem *problem) {
    treb_machine machine;
    if (isinf(measured->range) || isinf(measured->flight_time) || measured->flight_time < 0.0) {
        return TREB_FAIL(problem, TREB_ERR_RANGE,
                         "Throw {1} has an infinite range, or a negative or infinite flight_time.",
                         TREB_INTEGER(number));
    }
    if (treb_machine_build(&measured->config, &machine, problem)) return true;
    const treb_problem cause = *problem;
    return TREB_FAIL(problem, cause.status, "Throw {1}: {2}", TREB_INTEGER(number),
                     TREB_NESTED(cause.detail));
}

bool treb_calibration_job_start(treb_calibration_job *job, const treb_config *design,
                                const treb_measured_throw *throws, int throw_count,
                                treb_problem *problem) {
    if (throw_count < 1 || throw_count > TREB_MAX_THROWS) {
        return TREB_FAIL(problem, TREB_ERR_RANGE, "A calibration takes from 1 to {1} throws.",
                         TREB_INTEGER(TREB_MAX_THROWS));
    }
    bool has_range = false;
    for (int i = 0; i < throw_count; i++) {
        if (!check_throw(&throws[i], i + 1, problem)) return false;
        has_range = has_range || throws[i].range > 0.0;
    }
    if (!has_range) {
        return TREB_FAIL(problem, TREB_ERR_NO_ANSWER,
                         "No throw has a range above 0, so there is nothing to fit.");
    }
    if (!treb_config_check(design, problem)) return false;
    job->problem = (treb_problem){0};
    job->design = *design;
    job->throws = throws;
    job->throw_count = throw_count;
    job->chosen.fit.minimum_count = job->search.result.minimum_count = 0;
    job->chosen.assumes_losses = true;
    start_candidate(job, true, can_fit_drag(job));
    if (job->evaluator.data.setting_count > 2 * SAMPLE_THROW_COUNT) start_sample(job);
    return true;
}

// The choice of a model

static double get_cost(const treb_fit_candidate *candidate) {
    if (candidate->fit.minimum_count == 0) return INFINITY;
    return candidate->fit.minima[0].score.cost + (candidate->assumes_losses ? 0 : lossless_penalty);
}

static bool has_zero_losses(const treb_calibration_job *job) {
    const treb_config assumed = get_base_design(job, true);
    return !treb_have_same_settings(&assumed, &job->design);
}

/// The first throw_count configs are the fitted ones, and the rest the uncalibrated.
static treb_config get_throw_config(const void *context, int index) {
    const treb_calibration_job *job = context;
    const treb_fit_data *data = &job->evaluator.data;
    if (index >= job->throw_count) {
        const treb_config *config = &job->throws[index - job->throw_count].config;
        return treb_resolve_throw_config(config, config);
    }
    return treb_apply_fit_point(&data->settings[data->observations[index].setting_index],
                                job->estimate.point);
}

static void start_predictions(treb_calibration_job *job) {
    treb_predictor_start(&job->evaluator.predictor, get_throw_config, job,
                         job->evaluator.predictions, 2 * job->throw_count);
    job->stage = predict_throws;
}

/// An ambiguous fit is given its mean offset, if that fits, rather than an arbitrary extreme.
static void start_estimate(treb_calibration_job *job) {
    load_data(job, job->chosen.assumes_losses, job->throw_count);
    job->estimate = job->chosen.fit.minima[0];
    job->posterior = treb_summarize_posterior(&job->chosen.fit, &job->estimate);
    if (!job->posterior.is_ambiguous) {
        start_predictions(job);
        return;
    }
    treb_fit_point mean = job->estimate.point;
    mean.values[TREB_FIT_OFFSET] = job->posterior.mean_offset;
    treb_fit_descent_start(&job->descent, &job->evaluator, mean, true);
    job->stage = fit_mean_release;
}

static bool search_candidate(treb_calibration_job *job, treb_work_units *budget) {
    treb_fit_candidate *candidate = &job->candidate;
    if (!treb_fit_search_advance(&job->search, &job->evaluator, budget)) return false;
    candidate->fit = job->search.result;
    const bool has_fit = candidate->fit.minimum_count > 0;
    if (candidate->fits_drag &&
        (!has_fit ||
         treb_summarize_posterior(&candidate->fit, candidate->fit.minima).drag_deviation >
             max_drag_deviation)) {
        start_candidate(job, candidate->assumes_losses, false);
        return true;
    }
    if (get_cost(candidate) < get_cost(&job->chosen)) job->chosen = *candidate;

    // The design's zeros can win only if the assumed losses are too great, or fit poorly.
    if (candidate->assumes_losses && has_zero_losses(job) &&
        (!has_fit || candidate->fit.minima[0].point.values[TREB_FIT_LOSS] < min_ordinary_loss ||
         job->search.scan_count > 0)) {
        start_candidate(job, false, can_fit_drag(job));
    } else if (job->chosen.fit.minimum_count == 0) {
        TREB_FAIL(&job->problem, TREB_ERR_NO_ANSWER,
                  "The design misfires at the settings of every throw, whatever its losses and its "
                  "pin's offset. Check its dimensions, and the sign of each {@pin_angle}.");
        job->stage = NULL;
    } else {
        start_estimate(job);
    }
    return true;
}

static bool fit_mean_release(treb_calibration_job *job, treb_work_units *budget) {
    if (!treb_fit_descent_advance(&job->descent, &job->evaluator, budget)) return false;
    const treb_fit_minimum *mean = &job->descent.best;
    if (mean->score.cost <= job->estimate.score.cost + max_mean_excess &&
        mean->score.ranges.inlier_count >= job->estimate.score.ranges.inlier_count) {
        job->estimate = *mean;
        job->posterior = treb_summarize_posterior(&job->chosen.fit, mean);
    }
    start_predictions(job);
    return true;
}

// The result

static treb_throw_status classify_throw(const treb_calibration_job *job, int index) {
    const treb_observation *observation = &job->evaluator.data.observations[index];
    const treb_prediction *prediction = &job->evaluator.predictions[index];
    if (isnan(job->throws[index].range)) return TREB_THROW_UNMEASURED;
    if (isnan(observation->range)) return TREB_THROW_MISFIRED;
    if (isnan(prediction->range)) return TREB_THROW_UNEXPLAINED;
    return treb_is_range_inlier(&job->estimate.score, observation, prediction) ? TREB_THROW_USED
                                                                               : TREB_THROW_OUTLIER;
}

static void record_throws(treb_calibration_job *job) {
    const treb_fit_score *score = &job->estimate.score;
    const treb_prediction *predictions = job->evaluator.predictions;
    treb_calibration *result = &job->result;
    double uncalibrated_sum = 0.0;
    for (int i = 0; i < job->throw_count; i++) {
        const treb_observation *observation = &job->evaluator.data.observations[i];
        treb_fitted_throw *fitted = &result->throws[i];
        *fitted = (treb_fitted_throw){
            .status = classify_throw(job, i),
            .is_time_used = treb_is_time_inlier(score, observation, &predictions[i]),
            .range = predictions[i].range,
            .flight_time = predictions[i].flight_time,
            .uncalibrated_range = predictions[job->throw_count + i].range,
        };
        if (fitted->status != TREB_THROW_USED) continue;
        const double error = treb_get_range_error(observation, fitted->uncalibrated_range);
        uncalibrated_sum += error * error;
        result->used_count++;
        job->last_used_index = i;
    }
    result->rms_error = sqrt(score->ranges.sum_of_squares / score->ranges.inlier_count);
    result->uncalibrated_rms_error = sqrt(uncalibrated_sum / result->used_count);
}

/// Returns the span of the parameter `key` over the throws that the fit uses.
static treb_interval get_tested_span(const treb_calibration_job *job, const char *key) {
    treb_interval span = {INFINITY, -INFINITY};
    for (int i = 0; i < job->throw_count; i++) {
        const double value = treb_param_get(treb_param_find(key), &job->throws[i].config);
        if (job->result.throws[i].status == TREB_THROW_USED)
            span = (treb_interval){treb_min(span.min, value), treb_max(span.max, value)};
    }
    return span;
}

static double round_to(double value, double steps_per_unit) {
    return round(value * steps_per_unit) / steps_per_unit + 0.0;
}

static treb_config make_calibrated_design(const treb_calibration_job *job) {
    const treb_posterior *posterior = &job->posterior;
    const treb_config base = get_base_design(job, job->chosen.assumes_losses);
    const treb_interval weights = get_tested_span(job, "counterweight_mass");
    treb_config design = treb_apply_fit_point(&base, job->estimate.point);
    design.loss_uncertainty = round_to(treb_min(posterior->loss_deviation, 5.0), 1000);
    design.pin_uncertainty = round_to(treb_min(posterior->offset_deviation, 90.0), 100);
    design.fit_correlation = round_to(posterior->correlation, 1000);
    design.range_scatter = round_to(posterior->range_scatter, 10000);
    design.calibrated_weight = treb_clamp(design.counterweight_mass, weights.min, weights.max);
    return design;
}

static void fail_poor_fit(treb_calibration_job *job) {
    double measured_sum = 0.0;
    double predicted_sum = 0.0;
    for (int i = 0; i < job->throw_count; i++) {
        const treb_fitted_throw *fitted = &job->result.throws[i];
        if (fitted->status != TREB_THROW_USED) continue;
        measured_sum += job->throws[i].range;
        predicted_sum +=
            isnan(fitted->uncalibrated_range) ? fitted->range : fitted->uncalibrated_range;
    }
    const int count = job->result.used_count;
    TREB_FAIL(&job->problem, TREB_ERR_NO_ANSWER,
              "No losses or pin offset bring the design within {1} of these throws. They average "
              "{2}, and the design's {3}. Check the unit of the ranges, each throw's settings, and "
              "the dimensions and masses of the design.",
              TREB_FIXED(100.0 * TREB_MAX_FIT_ERROR, 0, "%"),
              TREB_MEASURE(measured_sum / count, 3, "m"),
              TREB_MEASURE(predicted_sum / count, 3, "m"));
}

static bool predict_throws(treb_calibration_job *job, treb_work_units *budget) {
    if (!treb_predictor_advance(&job->evaluator.predictor, budget)) return false;
    treb_calibration *result = &job->result;
    const treb_release_hypothesis none = {NAN, NAN, NAN, NAN};
    *result = (treb_calibration){
        .fits_drag = job->chosen.fits_drag, .deciding_pin_angle = NAN, .early = none, .late = none};
    job->stage = NULL;
    record_throws(job);
    if (result->rms_error > TREB_MAX_FIT_ERROR) {
        fail_poor_fit(job);
        return true;
    }
    job->tested_pins = get_tested_span(job, "pin_angle");
    result->design = make_calibrated_design(job);
    result->is_release_ambiguous = job->posterior.is_ambiguous ||
                                   (job->tested_pins.max - job->tested_pins.min < min_pin_span &&
                                    job->estimate.score.times.inlier_count == 0);
    if (!result->is_release_ambiguous) return true;
    treb_fit_descent_start(&job->descent, &job->evaluator, job->posterior.early, true);
    job->stage = fit_early_release;
    return true;
}

// The deciding throw

static bool fit_early_release(treb_calibration_job *job, treb_work_units *budget) {
    if (!treb_fit_descent_advance(&job->descent, &job->evaluator, budget)) return false;
    job->posterior.early = job->descent.best.point;
    treb_fit_descent_start(&job->descent, &job->evaluator, job->posterior.late, true);
    job->stage = fit_late_release;
    return true;
}

/// Even indices have the early release, and odd indices the late.
static treb_config get_deciding_config(const void *context, int index) {
    const treb_calibration_job *job = context;
    const treb_fit_data *data = &job->evaluator.data;
    const double change = deciding_pin_changes[index / 2];
    const treb_interval limits = treb_param_find("pin_angle")->limits;
    treb_config config = treb_apply_fit_point(
        &data->settings[data->observations[job->last_used_index].setting_index],
        index % 2 ? job->posterior.late : job->posterior.early);
    const double pin_angle = (change < 0.0 ? job->tested_pins.min : job->tested_pins.max) + change;
    if (change != 0.0) config.pin_angle = treb_clamp(round(pin_angle), limits.min, limits.max);
    return config;
}

static bool fit_late_release(treb_calibration_job *job, treb_work_units *budget) {
    if (!treb_fit_descent_advance(&job->descent, &job->evaluator, budget)) return false;
    job->posterior.late = job->descent.best.point;
    treb_predictor_start(&job->evaluator.predictor, get_deciding_config, job,
                         job->evaluator.predictions, 2 * DECIDING_PIN_COUNT);
    job->stage = choose_deciding_throw;
    return true;
}

static bool is_safe_throw(const treb_prediction *prediction) {
    return prediction->is_clean && prediction->launch_angle > 0.0 &&
           prediction->launch_angle <= max_safe_launch_angle;
}

static treb_release_hypothesis make_hypothesis(treb_fit_point point, double range,
                                               double flight_time) {
    return (treb_release_hypothesis){point.values[TREB_FIT_LOSS], point.values[TREB_FIT_OFFSET],
                                     range, flight_time};
}

static bool choose_deciding_throw(treb_calibration_job *job, treb_work_units *budget) {
    if (!treb_predictor_advance(&job->evaluator.predictor, budget)) return false;
    treb_calibration *result = &job->result;
    const treb_prediction *predictions = job->evaluator.predictions;
    const int repeat_index = 2 * (DECIDING_PIN_COUNT - 1);
    double ranges[2] = {NAN, NAN};
    double max_difference = 0.0;
    for (int i = 0; i < repeat_index; i += 2) {
        const treb_prediction *pair = &predictions[i];
        const double difference = fabs(pair[0].range - pair[1].range);
        if (!is_safe_throw(&pair[0]) || !is_safe_throw(&pair[1]) || difference <= max_difference)
            continue;
        max_difference = difference;
        ranges[0] = pair[0].range;
        ranges[1] = pair[1].range;
        result->deciding_pin_angle = get_deciding_config(job, i).pin_angle;
    }
    result->deciding_throw_index = job->last_used_index;
    result->early =
        make_hypothesis(job->posterior.early, ranges[0], predictions[repeat_index].flight_time);
    result->late =
        make_hypothesis(job->posterior.late, ranges[1], predictions[repeat_index + 1].flight_time);
    job->stage = NULL;
    return true;
}

bool treb_calibration_job_advance(treb_calibration_job *job, treb_work_units *budget) {
    while (job->stage) {
        if (!job->stage(job, budget)) return false;
    }
    return true;
}
