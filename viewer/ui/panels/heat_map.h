// Draws and hit-tests the `grid` of a plot. Cells are indexed in row-major order.
#pragma once

#include "model/json_access.h"
#include "ui/widgets/input.h"

void view_draw_heat_map(view_draw_list *draw_list, view_rect plot, const cJSON *grid);

/// Returns the index of the cell under the pointer, or −1.
int view_find_heat_map_cell(const view_ui *ui, view_rect plot, const cJSON *grid);

/// Returns the index of the cell that is `x` columns and `y` rows from `cell`, clamped to `grid`.
int view_move_heat_map_cursor(const cJSON *grid, int cell, int x, int y);

/// Outlines `cell`, and returns its label.
view_string view_highlight_heat_map_cell(view_draw_list *draw_list, view_rect plot,
                                         const cJSON *grid, int cell);

/// Returns a new object with the parameter values of `cell`.
cJSON *view_make_heat_map_design(const cJSON *grid, int cell);
