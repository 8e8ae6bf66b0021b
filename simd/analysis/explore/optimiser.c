#include "analysis/explore/optimiser.h"

#include "analysis/build/strength.h"
#include "analysis/explore/optimiser_failure.h"

#include <string.h>

static const double min_step_count = 1e3; // Per dimension: the precision of construction.

// The generations that a round may use, per dimension.
static const int search_generations = 30;      // With no loads, in the only round.
static const int first_round_generations = 11; // After the random generations.
static const int later_round_generations = 6;

// Round 0 is the first generation, and confirms the starting design.
static const int min_last_round = 2;
static const int last_free_round = 3; // Until then, a load factor may also fall.
static const int max_last_round = 7;

// The search ends with a design that passes, unless its loads were overestimated by this fraction.
static const double overestimate_tolerance = 0.015;
static const double first_padding = 0.003; // Doubles with each further failure.

static bool check_spec(const treb_brief *spec, treb_problem *problem) {
    if (spec->goal != TREB_GOAL_RANGE && spec->goal != TREB_GOAL_EFFICIENCY)
        return TREB_FAIL(problem, TREB_ERR_VALUE, "The goal must be range or efficiency.");
    if ((unsigned)spec->checks >= TREB_CHECK_SCOPE_COUNT)
        return TREB_FAIL(problem, TREB_ERR_VALUE, "checks must be auto, all or none.");
    return (spec->max_axle_force >= 0.0 && spec->max_tension >= 0.0 &&
            spec->max_bending_moment >= 0.0) ||
           TREB_FAIL(problem, TREB_ERR_RANGE, "A cap must be a positive load, or 0 for none.");
}

static void start_seed_scan(treb_optimiser *optimiser) {
    const treb_evolution *evolution = &optimiser->evolution;
    const treb_config config = treb_scorer_make_config(&evolution->scorer, evolution->start_values);
    const treb_machine machine = treb_machine_assemble(&config);
    optimiser->is_initial_buildable = treb_machine_get_status(&machine) == TREB_OK;
    optimiser->stage = TREB_OPTIMISER_EVOLVE;
    if (!optimiser->is_initial_buildable) return;
    treb_best_pin_start(&optimiser->pin_search, &machine);
    optimiser->stage = TREB_OPTIMISER_SCAN_SEED;
}

bool treb_optimiser_start(treb_optimiser *optimiser, const treb_config *config,
                          const treb_brief *spec, treb_problem *problem) {
    treb_scorer *scorer = &optimiser->evolution.scorer;
    if (!check_spec(spec, problem) ||
        !treb_parameter_space_build(&scorer->space, config, spec->vary, min_step_count, problem)) {
        return false;
    }
    scorer->spec = *spec;
    scorer->requirements = treb_make_requirements(spec, config);
    scorer->shot_count = 0;
    scorer->follows_slack = false;
    for (int kind = 0; kind < TREB_LOAD_KIND_COUNT; kind++) {
        scorer->factors.any_pin[kind] = scorer->factors.worst[kind] = 1.0;
    }
    treb_evolution_start(&optimiser->evolution);

    optimiser->is_solved = false;
    optimiser->optimum = (treb_optimum){
        .start = {.config = *config, .any_pin_loads = {NAN, NAN, NAN}, .ground_clearance = NAN},
        .checks_loads = scorer->requirements.checks_loads};
    optimiser->best_score = (treb_score){TREB_GRADE_REJECTED, 0.0};
    optimiser->round = 0;
    optimiser->padding = optimiser->progress = 0.0;
    optimiser->last_generation =
        treb_requirements_need_loads(&scorer->requirements)
            ? 1
            : TREB_RANDOM_GENERATIONS + search_generations * scorer->space.count;
    optimiser->compares_designs = false;
    optimiser->stage = TREB_OPTIMISER_STARTING;
    return true;
}

static void start_first_scan(treb_optimiser *optimiser) {
    const treb_machine machine = treb_machine_assemble(&optimiser->optimum.start.config);
    if (optimiser->compares_designs && treb_machine_get_status(&machine) == TREB_OK) {
        treb_best_pin_start(&optimiser->pin_search, &machine);
        optimiser->stage = TREB_OPTIMISER_SCAN_START;
    } else {
        start_seed_scan(optimiser);
    }
}

