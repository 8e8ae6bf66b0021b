#include "analysis/explore/pin_optimiser.h"

enum {
    PINS_PER_DEGREE = 4,
    MAX_PIN = 360 * PINS_PER_DEGREE,
    FIRST_STRIDE = 2 * PINS_PER_DEGREE,
    CHECKPOINT_PINS_BELOW =
        3 * FIRST_STRIDE,                   ///< The first three samples are at most this far down.
    SCAN_PINS_BELOW = 15 * PINS_PER_DEGREE, ///< Below the estimate. Drag raises the optimum.
};

// A machine is scanned if its estimated slack range exceeds this fraction of its estimated clean
// range. The estimates are coarse, and ignore drag.
static const double scan_range_fraction = 0.9;

static void start_trial(treb_line_search *search, treb_batch_shot *shot, int pin) {
    search->pin = pin;
    treb_batch_shot_restart(shot, (double)pin / PINS_PER_DEGREE);
}

static int get_pin_below(const treb_batch_shot *shot, double whip_angle) {
    const double pin_angle = treb_get_pin_setting(&shot->machine, whip_angle);
    return (int)treb_clamp(floor(pin_angle * PINS_PER_DEGREE), -MAX_PIN, MAX_PIN);
}

static void start_line_search(treb_line_search *search, treb_batch_shot *shot) {
    const treb_pin_sample no_sample = {0, NAN};
    const bool went_slack = !isnan(shot->slack_time);
    const double last_range = shot->launch.statistics.best_range;
    const double last_angle = shot->launch.statistics.best_angle;
    const double clean_range = went_slack ? shot->clean_range : last_range;
    *search =
        (treb_line_search){no_sample, no_sample, no_sample, .is_finished = !(clean_range > 0.0)};
    search->needs_scan = went_slack && last_range > scan_range_fraction * clean_range;
    search->scan_deadline = shot->launch.control.time;
    search->scan_pin = (int)treb_clamp(get_pin_below(shot, last_angle) - SCAN_PINS_BELOW, -MAX_PIN,
                                       MAX_PIN - TREB_SLACK_SCAN_PIN_COUNT + 1);
    if (search->is_finished) return;
    search->pin = get_pin_below(shot, went_slack ? shot->clean_angle : last_angle);
    search->is_checkpoint_trial = true;
    treb_batch_shot_restart(shot, (double)(search->pin - CHECKPOINT_PINS_BELOW) / PINS_PER_DEGREE);
}

static void record_sample(treb_line_search *search, const treb_throw *shot) {
    const treb_pin_sample sample = {search->pin,
                                    treb_throw_is_clean(shot) ? shot->range : -INFINITY};
    const bool is_below = sample.pin < search->best.pin;
    if (sample.range <= search->best.range) {
        *(is_below ? &search->below : &search->above) = sample;
        return;
    }
    *(is_below ? &search->above : &search->below) = search->best;
    search->best = sample;
    search->best_throw = *shot;
}

/// Returns the offset from `best.pin` to the vertex of the parabola through the three samples. If a
/// sample is a misfire, the vertex is undefined, and the wider interval is bisected.
static int interpolate_shift(const treb_line_search *search) {
    const int lower_gap = search->best.pin - search->below.pin;
    const int upper_gap = search->above.pin - search->best.pin;
    const double lower_slope = (search->best.range - search->below.range) / lower_gap;
    const double upper_slope = (search->best.range - search->above.range) / upper_gap;
    const double vertex =
        0.5 * (lower_slope * upper_gap - upper_slope * lower_gap) / (lower_slope + upper_slope);
    if (!isfinite(vertex)) return upper_gap > lower_gap ? upper_gap / 2 : -lower_gap / 2;

    const int shift = (int)treb_clamp(round(vertex), 1 - lower_gap, upper_gap - 1);
    if (shift != 0) return shift;
    return upper_gap > lower_gap ? 1 : -1;
}

