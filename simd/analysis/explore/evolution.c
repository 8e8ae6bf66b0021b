#include "analysis/explore/evolution.h"

#include <string.h>

static const int local_sample_interval = 4; // One random candidate in this many is near the start.
static const int elite_count = TREB_POPULATION_SIZE / 6;
static const double local_angle_radius = 45.0; // [°]
static const double crossover_rate = 0.9;
static const double convergence_tolerance = 1e-4; // Relative, between the best and median scores.

// The radius around the best member in which a restart samples: relative, or for an angle [°].
static const double restart_radius = 0.1;
static const double restart_angle_radius = 5.0;

static double sample_interval(treb_evolution *evolution, double min, double max) {
    return treb_random_uniform(&evolution->random, min, max);
}

static const treb_candidate *sample_member(treb_evolution *evolution, int member_count) {
    return &evolution->population[(int)sample_interval(evolution, 0.0, member_count)];
}

static double round_value(const treb_dimension *dimension, double value) {
    const double width = dimension->to - dimension->from;
    return treb_dimension_get_value(dimension,
                                    width == 0.0 ? 0.0 : (value - dimension->from) / width);
}

static void sample_whole_space(treb_evolution *evolution, treb_candidate *candidate) {
    const treb_parameter_space *space = &evolution->scorer.space;
    for (int i = 0; i < space->count; i++) {
        candidate->values[i] =
            treb_dimension_get_value(&space->dimensions[i], sample_interval(evolution, 0.0, 1.0));
    }
}

/// Sets `candidate` to `parent` moved toward an elite member, plus the difference of two others.
static void mutate_candidate(treb_evolution *evolution, const treb_candidate *parent,
                             treb_candidate *candidate) {
    const treb_parameter_space *space = &evolution->scorer.space;
    const treb_candidate *elite = sample_member(evolution, elite_count);
    const treb_candidate *plus = sample_member(evolution, TREB_POPULATION_SIZE);
    const treb_candidate *minus = sample_member(evolution, TREB_POPULATION_SIZE);
    const double scale = sample_interval(evolution, 0.4, 1.0);
    for (int i = 0; i < space->count; i++) {
        const double parent_value = parent->values[i];
        const double shift = elite->values[i] - parent_value + plus->values[i] - minus->values[i];
        const double mutant = round_value(&space->dimensions[i], parent_value + scale * shift);
        const bool is_mutated = sample_interval(evolution, 0.0, 1.0) < crossover_rate;
        candidate->values[i] = is_mutated ? mutant : parent_value;
    }
}

static bool is_angle(const treb_dimension *dimension) {
    return strcmp(dimension->param->unit, "°") == 0;
}

/// Samples `candidate` within `relative_radius` of `centre`, or for an angle, `angle_radius` [°].
static void sample_near(treb_evolution *evolution, const double *centre, double relative_radius,
                        double angle_radius, treb_candidate *candidate) {
    const treb_parameter_space *space = &evolution->scorer.space;
    for (int i = 0; i < space->count; i++) {
        const treb_dimension *dimension = &space->dimensions[i];
        const double radius =
            is_angle(dimension) ? angle_radius : relative_radius * fabs(centre[i]);
        const double min = treb_max(centre[i] - radius, dimension->min);
        const double max = treb_min(centre[i] + radius, dimension->max);
        candidate->values[i] = round_value(dimension, sample_interval(evolution, min, max));
    }
}

static void propose_generation(treb_evolution *evolution) {
    const treb_grade best_grade = evolution->population[0].score.grade;
    const bool is_exploring =
        evolution->generation < TREB_RANDOM_GENERATIONS || best_grade == TREB_GRADE_REJECTED;
    for (int i = 0; i < TREB_POPULATION_SIZE; i++) {
        treb_candidate *candidate = &evolution->scorer.candidates[i];
        candidate->parent_score = evolution->population[i].score;
        // Until a candidate is ROBUST, half of each generation is still sampled at random.
        if (!is_exploring && (best_grade == TREB_GRADE_ROBUST || i < TREB_POPULATION_SIZE / 2)) {
            mutate_candidate(evolution, &evolution->population[i], candidate);
        } else if (i % local_sample_interval == 0) {
            // With wide bounds, few uniform samples are buildable.
            sample_near(evolution, evolution->start_values, sample_interval(evolution, 0.2, 1.0),
                        local_angle_radius, candidate);
        } else {
            sample_whole_space(evolution, candidate);
        }
    }
    treb_scorer_start(&evolution->scorer, evolution->population[0].score);
}

