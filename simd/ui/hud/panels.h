// The `panels` field of `state`: the HUD's formatted text, and the labels in the scene.
#pragma once

#include "room/room.h"

cJSON *treb_make_panels_json(const treb_room *room, treb_unit_system units);

/// Appends a label of `kind` at the world `position` to `labels`.
void treb_add_scene_label(cJSON *labels, const char *kind, const char *text, treb_vec3 position);

/// Returns the extent of cameras and labels for a hidden prediction, independent of its range [m].
double treb_get_redacted_view_distance(const treb_room *room);
