// Converts a room to and from its stored JSON document.
#pragma once

#include "room/room.h"

cJSON *treb_make_room_document(const treb_room *room);

/// Returns a room as treb_room_create() does. Fails with TREB_ERR_STORE if `document` is invalid.
treb_room *treb_room_restore(treb_room_group *group, const cJSON *document, treb_problem *problem);
