// An LRU cache of the ticks and derived data of rooms. A playing room keeps its derived data, and
// during the launch its ticks too. Eviction keeps each recording's machine and result; its ticks
// are recomputed when they are next needed.
#pragma once

#include "room/room.h"

typedef struct treb_recording_cache {
    size_t capacity, size;         ///< [bytes]
    TAILQ_HEAD(, treb_room) rooms; ///< The least recently used first.
} treb_recording_cache;

/// The recordings of a room, as bit flags.
enum {
    TREB_PREDICTION_TICKS = 1 << 0,
    TREB_SHOT_TICKS = 1 << 1,
};

void treb_recording_cache_init(treb_recording_cache *cache, size_t capacity);

/// Evicts the least recently used rooms until `cache->size` is at most `max_size` [bytes].
void treb_recording_cache_shrink(treb_recording_cache *cache, size_t max_size);

/// Returns a new reference to a recording of `config`, shared with `room` or the main room if
/// either has one loaded. Returns NULL if the engine refuses `config`, or needs over `max_steps`.
treb_recording *treb_room_record_shot(const treb_room *room, const treb_config *config,
                                      treb_breaches breaches, int max_steps, treb_problem *problem);

/// Recomputes any of `parts` that were evicted, then calls treb_room_mark_used(). Returns false if
/// allocation fails.
bool treb_room_load_recordings(treb_room *room, unsigned parts);

/// Makes `room` the most recently used, at its current size. This may evict other rooms.
void treb_room_mark_used(treb_room *room);

void treb_room_leave_cache(treb_room *room);

/// Calls treb_room_mark_used() for each room of `group` whose evictable size has changed.
/// Returns the approximate size of the memory of `group` that cannot be evicted [bytes].
size_t treb_room_group_update_memory(treb_room_group *group);
