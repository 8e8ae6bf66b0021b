// Converts write batches to SQL statements.
#pragma once

#include "storage/write_batch.h"
#include "store/sql.h"

/// Writes the batches from `first` up to, but excluding, `end` in one transaction, and records
/// `date` [ms since 1970] as their rooms' time of change. Returns SQLite's result code.
int treb_write_batches(sqlite3 *database, const treb_write_batch *first,
                       const treb_write_batch *end, int64_t date);
