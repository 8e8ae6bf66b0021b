#include "store/database.h"

#include "store/files.h"
#include "store/validation.h"

#include <errno.h>
#include <sys/stat.h>

// The leaderboard reads only the small columns of many shots, so their JSON has its own table.
static const char schema[] =
    "CREATE TABLE venues(id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, changed INTEGER NOT "
    "NULL);"
    "CREATE INDEX venues_by_age ON venues(changed);"
    "CREATE TABLE documents(venue INTEGER NOT NULL, name TEXT NOT NULL, json TEXT NOT NULL,"
    "  PRIMARY KEY(venue, name));"
    "CREATE TABLE details(id INTEGER PRIMARY KEY, config TEXT NOT NULL, result TEXT NOT NULL);"
    "CREATE TABLE shots(venue INTEGER NOT NULL, number INTEGER NOT NULL, pupil INTEGER NOT NULL,"
    "  round INTEGER NOT NULL, time INTEGER NOT NULL, who TEXT NOT NULL, engine TEXT NOT NULL,"
    "  outcome TEXT NOT NULL, distance REAL, pin_angle REAL, setting REAL, x REAL, y REAL, z REAL,"
    "  details INTEGER NOT NULL, PRIMARY KEY(venue, number)) WITHOUT ROWID;";

/// Runs and frees `sql`, a result of sqlite3_mprintf().
static bool execute_sql(sqlite3 *database, char *sql) {
    const bool has_succeeded = sql && sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK;
    sqlite3_free(sql);
    return has_succeeded;
}

static bool fail_sqlite_write(int status, const char *path, treb_problem *problem) {
    return treb_fail_file(TREB_ID("Cannot write to {1}: {2}."), path, sqlite3_errstr(status),
                          problem);
}

/// Builds the file under another name, so that a crash cannot leave an empty database at `path`.
static bool create_database(const char *path, treb_problem *problem) {
    const treb_file_path staging = treb_append_to_path(path, TREB_STAGING_SUFFIX);
    sqlite3 *database = NULL;
    treb_remove_database(staging.text);
    bool is_created =
        sqlite3_open(staging.text, &database) == SQLITE_OK &&
        execute_sql(database,
                    sqlite3_mprintf("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; %s"
                                    "PRAGMA application_id = %d; PRAGMA user_version = %d",
                                    schema, TREB_APPLICATION_ID, TREB_SCHEMA_VERSION));
    if (!is_created) fail_sqlite_write(sqlite3_errcode(database), path, problem);
    sqlite3_close(database);
    is_created = is_created && treb_move_database(staging.text, path, problem);
    if (!is_created) treb_remove_database(staging.text);
    return is_created;
}

// FULL syncs at each commit, so a landed shot survives both power loss and SIGKILL.
static const char writer_pragmas[] =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
    "PRAGMA cache_size = 64; PRAGMA journal_size_limit = 8000000";

/// Flushes a row to the write-ahead log and rolls it back. Returns SQLite's result code.
static int probe_write(sqlite3 *database) {
    int status =
        sqlite3_exec(database, "BEGIN IMMEDIATE; INSERT INTO venues(name, changed) VALUES('', 0)",
                     NULL, NULL, NULL);
    if (status == SQLITE_OK) status = sqlite3_db_cacheflush(database);
    sqlite3_exec(database, "ROLLBACK", NULL, NULL, NULL);
    return status;
}

static bool limit_size(sqlite3 *database, int64_t max_size) {
    int64_t page_size = 0;
    return treb_query_integer(database, "PRAGMA page_size", &page_size) &&
           execute_sql(database, sqlite3_mprintf("PRAGMA max_page_count = %lld",
                                                 (long long)(max_size / page_size)));
}

sqlite3 *treb_database_open_writer(const char *path, int64_t max_size, treb_problem *problem) {
    if (!treb_check_database_access(path, problem)) return NULL;
    struct stat metadata; // lstat(): a dangling link is an unmounted store, not a missing one.
    const bool is_missing = lstat(path, &metadata) != 0 && errno == ENOENT;
    if (is_missing && !create_database(path, problem)) return NULL;

    const treb_database_file file = {path, path, TREB_DATABASE_LIVE};
    sqlite3 *database = treb_open_validated_database(file, SQLITE_OPEN_READWRITE, problem);
    if (!database) return NULL;
    int status = sqlite3_exec(database, writer_pragmas, NULL, NULL, NULL);
    if (status == SQLITE_OK) status = probe_write(database);
    // The size limit comes last: a store at its limit must open, so that rooms can be deleted.
    if (status != SQLITE_OK || !limit_size(database, max_size)) {
        fail_sqlite_write(status != SQLITE_OK ? status : sqlite3_errcode(database), path, problem);
        sqlite3_close(database);
        return NULL;
    }
    sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    return database;
}

sqlite3 *treb_database_open_reader(const char *path) {
    sqlite3 *database = NULL;
    const int flags = SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(path, &database, flags, NULL) == SQLITE_OK &&
        sqlite3_busy_timeout(database, TREB_BUSY_TIMEOUT_MS) == SQLITE_OK &&
        sqlite3_exec(database, "PRAGMA cache_size = 32", NULL, NULL, NULL) == SQLITE_OK)
        return database;
    sqlite3_close(database);
    return NULL;
}
