// Creates the database with its schema, and opens connections to it. Each function returns NULL on
// failure.
#pragma once

#include "engine/error.h"
#include "store/sql.h"

/// Validates or creates the file at `path`, and limits it to `max_size` [bytes].
sqlite3 *treb_database_open_writer(const char *path, int64_t max_size, treb_problem *problem);

/// Opens a read-only connection, for use by one thread.
sqlite3 *treb_database_open_reader(const char *path);
