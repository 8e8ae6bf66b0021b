// Decides whether a file is a complete, undamaged database that this version can use.
#pragma once

#include "engine/error.h"
#include "store/sql.h"

/// Selects the depth of the check and the error messages.
typedef enum treb_database_role {
    TREB_DATABASE_LIVE,  ///< The database in a data directory: PRAGMA quick_check.
    TREB_DATABASE_BACKUP ///< A candidate for restoring: PRAGMA integrity_check, with indexes.
} treb_database_role;

typedef struct treb_database_file {
    const char *path;
    const char *display_name; ///< For error messages.
    treb_database_role role;
} treb_database_file;

/// Opens `file` with the SQLITE_OPEN_ `flags` and validates it, without changing it. Returns NULL
/// on failure. Closing the connection does not checkpoint, until SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE
/// is cleared.
sqlite3 *treb_open_validated_database(treb_database_file file, int flags, treb_problem *problem);

/// Opens and validates the database in `data_directory` for reading. Returns NULL on failure.
sqlite3 *treb_open_store_for_reading(const char *data_directory, treb_problem *problem);

/// Fails unless `data_directory` holds a database file. Creates nothing.
bool treb_check_store_exists(const char *data_directory, treb_problem *problem);
