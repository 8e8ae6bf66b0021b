// Lays out all panels, notices and dialogs. Needs no GL context.
#pragma once

#include "ui/panels/dialogs.h"

/// Rebuilds the draw list, and handles `event` unless it is NULL. Returns whether `event` was
/// consumed. Requires `hud->width` and `hud->height`. The scales are as in view_ui_begin().
bool view_hud_run(view_hud *hud, const SDL_Event *event, float scale, float pointer_scale);
