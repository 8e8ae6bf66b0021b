// Runs an analysis to its end on the calling thread, with any sweep on several. The command and
// treb_analyse() both do so.
#pragma once

#include "format/design.h"
#include "pool/parallel_sweep.h"
#include "report/output.h"

enum {
    TREB_MAX_BUFFERED_ROWS = 250000
};

typedef struct treb_run_settings {
    int thread_count;            ///< 0 for one per processor.
    const treb_kernels *kernels; ///< NULL for the widest.
    treb_progress_fn *progress;  ///< May be NULL.
    void *context;
} treb_run_settings;

/// Sets `*request`, which borrows from `options`. Bare numbers are metric.
bool treb_parse_local_request(const treb_analysis *analysis, const treb_design *design,
                              const cJSON *options, treb_analysis_request *request,
                              treb_problem *problem);

/// Returns whether `request` is a sweep with more than TREB_MAX_BUFFERED_ROWS rows.
bool treb_exceeds_row_limit(const treb_analysis_request *request);

/// Runs the sweep of `grid` with the threads and kernels of `settings`.
bool treb_run_sweep(treb_grid grid, const treb_run_settings *settings, treb_sweep_consumer consumer,
                    treb_problem *problem);

/// Fills the empty `queue` with the finished runs that `format` needs. The caller must free
/// `queue`, also after a failure.
bool treb_run_request(treb_analysis_request request, treb_output_format format,
                      const treb_run_settings *settings, treb_analysis_queue *queue,
                      treb_problem *problem);

/// Returns `output->units`, fitted to the machine in `output->leftovers` unless already fitted.
treb_unit_system treb_get_local_units(const treb_output_options *output);

/// As treb_output_write(), in the local units unless it is CSV, and with the notes of its design in
/// JSON.
void treb_write_local_output(const treb_analysis_queue *queue, treb_output_options output,
                             treb_buffer *out);
