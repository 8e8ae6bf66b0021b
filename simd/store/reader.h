// Queries of the store: a room's documents, its shot log, and lists of rooms.
#pragma once

#include "store/store.h"

#include <stdio.h>

/// Sets `*documents` to a new object of the documents of `room_name`, or to NULL if there are none.
bool treb_store_load_documents(treb_store *store, const char *room_name, cJSON **documents,
                               treb_problem *problem);

/// A room whose documents cannot be read counts as existing.
bool treb_store_has_room(treb_store *store, const char *room_name);

/// Opens its own connection, and so may be called on any thread.
treb_log_reader treb_store_read_log;

/// Appends to `names`, each with its NUL, up to `max_count` rooms whose last change was before
/// `cutoff_date` [ms since 1970].
void treb_store_find_expired_rooms(treb_store *store, int64_t cutoff_date, int max_count,
                                   treb_buffer *names);

/// Prints a line for each room and class in `data_directory`. A daemon may be running.
bool treb_store_list_rooms(const char *data_directory, FILE *output, treb_problem *problem);
