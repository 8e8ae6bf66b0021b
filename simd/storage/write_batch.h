// The unit of writing to a store: changes to one room group that are committed atomically.
#pragma once

#include "proto/json.h"
#include "storage/log_query.h"

typedef enum treb_write_error {
    TREB_WRITE_OK,
    TREB_WRITE_IO_ERROR,
    TREB_WRITE_STORE_FULL,
    TREB_WRITE_STORE_DAMAGED,
    TREB_WRITE_BROWSER_REFUSED, ///< The offline page could not write to local storage.
} treb_write_error;

/// A store commits and returns batches in the order in which it receives them.
typedef struct treb_write_batch {
    char room_name[TREB_MAX_ROOM_NAME + 1];
    bool deletes_all;  ///< Every document and shot of `room_name` is deleted.
    bool is_urgent;    ///< If false, the writer may delay it by 250 ms to share a transaction.
    bool needs_purge;  ///< Removes personal data, so the write-ahead log must be purged.
    cJSON *documents;  ///< Each replaces the stored document of its name; null deletes it.
    treb_log_row shot; ///< `shot.number` is 0 if there is none.
    treb_buffer config, result; ///< The storage for the strings of `shot`, as is `who`.
    char who[32];

    // Set by the store.
    treb_write_error error;
    void *user_data;
    struct treb_write_batch *next;
} treb_write_batch;

void treb_write_batch_destroy(treb_write_batch *batch);

/// Returns the warning for users that `error` calls for; "" for TREB_WRITE_OK.
const char *treb_get_write_warning(treb_write_error error);

/// Reads the member `key` of a stored `document` as a number from 0 to `max`; 0 if it is missing.
double treb_read_stored_number(const cJSON *document, const char *key, double max);

/// Reads the member `key` as a count, clamped so that the sum of two cannot overflow.
int treb_read_stored_count(const cJSON *document, const char *key);
