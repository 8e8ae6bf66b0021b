#include "report/analyses/optimise.h"

#include "analysis/explore/optimiser.h"
#include "engine/config/scatter.h"
#include "report/optimum_text.h"

#include <stdlib.h>
#include <string.h>

static const treb_column result_columns[] = {
    {"range", TREB_ID("Range on level ground"), "m", 5},
    {"efficiency", TREB_ID("Efficiency"), TREB_FRACTION, 3},
    {"launch_angle", TREB_ID("Launch angle"), "°", 4},
    {"max_axle_force", TREB_ID("Peak axle force"), "N", 4},
    {"max_tension", TREB_ID("Peak sling tension"), "N", 4},
    {"worst_axle_force", TREB_ID("Axle force, any pin"), "N", 4},
    {"worst_bending_moment", TREB_ID("Beam bending, any pin"), "N·m", 4},
    {"worst_tension", TREB_ID("Sling tension, any pin"), "N", 4},
    {"ground_clearance", TREB_ID("Box above the ground"), "m", 3},
};

/// The cells of the design's own shot are empty if `shot` is NULL or misfired.
static void add_design(treb_table *table, const char *name, const treb_design_assessment *design,
                       const treb_recording *shot) {
    const treb_machine machine = treb_machine_assemble(&design->config);
    const bool is_clean = shot && shot->result.outcome == TREB_OUTCOME_OK;
    const treb_result result = is_clean ? shot->result : treb_make_empty_result();
    treb_cell cells[TREB_MAX_COLUMNS] = {TREB_LABEL_CELL(name)};
    int column = 1;
    for (; column < table->column_count - TREB_COUNT(result_columns); column++) {
        const treb_param *param = treb_param_find(table->columns[column].key);
        cells[column] = TREB_NUMBER_CELL(treb_param_get(param, &machine.config));
    }
    const double *loads = design->any_pin_loads;
    const double values[TREB_COUNT(result_columns)] = {result.range,
                                                       result.efficiency,
                                                       result.launch_angle,
                                                       result.max_axle_force,
                                                       result.max_tension,
                                                       loads[TREB_LOAD_AXLE_FORCE],
                                                       loads[TREB_LOAD_BENDING_MOMENT],
                                                       loads[TREB_LOAD_TENSION],
                                                       design->ground_clearance};
    for (int i = 0; i < TREB_COUNT(values); i++) {
        cells[column + i] = TREB_NUMBER_CELL(values[i]);
    }
    treb_table_add_row(table, cells);
}

/// Appends the parameter `key` to the `*count` elements of `columns`, unless it is among them.
static void add_param_column(treb_column *columns, int *count, const char *key, int digits) {
    for (int i = 0; i < *count; i++) {
        if (strcmp(columns[i].key, key) == 0) return;
    }
    const treb_param *param = treb_param_find(key);
    columns[(*count)++] = (treb_column){param->key, param->label, param->unit, digits};
}

static treb_recording *simulate_design(const treb_design_assessment *design,
                                       treb_problem *problem) {
    const treb_config nominal = treb_remove_scatter(&design->config);
    return treb_simulate_shot(&nominal, &treb_level_ground, problem);
}

treb_recording *treb_compare_designs(const treb_optimum *optimum,
                                     const treb_vary vary[TREB_MAX_VARIED], treb_table *table,
                                     treb_problem *problem) {
    treb_column columns[TREB_MAX_COLUMNS] = {{"design", TREB_ID("Design"), "", 0}};
    int count = 1;
    for (int i = 0; i < treb_count_varied(vary); i++) {
        add_param_column(columns, &count, vary[i].key, 0);
    }
    add_param_column(columns, &count, "pin_angle", 0);
    add_param_column(columns, &count, "arm_mass", 4);
    memcpy(&columns[count], result_columns, sizeof result_columns);
    treb_table_init(table, columns, count + TREB_COUNT(result_columns));
    table->is_transposed = true;

    treb_problem start_problem;
    treb_recording *shot = simulate_design(&optimum->start, &start_problem);
    add_design(table, TREB_ID("before"), &optimum->start, shot);
    treb_recording_release(shot);
    shot = simulate_design(&optimum->best, problem);
    add_design(table, TREB_ID("best"), &optimum->best, shot);
    return shot;
}

static bool start_run(treb_analysis_run *run) {
    const treb_exploration_options *options = &run->request.exploration;
    treb_brief spec = {.goal = options->goal,
                       .max_axle_force = options->max_axle_force,
                       .max_tension = options->max_tension,
                       .max_bending_moment = options->max_bending_moment,
                       .checks = options->checks,
                       .has_fixed_beam = options->has_fixed_beam};
    memcpy(spec.vary, options->vary, sizeof spec.vary);
    treb_optimiser *optimiser = treb_run_allocate_state(run, sizeof *optimiser);
    if (!optimiser || !treb_optimiser_start(optimiser, &run->request.config, &spec, &run->problem))
        return false;
    optimiser->compares_designs = true;
    return true;
}

static bool advance_run(treb_analysis_run *run, treb_work_units *budget) {
    const bool is_finished = treb_optimiser_advance(run->state, budget);
    run->progress = treb_optimiser_get_progress(run->state);
    return is_finished;
}

static void finalize_run(treb_analysis_run *run) {
    const treb_optimiser *optimiser = run->state;
    const treb_vary *vary = run->request.exploration.vary;
    treb_config best;
    if (!treb_optimiser_get_result(optimiser, &best, &run->problem)) return;
    treb_optimum *optimum = run->result = malloc(sizeof *optimum);
    if (!optimum) {
        treb_fail_memory(&run->problem);
        return;
    }
    *optimum = optimiser->optimum;
    run->shot = treb_compare_designs(optimum, vary, &run->rows, &run->problem);
    for (int i = 1; i <= treb_count_varied(vary); i++) {
        treb_table_add_field(&run->summary, run->rows.columns[i],
                             treb_table_get_cell(&run->rows, 1, i));
    }
    treb_run_record_value(run, "shots_tried", "", 0,
                          (double)optimiser->evolution.scorer.shot_count);
    treb_run_record_value(run, "at_edge", "", 0, optimum->is_at_edge);
}

static treb_config get_design(const treb_analysis_run *run) {
    const treb_optimum *optimum = run->result;
    return optimum->best.config;
}

static void describe_run(const treb_analysis_run *run, treb_page *page) {
    treb_describe_optimum(run->result, &run->rows, &run->request.exploration, page);
}

const treb_analysis treb_optimise_analysis = {
    .name = "optimise",
    .description = TREB_ID("The best design within the bounds that --vary gives"),
    .options = {"vary", "goal", "max_axle_force", "max_tension", "max_bending_moment", "checks",
                "beam"},
    .uses_scatter = true, // Kept in the resulting design, though the search ignores it.
    .rows_key = "designs",
    .varies_parameters = true,
    .start = start_run,
    .advance = advance_run,
    .finalize = finalize_run,
    .get_design = get_design,
    .describe = describe_run,
};
