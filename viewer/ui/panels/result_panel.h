// The "Result" panel: targets and damage, predicted and actual results, and the toolbar.
#pragma once

#include "ui/panels/hud_state.h"

void view_run_result_panel(view_hud *hud);
