// The analysis sweep: one shot for each point of a parameter grid.
#pragma once

#include "analysis/explore/sweep.h"
#include "report/run.h"

extern const treb_analysis treb_sweep_analysis;

/// Fails as treb_grid_build() does.
bool treb_request_build_grid(const treb_analysis_request *request, treb_grid *grid,
                             treb_problem *problem);

/// Gives an empty `table` a column for each dimension of `grid`, and then the result columns.
void treb_sweep_table_init(treb_table *table, const treb_grid *grid);

void treb_sweep_table_add_points(treb_table *table, const treb_grid *grid,
                                 const treb_sweep_point *points, int count);

/// Records `count` more `points`. A treb_sweep_runner must pass every point, in grid order.
void treb_sweep_run_add_points(treb_analysis_run *run, const treb_sweep_point *points, int count);

/// Plots one parameter as a curve, or two as a heat map, and marks the request's design and the
/// best design. If `is_clickable`, a click applies a design.
void treb_sweep_add_plot(const treb_analysis_run *run, bool is_clickable, treb_page *page);
