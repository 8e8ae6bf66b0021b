// The language picker: a globe over the scene, which needs no reading, and the list that it opens.
#pragma once

#include "ui/panels/hud_state.h"

/// Returns the globe's bounds, in the top right corner of the viewport.
view_rect view_get_language_button_rect(const view_hud *hud);

/// Returns whether the globe was clicked.
bool view_run_language_button(view_hud *hud);

/// Returns the height that view_run_language_list() needs.
float view_measure_language_list(void);

/// Sets the language that the user clicks in `list`, and returns whether there was a click.
bool view_run_language_list(view_hud *hud, view_rect list);
