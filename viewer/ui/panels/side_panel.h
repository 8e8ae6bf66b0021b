// The side panel, which displays the last `page` message.
#pragma once

#include "ui/panels/hud_state.h"

void view_run_side_panel(view_hud *hud);

/// Fills the window with the plot of view_get_figure(), above the bar that replaces hidden panels.
void view_run_full_window_figure(view_hud *hud);
