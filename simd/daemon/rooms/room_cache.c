#include "daemon/rooms/room_cache.h"

#include "daemon/os/process.h"
#include "room/persistence.h"
#include "room/playback.h"
#include "room/transaction.h"
#include "session/group_loader.h"
#include "session/room_job.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

// Enough for a class of thirty to drag sliders with no recomputation [bytes].
static const size_t recording_cache_capacity = 16000000;

static bool submit_job(void *context, treb_job *job) {
    treb_room_entry *entry = context;
    return treb_pool_submit(entry->cache->pool, job, entry, &entry->owner->jobs);
}

static void cancel_job(void *context, treb_job *job) {
    treb_pool_cancel(((treb_room_entry *)context)->cache->pool, job);
}

static void submit_batch(void *context, treb_write_batch *batch) {
    batch->user_data = context;
    treb_store_submit_batch(((treb_room_entry *)context)->cache->store, batch);
}

bool treb_room_cache_open(treb_room_cache *cache, const treb_settings *settings,
                          treb_platform platform, treb_wake_fn *wake, void *context,
                          treb_problem *problem) {
    const treb_store_options options = {settings->data_directory,
                                        (int64_t)settings->max_megabytes * 1000000,
                                        platform.get_date, wake, context};
    *cache = (treb_room_cache){.settings = settings, .store = treb_store_open(&options, problem)};
    TAILQ_INIT(&cache->lru);
    treb_recording_cache_init(&cache->recording_cache, recording_cache_capacity);
    if (!cache->store) return false;

    cache->retention_message =
        TREB_PLURAL("This server deletes rooms and classes after {1} day without a change.",
                    "This server deletes rooms and classes after {1} days without a change.",
                    TREB_INTEGER(settings->retention_days));
    platform.retention_message = settings->retention_days > 0 ? &cache->retention_message : NULL;
    platform.origin = cache->origin.text;
    platform.executor = (treb_executor){submit_job, cancel_job, NULL};
    platform.recording_cache = &cache->recording_cache;
    platform.save = submit_batch;
    platform.read_log = treb_store_read_log;
    platform.store = cache->store;
    cache->platform = platform;
    cache->pool = treb_pool_create(treb_os_count_processors(), wake, context);
    return cache->pool || treb_fail_memory(problem);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(a, b);
}

static void remove_from_lru(treb_room_entry *entry) {
    if (entry->is_in_lru) TAILQ_REMOVE(&entry->cache->lru, entry, lru_link);
    entry->is_in_lru = false;
}

void treb_room_entry_evict(treb_room_entry *entry) {
    treb_room_cache *cache = entry->cache;
    tdelete(entry, &cache->tree, compare_names);
    LIST_REMOVE(entry, link);
    remove_from_lru(entry);
    if (entry->is_dirty) LIST_REMOVE(entry, dirty_link);
    if (entry->is_playing) LIST_REMOVE(entry, playing_link);
    cache->entry_count--;
    entry->owner->room_count--;
    entry->owner->room_memory -= entry->memory;
    treb_room_group_destroy(entry->group);
    free(entry);
}

static void collect_batches(treb_room_cache *cache, double now) {
    for (treb_write_batch *batch = NULL; (batch = treb_store_collect_batch(cache->store));) {
        treb_room_entry *entry = batch->user_data;
        const long failure_count = cache->failed_write_count += batch->error != TREB_WRITE_OK;
        // Logs only at powers of two, so that the log does not fill a full disk further.
        if (batch->error != TREB_WRITE_OK && (failure_count & (failure_count - 1)) == 0) {
            fprintf(stderr, "trebuchetd: %s Failed writes so far: %ld.\n",
                    treb_get_write_warning(batch->error), failure_count);
        }
        treb_room_group_complete_write(entry->group, batch, now);
        treb_room_entry_mark_dirty(entry);
    }
}

void treb_room_cache_stop(treb_room_cache *cache, double now) {
    if (!cache->pool) return;
    treb_pool_stop(cache->pool);
    treb_room_entry *entry = NULL;
    LIST_FOREACH (entry, &cache->entries, link) {
        treb_room_group_flush(entry->group, true);
    }
    treb_store_stop(cache->store);
    collect_batches(cache, now);
}

void treb_room_cache_close(treb_room_cache *cache) {
    for (treb_room_entry *entry = LIST_FIRST(&cache->entries), *next = NULL; entry; entry = next) {
        next = LIST_NEXT(entry, link);
        treb_room_entry_evict(entry);
    }
    treb_pool_destroy(cache->pool);
    treb_store_close(cache->store);
}

