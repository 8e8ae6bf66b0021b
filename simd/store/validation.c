#include "store/validation.h"

#include "store/files.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

static const int min_page_size = 512;

typedef enum defect_kind {
    DEFECT_NONE,
    DEFECT_EMPTY,
    DEFECT_DAMAGED,
    DEFECT_FOREIGN,
    DEFECT_NEWER,
    DEFECT_UNKNOWN ///< A query failed for a reason other than the file's contents.
} defect_kind;

static bool report_defect(treb_database_file file, defect_kind kind, treb_problem *problem) {
    // clang-format off
    static const char *const ids[][2] = { // By defect, and then by role.
        [DEFECT_EMPTY] = {
            TREB_ID("{1} is empty, and is left as it is. Replace it with `trebuchetd restore FILE`, or remove it to start with no rooms."),
            TREB_ID("{1} is empty. Nothing was restored.")},
        [DEFECT_DAMAGED] = {
            TREB_ID("{1} is damaged, and is left as it is. Replace it with `trebuchetd restore FILE`, or choose another directory with --data."),
            TREB_ID("{1} is damaged, or still compressed. Nothing was restored.")},
        [DEFECT_FOREIGN] = {
            TREB_ID("{1} is another program's database, and is left as it is. Move it, or choose another directory with --data."),
            TREB_ID("{1} is another program's database. Nothing was restored.")},
        [DEFECT_NEWER] = {
            TREB_ID("{1} is from a newer Trebuchet, and is left as it is. Upgrade this one, or choose another directory with --data."),
            TREB_ID("{1} is from a newer Trebuchet. Nothing was restored.")},
    };
    // clang-format on
    return treb_fail_file(ids[kind][file.role], file.display_name, "", problem);
}

/// Scans the write-ahead log of `path`, in the layout of sqlite.org/fileformat2.html#walformat.
static bool is_page_in_wal(const char *path, int64_t page_number, int64_t page_size) {
    uint32_t header[8];       // Words 4 and 5 are the salts of the current frames.
    uint32_t frame_header[6]; // Word 0 is the page number, and words 2 and 3 are the salts.
    FILE *wal = fopen(treb_append_to_path(path, "-wal").text, "rb");
    if (!wal) return false;
    bool is_found = false;
    bool has_frame = fread(header, sizeof header, 1, wal) == 1;
    while (has_frame && !is_found) {
        has_frame = fread(frame_header, sizeof frame_header, 1, wal) == 1 &&
                    frame_header[2] == header[4] && frame_header[3] == header[5] &&
                    fseek(wal, page_size, SEEK_CUR) == 0;
        is_found = has_frame && ntohl(frame_header[0]) == page_number;
    }
    fclose(wal);
    return is_found;
}

/// SQLite pads a partial last page with zeros, which its own checks can accept. A checkpoint that
/// filled the disk leaves one too, but the write-ahead log then still holds that page.
static bool is_file_truncated(const char *path, int64_t page_size) {
    const int64_t size = treb_get_file_size(path);
    return size % page_size != 0 && !is_page_in_wal(path, size / page_size + 1, page_size);
}

static defect_kind classify_error(int status) {
    return status == SQLITE_CORRUPT || status == SQLITE_NOTADB ? DEFECT_DAMAGED : DEFECT_UNKNOWN;
}

static defect_kind check_integrity(sqlite3 *database, treb_database_role role) {
    sqlite3_stmt *statement =
        treb_prepare_statement(database, role == TREB_DATABASE_LIVE ? "PRAGMA quick_check(1)"
                                                                    : "PRAGMA integrity_check(1)");
    const bool has_row = statement && sqlite3_step(statement) == SQLITE_ROW;
    const bool is_intact =
        has_row && sqlite3_stricmp((const char *)sqlite3_column_text(statement, 0), "ok") == 0;
    sqlite3_finalize(statement);
    if (!has_row) return classify_error(sqlite3_errcode(database));
    return is_intact ? DEFECT_NONE : DEFECT_DAMAGED;
}

static defect_kind find_defect(sqlite3 *database, treb_database_file file) {
    int64_t table_count = 0;
    int64_t application_id = 0;
    int64_t version = 0;
    int64_t page_size = 0;
    if (!treb_query_integer(database, "SELECT count(*) FROM sqlite_schema", &table_count) ||
        !treb_query_integer(database, "PRAGMA application_id", &application_id) ||
        !treb_query_integer(database, "PRAGMA user_version", &version) ||
        !treb_query_integer(database, "PRAGMA page_size", &page_size))
        return classify_error(sqlite3_errcode(database));

    if (table_count == 0) return DEFECT_EMPTY;
    if (application_id != TREB_APPLICATION_ID) return DEFECT_FOREIGN;
    if (version > TREB_SCHEMA_VERSION) return DEFECT_NEWER;
    if (is_file_truncated(file.path, page_size)) return DEFECT_DAMAGED;
    return check_integrity(database, file.role);
}

/// SQLite takes a file of 0 or 1 bytes for a new database, and deletes its write-ahead log.
static bool check_minimum_size(treb_database_file file, treb_problem *problem) {
    const int64_t size = treb_get_file_size(file.path);
    if (size < 0) return treb_fail_read(file.display_name, problem);
    return size >= min_page_size ||
           report_defect(file, size == 0 ? DEFECT_EMPTY : DEFECT_DAMAGED, problem);
}

sqlite3 *treb_open_validated_database(treb_database_file file, int flags, treb_problem *problem) {
    if (!check_minimum_size(file, problem)) return NULL;
    sqlite3 *database = NULL;
    defect_kind kind = DEFECT_UNKNOWN;
    if (sqlite3_open_v2(file.path, &database, flags | SQLITE_OPEN_NOMUTEX, NULL) == SQLITE_OK) {
        sqlite3_busy_timeout(database, TREB_BUSY_TIMEOUT_MS);
        sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
        kind = find_defect(database, file);
    }
    if (kind == DEFECT_NONE) return database;

    if (kind == DEFECT_UNKNOWN) {
        treb_fail_file(TREB_ID("Cannot check {1}: {2}."), file.display_name,
                       sqlite3_errmsg(database), problem);
    } else {
        report_defect(file, kind, problem);
    }
    sqlite3_close(database);
    return NULL;
}

bool treb_check_store_exists(const char *data_directory, treb_problem *problem) {
    const treb_file_path path = treb_get_database_path(data_directory);
    return treb_get_file_size(path.text) >= 0 ||
           treb_fail_file(
               TREB_ID("Cannot read {1}: {2}. Give the daemon's data directory with --data."),
               path.text, strerror(errno), problem);
}

sqlite3 *treb_open_store_for_reading(const char *data_directory, treb_problem *problem) {
    if (!treb_check_store_exists(data_directory, problem)) return NULL;
    const treb_file_path path = treb_get_database_path(data_directory);
    const treb_database_file file = {path.text, path.text, TREB_DATABASE_LIVE};
    return treb_open_validated_database(file, SQLITE_OPEN_READONLY, problem);
}
