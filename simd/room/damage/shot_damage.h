// Applies the impact of one shot to a room's damage: its structures, pieces and marks.
#pragma once

#include "room/damage/damage.h"

/// Adds the damage and the marks of `shot`, whose ticks are loaded. If `are_breaches_real`, the
/// projectile rebounds from the city as `shot` leaves it, instead of from the intact city. `goal`
/// is the distance of the room's goal, or 0 [m]. A mark or strike is omitted if allocation fails.
void treb_damage_add_shot(treb_damage *damage, const treb_world *world, const treb_recording *shot,
                          treb_shot_key key, bool are_breaches_real, double goal);
