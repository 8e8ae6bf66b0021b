// The LRU cache of the room groups that are in memory, with the thread pool and the store that they
// share. Each `now` is a monotonic time [s].
#pragma once

#include "daemon/config/settings.h"
#include "daemon/limits/client_table.h"
#include "pool/thread_pool.h"
#include "room/recording_cache.h"
#include "room/transaction.h"
#include "store/reader.h"

typedef struct treb_room_entry {
    char name[TREB_MAX_ROOM_NAME + 1]; ///< The cache's key, which must be the first member.
    treb_room_group *group;
    struct treb_room_cache *cache;
    treb_client *owner; ///< The client that is charged for its slot, memory and worker time.
    LIST_HEAD(, treb_websocket) websockets;
    LIST_HEAD(, treb_http_command) http_commands;
    bool was_stored;
    bool is_deleting;    ///< Its deletion is pending or committed, so no client may open it.
    bool is_placeholder; ///< Empty: it only stops a stored room from loading during its deletion.
    size_t memory;       ///< Its part of `owner->room_memory` [bytes].
    double last_use_time;
    bool is_dirty, is_playing, is_in_lru; ///< Membership of the lists of `cache`.
    TAILQ_ENTRY(treb_room_entry) lru_link;
    LIST_ENTRY(treb_room_entry) link, dirty_link, playing_link;
} treb_room_entry;

typedef struct treb_room_cache {
    const treb_settings *settings;
    treb_message retention_message;
    treb_string origin;     ///< The storage of `platform.origin`; "" until the caller sets it.
    treb_platform platform; ///< Each group gets a copy whose executor's context is its entry.
    treb_pool *pool;        ///< The user data of each job, and of each batch, is its entry.
    treb_store *store;
    treb_recording_cache recording_cache;

    void *tree;                        ///< For tsearch().
    TAILQ_HEAD(, treb_room_entry) lru; ///< Only idle entries; the least recently used first.
    LIST_HEAD(, treb_room_entry) entries, dirty, playing;
    treb_client system_client; ///< Owns the entries that admin requests and expiry open.
    int entry_count;
    long failed_write_count;
} treb_room_cache;

/// `wake`, if not NULL, is called on any thread when a job or a batch has completed. Call
/// treb_room_cache_close() even on failure.
bool treb_room_cache_open(treb_room_cache *cache, const treb_settings *settings,
                          treb_platform platform, treb_wake_fn *wake, void *context,
                          treb_problem *problem);

/// Writes all unsaved changes, and joins the threads. Sessions may still be closed afterwards.
void treb_room_cache_stop(treb_room_cache *cache, double now);
void treb_room_cache_close(treb_room_cache *cache);

/// Returns NULL if `name` is not in memory.
treb_room_entry *treb_room_cache_find(const treb_room_cache *cache, const char *name);

/// Adds an entry for `name`, which must not be in memory, from the store or else as a new room.
treb_room_entry *treb_room_cache_load(treb_room_cache *cache, const char *name, treb_client *owner,
                                      treb_problem *problem);

/// Removes `entry` from its cache, and frees it without saving.
void treb_room_entry_evict(treb_room_entry *entry);

/// Starts to delete the room `name`, even if its documents are invalid. Returns NULL if there is no
/// such room. The caller disconnects the room's sessions after the commit.
treb_transaction *treb_room_cache_begin_deletion(treb_room_cache *cache, const char *name,
                                                 treb_problem *problem);

/// Returns completed jobs and batches to their rooms, and marks those dirty.
void treb_room_cache_collect_results(treb_room_cache *cache, double now);

/// Call after anything that may have changed the group or the sessions of `entry`.
void treb_room_entry_mark_dirty(treb_room_entry *entry);

/// Removes and returns one dirty entry, or returns NULL.
treb_room_entry *treb_room_cache_pop_dirty(treb_room_cache *cache);

/// Call after broadcasting the changes of `entry`. Queues a write. If `entry` is idle, appends it
/// to the LRU list, or evicts it if it is deleted, missing, or unmodified and never stored.
void treb_room_entry_flush(treb_room_entry *entry, double now);

/// Returns whether `entry` has no connection, unsent change, playing shot or pending write.
bool treb_room_entry_is_idle(const treb_room_entry *entry);
