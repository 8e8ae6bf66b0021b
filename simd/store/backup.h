// Copies a store out of its data directory, and back in. On failure nothing is changed or left.
#pragma once

#include "engine/error.h"

#include <stdio.h>

/// Writes a consistent copy of the store to a new file at `path`. A daemon may be running.
bool treb_store_write_backup(const char *data_directory, const char *path, treb_problem *problem);

/// As treb_store_write_backup(), but writes to `output`.
bool treb_store_stream_backup(const char *data_directory, FILE *output, treb_problem *problem);

/// Copies `input` to its end, validates the copy, and only then replaces the store in
/// `data_directory`, whose lock the caller holds. `input_name` is for error messages. Sets
/// `*room_count` to the number of rooms and classes restored.
bool treb_store_restore(const char *data_directory, FILE *input, const char *input_name,
                        int64_t *room_count, treb_problem *problem);

/// Opens the backup at `path` for treb_store_restore(). Returns NULL if it cannot be read, or if
/// part of its contents is in a write-ahead log.
FILE *treb_open_backup(const char *path, treb_problem *problem);
