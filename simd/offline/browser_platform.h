// The platform of the offline page: an executor with no threads, and the browser's local storage.
#pragma once

#include "room/room_group.h"

treb_platform treb_browser_make_platform(const treb_world *world, int64_t (*get_date)(void));

bool treb_browser_has_jobs(void);

/// Runs one slice of the next job, in round-robin order. Returns false if there is no job.
bool treb_browser_run_slice(double now);

/// Stores every queued batch, and returns it to `group`. Returns false if the queue was empty.
bool treb_browser_flush_batches(treb_room_group *group, double now);

/// Replaces the shot log by the items of the array `rows`, and leaves `rows` empty.
void treb_browser_replace_log(cJSON *rows);

/// Implemented by the page. `json` has `size` bytes: an object with an optional `room` document and
/// an optional `shot` row. Returns whether the write succeeded.
#ifdef __wasm__
__attribute__((import_module("page"), import_name("storeChanges")))
#endif
bool treb_browser_store_changes(const char *json, size_t size);
