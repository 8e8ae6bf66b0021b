// Sizes the prong: a steel rod in the arm's tip, bent so that the sling's ring slips off in time.
#pragma once

#include "trebuchet.h"

/// A ring is unlikely to slip off a prong that is bent further [°].
#define TREB_MAX_PRONG_BEND 90.0

/// Lengths are in metres.
typedef struct treb_prong_plan {
    double angle; ///< See treb_get_prong_bend().
    double exposed_length, embedded_length, diameter;
} treb_prong_plan;

/// Returns how far the prong extends from the tip [m].
static inline double treb_get_prong_length(const treb_config *config) {
    return 0.04 * config->long_arm;
}

/// Returns the prong's angle from the arm's line toward the target, in −180…180 [°].
double treb_get_prong_bend(const treb_config *config);

/// `max_tension` is that of both cords together [N].
treb_prong_plan treb_plan_prong(const treb_config *config, double max_tension);
