// Differential evolution from a fixed seed. Range has local maxima, discontinuities and infeasible
// regions, which would defeat a gradient method.
#pragma once

#include "analysis/explore/scoring.h"
#include "engine/math/random.h"

enum {
    TREB_RANDOM_GENERATIONS = 24 ///< Initial generations with no mutation.
};

/// Self-referential: do not copy or move after treb_evolution_start().
typedef struct treb_evolution {
    treb_scorer scorer;                              ///< Set its inputs before starting.
    treb_candidate population[TREB_POPULATION_SIZE]; ///< Sorted, best first.
    double start_values[TREB_MAX_VARIED]; ///< The starting design, clamped to the bounds.
    int generation;                       ///< Number of generations scored.
    treb_random random;
} treb_evolution;

/// Proposes the first generation, whose candidate 0 is the starting design.
void treb_evolution_start(treb_evolution *evolution);

/// Sets candidate `index` of the first generation to `start_values`. Call before advancing.
void treb_evolution_seed(treb_evolution *evolution, int index);

/// Returns true after generation `last_generation`, or on convergence. A later call continues.
bool treb_evolution_advance(treb_evolution *evolution, int last_generation,
                            treb_work_units *budget);

/// Makes the next generation score the population again, after a change to the scorer's inputs. If
/// `adds_diversity`, it replaces the worse members with random ones near the best.
void treb_evolution_rescore(treb_evolution *evolution, bool adds_diversity);
