// The `state` message: a room's playback, config, results and last action.
#pragma once

#include "room/room.h"

/// The ticks of the prediction, and of any active shot, must be loaded.
cJSON *treb_make_state_json(const treb_room *room, treb_unit_system units);
