// Finds the best design that meets its requirements, and compares it with the starting design.
//
// The evolution sees only estimated loads. So it runs in rounds, after each of which the best
// design has a full load search. That corrects the estimates, and only a design so confirmed is
// returned.
#pragma once

#include "analysis/build/check_job.h"
#include "analysis/explore/evolution.h"
#include "analysis/explore/optimum.h"
#include "analysis/pin/best_pin.h"

/// Self-referential: do not copy or move after treb_optimiser_start().
typedef struct treb_optimiser {
    /// Set after starting to fill all of `optimum`. Otherwise only its `best.config` is valid.
    bool compares_designs;
    bool is_solved;
    treb_optimum optimum; ///< If not `is_solved`, `best` is the design nearest to its requirements.

    enum {
        TREB_OPTIMISER_STARTING,
        TREB_OPTIMISER_SCAN_START,   ///< Finds the best pin of the starting design.
        TREB_OPTIMISER_ASSESS_START, ///< Finds its loads.
        TREB_OPTIMISER_SCAN_SEED,    ///< Scans the pins of that design within the bounds.
        TREB_OPTIMISER_EVOLVE,
        TREB_OPTIMISER_CONFIRM,    ///< Finds the loads of `best_candidate`.
        TREB_OPTIMISER_FIND_FIXES, ///< Runs `check_job` on the nearest design.
        TREB_OPTIMISER_FINISHED,
    } stage;
    treb_evolution evolution;
    int round, last_generation;    ///< The present round, and the generation that ends it.
    double padding;                ///< Added to the load factors after a design has failed.
    treb_candidate best_candidate; ///< The best member after the last round.
    treb_score best_score;         ///< Of `optimum.best`, under its true loads.
    double progress;               ///< From 0 to 1.

    bool is_initial_buildable; ///< The starting design, within the bounds.
    /// After TREB_OPTIMISER_SCAN_SEED, has the pins of that design, to explain a failure.
    treb_best_pin_search pin_search;
    union {
        treb_worst_loads loads;
        treb_check_job check_job;
    };
} treb_optimiser;

/// Fails as treb_parameter_space_build() does, or if another field of `spec` is invalid.
bool treb_optimiser_start(treb_optimiser *optimiser, const treb_config *config,
                          const treb_brief *spec, treb_problem *problem);

bool treb_optimiser_advance(treb_optimiser *optimiser, treb_work_units *budget);

static inline double treb_optimiser_get_progress(const treb_optimiser *optimiser) {
    return optimiser->progress;
}

/// Sets `*best` from the finished `optimiser`, or fails with TREB_ERR_NO_ANSWER.
bool treb_optimiser_get_result(const treb_optimiser *optimiser, treb_config *best,
                               treb_problem *problem);