static const treb_dial_shot *find_most_efficient_shot(const treb_dial_shot *shots, int count) {
    const treb_dial_shot *best = NULL;
    for (const treb_dial_shot *shot = shots; shot < &shots[count]; shot++) {
        if (shot->outcome == TREB_OUTCOME_OK && shot->efficiency > (best ? best->efficiency : 0.0))
            best = shot;
    }
    return best;
}

static void start_loads(treb_optimiser *optimiser, const treb_config *config) {
    const treb_machine machine = treb_machine_assemble(config);
    treb_worst_loads_start(&optimiser->loads, &machine);
}

static void finish_start_scan(treb_optimiser *optimiser) {
    const treb_dial_shot *shots = optimiser->pin_search.shots;
    const treb_dial_shot *best = optimiser->evolution.scorer.spec.goal == TREB_GOAL_RANGE
                                     ? treb_choose_best_shot(shots, TREB_ALL_PINS_COUNT)
                                     : find_most_efficient_shot(shots, TREB_ALL_PINS_COUNT);
    if (best) optimiser->optimum.start.config.pin_angle = best->pin_angle;
    start_loads(optimiser, &optimiser->optimum.start.config);
    optimiser->stage = TREB_OPTIMISER_ASSESS_START;
}

/// Requires the finished `loads` of `config`.
static treb_design_assessment assess_design(const treb_config *config,
                                            const treb_worst_loads *loads) {
    treb_check_results results;
    treb_evaluate_checks(config, &loads->search.machine, loads->peaks, &results);
    treb_design_assessment assessment = {
        *config, .ground_clearance = results.checks[TREB_CHECK_BOX_CLEARANCE].value};
    for (int kind = 0; kind < TREB_RESULT_LOAD_COUNT; kind++) {
        assessment.any_pin_loads[kind] = loads->search.overall_peaks[kind].load;
    }
    for (int kind = 0; kind < TREB_CHECK_COUNT; kind++) {
        assessment.has_failed[kind] = !results.checks[kind].passed;
    }
    return assessment;
}

/// Adds the starting design, with its best clean pin angle within the bounds, as candidate 1. A
/// machine that can throw then always has a solution, whatever the random samples are.
static void seed_best_pin(treb_optimiser *optimiser) {
    treb_evolution *evolution = &optimiser->evolution;
    optimiser->stage = TREB_OPTIMISER_EVOLVE;
    const int index = treb_find_pin_dimension(&evolution->scorer.space);
    if (index < 0) return;
    const treb_dimension *dimension = &evolution->scorer.space.dimensions[index];
    const treb_pins pins = optimiser->pin_search.scan.pins;
    const int first = (int)ceil((dimension->min - pins.first) / pins.spacing);
    const int last = (int)floor((dimension->max - pins.first) / pins.spacing);
    const treb_dial_shot *best = treb_find_longest_shot(&optimiser->pin_search.shots[first],
                                                        last - first + 1, TREB_OUTCOME_OK);
    if (!best) return;
    evolution->start_values[index] = best->pin_angle;
    treb_evolution_seed(evolution, 1);
}

static void start_next_round(treb_optimiser *optimiser) {
    const treb_evolution *evolution = &optimiser->evolution;
    const int round = ++optimiser->round;
    const int dimension_count = evolution->scorer.space.count;
    optimiser->last_generation =
        round == 1 ? TREB_RANDOM_GENERATIONS + first_round_generations * dimension_count
                   : evolution->generation + later_round_generations * (dimension_count + 1);
    optimiser->stage = TREB_OPTIMISER_EVOLVE;
}

static void finish_round(treb_optimiser *optimiser) {
    const treb_evolution *evolution = &optimiser->evolution;
    const treb_scorer *scorer = &evolution->scorer;
    const bool needs_loads = treb_requirements_need_loads(&scorer->requirements);
    optimiser->best_candidate = evolution->population[0];
    if (needs_loads && optimiser->round == 0) {
        const treb_candidate *seeds = scorer->candidates;
        const bool has_pin_seed = treb_find_pin_dimension(&scorer->space) >= 0;
        optimiser->best_candidate =
            seeds[has_pin_seed && treb_score_is_better(seeds[1].score, seeds[0].score)];
    }
    const treb_grade grade = optimiser->best_candidate.score.grade;
    const treb_config config = treb_scorer_make_config(scorer, optimiser->best_candidate.values);
    if (grade > TREB_GRADE_OVER_LIMIT && !needs_loads && !optimiser->compares_designs) {
        optimiser->optimum.best.config = config;
        optimiser->is_solved = true;
        optimiser->stage = TREB_OPTIMISER_FINISHED;
    } else if (grade != TREB_GRADE_REJECTED) {
        start_loads(optimiser, &config);
        optimiser->stage = TREB_OPTIMISER_CONFIRM;
    } else if (needs_loads && optimiser->round < min_last_round) {
        start_next_round(optimiser);
    } else {
        optimiser->stage = TREB_OPTIMISER_FINISHED;
    }
}

