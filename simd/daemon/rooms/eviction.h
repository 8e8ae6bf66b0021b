// The eviction policy of the room cache: for capacity, for idleness, and on expiry.
#pragma once

#include "daemon/rooms/room_cache.h"

/// Evicts idle entries so that `client` can add one. Fails if a limit on rooms is still reached.
bool treb_evict_for_capacity(treb_room_cache *cache, const treb_client *client,
                             treb_problem *problem);

/// Evicts cached recordings and entries that have been idle for too long at `now`, retries failed
/// writes, and deletes expired rooms from the store.
void treb_evict_stale_rooms(treb_room_cache *cache, double now);
