// The "Shot setup" panel: presets, and a control for each parameter in `hello`.
#pragma once

#include "ui/panels/hud_state.h"

/// Call after view_draw_energy_panel(), whose rectangle sets this panel's height.
void view_run_setup_panel(view_hud *hud);
