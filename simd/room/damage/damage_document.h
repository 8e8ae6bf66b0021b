// The stored form of a room's damage.
#pragma once

#include "proto/json.h"
#include "room/damage/damage.h"

cJSON *treb_make_damage_document(const treb_damage *damage);

/// Replaces `damage` by that of `document`, which may be NULL. A document that has only the
/// targets' fractions and the marks has its structures and doses derived from those. Returns false
/// if allocation fails.
bool treb_damage_restore(treb_damage *damage, const treb_world *world, const cJSON *document);
