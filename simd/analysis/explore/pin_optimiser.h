// Finds the best pin angle, to a quarter degree, for each machine of a shot batch. A full scan
// costs hundreds of shots, so an estimate pass picks the best local maximum in a vacuum for a line
// search to refine. Slack throws are too discontinuous for a line search, and get a short scan.
#pragma once

#include "analysis/pin/pin_scan.h"
#include "engine/batch/shot_batch.h"

/// `pin` is in quarter degrees. `range` [m] is −∞ for a misfire, and NaN if not yet sampled.
typedef struct treb_pin_sample {
    int pin;
    double range;
} treb_pin_sample;

typedef struct treb_line_search {
    treb_pin_sample below, best, above;
    treb_throw best_throw;
    int pin;                  ///< The pin of the shot in progress.
    bool is_checkpoint_trial; ///< That shot is no sample: it only saves the shot's `checkpoint`.
    bool is_finished;
    int scan_pin;         ///< The first pin of the scan for slack throws, if `needs_scan`.
    double scan_deadline; ///< End time of the estimate pass [s].
    bool needs_scan;
} treb_line_search;

enum {
    TREB_SLACK_SCAN_PIN_COUNT = 161
};

typedef struct treb_pin_optimiser {
    treb_line_search searches[TREB_SHOT_BATCH_SIZE];
    int scan_index; ///< Index of the first shot that may still need a scan.
    bool is_scanning;
    treb_pin_scan scan;
    treb_dial_shot shots[TREB_SLACK_SCAN_PIN_COUNT];
} treb_pin_optimiser;

/// `batch` must have been reset with TREB_BATCH_ESTIMATE_PIN. Stores each machine's best throw in
/// its shot's `result`. A machine with no forward throw keeps its own pin angle.
bool treb_pin_optimiser_advance(treb_pin_optimiser *optimiser, treb_shot_batch *batch,
                                treb_work_units *budget);
