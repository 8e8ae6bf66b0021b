#include "library/runner.h"

#include "library/design_changes.h"
#include "library/shared_world.h"

typedef struct parallel_runner {
    treb_sweep_runner base;
    const treb_run_settings *settings;
} parallel_runner;

bool treb_parse_local_request(const treb_analysis *analysis, const treb_design *design,
                              const cJSON *options, treb_analysis_request *request,
                              treb_problem *problem) {
    *request = treb_make_analysis_request(analysis, &design->config);
    request->preset = design->preset;
    request->time_series.max_row_count = TREB_MAX_BUFFERED_ROWS;
    return treb_request_parse_options(request, options, TREB_METRIC, problem);
}

bool treb_exceeds_row_limit(const treb_analysis_request *request) {
    return request->analysis->uses_grid && request->exploration.top == 0.0 &&
           treb_request_count_shots(request) > TREB_MAX_BUFFERED_ROWS;
}

bool treb_run_sweep(treb_grid grid, const treb_run_settings *settings, treb_sweep_consumer consumer,
                    treb_problem *problem) {
    if (settings->kernels) grid.kernels = settings->kernels;
    return treb_run_parallel_sweep(&grid, settings->thread_count, consumer, problem);
}

/// Returns false to cancel.
static bool report_progress(const treb_run_settings *settings, double fraction) {
    return !settings->progress || settings->progress(settings->context, fraction);
}

static const treb_run_settings *get_settings(const treb_analysis_run *run) {
    return ((const parallel_runner *)run->request.sweep_runner)->settings;
}

static bool add_chunk_to_run(void *context, treb_sweep_chunk chunk) {
    treb_analysis_run *run = context;
    treb_sweep_run_add_points(run, chunk.points, chunk.count);
    return report_progress(get_settings(run), run->progress);
}

static bool run_analysis_sweep(treb_analysis_run *run, const treb_grid *grid) {
    const treb_sweep_consumer consumer = {NULL, add_chunk_to_run, run};
    return treb_run_sweep(*grid, get_settings(run), consumer, &run->problem);
}

bool treb_run_request(treb_analysis_request request, treb_output_format format,
                      const treb_run_settings *settings, treb_analysis_queue *queue,
                      treb_problem *problem) {
    if (request.analysis->uses_world &&
        !treb_get_shared_world(&request.config, &queue->world, problem))
        return false;
    const parallel_runner runner = {{run_analysis_sweep}, settings};
    request.sweep_runner = &runner.base;
    treb_output_enqueue_runs(queue, request, format);
    while (!treb_queue_advance(queue, &(treb_work_units){TREB_SLICE_WORK})) {
        if (!report_progress(settings, treb_queue_get_progress(queue)))
            return TREB_FAIL(problem, TREB_ERR_CANCELLED, "The search was stopped.");
    }
    const treb_problem *run_problem = treb_queue_get_problem(queue);
    if (run_problem) *problem = *run_problem;
    return !run_problem;
}

treb_unit_system treb_get_local_units(const treb_output_options *output) {
    return treb_is_fitted_system(output->units)
               ? output->units
               : treb_fit_unit_system(output->units, &output->leftovers.config);
}

void treb_write_local_output(const treb_analysis_queue *queue, treb_output_options output,
                             treb_buffer *out) {
    cJSON *notes = treb_make_design_notes_json(&output.leftovers);
    output.extra_members = notes;
    if (output.format != TREB_OUTPUT_CSV) output.units = treb_get_local_units(&output);
    treb_output_write(queue, output, out);
    cJSON_Delete(notes);
}
