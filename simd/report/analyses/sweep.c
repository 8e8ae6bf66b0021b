#include "report/analyses/sweep.h"

#include "analysis/explore/chunk_group.h"
#include "document/plot/heat_map.h"
#include "report/exploration_options.h"

#include <stdlib.h>
#include <string.h>

typedef struct ranked_point {
    double score;
    int64_t index;
    treb_sweep_point point;
} ranked_point;

typedef struct sweep_state {
    treb_grid grid;
    treb_chunk_group group; ///< Its chunks follow `best` in the same allocation.
    int64_t point_count, clean_count;
    double max_slack_range; ///< Over the shots with the outcome SLACK [m]; NaN if none lands.
    double min_score;       ///< A point must exceed this score to enter `best`.
    int max_best_count, best_count;
    ranked_point best[]; ///< The capacity is 2 × `max_best_count`.
} sweep_state;

bool treb_request_build_grid(const treb_analysis_request *request, treb_grid *grid,
                             treb_problem *problem) {
    treb_sweep_plan plan = {.retunes = request->exploration.optimises_pin};
    memcpy(plan.vary, request->exploration.vary, sizeof plan.vary);
    if (!treb_grid_build(grid, &request->config, &plan, problem)) return false;
    grid->lists = request->value_lists;
    return true;
}

static const treb_column shot_columns[] = {
    {"pin_angle", TREB_ID("Pin"), "°", 0}, // Present only if `optimises_pin`.
    {"outcome", TREB_ID("Outcome"), "", 0},
    {"range", TREB_ID("Range"), "m", 5},
    {"drift", NULL, "m", 3},
    {"release_speed", TREB_ID("Speed"), "m/s", 4},
    {"launch_angle", TREB_CONTEXT_ID("angle", "Launch"), "°", 4},
    {"efficiency", TREB_ID("Efficiency"), TREB_FRACTION, 3},
};

void treb_sweep_table_init(treb_table *table, const treb_grid *grid) {
    treb_column columns[TREB_MAX_VARIED + TREB_COUNT(shot_columns)];
    int count = 0;
    for (; count < grid->space.count; count++) {
        const treb_param *param = grid->space.dimensions[count].param;
        columns[count] = (treb_column){param->key, param->label, param->unit, 0};
    }
    for (int i = grid->optimises_pin ? 0 : 1; i < TREB_COUNT(shot_columns); i++) {
        columns[count++] = shot_columns[i];
    }
    treb_table_init(table, columns, count);
}

void treb_sweep_table_add_points(treb_table *table, const treb_grid *grid,
                                 const treb_sweep_point *points, int count) {
    for (const treb_sweep_point *point = points; point < &points[count]; point++) {
        const treb_throw *shot = &point->shot;
        treb_cell cells[TREB_MAX_VARIED + TREB_COUNT(shot_columns)];
        treb_cell *cell = cells;
        for (int i = 0; i < grid->space.count; i++) {
            const treb_param *param = grid->space.dimensions[i].param;
            const double value = point->values[i];
            *cell++ = param->choices ? TREB_LABELLED_CELL(value, param->choices[(int)value],
                                                          param->choice_labels[(int)value])
                                     : TREB_NUMBER_CELL(value);
        }
        if (grid->optimises_pin) *cell++ = TREB_NUMBER_CELL(shot->pin_angle);
        *cell++ = treb_make_outcome_cell(shot->status, shot->outcome);
        *cell++ = TREB_NUMBER_CELL(shot->range);
        *cell++ = TREB_NUMBER_CELL(shot->drift);
        *cell++ = TREB_NUMBER_CELL(shot->release_speed);
        *cell++ = TREB_NUMBER_CELL(shot->launch_angle);
        *cell = TREB_NUMBER_CELL(shot->efficiency);
        treb_table_add_row(table, cells);
    }
}