treb_room_entry *treb_room_cache_find(const treb_room_cache *cache, const char *name) {
    treb_room_entry **node = tfind(name, &cache->tree, compare_names);
    return node ? *node : NULL;
}

static treb_room_entry *add_entry(treb_room_cache *cache, const char *name, treb_client *owner,
                                  const cJSON *documents, treb_problem *problem) {
    treb_room_entry *entry = malloc(sizeof *entry);
    if (!entry) {
        treb_fail_memory(problem);
        return NULL;
    }
    *entry = (treb_room_entry){.cache = cache, .owner = owner, .was_stored = documents != NULL};
    snprintf(entry->name, sizeof entry->name, "%s", name);
    treb_platform platform = cache->platform;
    platform.executor.context = entry;
    entry->group = treb_room_group_open(&platform, name, documents, problem);
    if (!entry->group || !tsearch(entry, &cache->tree, compare_names)) {
        if (entry->group) treb_fail_memory(problem);
        treb_room_group_destroy(entry->group);
        free(entry);
        return NULL;
    }
    LIST_INSERT_HEAD(&cache->entries, entry, link);
    cache->entry_count++;
    owner->room_count++;
    return entry;
}

treb_room_entry *treb_room_cache_load(treb_room_cache *cache, const char *name, treb_client *owner,
                                      treb_problem *problem) {
    cJSON *documents = NULL;
    if (!treb_store_load_documents(cache->store, name, &documents, problem)) return NULL;
    treb_room_entry *entry = add_entry(cache, name, owner, documents, problem);
    cJSON_Delete(documents);
    return entry;
}

treb_transaction *treb_room_cache_begin_deletion(treb_room_cache *cache, const char *name,
                                                 treb_problem *problem) {
    treb_room_entry *entry = treb_room_cache_find(cache, name);
    if (!entry) {
        if (!treb_store_has_room(cache->store, name)) {
            TREB_FAIL(problem, TREB_ERR_VALUE, "There is no room or class called {1}.",
                      TREB_TEXT(name));
            return NULL;
        }
        entry = add_entry(cache, name, &cache->system_client, NULL, problem);
        if (!entry) return NULL;
        entry->is_placeholder = entry->is_deleting = true;
    }
    treb_room_entry_mark_dirty(entry);
    treb_transaction *transaction = treb_room_group_begin_deletion(entry->group, problem);
    if (transaction) entry->is_deleting = true;
    return transaction;
}

void treb_room_entry_mark_dirty(treb_room_entry *entry) {
    if (!entry->is_dirty) LIST_INSERT_HEAD(&entry->cache->dirty, entry, dirty_link);
    entry->is_dirty = true;
    remove_from_lru(entry);
}

void treb_room_cache_collect_results(treb_room_cache *cache, double now) {
    void *entry = NULL;
    for (treb_job *job = NULL; (job = treb_pool_collect(cache->pool, &entry));) {
        treb_room_job_collect(job, now);
        treb_room_entry_mark_dirty(entry);
    }
    collect_batches(cache, now);
}

treb_room_entry *treb_room_cache_pop_dirty(treb_room_cache *cache) {
    treb_room_entry *entry = LIST_FIRST(&cache->dirty);
    if (!entry) return NULL;
    LIST_REMOVE(entry, dirty_link);
    entry->is_dirty = false;
    return entry;
}

bool treb_room_entry_is_idle(const treb_room_entry *entry) {
    return LIST_EMPTY(&entry->websockets) && LIST_EMPTY(&entry->http_commands) &&
           !entry->is_dirty && !entry->is_playing && entry->group->pending_write_count == 0;
}

void treb_room_entry_flush(treb_room_entry *entry, double now) {
    treb_room_group *group = entry->group;
    treb_room_group_flush(group, false);
    const bool is_playing = treb_room_group_is_playing(group);
    if (is_playing && !entry->is_playing)
        LIST_INSERT_HEAD(&entry->cache->playing, entry, playing_link);
    if (!is_playing && entry->is_playing) LIST_REMOVE(entry, playing_link);
    entry->is_playing = is_playing;
    entry->owner->room_memory -= entry->memory;
    entry->memory = treb_room_group_update_memory(group);
    entry->owner->room_memory += entry->memory;
    entry->last_use_time = now;
    remove_from_lru(entry);
    if (!treb_room_entry_is_idle(entry)) return;
    TAILQ_INSERT_TAIL(&entry->cache->lru, entry, lru_link);
    entry->is_in_lru = true;

    const bool is_empty =
        entry->is_deleting || group->is_missing || (!entry->was_stored && !group->is_modified);
    if (is_empty && !treb_room_group_has_write_error(group)) treb_room_entry_evict(entry);
}
