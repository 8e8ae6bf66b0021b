// Explains where a shot lands relative to the room's target, and which parameter to change.
#pragma once

#include "room/room.h"

/// Returns whether `shot` hits the target or the goal of `room`.
bool treb_is_on_target(const treb_room *room, const treb_recording *shot);

/// The advice names only unlocked parameters. A lesson's or a teacher's goal gets no advice.
treb_message treb_explain_shot(const treb_room *room, const treb_recording *shot);
