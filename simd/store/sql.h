// The SQLite constants and helpers that the store's modules share.
#pragma once

#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    TREB_APPLICATION_ID = 0x54524542, ///< "TREB"
    TREB_SCHEMA_VERSION = 1,
    TREB_BUSY_TIMEOUT_MS = 2000,
};

/// Returns NULL on failure, which every sqlite3_ call on the statement then reports as misuse.
static inline sqlite3_stmt *treb_prepare_statement(sqlite3 *database, const char *sql) {
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(database, sql, -1, &statement, NULL);
    return statement;
}

/// Sets `*value` to the first column of the first row of `sql`, or leaves the error in `database`.
static inline bool treb_query_integer(sqlite3 *database, const char *sql, int64_t *value) {
    sqlite3_stmt *statement = treb_prepare_statement(database, sql);
    const bool has_row = statement && sqlite3_step(statement) == SQLITE_ROW;
    if (has_row) *value = sqlite3_column_int64(statement, 0);
    sqlite3_finalize(statement);
    return has_row;
}
