#include "cli/batch.h"

#include "cli/parameters.h"
#include "cli/progress_bar.h"
#include "format/design_table.h"
#include "library/table_file.h"
#include "pool/parallel_batch.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_FILE_SIZE = 1 << 29,
    BLOCK_SIZE = 64 * TREB_CHUNK_SIZE, ///< The designs that are shot before their rows are written.
};

static_assert(TREB_PARAM_COUNT + 2 + TREB_RESULT_FIELD_COUNT <= TREB_MAX_COLUMNS, "one table");

typedef struct batch_run {
    const treb_cli_options *options;
    treb_design_table designs;
    treb_table rows; ///< Only the columns for CSV, whose rows are formatted in chunks.
    const treb_language *language;
    int first_row; ///< Of the present block.
    treb_batch_plan plan;
    treb_batch_input inputs[TREB_PARAM_COUNT];
    treb_batch_output outputs[TREB_RESULT_FIELD_COUNT];
    double values[TREB_RESULT_FIELD_COUNT][BLOCK_SIZE];
    treb_status statuses[BLOCK_SIZE];
    treb_outcome outcomes[BLOCK_SIZE];
    treb_buffer csv_chunks[BLOCK_SIZE / TREB_CHUNK_SIZE];
} batch_run;

static bool check_options(const treb_cli_options *options, treb_problem *problem) {
    treb_cli_options others = *options;
    others.run_settings.thread_count = 0;
    others.designs_path = NULL;
    others.includes_loads = false;
    return treb_cli_reject_unused_options(&others, options->output.format != TREB_OUTPUT_SVG,
                                          problem) &&
           (options->designs_path ||
            TREB_FAIL(problem, TREB_ERR_VALUE, "batch needs --designs FILE."));
}

static bool read_designs(batch_run *run, treb_problem *problem) {
    const treb_cli_options *options = run->options;
    treb_buffer text = {0};
    const bool is_read =
        treb_read_table_file(options->designs_path, MAX_FILE_SIZE, &text, problem) &&
        treb_parse_design_table(text.data, &options->design.config, &run->designs, problem);
    treb_buffer_free(&text);
    if (!is_read || options->output.format == TREB_OUTPUT_CSV ||
        run->designs.row_count <= TREB_MAX_BUFFERED_ROWS)
        return is_read;
    return TREB_FAIL(problem, TREB_ERR_RANGE, "That is {1} shots. For more than {2}, use --csv.",
                     TREB_INTEGER(run->designs.row_count), TREB_INTEGER(TREB_MAX_BUFFERED_ROWS));
}

static treb_leftovers find_leftovers(const batch_run *run) {
    treb_design_origin origin = run->options->origin;
    for (int i = 0; i < run->designs.column_count; i++) {
        treb_origin_mark_given(&origin, run->designs.params[i]);
    }
    return treb_find_design_leftovers(&run->options->design.config, origin, NULL, NULL);
}

/// Text has only the columns that fit a terminal.
static bool is_shown_as_text(const treb_result_field *field) {
    return field->offset == offsetof(treb_result, range) ||
           field->offset == offsetof(treb_result, launch_angle) ||
           field->offset == offsetof(treb_result, release_speed) || treb_is_load_field(field);
}

static void prepare_plan(batch_run *run) {
    treb_batch_plan *plan = &run->plan;
    treb_table *rows = &run->rows;
    *plan = (treb_batch_plan){.inputs = run->inputs,
                              .outputs = run->outputs,
                              .input_count = run->designs.column_count,
                              .statuses = run->statuses,
                              .outcomes = run->outcomes,
                              .threads = run->options->run_settings.thread_count};
    for (int i = 0; i < plan->input_count; i++) {
        const treb_param *param = run->designs.params[i];
        rows->columns[rows->column_count++] =
            (treb_column){param->key, param->label, param->unit, 0};
    }
    rows->columns[rows->column_count++] = (treb_column){"outcome", TREB_ID("Outcome"), "", 0};
    for (int i = 0; i < TREB_RESULT_FIELD_COUNT; i++) {
        const treb_result_field *field = &treb_result_fields[i];
        if (treb_is_load_field(field) && !run->options->includes_loads) continue;
        run->outputs[plan->output_count] =
            (treb_batch_output){field->key, run->values[plan->output_count]};
        plan->output_count++;
        rows->columns[rows->column_count++] =
            (treb_column){field->key, is_shown_as_text(field) ? field->label : NULL,
                          field->unit[0] ? field->unit : TREB_FRACTION, 4};
    }
    rows->columns[rows->column_count++] = (treb_column){"row", NULL, "", 0};
}

/// Adds `count` rows of the present block to `table`, from the block's row `first`.
static void add_rows(const batch_run *run, int first, int count, treb_table *table) {
    const treb_batch_plan *plan = &run->plan;
    treb_config config = run->options->design.config;
    for (int row = first; row < first + count; row++) {
        treb_cell cells[TREB_MAX_COLUMNS];
        treb_cell *cell = cells;
        for (int i = 0; i < plan->input_count; i++) {
            treb_param_set(run->designs.params[i], &config, plan->inputs[i].values[row]);
            *cell++ = treb_make_setting_cell(run->designs.params[i], &config);
        }
        *cell++ = treb_make_outcome_cell(run->statuses[row], run->outcomes[row]);
        for (int i = 0; i < plan->output_count; i++) {
            *cell++ = TREB_NUMBER_CELL(run->values[i][row]);
        }
        *cell = TREB_NUMBER_CELL(run->designs.row_numbers[run->first_row + row]);
        treb_table_add_row(table, cells);
    }
}

