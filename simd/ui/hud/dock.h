// The dock's part of `panels`: the captions of the predicted and fired shots, and the main button.
#pragma once

#include "room/room.h"

void treb_put_dock_fields(cJSON *panels, const treb_room *room, treb_unit_system units);

/// Returns `message`, followed by the number of shots left if `room` has a shot limit.
treb_message treb_append_shots_left(treb_message message, const treb_room *room);
