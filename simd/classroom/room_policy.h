// The callbacks through which a classroom sets the rules of its rooms, and is saved with them.
#pragma once

#include "classroom/classroom.h"

extern const treb_room_policy treb_classroom_policy;