/// Sets `factors` from the best candidate's true `loads`.
static void update_factors(const treb_optimiser *optimiser, double *factors,
                           const treb_peak *loads) {
    for (int kind = 0; kind < TREB_LOAD_KIND_COUNT; kind++) {
        const double probe_load = optimiser->best_candidate.probe_loads[kind];
        if (!(probe_load > 0.0 && loads[kind].load > 0.0)) continue;
        const double factor = loads[kind].load / probe_load * (1.0 + optimiser->padding);
        // In the last rounds a factor only rises, so that the failures must end.
        factors[kind] =
            optimiser->round > last_free_round ? treb_max(factor, factors[kind]) : factor;
    }
}

/// Returns whether the best candidate's estimate of a capped load was too high, which wastes the
/// cap.
static bool has_overestimated(const treb_optimiser *optimiser) {
    const treb_scorer *scorer = &optimiser->evolution.scorer;
    for (int kind = 0; kind < TREB_RESULT_LOAD_COUNT; kind++) {
        const double cap = scorer->requirements.caps[kind];
        const double estimate =
            scorer->factors.any_pin[kind] * optimiser->best_candidate.probe_loads[kind];
        const double load = optimiser->loads.search.overall_peaks[kind].load;
        const double max_ratio = 1.0 + overestimate_tolerance;
        if (cap > 0.0 && estimate * max_ratio > cap && estimate > max_ratio * load) return true;
    }
    return false;
}

/// Makes the probe follow a slack sling, if the best candidate has failed on a tension that came
/// after that.
static void refine_tension_probe(treb_optimiser *optimiser) {
    treb_scorer *scorer = &optimiser->evolution.scorer;
    const double cap = scorer->requirements.caps[TREB_LOAD_TENSION];
    const double tension = optimiser->loads.peaks[TREB_LOAD_TENSION].load;
    const double cord_strength = optimiser->loads.search.machine.config.cord_strength;
    const bool has_failed =
        (cap > 0.0 && tension > cap) ||
        (scorer->requirements.checks_loads && scorer->space.base.cord_strength != TREB_AUTO &&
         tension > treb_get_max_sling_tension(cord_strength));
    double *probe_load = &optimiser->best_candidate.probe_loads[TREB_LOAD_TENSION];
    if (tension <= (1.0 + overestimate_tolerance) * *probe_load || scorer->follows_slack) return;
    scorer->follows_slack = has_failed && optimiser->round > 0;
    *probe_load = tension; // Such a peak is no guide to other designs.
}

static void finish_search(treb_optimiser *optimiser) {
    optimiser->stage = TREB_OPTIMISER_FINISHED;
    treb_problem problem;
    if (optimiser->is_solved ||
        !treb_check_job_start(&optimiser->check_job, &optimiser->optimum.best.config, &problem)) {
        return;
    }
    for (int kind = 0; kind < TREB_CHECK_COUNT; kind++) {
        optimiser->check_job.is_ignored[kind] =
            !optimiser->evolution.scorer.requirements.is_required[kind];
    }
    optimiser->stage = TREB_OPTIMISER_FIND_FIXES;
}

/// Keeps the best candidate if it is the best so far under its true loads. Returns its excess.
static double verify_best_candidate(treb_optimiser *optimiser) {
    const treb_scorer *scorer = &optimiser->evolution.scorer;
    const treb_worst_loads *loads = &optimiser->loads;
    const treb_config config = treb_scorer_make_config(scorer, optimiser->best_candidate.values);
    const double excess = treb_get_cap_excess(&scorer->requirements, loads->search.overall_peaks) +
                          treb_get_check_excess(&scorer->requirements, &config, loads->peaks);
    treb_score score = optimiser->best_candidate.score;
    if (excess > 0.0) {
        score = (treb_score){TREB_GRADE_OVER_LIMIT, -excess};
    } else if (score.grade == TREB_GRADE_OVER_LIMIT) {
        score = (treb_score){TREB_GRADE_AT_EDGE, 0.0}; // Its perturbations have not been tried.
    }
    if (treb_score_is_better(score, optimiser->best_score)) {
        optimiser->best_score = score;
        optimiser->optimum.best = assess_design(&config, loads);
        optimiser->optimum.is_at_edge = score.grade == TREB_GRADE_AT_EDGE;
        optimiser->is_solved = excess == 0.0;
    }
    return excess;
}

