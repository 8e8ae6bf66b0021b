// The data directory: its default path, its lock, and the record of the daemon that holds the lock.
#pragma once

#include "daemon/config/settings.h"

typedef struct treb_daemon_record {
    long process_id;
    treb_string url;
} treb_daemon_record;

/// Sets `settings->data_directory` to the default if it is NULL. Creates nothing.
bool treb_resolve_data_directory(treb_settings *settings, treb_problem *problem);

/// Creates `directory` if needed, locks it until the process exits, and sets a umask that excludes
/// other users. Returns 0, EWOULDBLOCK if another process holds the lock, or another errno.
int treb_lock_data_directory(const char *directory);

/// Fails with a message for `error`, a result of treb_lock_data_directory(), unless it is 0.
bool treb_check_lock_result(const char *directory, int error, treb_problem *problem);

/// Records this process and its `url` in `directory`, whose lock it holds.
void treb_write_daemon_record(const char *directory, const char *url);

/// The caller must hold the lock on `directory`.
void treb_remove_daemon_record(const char *directory);

/// Reads the record of the daemon that holds the lock on `directory`. Returns false if there is
/// none.
bool treb_read_daemon_record(const char *directory, treb_daemon_record *record);
