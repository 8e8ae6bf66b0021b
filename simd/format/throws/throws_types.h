// The input and the result of reading a table of measured throws.
#pragma once

#include "format/throws/throws_header.h"

enum {
    TREB_MAX_THROWS_FILE_SIZE = 1000000, ///< [bytes]
    TREB_MAX_THROWS_FILE_NOTES = 6,
};

typedef struct treb_throws_file {
    treb_measured_throw throws[TREB_MAX_THROWS];
    int row_numbers[TREB_MAX_THROWS]; ///< From 1, as a spreadsheet numbers them.
    int throw_count;
    bool has_column[TREB_PARAM_COUNT]; ///< A prong's column counts as that of `pin_angle`.
    bool has_prong_column;
    treb_message notes[TREB_MAX_THROWS_FILE_NOTES]; ///< What was ignored. Any may be empty.
} treb_throws_file;

typedef struct treb_throws_defaults {
    const treb_config *design; ///< Supplies the parameters that have no column.
    treb_unit_system units;    ///< Of numbers whose cell and heading name no unit.
    /// If the first is not NULL, a table without a header has these settings, then the range, and
    /// then perhaps the flight time.
    const treb_param *settings[2];
} treb_throws_defaults;
