// Turns a viewer's pointer and keys into changes of `scene->settings`: what a press grabs, where a
// tape or a protractor snaps, and how the view zooms. Positions are in drawing units.
#pragma once

#include "ui/measure/layout.h"

/// Grabs the handle at `position`, or else moves the probe to the shot there, or else grabs the
/// background. Sets `grabbed` and `grab` of `state`.
void treb_press_scene(treb_measure_scene *scene, treb_measure_state *state, treb_point2 position);

/// Moves whatever `state` has grabbed.
void treb_drag_scene(treb_measure_scene *scene, treb_measure_state *state, treb_point2 position);

/// Applies `steps` presses of the arrow keys, rightward and downward, to a shown `handle`.
void treb_nudge_handle(treb_measure_scene *scene, treb_handle handle, treb_point2 steps);

/// Moves a shown `handle` to the probe, if there is one. An arm turns toward the probe or, if the
/// vertex is there, along the velocity.
void treb_move_handle_to_probe(treb_measure_scene *scene, treb_handle handle);

/// Sets `option`. A tape or a protractor that appears is put in view, at a useful position.
void treb_set_measure_option(treb_measure_scene *scene, treb_measure_option option, bool is_shown);

/// Multiplies the scale by `factor`, within limits, and keeps `position` fixed.
void treb_zoom_scene(treb_measure_scene *scene, double factor, treb_point2 position);

/// Brings a shown `handle` into the frame, if it is outside.
void treb_scroll_to_handle(treb_measure_scene *scene, treb_handle handle);
