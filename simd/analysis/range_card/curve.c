#include "analysis/range_card/curve.h"

#include <string.h>

static const int grid_depth = 6; // 64 intervals.
static const int max_depth = 12;
static const double min_geometric_ratio = 3.0; // Of bounds that are sampled in equal ratios.
static const double extremum_tolerance = 5e-4; // Relative to the range.
// Relative changes of release time: any change above the first is a cliff, as is a change above the
// second where the passage changes. A crest far below the pin changes the passage and nothing else.
static const double max_time_change = 0.1;
static const double max_crest_time_change = 0.005;

static void start_pin_scan(treb_curve_job *job) {
    const treb_interval bounds = job->adjustment->bounds;
    treb_range_curve *curve = &job->curve;
    treb_machine machine;
    const treb_reach obstacle =
        treb_assemble_adjusted_machine(job->adjustment, bounds.min, &machine);
    if (obstacle != TREB_REACH_OK) {
        curve->samples[curve->count++] = treb_make_blocked_sample(bounds.min, obstacle);
        return;
    }
    const int interval_count = (int)ceil((bounds.max - bounds.min) / TREB_PIN_MARGIN);
    const double spacing = (bounds.max - bounds.min) / interval_count;
    job->margin_count = (int)fmin(ceil(TREB_PIN_MARGIN / spacing), TREB_MAX_MARGIN_PINS);
    const treb_pins pins = {bounds.min - job->margin_count * spacing, fmax(spacing, 1e-7),
                            interval_count + 1 + 2 * job->margin_count};
    treb_pin_scan_start(&job->probe.scan, &machine, pins, job->shots);
}

static bool advance_pin_scan(treb_curve_job *job, treb_work_units *budget) {
    if (job->margin_count == 0) return true;
    if (!treb_pin_scan_advance(&job->probe.scan, budget)) return false;
    const treb_interval bounds = job->adjustment->bounds;
    job->curve.count = job->probe.scan.pins.count - 2 * job->margin_count;
    for (int i = 0; i < job->curve.count; i++) {
        const treb_dial_shot *shot = &job->shots[job->margin_count + i];
        const double setting = treb_clamp(shot->pin_angle, bounds.min, bounds.max);
        job->curve.samples[i] = treb_make_range_sample(setting, shot, job->margin_count);
    }
    return true;
}

void treb_curve_job_start(treb_curve_job *job, const treb_adjustment *adjustment) {
    job->adjustment = adjustment;
    job->curve.count = job->margin_count = job->interval_index = 0;
    if (treb_adjustment_is_pin(adjustment)) {
        start_pin_scan(job);
    } else {
        treb_range_probe_start(&job->probe, adjustment, adjustment->bounds.min);
    }
}

static bool is_usable(const treb_range_sample *sample) {
    return sample->obstacle == TREB_REACH_OK;
}

static double get_time_change(const treb_range_sample *pair) {
    return fabs(pair[1].release_time - pair[0].release_time) / pair[0].release_time;
}

static bool is_cliff(const treb_range_sample *pair) {
    const double limit =
        pair[0].passage == pair[1].passage ? max_time_change : max_crest_time_change;
    return is_usable(&pair[0]) && is_usable(&pair[1]) && get_time_change(pair) > limit;
}

/// Returns whether the sample at `index` is a local extremum that finer samples might improve.
static bool is_coarse_extremum(const treb_range_curve *curve, int index) {
    if (index == 0 || index == curve->count - 1) return false;
    const treb_range_sample *sample = &curve->samples[index];
    if (!is_usable(sample - 1) || !is_usable(sample) || !is_usable(sample + 1)) return false;
    const double rise = sample->range - sample[-1].range;
    const double fall = sample->range - sample[1].range;
    return rise * fall > 0.0 && fmax(fabs(rise), fabs(fall)) > extremum_tolerance * sample->range;
}

/// Returns whether a cliff or a misfire lies within the margin of the sample at `index`, in the
/// direction `step`.
static bool is_in_margin(const treb_curve_job *job, int index, int step) {
    const treb_range_sample *samples = job->curve.samples;
    const double margin = treb_get_setting_margin(job->adjustment, samples[index].setting);
    for (int i = index; i + step >= 0 && i + step < job->curve.count; i += step) {
        if (fabs(samples[i].setting - samples[index].setting) >= margin) break;
        if (treb_is_misfire_obstacle(samples[i + step].obstacle) ||
            is_cliff(&samples[step < 0 ? i - 1 : i]))
            return true;
    }
    return false;
}

