#include "daemon/rooms/eviction.h"

#include "room/persistence.h"

#include <string.h>

/// Evicts the least recently used idle entry of `owner`, or of any client if `owner` is NULL. An
/// entry whose write failed is the last resort, so that a full store does not block new rooms.
static bool evict_lru_entry(treb_room_cache *cache, const treb_client *owner) {
    treb_room_entry *victim = NULL;
    treb_room_entry *entry = NULL;
    TAILQ_FOREACH(entry, &cache->lru, lru_link) {
        if ((owner && entry->owner != owner) || !treb_room_entry_is_idle(entry)) continue;
        const bool is_saved = !treb_room_group_has_write_error(entry->group);
        if (is_saved || !victim) victim = entry;
        if (is_saved) break;
    }
    if (victim) treb_room_entry_evict(victim);
    return victim != NULL;
}

bool treb_evict_for_capacity(treb_room_cache *cache, const treb_client *client,
                             treb_problem *problem) {
    if (client->room_count >= cache->settings->max_per_address && !evict_lru_entry(cache, client)) {
        return TREB_FAIL(problem, TREB_ERR_TOO_MANY,
                         "Your network has {1} rooms in use, which is the limit.",
                         TREB_INTEGER(client->room_count));
    }
    return cache->entry_count < cache->settings->max_rooms || evict_lru_entry(cache, NULL) ||
           TREB_FAIL(problem, TREB_ERR_FULL, "The server has no room left. Try again later.");
}

/// Skips rooms that are in memory, since those have been used recently.
static void delete_expired_rooms(treb_room_cache *cache) {
    const int max_deletions = 32;
    const int64_t retention_ms = (int64_t)cache->settings->retention_days * 86400000;
    treb_buffer names = {0};
    treb_problem problem;
    treb_store_find_expired_rooms(cache->store, cache->platform.get_date() - retention_ms,
                                  max_deletions + cache->entry_count, &names);
    int deletion_count = 0;
    for (size_t offset = 0; offset < names.size && deletion_count < max_deletions;) {
        const char *name = &names.data[offset];
        deletion_count += !treb_room_cache_find(cache, name) &&
                          treb_room_cache_begin_deletion(cache, name, &problem);
        offset += strlen(name) + 1;
    }
    treb_buffer_free(&names);
}

void treb_evict_stale_rooms(treb_room_cache *cache, double now) {
    treb_recording_cache_shrink(&cache->recording_cache, 0);
    if (cache->settings->retention_days > 0) delete_expired_rooms(cache);
    for (treb_room_entry *entry = LIST_FIRST(&cache->entries), *next = NULL; entry; entry = next) {
        next = LIST_NEXT(entry, link);
        if (treb_room_group_has_write_error(entry->group)) {
            treb_room_group_flush(entry->group, true);
        } else if (treb_room_entry_is_idle(entry) &&
                   now - entry->last_use_time > cache->settings->idle_seconds) {
            treb_room_entry_evict(entry);
        }
    }
}
