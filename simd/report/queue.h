// Runs the analyses for one reply or page in sequence, in time slices.
#pragma once

#include "report/options.h"
#include "report/plot_kinds.h"
#include "report/registry.h"

enum {
    TREB_MAX_ANALYSIS_RUNS = 8
};

/// Initialize with {.world = …}. Must not be copied or moved after treb_queue_advance().
typedef struct treb_analysis_queue {
    const treb_world *world;
    treb_analysis_run runs[TREB_MAX_ANALYSIS_RUNS];
    int count;
    int finished_count;
    bool has_started; ///< `runs[finished_count]` is in progress.
} treb_analysis_queue;

/// Appends an unstarted run. `queue->count` must be below TREB_MAX_ANALYSIS_RUNS.
void treb_queue_add_analysis(treb_analysis_queue *queue, treb_analysis_request request);

/// Spends `*budget`, and returns true once every run has finished. Later runs survive a failure.
bool treb_queue_advance(treb_analysis_queue *queue, treb_work_units *budget);

/// Returns the completed fraction of `queue`, from 0 to 1.
double treb_queue_get_progress(const treb_analysis_queue *queue);

/// Fails every unfinished run with TREB_ERR_NO_ANSWER.
void treb_queue_abort(treb_analysis_queue *queue);

/// Returns the error of the first failed run, or NULL.
const treb_problem *treb_queue_get_problem(const treb_analysis_queue *queue);

/// Returns whether every run succeeded. If not, adds the first error to `page` as a warning.
bool treb_page_check_queue(treb_page *page, const treb_analysis_queue *queue);

/// Adds the series of a finished `run` to `plot`, unless `run` failed. `label` may be NULL.
void treb_run_add_series(const treb_analysis_run *run, const char *label, treb_plot *plot);

/// Adds a plot of the kind `name` to `page`, with the series of every run in `queue`.
void treb_queue_add_plot(const treb_analysis_queue *queue, const char *name, bool sets_pin,
                         treb_page *page);

void treb_queue_free(treb_analysis_queue *queue);