/// Keeps the better of each parent and candidate. Insertion sort is stable on every platform.
static void select_survivors(treb_evolution *evolution) {
    treb_candidate *population = evolution->population;
    for (int i = 0; i < TREB_POPULATION_SIZE; i++) {
        treb_candidate survivor = evolution->scorer.candidates[i];
        if (!treb_score_is_better(survivor.score, population[i].score)) survivor = population[i];
        int index = i;
        while (index > 0 && treb_score_is_better(survivor.score, population[index - 1].score)) {
            population[index] = population[index - 1];
            index--;
        }
        population[index] = survivor;
    }
}

static void clear_scores(treb_evolution *evolution) {
    for (int i = 0; i < TREB_POPULATION_SIZE; i++) {
        evolution->population[i].score = (treb_score){TREB_GRADE_REJECTED, 0.0};
        evolution->scorer.candidates[i].parent_score = evolution->population[i].score;
    }
}

/// Sets `start_values`, and keeps three significant digits near each, however wide its bounds are.
static void set_start_values(treb_evolution *evolution) {
    treb_parameter_space *space = &evolution->scorer.space;
    const treb_machine base = treb_machine_assemble(&space->base);
    for (int i = 0; i < space->count; i++) {
        treb_dimension *dimension = &space->dimensions[i];
        const double value = treb_clamp(treb_param_get(dimension->param, &base.config),
                                        dimension->min, dimension->max);
        evolution->start_values[i] = value;
        const bool is_magnitude =
            dimension->param->kind == TREB_PARAM_NUMBER && !is_angle(dimension);
        while (is_magnitude && fabs(value) > 1e-9 && fabs(value) * dimension->scale < 100.0) {
            dimension->scale *= 10.0;
        }
    }
}

void treb_evolution_start(treb_evolution *evolution) {
    evolution->random = (treb_random){1};
    evolution->generation = 0;
    for (int i = 0; i < TREB_POPULATION_SIZE; i++) {
        evolution->population[i] = (treb_candidate){.score.grade = TREB_GRADE_REJECTED};
        sample_whole_space(evolution, &evolution->population[i]);
    }
    set_start_values(evolution);
    propose_generation(evolution);
    treb_evolution_seed(evolution, 0);
}

void treb_evolution_seed(treb_evolution *evolution, int index) {
    memcpy(evolution->scorer.candidates[index].values, evolution->start_values,
           sizeof evolution->start_values);
}

static bool has_converged(const treb_evolution *evolution) {
    const double best = evolution->population[0].score.value;
    const treb_score median = evolution->population[TREB_POPULATION_SIZE / 2].score;
    return evolution->generation > TREB_RANDOM_GENERATIONS && median.grade == TREB_GRADE_ROBUST &&
           best - median.value <= convergence_tolerance * best;
}

bool treb_evolution_advance(treb_evolution *evolution, int last_generation,
                            treb_work_units *budget) {
    if (evolution->scorer.stage == TREB_SCORING_FINISHED) propose_generation(evolution);
    while (treb_scorer_advance(&evolution->scorer, budget)) {
        select_survivors(evolution);
        if (++evolution->generation >= last_generation || has_converged(evolution)) return true;
        propose_generation(evolution);
    }
    return false;
}

void treb_evolution_rescore(treb_evolution *evolution, bool adds_diversity) {
    const int kept_count = adds_diversity ? TREB_POPULATION_SIZE / 4 : TREB_POPULATION_SIZE;
    for (int i = 0; i < TREB_POPULATION_SIZE; i++) {
        treb_candidate *candidate = &evolution->scorer.candidates[i];
        *candidate = evolution->population[i];
        if (i < kept_count) continue;
        const double scale = sample_interval(evolution, 0.1, 1.0);
        sample_near(evolution, evolution->population[0].values, scale * restart_radius,
                    scale * restart_angle_radius, candidate);
    }
    clear_scores(evolution);
    treb_scorer_start(&evolution->scorer, evolution->population[0].score);
}
