// The bottom panel: the shot summary, Fire, the view buttons and the replay bar.
#pragma once

#include "ui/panels/hud_state.h"

void view_run_dock_panel(view_hud *hud);
