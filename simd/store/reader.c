#include "store/reader.h"

#include "store/database.h"
#include "store/validation.h"

#include <string.h>

#define MATCHES_ROOM "venue = (SELECT id FROM venues WHERE name = ?1)"
#define SHOT_COLUMNS \
    "number, pupil, round, time, who, engine, outcome, distance, pin_angle, setting, x, y, z"
#define RESULT_IF_NEAR                                                           \
    "iif((x - ?4) * (x - ?4) + (y - ?5) * (y - ?5) + (z - ?6) * (z - ?6) <= ?7," \
    "    (SELECT result FROM details WHERE id = shots.details), NULL)"

static const char *get_column_text(sqlite3_stmt *statement, int column) {
    const unsigned char *text = sqlite3_column_text(statement, column);
    return text ? (const char *)text : "";
}

static double get_column_double(sqlite3_stmt *statement, int column) {
    const bool is_null = sqlite3_column_type(statement, column) == SQLITE_NULL;
    return is_null ? NAN : sqlite3_column_double(statement, column);
}

bool treb_store_load_documents(treb_store *store, const char *room_name, cJSON **documents,
                               treb_problem *problem) {
    sqlite3_stmt *statement = treb_prepare_statement(
        store->reader, "SELECT name, json FROM documents WHERE " MATCHES_ROOM " ORDER BY name");
    sqlite3_bind_text(statement, 1, room_name, -1, SQLITE_STATIC);
    int status = SQLITE_OK;
    *documents = NULL;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        cJSON *document = cJSON_Parse(get_column_text(statement, 1));
        if (!*documents) *documents = cJSON_CreateObject();
        if (cJSON_AddItemToObject(*documents, get_column_text(statement, 0), document)) continue;
        cJSON_Delete(document);
        break;
    }
    sqlite3_finalize(statement);
    if (status == SQLITE_DONE) return true;

    cJSON_Delete(*documents);
    *documents = NULL;
    return TREB_FAIL(problem, TREB_ERR_STORE,
                     "What is stored for this room cannot be read, and is left as it is.");
}

bool treb_store_has_room(treb_store *store, const char *room_name) {
    sqlite3_stmt *statement =
        treb_prepare_statement(store->reader, "SELECT 1 FROM documents WHERE " MATCHES_ROOM);
    sqlite3_bind_text(statement, 1, room_name, -1, SQLITE_STATIC);
    const int status = sqlite3_step(statement);
    sqlite3_finalize(statement);
    return status != SQLITE_DONE;
}

static treb_log_row read_log_row(sqlite3_stmt *statement) {
    return (treb_log_row){
        .number = sqlite3_column_int(statement, 0),
        .pupil = sqlite3_column_int(statement, 1),
        .round = sqlite3_column_int(statement, 2),
        .time = sqlite3_column_int64(statement, 3),
        .who = get_column_text(statement, 4),
        .engine = get_column_text(statement, 5),
        .outcome = get_column_text(statement, 6),
        .range = get_column_double(statement, 7),
        .pin_angle = get_column_double(statement, 8),
        .setting = get_column_double(statement, 9),
        .impact = {get_column_double(statement, 10), get_column_double(statement, 11),
                   get_column_double(statement, 12)},
        .config = (const char *)sqlite3_column_text(statement, 13),
        .result = (const char *)sqlite3_column_text(statement, 14),
    };
}

static sqlite3_stmt *prepare_query(sqlite3 *database, const treb_log_query *query) {
    char sql[512];
    sqlite3_snprintf(sizeof sql, sql,
                     "SELECT " SHOT_COLUMNS "%s WHERE " MATCHES_ROOM
                     " AND number BETWEEN ?2 AND ?3 ORDER BY number %s",
                     query->includes_details
                         ? ", config, result FROM shots JOIN details ON details.id = shots.details"
                         : ", NULL, " RESULT_IF_NEAR " FROM shots",
                     query->is_newest_first ? "DESC" : "ASC");
    sqlite3_stmt *statement = treb_prepare_statement(database, sql);
    sqlite3_bind_text(statement, 1, query->room_name, -1, SQLITE_STATIC);
    sqlite3_bind_int(statement, 2, query->first);
    sqlite3_bind_int(statement, 3, query->last);
    if (query->includes_details) return statement;

    const double radius = query->result_radius * (1.0 + 1e-9); // Wider than any rounding error.
    sqlite3_bind_double(statement, 4, query->result_centre.x);
    sqlite3_bind_double(statement, 5, query->result_centre.y);
    sqlite3_bind_double(statement, 6, query->result_centre.z);
    sqlite3_bind_double(statement, 7, radius * radius);
    return statement;
}

bool treb_store_read_log(void *store, const treb_log_query *query, treb_log_fn *visit,
                         void *context) {
    sqlite3 *database = treb_database_open_reader(((const treb_store *)store)->path.text);
    if (!database) return false;

    sqlite3_stmt *statement = prepare_query(database, query);
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        const treb_log_row row = read_log_row(statement);
        if (!visit(context, &row)) break;
    }
    sqlite3_finalize(statement);
    sqlite3_close(database);
    return status == SQLITE_ROW || status == SQLITE_DONE;
}

void treb_store_find_expired_rooms(treb_store *store, int64_t cutoff_date, int max_count,
                                   treb_buffer *names) {
    sqlite3_stmt *statement = treb_prepare_statement(
        store->reader, "SELECT name FROM venues WHERE changed < ?1 LIMIT ?2");
    sqlite3_bind_int64(statement, 1, cutoff_date / 1000);
    sqlite3_bind_int(statement, 2, max_count);
    while (sqlite3_step(statement) == SQLITE_ROW) {
        const char *name = (const char *)sqlite3_column_text(statement, 0);
        if (name) treb_buffer_append(names, name, strlen(name) + 1);
    }
    sqlite3_finalize(statement);
}

bool treb_store_list_rooms(const char *data_directory, FILE *output, treb_problem *problem) {
    static const char sql[] =
        "SELECT format('%-20s %-5s %6s %7s  %s', 'name', 'kind', 'pupils', 'shots', 'changed "
        "(UTC)') UNION ALL "
        "SELECT * FROM (SELECT format('%-20s %-5s %6d %7d  %s', name,"
        "  iif(EXISTS(SELECT 1 FROM documents d WHERE d.venue = id AND d.name = 'class'), 'class', "
        "'room'),"
        "  (SELECT count(*) FROM documents d WHERE d.venue = id AND d.name GLOB 'pupil *'),"
        "  (SELECT count(*) FROM shots WHERE venue = id), datetime(changed, 'unixepoch'))"
        "FROM venues ORDER BY changed DESC)";
    sqlite3 *database = treb_open_store_for_reading(data_directory, problem);
    if (!database) return false;

    sqlite3_stmt *statement = treb_prepare_statement(database, sql);
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        fprintf(output, "%s\n", sqlite3_column_text(statement, 0));
    }
    if (status != SQLITE_DONE)
        TREB_FAIL(problem, TREB_ERR_STORE, "Cannot list the rooms: {1}.",
                  TREB_TEXT(sqlite3_errmsg(database)));
    sqlite3_finalize(statement);
    sqlite3_close(database);
    return status == SQLITE_DONE;
}
