// Paths and file operations. A database's companions are its -wal, -shm and -journal files.
#pragma once

#include "engine/error.h"
#include "proto/buffer.h"

#include <limits.h>
#include <stdint.h>

/// Names a database that is being created or restored, until it is complete.
#define TREB_STAGING_SUFFIX ".new"

/// A message argument: `path` cut to `max_length` bytes, so that the rest of the message fits.
#define TREB_PATH(path, max_length) TREB_TEXT(treb_format_string("%.*s", max_length, path).text)

typedef struct treb_file_path {
    char text[PATH_MAX]; ///< Empty if the path is too long, so that every use of it fails.
} treb_file_path;

treb_file_path treb_append_to_path(const char *path, const char *suffix);

treb_file_path treb_get_database_path(const char *data_directory);

/// Returns the size of the file at `path` [bytes], or −1 with errno set.
int64_t treb_get_file_size(const char *path);

/// Appends the contents of the regular file at `path` to `out`.
bool treb_read_file(const char *path, treb_buffer *out);

/// Fails unless this process may write to the database at `path`, its companions and its directory.
/// Files that do not exist pass.
bool treb_check_database_access(const char *path, treb_problem *problem);

/// Removes the database at `path` and its companions.
void treb_remove_database(const char *path);

/// Syncs the closed database at `source` and renames it to `destination` durably. Removes the
/// companions of `destination` first, since SQLite would apply them to the new file.
bool treb_move_database(const char *source, const char *destination, treb_problem *problem);

/// Fails with TREB_ERR_STORE and the template `id`, in which {1} is `path` and any {2} is `cause`.
bool treb_fail_file(const char *id, const char *path, const char *cause, treb_problem *problem);

// As treb_fail_file(), with the text of errno as `cause`.
bool treb_fail_write(const char *path, treb_problem *problem);
bool treb_fail_read(const char *path, treb_problem *problem);
