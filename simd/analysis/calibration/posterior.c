#include "analysis/calibration/posterior.h"

#include "engine/math/exp_log.h"

// A posterior that is wider than this is integrated over the grid, since the hump of the range
// makes it curved. A narrower one falls between the grid's offsets.
static const double min_grid_deviation = 2.5;       // [°]
static const double max_resolved_deviation = 4.0;   // Half of the prior's [°].
static const double min_alternative_distance = 6.0; // [°]
static const double max_alternative_excess = 3.0;   // In cost: odds of 1 to 20.
static const double hypothesis_deviations = 1.28;   // The 10th and 90th percentiles.

typedef struct moments {
    double weight, sum, sum_of_squares;
} moments;

static void add_sample(moments *total, double value, double weight) {
    total->weight += weight;
    total->sum += weight * value;
    total->sum_of_squares += weight * value * value;
}

static double get_offset(treb_fit_point point) {
    return point.values[TREB_FIT_OFFSET];
}

static double get_variance(const treb_normal_equations *equations, treb_fit_axis axis) {
    double column[TREB_FIT_AXIS_COUNT] = {0};
    column[axis] = 1.0;
    treb_solve_normal_equations(equations, column);
    return column[axis];
}

/// Returns the number of values that the data determine, and not the priors.
static double count_effective_parameters(const treb_normal_equations *equations) {
    double count = 0.0;
    for (int axis = 0; axis < TREB_FIT_AXIS_COUNT; axis++) {
        const double deviation = treb_prior_deviations[axis];
        count += 1.0 - get_variance(equations, axis) / (deviation * deviation);
    }
    return count;
}

/// Returns `equations` with the data's part of the precision multiplied by `factor`.
static treb_normal_equations scale_data_precision(treb_normal_equations equations, double factor) {
    for (int row = 0; row < TREB_FIT_AXIS_COUNT; row++) {
        for (int column = 0; column < TREB_FIT_AXIS_COUNT; column++) {
            equations.precision[row][column] *= factor;
        }
        const double deviation = treb_prior_deviations[row];
        equations.precision[row][row] += (1.0 - factor) / (deviation * deviation);
    }
    return equations;
}

/// Returns the moments of the offset, given its `variance` within the best minimum.
static moments integrate_offset(const treb_fit_result *result, double variance) {
    const treb_fit_minimum *best = result->minima;
    moments total = {0};
    if (variance < min_grid_deviation * min_grid_deviation) {
        for (const treb_fit_minimum *other = best; other < &best[result->minimum_count]; other++) {
            add_sample(&total, get_offset(other->point),
                       treb_exp(best->score.cost - other->score.cost));
        }
        total.sum_of_squares += total.weight * variance;
        return total;
    }
    for (int i = 0; i < TREB_PROFILE_SIZE; i++) {
        const treb_profile_point *sample = &result->profile[i];
        add_sample(&total, get_offset(sample->point),
                   treb_exp(treb_min(best->score.cost - sample->cost, 0.0)));
    }
    add_sample(&total, get_offset(best->point), 1e-3); // For when no offset of the grid fits.
    return total;
}

static const treb_fit_minimum *find_alternative_minimum(const treb_fit_result *result) {
    const treb_fit_minimum *best = result->minima;
    for (const treb_fit_minimum *other = best + 1; other < &best[result->minimum_count]; other++) {
        if (fabs(get_offset(other->point) - get_offset(best->point)) >= min_alternative_distance &&
            other->score.cost - best->score.cost <= max_alternative_excess)
            return other;
    }
    return NULL;
}

static treb_fit_point make_hypothesis(const treb_fit_result *result, double offset) {
    treb_fit_point point = result->minima[0].point;
    point.values[TREB_FIT_OFFSET] = round(offset);
    return point;
}

/// The normal approximation at one point. ln(loss_factor) errs by `loss_slope` times the offset's
/// error, plus an independent error of `free_loss_variance`.
typedef struct local_posterior {
    double range_variance, drag_variance, offset_variance, free_loss_variance, loss_slope;
} local_posterior;

static local_posterior approximate_posterior(const treb_fit_minimum *fit) {
    const double range_variance =
        treb_estimate_range_variance(&fit->score, count_effective_parameters(&fit->equations));
    const treb_normal_equations equations =
        scale_data_precision(fit->equations, fit->score.ranges.variance / range_variance);
    const double loss_precision = equations.precision[TREB_FIT_LOSS][TREB_FIT_LOSS];
    const double offset_precision = equations.precision[TREB_FIT_OFFSET][TREB_FIT_OFFSET];
    const double coupling = equations.precision[TREB_FIT_LOSS][TREB_FIT_OFFSET];
    return (local_posterior){
        .range_variance = range_variance,
        .drag_variance = get_variance(&equations, TREB_FIT_DRAG),
        .offset_variance = 1.0 / (offset_precision - coupling * coupling / loss_precision),
        .free_loss_variance = 1.0 / loss_precision,
        .loss_slope = -coupling / loss_precision,
    };
}

treb_posterior treb_summarize_posterior(const treb_fit_result *result,
                                        const treb_fit_minimum *estimate) {
    const treb_fit_minimum *best = result->minima;
    const double best_variance = approximate_posterior(best).offset_variance;
    const moments offset = integrate_offset(result, best_variance);
    const double mean = offset.sum / offset.weight;
    const double variance =
        treb_max(best_variance, offset.sum_of_squares / offset.weight - mean * mean);
    const double bias = mean - get_offset(estimate->point);
    const double square_error = variance + bias * bias;

    const local_posterior local = approximate_posterior(estimate);
    const treb_fit_minimum *alternative = find_alternative_minimum(result);
    const double spread = treb_max(hypothesis_deviations * sqrt(variance), max_resolved_deviation);
    treb_posterior posterior = {
        .loss_deviation =
            sqrt(local.free_loss_variance + local.loss_slope * local.loss_slope * square_error),
        .offset_deviation = sqrt(square_error),
        .drag_deviation = sqrt(local.drag_variance),
        .range_scatter = sqrt(local.range_variance),
        .is_ambiguous = alternative || sqrt(variance) > max_resolved_deviation,
        .mean_offset = mean,
        .early = make_hypothesis(result, mean - spread),
        .late = make_hypothesis(result, mean + spread),
    };
    posterior.correlation =
        local.loss_slope * posterior.offset_deviation / posterior.loss_deviation;
    if (alternative) {
        const bool is_alternative_early = get_offset(alternative->point) < get_offset(best->point);
        posterior.early = is_alternative_early ? alternative->point : best->point;
        posterior.late = is_alternative_early ? best->point : alternative->point;
    }
    return posterior;
}