static void finish_confirmation(treb_optimiser *optimiser) {
    treb_scorer *scorer = &optimiser->evolution.scorer;
    const treb_requirements *requirements = &scorer->requirements;
    const bool has_passed = verify_best_candidate(optimiser) == 0.0;
    if (!treb_requirements_need_loads(requirements)) {
        finish_search(optimiser);
        return;
    }
    const bool was_expected =
        has_passed == (optimiser->best_candidate.score.grade > TREB_GRADE_OVER_LIMIT);
    const bool is_late = optimiser->round >= min_last_round;
    if (is_late && !has_passed && !was_expected)
        optimiser->padding = treb_max(2.0 * optimiser->padding, first_padding);
    const bool can_gain = optimiser->round <= last_free_round && has_overestimated(optimiser);
    if (optimiser->round == max_last_round || (is_late && was_expected && !can_gain)) {
        finish_search(optimiser);
        return;
    }
    refine_tension_probe(optimiser);
    update_factors(optimiser, scorer->factors.any_pin, optimiser->loads.search.overall_peaks);
    update_factors(optimiser, scorer->factors.worst, optimiser->loads.peaks);
    treb_evolution_rescore(&optimiser->evolution, optimiser->round > 0);
    start_next_round(optimiser);
}

/// Advances the present stage, and returns whether it finished.
static bool advance_stage(treb_optimiser *optimiser, treb_work_units *budget) {
    switch (optimiser->stage) {
    case TREB_OPTIMISER_SCAN_START:
    case TREB_OPTIMISER_SCAN_SEED:
        return treb_pin_scan_advance(&optimiser->pin_search.scan, budget);
    case TREB_OPTIMISER_EVOLVE:
        return treb_evolution_advance(&optimiser->evolution, optimiser->last_generation, budget);
    case TREB_OPTIMISER_FIND_FIXES:
        return treb_check_job_advance(&optimiser->check_job, budget);
    default:
        return treb_worst_loads_advance(&optimiser->loads, budget);
    }
}

static void finish_stage(treb_optimiser *optimiser) {
    switch (optimiser->stage) {
    case TREB_OPTIMISER_SCAN_START:
        finish_start_scan(optimiser);
        break;
    case TREB_OPTIMISER_ASSESS_START:
        optimiser->optimum.start =
            assess_design(&optimiser->optimum.start.config, &optimiser->loads);
        start_seed_scan(optimiser);
        break;
    case TREB_OPTIMISER_SCAN_SEED:
        seed_best_pin(optimiser);
        break;
    case TREB_OPTIMISER_EVOLVE:
        finish_round(optimiser);
        break;
    case TREB_OPTIMISER_CONFIRM:
        finish_confirmation(optimiser);
        break;
    default:
        optimiser->stage = TREB_OPTIMISER_FINISHED;
    }
}

/// The number of rounds is not known in advance, so the estimate approaches 1 without reaching it.
static void update_progress(treb_optimiser *optimiser) {
    const treb_evolution *evolution = &optimiser->evolution;
    const double expected_count =
        TREB_RANDOM_GENERATIONS + search_generations * evolution->scorer.space.count;
    const double fraction = (evolution->generation + 1.0) / expected_count;
    optimiser->progress = fraction <= 0.9 ? fraction : 1.0 - 0.09 / fraction;
}

bool treb_optimiser_advance(treb_optimiser *optimiser, treb_work_units *budget) {
    if (optimiser->stage == TREB_OPTIMISER_STARTING) start_first_scan(optimiser);
    while (optimiser->stage != TREB_OPTIMISER_FINISHED && advance_stage(optimiser, budget)) {
        finish_stage(optimiser);
    }
    update_progress(optimiser);
    return optimiser->stage == TREB_OPTIMISER_FINISHED;
}

bool treb_optimiser_get_result(const treb_optimiser *optimiser, treb_config *best,
                               treb_problem *problem) {
    if (!optimiser->is_solved) {
        const treb_failed_search search = {
            &optimiser->evolution, optimiser->is_initial_buildable ? &optimiser->pin_search : NULL,
            &optimiser->optimum.best, &optimiser->check_job.results};
        return treb_explain_optimiser_failure(&search, problem);
    }
    *best = optimiser->optimum.best.config;
    return true;
}
