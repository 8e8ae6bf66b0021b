// The swing of a fixed axle's machine after release, which is most of the steps of a recording.
#pragma once

#include "engine/launch_types.h"

/// Steps the unloaded `launch` to `end_time` [s]. Returns false if it stopped earlier, before a
/// step in which the tip strikes the ground.
bool treb_advance_free_swing(treb_launch *launch, double end_time);
