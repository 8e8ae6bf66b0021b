#include "room/lesson/lesson_reveal.h"

#include "report/output.h"

#include <string.h>

// Limits on the size of a reveal, whatever its lesson file requests.
enum {
    MAX_TABLE_ROWS = TREB_MAX_LESSON_PINS,
    MAX_PLOT_DOTS = 2000,
};

static const cJSON *get_studies(const treb_reveal_data *data) {
    return treb_json_get_member(data->lesson->file, "studies");
}

/// Returns NULL if the lesson has no study `name`, or that study was not queued.
static const treb_analysis_run *find_study(const treb_reveal_data *data, const char *name) {
    return treb_lesson_find_study(data->lesson, data->analyses, name);
}

const treb_table *treb_reveal_find_table(const treb_reveal_data *data, const char *name) {
    if (strcmp(name, "goal") == 0) return data->goal;
    const treb_analysis_run *run = find_study(data, name);
    return run ? &run->summary : NULL;
}

static const treb_table *find_placeholder_table(const void *data, const char *name) {
    return treb_reveal_find_table(data, name);
}

bool treb_page_add_reveal_text(treb_page *page, const treb_reveal_data *data, const char *text) {
    return treb_page_expand_template(page, "text", treb_lesson_translate(data->lesson, text),
                                     find_placeholder_table, data);
}

/// Adds the curve or heat map of each plottable sweep in `names`. Returns whether it added any.
static bool add_sweep_plots(const treb_reveal_data *data, treb_page *page, const cJSON *names) {
    bool is_plotted[TREB_MAX_ANALYSIS_RUNS] = {false};
    bool has_plot = false;
    const cJSON *name = NULL;
    cJSON_ArrayForEach (name, names) {
        const treb_analysis_run *run = find_study(data, name->valuestring);
        if (!run || run->request.analysis != &treb_sweep_analysis ||
            is_plotted[run - data->analyses->runs] ||
            !treb_output_validate(&run->request, TREB_OUTPUT_SVG, &(treb_problem){0}))
            continue;
        treb_sweep_analysis.add_plots(run, page);
        has_plot = is_plotted[run - data->analyses->runs] = true;
    }
    return has_plot;
}

/// Returns whether `run` is a sweep of `param` alone, with a row for each of its values.
static bool is_sweep_across(const treb_analysis_run *run, const treb_param *param) {
    const treb_exploration_options *options = &run->request.exploration;
    return run->request.analysis == &treb_sweep_analysis && options->top == 0.0 &&
           !options->vary[1].key && strcmp(run->rows.columns->key, param->key) == 0;
}

/// Adds the series of the study `name` to `plot`. `across` is its x axis, or NULL for the default.
static void add_series(const treb_reveal_data *data, const char *name, const treb_param *across,
                       treb_plot *plot) {
    const treb_analysis_run *run = find_study(data, name);
    const cJSON *entry = treb_json_get_member(get_studies(data), name);
    const char *label = treb_lesson_translate(
        data->lesson, cJSON_GetStringValue(treb_json_get_member(entry, "label")));
    if (run && across && is_sweep_across(run, across)) {
        treb_plot_add_series(plot, (treb_series){&run->rows, label, .is_line = true});
    } else if (run) {
        treb_run_add_series(run, label, plot);
    } else if (strcmp(name, "shots") == 0) {
        treb_plot_add_series(plot, (treb_series){.table = data->shots, .label_key = "shot"});
    }
}

/// Adds `plot`, which has no line, if it has the player's shots. Returns whether it has.
static bool add_shots_alone(const treb_reveal_data *data, treb_page *page, treb_plot *plot) {
    for (int i = 0; i < plot->series_count; i++) {
        if (plot->series[i].table != data->shots) continue;
        treb_plot_add_series(plot, (treb_series){.table = data->shots, .is_scatter = true});
        return treb_table_count_rows(data->shots) == 0 || treb_page_add_plot(page, plot);
    }
    return false;
}

static bool add_reveal_plot(const treb_reveal_data *data, treb_page *page, const cJSON *block,
                            treb_problem *problem) {
    const cJSON *names = treb_json_get_member(block, "of");
    const treb_param *across = treb_param_find(treb_json_get_string(block, "across"));
    treb_plot_kind kind = *treb_plot_kind_find(treb_json_get_string(block, "plot"));
    if (across) kind = treb_make_plot_kind_across(&kind, across);
    treb_plot plot = {.kind = &kind, .max_dot_count = MAX_PLOT_DOTS};
    const cJSON *name = NULL;
    cJSON_ArrayForEach (name, names) {
        add_series(data, name->valuestring, across, &plot);
    }
    if (treb_page_add_plot(page, &plot)) return true;
    if (across ? add_shots_alone(data, page, &plot)
               : strcmp(kind.name, "range") == 0 && add_sweep_plots(data, page, names))
        return true;
    return TREB_FAIL(problem, TREB_ERR_VALUE,
                     "This lesson asks for the plot {1}, which its studies cannot give.",
                     TREB_QUOTED(plot.kind->name));
}

static bool has_labelled_column(const treb_table *table) {
    for (int i = 0; i < table->column_count; i++) {
        if (table->columns[i].label) return true;
    }
    return false;
}

/// Adds `run->rows`, or `run->summary` if the rows have no labelled column, as for a scatter.
static void add_reveal_table(treb_page *page, const treb_analysis_run *run) {
    treb_table table = has_labelled_column(&run->rows) ? run->rows : run->summary;
    const int row_count = treb_table_count_rows(&table);
    if (row_count > MAX_TABLE_ROWS)
        table.cells.size = table.cells.size / (size_t)row_count * MAX_TABLE_ROWS;
    treb_page_add_table(page, &table, run->request.analysis->name);
    if (row_count <= MAX_TABLE_ROWS) return;
    treb_page_add_message(page, "note",
                          TREB_MESSAGE("These are the first {1} of {2} rows.",
                                       TREB_INTEGER(MAX_TABLE_ROWS), TREB_INTEGER(row_count)));
}

bool treb_page_add_reveal_item(treb_page *page, const treb_reveal_data *data, const cJSON *item,
                               treb_problem *problem) {
    const treb_analysis_run *run = find_study(data, treb_json_get_string(item, "table"));
    if (cJSON_IsString(item)) {
        treb_page_add_reveal_text(page, data, item->valuestring);
    } else if (run) {
        add_reveal_table(page, run);
    } else {
        return add_reveal_plot(data, page, item, problem);
    }
    return true;
}
