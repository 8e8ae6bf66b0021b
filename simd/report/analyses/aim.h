// The analysis aim: the pin angles and traverses that hit a target or a point on the ground.
#pragma once

#include "report/run.h"

/// The number in the column "arc" of `rows`.
typedef enum treb_solution_kind {
    TREB_SOLUTION_LOB,
    TREB_SOLUTION_FLAT,
    TREB_SOLUTION_DOWNWARD,
    TREB_SOLUTION_LONGEST,
} treb_solution_kind;

/// The number in the column "verdict" of `rows`.
typedef enum treb_verdict {
    TREB_VERDICT_HITS,
    TREB_VERDICT_BLOCKED,
    TREB_VERDICT_SHORT,
} treb_verdict;

extern const treb_analysis treb_aim_analysis;
