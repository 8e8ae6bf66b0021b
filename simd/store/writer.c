#include "store/writer.h"

#include "engine/text.h"

#include <stdlib.h>

/// After the first failure, which `status` keeps, no further statement is run.
typedef struct sql_transaction {
    sqlite3 *database;
    int status;
    int64_t room_id; ///< Bound to ?1 in every statement.
    int64_t date;    ///< Since 1970 [ms].
} sql_transaction;

static sqlite3_stmt *prepare_statement(sql_transaction *transaction, const char *sql) {
    sqlite3_stmt *statement = NULL;
    if (transaction->status == SQLITE_OK)
        transaction->status = sqlite3_prepare_v2(transaction->database, sql, -1, &statement, NULL);
    if (statement) sqlite3_bind_int64(statement, 1, transaction->room_id);
    return statement;
}

static void bind_text(sqlite3_stmt *statement, int index, const char *text) {
    sqlite3_bind_text(statement, index, text, -1, SQLITE_STATIC);
}

/// Runs and finalizes `statement`. Returns the integer of its RETURNING clause, or 0.
static int64_t run_statement(sql_transaction *transaction, sqlite3_stmt *statement) {
    if (!statement) return 0;
    const int64_t value =
        sqlite3_step(statement) == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;
    transaction->status = sqlite3_finalize(statement);
    return value;
}

static void execute_sql(sql_transaction *transaction, const char *sql) {
    run_statement(transaction, prepare_statement(transaction, sql));
}

static void delete_room(sql_transaction *transaction, const char *name) {
    sqlite3_stmt *statement =
        prepare_statement(transaction, "DELETE FROM venues WHERE name = ?2 RETURNING id");
    bind_text(statement, 2, name);
    transaction->room_id = run_statement(transaction, statement);
    execute_sql(transaction,
                "DELETE FROM details WHERE id IN (SELECT details FROM shots WHERE venue = ?1)");
    execute_sql(transaction, "DELETE FROM shots WHERE venue = ?1");
    execute_sql(transaction, "DELETE FROM documents WHERE venue = ?1");
}

static void upsert_room(sql_transaction *transaction, const char *name) {
    sqlite3_stmt *statement = prepare_statement(
        transaction, "INSERT INTO venues(name, changed) VALUES(?2, ?3)"
                     "  ON CONFLICT(name) DO UPDATE SET changed = excluded.changed RETURNING id");
    bind_text(statement, 2, name);
    sqlite3_bind_int64(statement, 3, transaction->date / 1000);
    transaction->room_id = run_statement(transaction, statement);
}

static void write_document(sql_transaction *transaction, const cJSON *document) {
    const bool is_deletion = cJSON_IsNull(document);
    char *json = is_deletion ? NULL : cJSON_PrintUnformatted(document);
    sqlite3_stmt *statement = prepare_statement(
        transaction,
        is_deletion
            ? "DELETE FROM documents WHERE venue = ?1 AND name = ?2"
            : "INSERT INTO documents VALUES(?1, ?2, ?3) ON CONFLICT DO UPDATE SET json = ?3");
    bind_text(statement, 2, document->string);
    if (!is_deletion) bind_text(statement, 3, json);
    run_statement(transaction, statement);
    free(json);
}

/// SQLite stores NaN as NULL.
static void write_shot(sql_transaction *transaction, const treb_log_row *shot) {
    sqlite3_stmt *statement = prepare_statement(
        transaction, "INSERT INTO details(config, result) VALUES(?2, ?3) RETURNING id");
    bind_text(statement, 2, shot->config);
    bind_text(statement, 3, shot->result);
    const int64_t details_id = run_statement(transaction, statement);

    const int64_t integers[] = {shot->number, shot->pupil, shot->round, shot->time};
    const char *const texts[] = {shot->who, shot->engine, shot->outcome};
    const double reals[] = {shot->range,    shot->pin_angle, shot->setting,
                            shot->impact.x, shot->impact.y,  shot->impact.z};
    int index = 2;
    statement = prepare_statement(
        transaction, "INSERT INTO shots VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (int i = 0; i < TREB_COUNT(integers); i++) {
        sqlite3_bind_int64(statement, index++, integers[i]);
    }
    for (int i = 0; i < TREB_COUNT(texts); i++) {
        bind_text(statement, index++, texts[i]);
    }
    for (int i = 0; i < TREB_COUNT(reals); i++) {
        sqlite3_bind_double(statement, index++, reals[i]);
    }
    sqlite3_bind_int64(statement, index, details_id);
    run_statement(transaction, statement);
}

static void write_batch(sql_transaction *transaction, const treb_write_batch *batch) {
    if (batch->deletes_all) delete_room(transaction, batch->room_name);
    if (batch->deletes_all || !batch->documents) return;

    upsert_room(transaction, batch->room_name);
    const cJSON *document = NULL;
    cJSON_ArrayForEach (document, batch->documents) {
        write_document(transaction, document);
    }
    if (batch->shot.number > 0) write_shot(transaction, &batch->shot);
}

int treb_write_batches(sqlite3 *database, const treb_write_batch *first,
                       const treb_write_batch *end, int64_t date) {
    sql_transaction transaction = {.database = database, .status = SQLITE_OK, .date = date};
    execute_sql(&transaction, "BEGIN IMMEDIATE");
    for (const treb_write_batch *batch = first; batch != end; batch = batch->next) {
        write_batch(&transaction, batch);
    }
    execute_sql(&transaction, "COMMIT");
    if (transaction.status != SQLITE_OK) sqlite3_exec(database, "ROLLBACK", NULL, NULL, NULL);
    return transaction.status;
}
