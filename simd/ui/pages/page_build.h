// Builds a viewer's `page` message: prepared on the main thread, written on a worker once
// `build->analyses` have run, and then delivered on the main thread.
#pragma once

#include "ui/pages/page_kind.h"

/// Fills a zeroed `*build` for the page that `viewer` has open, or for its closed side panel.
void treb_page_build_prepare(treb_page_build *build, const treb_viewer *viewer);

/// Reference counts for the `analyses` of a build, which may be NULL. Safe on any thread.
treb_analysis_queue *treb_page_analyses_retain(treb_analysis_queue *analyses);
void treb_page_analyses_release(treb_analysis_queue *analyses);

/// Replaces the analyses of `build` by the finished `analyses` of another build, or by NULL.
void treb_page_build_set_analyses(treb_page_build *build, treb_analysis_queue *analyses);

/// Appends the `page` message to `out`, without the members from treb_viewer_write_page_fields().
void treb_page_build_write(treb_page_build *build, treb_buffer *out);

/// Returns whether the prepared `build` has all its blocks, and no results to deliver.
bool treb_page_build_is_composed(const treb_page_build *build);

/// Appends a `page` message to `out`, with a progress bar in place of the results.
void treb_page_build_write_progress(treb_page_build *build, treb_buffer *out);

/// Stores in `viewer` any results of the written `build` that outlive the page.
void treb_page_build_deliver(const treb_page_build *build, treb_viewer *viewer);

void treb_page_build_free(treb_page_build *build);

/// If the open page of `viewer` is in the workshop, makes the workshop reopen at that page.
void treb_viewer_record_workshop_page(treb_viewer *viewer);

/// Appends a JSON object with the members of a `page` message that viewers never share.
void treb_viewer_write_page_fields(const treb_viewer *viewer, treb_buffer *out);

/// Returns a number, never 0, that changes whenever the page of `viewer` would.
uint32_t treb_viewer_compute_page_version(const treb_viewer *viewer);

/// Returns whether a build in progress should finish although its inputs have changed. Otherwise a
/// page whose inputs change continually would never be shown.
bool treb_viewer_should_finish_page(const treb_viewer *viewer);
