// The typed result of a calibration run: its throws, its fit, and the curves for its plot.
#pragma once

#include "analysis/calibration/fit_curves.h"
#include "format/throws/throws_file.h"

typedef struct treb_calibration_report {
    treb_config design;    ///< Before the calibration.
    treb_throws_file file; ///< Its `row_numbers` are 0 unless it was parsed from `text`.
    treb_calibration calibration;
    treb_fit_curves curves;
    char text[]; ///< The table to parse; empty if the request had typed throws.
} treb_calibration_report;
