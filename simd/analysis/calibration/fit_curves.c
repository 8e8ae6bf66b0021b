#include "analysis/calibration/fit_curves.h"

#include "engine/config/measured_throw.h"

static const double pin_margin = 16.0;     // Includes a deciding throw [°].
static const double margin_fraction = 0.2; // Of the span of any other setting.

enum {
    EARLY_SHOT = 1, ///< The hypotheses replace two samples of the band.
    LATE_SHOT = 2,
    UNCALIBRATED_SHOT = TREB_BAND_SAMPLE_COUNT,
};

/// Returns `settings` with the fitted and assumed values of `calibration`.
static treb_config apply_calibration(const treb_config *settings,
                                     const treb_calibration *calibration) {
    const treb_config *design = &calibration->design;
    treb_config config = treb_resolve_throw_config(settings, design);
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        if (treb_is_fitted_param(param))
            treb_param_set(param, &config, treb_param_get(param, design));
    }
    if (calibration->fits_drag) config.drag_coefficient = design->drag_coefficient;
    return config;
}

/// Returns 0 if any throw has "auto".
static int count_distinct_values(const treb_param *param, const treb_measured_throw *throws,
                                 int throw_count) {
    int distinct_count = 0;
    for (int i = 0; i < throw_count; i++) {
        const double value = treb_param_get(param, &throws[i].config);
        if (value == TREB_AUTO) return 0;
        int first = 0;
        while (treb_param_get(param, &throws[first].config) != value) {
            first++;
        }
        distinct_count += first == i;
    }
    return distinct_count;
}

static const treb_param *choose_param(const treb_measured_throw *throws, int throw_count) {
    const treb_param *chosen = treb_param_find("pin_angle");
    int max_count = count_distinct_values(chosen, throws, throw_count);
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        if (param->kind != TREB_PARAM_NUMBER || !treb_is_throw_setting(param)) continue;
        const int count = count_distinct_values(param, throws, throw_count);
        if (count <= max_count) continue;
        chosen = param;
        max_count = count;
    }
    return chosen;
}

/// Sets `group_indices[i]` to the first throw that differs from throw `i` in no setting but
/// `param`.
static void group_throws(const treb_fit_curves_job *job, const treb_measured_throw *throws,
                         int throw_count, int *group_indices) {
    const treb_param *param = job->curves->param;
    for (int i = 0; i < throw_count; i++) {
        treb_config config = apply_calibration(&throws[i].config, job->calibration);
        group_indices[i] = i;
        for (int first = 0; first < i && group_indices[i] == i; first++) {
            if (group_indices[first] != first) continue;
            const treb_config other = apply_calibration(&throws[first].config, job->calibration);
            treb_param_set(param, &config, treb_param_get(param, &other));
            if (treb_have_same_settings(&config, &other)) group_indices[i] = first;
        }
    }
}

/// Marks the largest group of throws, and returns the index of its first.
static int choose_group(const treb_fit_curves_job *job, const treb_measured_throw *throws,
                        int throw_count) {
    int group_indices[TREB_MAX_THROWS];
    int sizes[TREB_MAX_THROWS] = {0};
    int largest = 0;
    group_throws(job, throws, throw_count, group_indices);
    for (int i = 0; i < throw_count; i++) {
        sizes[group_indices[i]] += job->calibration->throws[i].status == TREB_THROW_USED;
        if (sizes[group_indices[i]] > sizes[largest]) largest = group_indices[i];
    }
    for (int i = 0; i < throw_count; i++) {
        job->curves->is_on_curve[i] = group_indices[i] == largest;
    }
    return largest;
}

static void choose_settings(treb_fit_curves *curves, const treb_measured_throw *throws,
                            int throw_count) {
    const treb_param *param = curves->param;
    treb_interval span = {INFINITY, -INFINITY};
    for (int i = 0; i < throw_count; i++) {
        const double value = treb_param_get(param, &throws[i].config);
        span = (treb_interval){treb_min(span.min, value), treb_max(span.max, value)};
    }
    const double margin = param == treb_param_find("pin_angle")
                              ? pin_margin
                              : margin_fraction * (span.max - span.min);
    for (int i = 0; i < TREB_FIT_CURVE_SIZE; i++) {
        const double fraction = i / (TREB_FIT_CURVE_SIZE - 1.0);
        const double value = span.min - margin + fraction * (span.max - span.min + 2.0 * margin);
        curves->points[i].setting = treb_clamp(value, param->limits.min, param->limits.max);
    }
}

/// The shots of the point after the last are the samples of the calibrated design's own band.
static treb_config get_config(const void *context, int index) {
    const treb_fit_curves_job *job = context;
    const treb_calibration *calibration = job->calibration;
    const int point_index = index / TREB_FIT_CURVE_SHOT_COUNT;
    const int shot = index % TREB_FIT_CURVE_SHOT_COUNT;
    if (point_index == TREB_FIT_CURVE_SIZE)
        return treb_make_band_sample(&calibration->design, shot);

    treb_config config = shot == UNCALIBRATED_SHOT ? job->uncalibrated : job->calibrated;
    treb_param_set(job->curves->param, &config, job->curves->points[point_index].setting);
    if (shot == UNCALIBRATED_SHOT) return config;
    if (!calibration->is_release_ambiguous || (shot != EARLY_SHOT && shot != LATE_SHOT))
        return treb_make_band_sample(&config, shot);
    const treb_release_hypothesis *hypothesis =
        shot == EARLY_SHOT ? &calibration->early : &calibration->late;
    config.loss_factor = hypothesis->loss_factor;
    config.pin_offset = hypothesis->pin_offset;
    return config;
}

void treb_fit_curves_start(treb_fit_curves_job *job, const treb_calibration *calibration,
                           const treb_measured_throw *throws, int throw_count,
                           treb_fit_curves *curves) {
    job->curves = curves;
    job->calibration = calibration;
    curves->param = choose_param(throws, throw_count);
    const treb_config *settings = &throws[choose_group(job, throws, throw_count)].config;
    job->calibrated = apply_calibration(settings, calibration);
    job->uncalibrated = treb_resolve_throw_config(settings, settings);
    choose_settings(curves, throws, throw_count);
    treb_predictor_start(&job->predictor, get_config, job, job->predictions,
                         TREB_FIT_CURVE_SIZE * TREB_FIT_CURVE_SHOT_COUNT + TREB_BAND_SAMPLE_COUNT);
}

bool treb_fit_curves_advance(treb_fit_curves_job *job, treb_work_units *budget) {
    if (!treb_predictor_advance(&job->predictor, budget)) return false;
    treb_fit_curves *curves = job->curves;
    const treb_prediction *shots = job->predictions;
    for (int i = 0; i < TREB_FIT_CURVE_SIZE; i++, shots += TREB_FIT_CURVE_SHOT_COUNT) {
        treb_fit_curve_point *point = &curves->points[i];
        treb_config config = job->calibrated;
        treb_param_set(curves->param, &config, point->setting);
        point->range = shots[0].range;
        point->uncalibrated_range = shots[UNCALIBRATED_SHOT].range;
        point->early_range = shots[EARLY_SHOT].range;
        point->late_range = shots[LATE_SHOT].range;
        point->band = treb_make_range_band(&config, shots);
    }
    curves->design_band = treb_make_range_band(&job->calibration->design, shots);
    curves->is_design_slack = !isnan(shots[0].range) && !shots[0].is_clean;
    return true;
}
