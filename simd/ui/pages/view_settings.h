// Serialises a viewer's settings. Each page carries them, and the viewer sends them back after a
// reconnection, since the daemon keeps no state for a closed socket and may have restarted.
#pragma once

#include "ui/viewer.h"

/// The key, unit and limits of the distance that is typed on the Aim page.
extern const treb_param treb_aim_distance_param;

/// Returns an object with a member for each group of settings of `viewer`.
cJSON *treb_make_view_settings(const treb_viewer *viewer);

/// Returns the commands that give a new connection the page and the settings of `viewer`.
cJSON *treb_make_restore_commands(const treb_viewer *viewer);

/// Reads the `settings` field of a restore command. On failure, `viewer` may be partly changed.
bool treb_viewer_restore_settings(treb_viewer *viewer, const cJSON *settings,
                                  treb_problem *problem);