/// Returns the offset from `best.pin` to the next sample, or 0 when converged. The stride doubles
/// until the maximum is bracketed.
static int get_next_shift(const treb_line_search *search) {
    const int best = search->best.pin;
    const bool has_below = !isnan(search->below.range);
    const bool has_above = !isnan(search->above.range);
    if (!has_below) {
        const int stride = has_above ? 2 * (search->above.pin - best) : FIRST_STRIDE;
        return -(int)treb_min(stride, best + MAX_PIN);
    }
    if (!has_above) return (int)treb_min(2 * (best - search->below.pin), MAX_PIN - best);
    return search->above.pin - search->below.pin > 2 ? interpolate_shift(search) : 0;
}

static void advance_line_search(treb_line_search *search, treb_batch_shot *shot) {
    if (search->is_checkpoint_trial) {
        search->is_checkpoint_trial = false;
        start_trial(search, shot, search->pin);
        return;
    }
    record_sample(search, &shot->result);
    const int shift = get_next_shift(search);
    search->is_finished = shift == 0;
    if (search->is_finished) {
        shot->result = search->best_throw;
    } else {
        start_trial(search, shot, search->best.pin + shift);
    }
}

/// Scans each shot that `needs_scan`, and takes its longest slack throw if treb_prefers_slack().
static bool advance_scans(treb_pin_optimiser *optimiser, treb_shot_batch *batch,
                          treb_work_units *budget) {
    for (; optimiser->scan_index < batch->count; optimiser->scan_index++) {
        treb_batch_shot *shot = &batch->shots[optimiser->scan_index];
        const treb_line_search *search = &optimiser->searches[optimiser->scan_index];
        if (!search->needs_scan) continue;
        if (!optimiser->is_scanning) {
            const treb_pins pins = {(double)search->scan_pin / PINS_PER_DEGREE,
                                    1.0 / PINS_PER_DEGREE, TREB_SLACK_SCAN_PIN_COUNT};
            treb_pin_scan_start(&optimiser->scan, &shot->machine, pins, optimiser->shots);
            optimiser->scan.deadline = search->scan_deadline;
            optimiser->scan.releases.kernels = batch->kernels;
        }
        optimiser->is_scanning = !treb_pin_scan_advance(&optimiser->scan, budget);
        if (optimiser->is_scanning) return false;

        const treb_dial_shot *slack =
            treb_find_longest_shot(optimiser->shots, TREB_SLACK_SCAN_PIN_COUNT, TREB_OUTCOME_SLACK);
        const double clean_range = treb_throw_is_clean(&shot->result) ? shot->result.range : 0.0;
        if (slack && treb_prefers_slack(clean_range, slack->range))
            shot->result = treb_pin_shot_get_throw(slack);
    }
    return true;
}

bool treb_pin_optimiser_advance(treb_pin_optimiser *optimiser, treb_shot_batch *batch,
                                treb_work_units *budget) {
    while (treb_shot_batch_advance(batch, budget)) {
        const bool has_estimates = batch->mode == TREB_BATCH_ESTIMATE_PIN;
        bool is_finished = true;
        batch->mode = TREB_BATCH_THROW;
        if (has_estimates) {
            optimiser->scan_index = 0;
            optimiser->is_scanning = false;
        }
        for (int i = 0; i < batch->count; i++) {
            treb_line_search *search = &optimiser->searches[i];
            treb_batch_shot *shot = &batch->shots[i];
            if (has_estimates) {
                start_line_search(search, shot);
                // With no forward throw, the machine's own pin angle best shows the cause.
                if (search->is_finished) treb_shot_batch_start_shot(batch, shot);
            } else if (!search->is_finished) {
                advance_line_search(search, shot);
            }
            is_finished = is_finished && shot->phase == TREB_BATCH_PHASE_FINISHED;
        }
        if (is_finished) return advance_scans(optimiser, batch, budget);
    }
    return false;
}
