// The label, input and slider of one entry of `hello.parameters`.
#pragma once

#include "ui/panels/hud_state.h"

/// Cuts the control's rows from the top of `*list`.
void view_run_parameter_control(view_hud *hud, view_rect *list, const cJSON *parameter);