static const treb_unit_system *get_csv_units(const batch_run *run) {
    const treb_output_options *output = &run->options->output;
    return output->has_explicit_units ? &output->units : NULL;
}

static void format_csv_chunk(void *context, void *workspace, treb_chunk chunk) {
    batch_run *run = context;
    treb_table *table = workspace;
    *table = run->rows;
    treb_use_language(run->language);
    add_rows(run, (int)chunk.first, chunk.count, table);
    treb_buffer *stored_text = &run->csv_chunks[chunk.first / TREB_CHUNK_SIZE];
    treb_buffer text = *stored_text; // A local copy avoids false sharing.
    treb_buffer_clear(&text);
    treb_table_write_csv_rows(table, get_csv_units(run), &text);
    *stored_text = text;
    treb_table_free(table);
}

static bool write_csv_chunk(void *context, treb_chunk chunk) {
    const treb_buffer *text = &((batch_run *)context)->csv_chunks[chunk.first / TREB_CHUNK_SIZE];
    if (!text->failed) fwrite(text->data, 1, text->size, stdout);
    return !text->failed;
}

/// Writes the present block to standard output. A write error is left in ferror(stdout).
static bool write_csv_block(batch_run *run, treb_problem *problem) {
    if (run->first_row == 0) {
        treb_buffer header = {0};
        treb_table_write_csv(&run->rows, get_csv_units(run), &header);
        const bool has_header = !header.failed;
        if (has_header) fputs(treb_buffer_get_text(&header), stdout);
        treb_buffer_free(&header);
        if (!has_header) return treb_fail_memory(problem);
    }
    const treb_chunk_task task = {.item_count = run->plan.design_count,
                                  .workspace_size = sizeof(treb_table),
                                  .compute = format_csv_chunk,
                                  .deliver = write_csv_chunk,
                                  .context = run};
    return treb_run_chunks(task, run->plan.threads, problem) || treb_fail_memory(problem);
}

static bool shoot_block(batch_run *run, treb_problem *problem) {
    const int first = run->first_row;
    run->plan.design_count = (int64_t)treb_min(BLOCK_SIZE, run->designs.row_count - first);
    for (int i = 0; i < run->plan.input_count; i++) {
        run->inputs[i] =
            (treb_batch_input){run->designs.params[i]->key, &run->designs.columns[i][first]};
    }
    if (!treb_run_batch(&run->options->design.config, &run->plan, NULL, NULL, problem))
        return false;
    if (run->options->output.format == TREB_OUTPUT_CSV) return write_csv_block(run, problem);
    add_rows(run, 0, (int)run->plan.design_count, &run->rows);
    return !run->rows.cells.failed || treb_fail_memory(problem);
}

static void write_json(const treb_table *rows, treb_buffer *out) {
    cJSON *json = cJSON_CreateObject();
    treb_json_put(json, "shots", treb_table_make_rows_json(rows));
    treb_json_write(json, out);
    treb_buffer_append(out, "\n", 1);
}

static bool shoot_designs(batch_run *run, treb_buffer *out, treb_problem *problem) {
    const treb_output_format format = run->options->output.format;
    treb_progress_bar bar = treb_start_progress_bar();
    if (format == TREB_OUTPUT_CSV && isatty(STDOUT_FILENO)) bar.is_enabled = false;
    bool has_succeeded = true;
    do {
        has_succeeded = shoot_block(run, problem);
        run->first_row += BLOCK_SIZE;
        treb_update_progress_bar(&bar,
                                 treb_min(1.0, run->first_row / (run->designs.row_count + 1.0)));
    } while (has_succeeded && run->first_row < run->designs.row_count && !ferror(stdout));
    treb_clear_progress_bar(&bar);

    if (has_succeeded && format == TREB_OUTPUT_JSON) write_json(&run->rows, out);
    if (has_succeeded && format == TREB_OUTPUT_TEXT) {
        treb_page page = {.units = treb_get_local_units(&run->options->output),
                          .text_writer = &(treb_text_writer){.out = out}};
        treb_page_add_table(&page, &run->rows, "batch");
    }
    return has_succeeded;
}

bool treb_cli_run_batch(treb_cli_options *options, treb_buffer *out, treb_problem *problem) {
    if (!check_options(options, problem)) return false;
    batch_run *run = calloc(1, sizeof *run);
    if (!run) return treb_fail_memory(problem);
    run->options = options;
    run->language = treb_get_language();
    const bool is_read = read_designs(run, problem);
    if (is_read) prepare_plan(run);
    if (is_read) options->output.leftovers = find_leftovers(run);
    const bool has_succeeded = is_read && shoot_designs(run, out, problem);
    treb_design_table_free(&run->designs);
    treb_table_free(&run->rows);
    for (int i = 0; i < TREB_COUNT(run->csv_chunks); i++) {
        treb_buffer_free(&run->csv_chunks[i]);
    }
    free(run);
    return has_succeeded;
}