static int compare_scores(const void *a, const void *b) {
    const ranked_point *first = a;
    const ranked_point *second = b;
    if (first->score != second->score) return first->score > second->score ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

static void truncate_ranking(sweep_state *state) {
    qsort(state->best, (size_t)state->best_count, sizeof *state->best, compare_scores);
    if (state->best_count < state->max_best_count) return;
    state->best_count = state->max_best_count;
    state->min_score = state->best[state->max_best_count - 1].score;
}

void treb_sweep_run_add_points(treb_analysis_run *run, const treb_sweep_point *points, int count) {
    const treb_exploration_options *options = &run->request.exploration;
    sweep_state *state = run->state;
    if (options->top == 0.0) treb_sweep_table_add_points(&run->rows, &state->grid, points, count);
    for (int i = 0; i < count; i++, state->point_count++) {
        const treb_sweep_point *point = &points[i];
        if (point->shot.status == TREB_OK && point->shot.outcome == TREB_OUTCOME_SLACK)
            state->max_slack_range = fmax(state->max_slack_range, point->shot.range);
        if (!treb_throw_is_clean(&point->shot)) continue;
        const double score = treb_throw_get_goal_value(&point->shot, options->goal);
        state->clean_count++;
        if (score > state->min_score)
            state->best[state->best_count++] = (ranked_point){score, state->point_count, *point};
        if (state->best_count == 2 * state->max_best_count) truncate_ranking(state);
    }
    run->progress = (double)state->point_count / (double)state->grid.size;
}

static bool start_run(treb_analysis_run *run) {
    const int max_count = (int)treb_max(run->request.exploration.top, 1.0);
    const int chunk_count = treb_get_chunk_group_capacity();
    sweep_state *state =
        treb_run_allocate_state(run, sizeof *state + 2 * (size_t)max_count * sizeof(ranked_point) +
                                         (size_t)chunk_count * sizeof(treb_resumable_chunk));
    if (!state || !treb_request_build_grid(&run->request, &state->grid, &run->problem))
        return false;
    state->group =
        (treb_chunk_group){.chunks = (treb_resumable_chunk *)&state->best[2 * (size_t)max_count],
                           .capacity = chunk_count};
    state->point_count = state->clean_count = state->best_count = 0;
    state->min_score = -INFINITY;
    state->max_slack_range = NAN;
    state->max_best_count = max_count;
    treb_sweep_table_init(&run->rows, &state->grid);
    return !run->request.sweep_runner || run->request.sweep_runner->run(run, &state->grid);
}

static bool advance_run(treb_analysis_run *run, treb_work_units *budget) {
    sweep_state *state = run->state;
    treb_chunk_group *group = &state->group;
    while (state->point_count < state->grid.size) {
        if (group->count == 0) treb_chunk_group_start(group, &state->grid, state->point_count);
        if (!treb_chunk_group_advance(group, budget)) return false;
        for (int i = 0; i < group->count; i++) {
            treb_sweep_run_add_points(run, group->chunks[i].points, group->chunks[i].point_count);
        }
        group->count = 0;
    }
    return true;
}

/// Stores the best point, if any, as the only row of `run->curves`.
static void finalize_run(treb_analysis_run *run) {
    sweep_state *state = run->state;
    truncate_ranking(state);
    for (int i = 0; i < state->best_count && run->request.exploration.top > 0.0; i++) {
        treb_sweep_table_add_points(&run->rows, &state->grid, &state->best[i].point, 1);
    }
    treb_sweep_table_init(&run->curves, &state->grid);
    if (state->best_count > 0)
        treb_sweep_table_add_points(&run->curves, &state->grid, &state->best->point, 1);
    treb_run_record_value(run, "count", "", 0, (double)state->point_count);
    treb_run_record_value(run, "clean", "", 0, (double)state->clean_count);
    treb_run_record_value(run, "max_slack_range", "m", 5, state->max_slack_range);
}

/// The ranking excludes slack throws, so report one that exceeds `clean_range` by over 10%.
static void describe_slack_throw(const treb_analysis_run *run, treb_page *page) {
    const double clean_range = fmax(treb_table_get_field(&run->curves, "range"), 0.0);
    if (run->request.exploration.goal != TREB_GOAL_RANGE ||
        !(treb_table_get_field(&run->summary, "max_slack_range") > 1.1 * clean_range))
        return;
    treb_page_add_template(page, "text",
                           _("A throw whose sling goes slack reaches {max_slack_range}. Treat it "
                             "with caution: a real rope may not behave so neatly."),
                           &run->summary);
}

static void describe_run(const treb_analysis_run *run, treb_page *page) {
    const treb_table *best = &run->curves;
    if (treb_table_count_rows(best) == 0) {
        treb_page_add_text(page, "warning",
                           _("None of these machines gives a clean forward throw."));
        describe_slack_throw(run, page);
        return;
    }
    treb_message settings = TREB_LIST(", ", " and ");
    for (int i = 0; i < treb_table_find_column(best, "outcome"); i++) {
        const treb_message setting =
            TREB_MESSAGE("{1} at {2}", TREB_LABEL(best->columns[i].label),
                         TREB_TEXT(treb_format_placeholder(best, i, page->units).text));
        // Nine nested messages would exceed the capacity of `settings`.
        treb_message_append(&settings, TREB_TEXT(treb_format_message(setting, page->units).text));
    }
    const double count = treb_table_get_field(&run->summary, "count");
    const double clean_count = treb_table_get_field(&run->summary, "clean");
    treb_message counts =
        // TRANSLATORS: {2} is at least 2.
        TREB_PLURAL("Of {2} machines, {1} throws cleanly.", "Of {2} machines, {1} throw cleanly.",
                    TREB_INTEGER(clean_count), TREB_INTEGER(count));
    if (count == 1.0) counts = TREB_MESSAGE("Of 1 machine, 1 throws cleanly.");
    const char *id = run->request.exploration.goal == TREB_GOAL_RANGE
                         ? TREB_ID("The longest throw is {range}, with {1}.")
                         : TREB_ID("The best efficiency is {efficiency}, with {1}.");
    const treb_message optimum = TREB_MESSAGE(id, TREB_NESTED(settings));
    const treb_string text = treb_format_message(treb_join_messages(counts, optimum), page->units);
    treb_page_add_template(page, "text", text.text, best);
    describe_slack_throw(run, page);
}

/// Only a full sweep of `pin_angle` alone adds a line to the plots that other analyses share.
static void add_series(const treb_analysis_run *run, const char *label, treb_plot *plot) {
    const treb_exploration_options *options = &run->request.exploration;
    if (strcmp(options->vary[0].key, "pin_angle") == 0 && !options->vary[1].key &&
        options->top == 0.0)
        treb_plot_add_series(plot, (treb_series){&run->rows, label, .is_line = true});
}

static const char *get_goal_label(treb_goal goal) {
    return goal == TREB_GOAL_RANGE ? TREB_ID("Range on level ground") : TREB_ID("Efficiency");
}

/// Returns the value of `dimension` in the request's config, with "auto" resolved.
static double get_current_value(const treb_analysis_run *run, int dimension) {
    const treb_machine machine = treb_machine_assemble(&run->request.config);
    return treb_param_get(treb_param_find(run->rows.columns[dimension].key), &machine.config);
}

static void draw_curve(const treb_analysis_run *run, bool is_clickable, treb_page *page) {
    const treb_exploration_options *options = &run->request.exploration;
    const treb_column *x_column = run->rows.columns;
    const treb_plot_kind kind = {
        .x_label = x_column->label,
        .y_label = get_goal_label(options->goal),
        .x_key = x_column->key,
        .y_keys = {treb_get_goal_name(options->goal)},
        .shades_misfires = true,
        .vertical_rule = {"now", TREB_ID("now")},
    };
    treb_table current = {0};
    treb_table_add_number(&current, "now", NULL, x_column->unit, 0, get_current_value(run, 0));
    treb_plot plot = {.kind = &kind, .is_clickable = is_clickable};
    treb_plot_add_series(&plot, (treb_series){&run->rows, .is_line = true});
    treb_plot_add_series(&plot, (treb_series){&current, .is_rule = true});
    treb_plot_add_series(&plot, (treb_series){&run->curves, _("best"), .is_hollow = true});
    treb_page_add_plot(page, &plot);
    treb_table_free(&current);
}

void treb_sweep_add_plot(const treb_analysis_run *run, bool is_clickable, treb_page *page) {
    const treb_exploration_options *options = &run->request.exploration;
    if (!options->vary[1].key) {
        draw_curve(run, is_clickable, page);
        return;
    }
    if (run->request.value_lists.value_count > 0) {
        treb_page_add_message(page, "warning", treb_describe_unplottable_lists());
        return;
    }
    const treb_heat_map map = {
        .table = &run->rows,
        .column_count = options->vary[0].count,
        .row_count = options->vary[1].count,
        .key = treb_get_goal_name(options->goal),
        .label = get_goal_label(options->goal),
        .current = {get_current_value(run, 0), get_current_value(run, 1)},
        .best = {treb_table_get_cell(&run->curves, 0, 0).number,
                 treb_table_get_cell(&run->curves, 0, 1).number},
        .is_clickable = is_clickable,
    };
    treb_page_add_heat_map(page, &map);
}

static void add_plots(const treb_analysis_run *run, treb_page *page) {
    treb_sweep_add_plot(run, false, page);
}

const treb_analysis treb_sweep_analysis = {
    .name = "sweep",
    .description = TREB_ID("A shot for every combination of the values that --vary gives"),
    .options = {"vary", "pin", "top", "goal"},
    .rows_key = "shots",
    .uses_grid = true,
    .varies_parameters = true,
    .start = start_run,
    .advance = advance_run,
    .finalize = finalize_run,
    .describe = describe_run,
    .add_series = add_series,
    .add_plots = add_plots,
};