/// Returns whether the margin of a cliff or a misfire ends in the interval after `index`, and that
/// interval is wide enough to hide usable settings.
static bool is_coarse_margin_end(const treb_curve_job *job, int index) {
    const treb_range_sample *pair = &job->curve.samples[index];
    const double margin = treb_get_setting_margin(job->adjustment, pair->setting);
    return is_usable(&pair[0]) && is_usable(&pair[1]) &&
           pair[1].setting - pair[0].setting > 0.5 * margin &&
           (is_in_margin(job, index, -1) || is_in_margin(job, index + 1, 1));
}

static bool needs_bisection(const treb_curve_job *job, int index) {
    const treb_range_sample *pair = &job->curve.samples[index];
    if (job->curve.count == TREB_MAX_CURVE_SAMPLES || job->depths[index] >= max_depth) return false;
    if (job->depths[index] < grid_depth) return true;
    // Usable settings can lie between two different obstacles.
    return pair[0].obstacle != pair[1].obstacle || is_cliff(pair) ||
           is_coarse_extremum(&job->curve, index) || is_coarse_extremum(&job->curve, index + 1) ||
           is_coarse_margin_end(job, index);
}

static double get_midpoint(const treb_adjustment *adjustment, const treb_range_sample *pair) {
    const treb_interval bounds = adjustment->bounds;
    if (bounds.min > 0.0 && bounds.max > min_geometric_ratio * bounds.min)
        return sqrt(pair[0].setting * pair[1].setting);
    return 0.5 * (pair[0].setting + pair[1].setting);
}

/// Adds the probe's sample: as a bound, or else in the interval at `job->interval_index`.
static void insert_sample(treb_curve_job *job) {
    treb_range_curve *curve = &job->curve;
    if (curve->count < 2) {
        job->depths[curve->count] = 0;
        curve->samples[curve->count++] = job->probe.sample;
        return;
    }
    const int index = job->interval_index + 1;
    const size_t moved_count = (size_t)(curve->count++ - index);
    memmove(&curve->samples[index + 1], &curve->samples[index],
            moved_count * sizeof *curve->samples);
    memmove(&job->depths[index + 1], &job->depths[index], moved_count);
    curve->samples[index] = job->probe.sample;
    job->depths[index] = ++job->depths[index - 1];
    job->interval_index = 0; // The sample can reveal an extremum or a margin before it.
}

/// Returns false if no interval needs another sample.
static bool start_next_probe(treb_curve_job *job) {
    if (job->curve.count == 1) {
        treb_range_probe_start(&job->probe, job->adjustment, job->adjustment->bounds.max);
        return true;
    }
    for (; job->interval_index + 1 < job->curve.count; job->interval_index++) {
        if (!needs_bisection(job, job->interval_index)) continue;
        const treb_range_sample *pair = &job->curve.samples[job->interval_index];
        treb_range_probe_start(&job->probe, job->adjustment, get_midpoint(job->adjustment, pair));
        return true;
    }
    return false;
}

/// Gives `obstacle` to the usable samples from `first` on, in the direction `step`, that are within
/// the margin of the setting of `first`.
static void block_margin(treb_curve_job *job, int first, int step, treb_reach obstacle) {
    treb_range_sample *samples = job->curve.samples;
    const double margin = treb_get_setting_margin(job->adjustment, samples[first].setting);
    int index = first;
    do {
        samples[index].obstacle = obstacle;
        index += step;
    } while (index >= 0 && index < job->curve.count && is_usable(&samples[index]) &&
             fabs(samples[index].setting - samples[first].setting) < margin);
}

/// Blocks the samples from which a builder's error would reach a cliff or a misfire.
static void block_margins(treb_curve_job *job) {
    const treb_range_sample *samples = job->curve.samples;
    treb_reach obstacles[TREB_MAX_CURVE_SAMPLES]; // Of each interval, before any is blocked.
    for (int i = 0; i + 1 < job->curve.count; i++) {
        obstacles[i] = samples[is_usable(&samples[i]) ? i + 1 : i].obstacle;
        if (is_cliff(&samples[i])) obstacles[i] = TREB_REACH_CLIFF;
    }
    for (int i = 0; i + 1 < job->curve.count; i++) {
        if (!treb_is_misfire_obstacle(obstacles[i])) continue;
        if (is_usable(&samples[i])) block_margin(job, i, -1, obstacles[i]);
        if (is_usable(&samples[i + 1])) block_margin(job, i + 1, 1, obstacles[i]);
    }
}

bool treb_curve_job_advance(treb_curve_job *job, treb_work_units *budget) {
    if (treb_adjustment_is_pin(job->adjustment)) return advance_pin_scan(job, budget);
    while (*budget > 0 && treb_range_probe_advance(&job->probe, budget)) {
        insert_sample(job);
        if (start_next_probe(job)) continue;
        block_margins(job);
        return true;
    }
    return false;
}
