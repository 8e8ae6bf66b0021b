// Computes a calibrated design's range against the setting that its throws vary most, for a plot.
#pragma once

#include "analysis/calibration/range_band.h"

enum {
    TREB_FIT_CURVE_SIZE = 33,
    TREB_FIT_CURVE_SHOT_COUNT = TREB_BAND_SAMPLE_COUNT + 1, ///< For each point.
};

/// `band` is valid only if the release is determined, and the two hypotheses only if it is not.
typedef struct treb_fit_curve_point {
    double setting;
    double range, uncalibrated_range, early_range, late_range;
    treb_range_band band;
} treb_fit_curve_point;

typedef struct treb_fit_curves {
    const treb_param *param;
    bool is_on_curve[TREB_MAX_THROWS]; ///< The throw has the curves' value of every other setting.
    treb_fit_curve_point points[TREB_FIT_CURVE_SIZE];
    treb_range_band design_band; ///< Of the calibrated design, as it is set.
    bool is_design_slack;        ///< That design throws forward, but its sling goes slack first.
} treb_fit_curves;

typedef struct treb_fit_curves_job {
    treb_fit_curves *curves;
    const treb_calibration *calibration;
    treb_config calibrated, uncalibrated; ///< The settings that most throws share.
    treb_prediction predictions[(TREB_FIT_CURVE_SIZE + 1) * TREB_FIT_CURVE_SHOT_COUNT];
    treb_predictor predictor;
} treb_fit_curves_job;

/// Borrows `calibration` and `curves` until the job has finished.
void treb_fit_curves_start(treb_fit_curves_job *job, const treb_calibration *calibration,
                           const treb_measured_throw *throws, int throw_count,
                           treb_fit_curves *curves);

bool treb_fit_curves_advance(treb_fit_curves_job *job, treb_work_units *budget);
