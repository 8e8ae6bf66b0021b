#include "store/backup.h"

#include "store/files.h"
#include "store/validation.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/// Copies `database` to a new temporary file, `*snapshot`, whose name starts with `destination`.
static bool write_snapshot(sqlite3 *database, const char *destination, treb_file_path *snapshot,
                           treb_problem *problem) {
    // SQLite would parse a relative path that starts with "file:" as a URI.
    const treb_file_path prefix =
        treb_append_to_path(destination[0] == '/' ? "/" : "./", destination);
    *snapshot = treb_append_to_path(prefix.text, ".partial-XXXXXX");
    const int descriptor = mkstemp(snapshot->text);
    if (descriptor < 0) return treb_fail_write(destination, problem);
    close(descriptor);

    sqlite3_stmt *statement = treb_prepare_statement(database, "VACUUM INTO ?1");
    sqlite3_bind_text(statement, 1, snapshot->text, -1, SQLITE_STATIC);
    const bool is_written = sqlite3_step(statement) == SQLITE_DONE;
    sqlite3_finalize(statement);
    if (is_written) return true;
    treb_remove_database(snapshot->text);
    return treb_fail_file(TREB_ID("Cannot write to {1}: {2}."), destination,
                          sqlite3_errmsg(database), problem);
}

static bool create_snapshot(const char *data_directory, const char *destination,
                            treb_file_path *snapshot, treb_problem *problem) {
    sqlite3 *database = treb_open_store_for_reading(data_directory, problem);
    const bool is_created = database && write_snapshot(database, destination, snapshot, problem);
    sqlite3_close(database);
    return is_created;
}

bool treb_store_write_backup(const char *data_directory, const char *path, treb_problem *problem) {
    struct stat status;
    if (lstat(path, &status) == 0) {
        return treb_fail_file(TREB_ID("{1} already exists. Give the name of a new file."), path, "",
                              problem);
    }
    treb_file_path snapshot;
    if (!create_snapshot(data_directory, path, &snapshot, problem)) return false;
    if (treb_move_database(snapshot.text, path, problem)) return true;
    treb_remove_database(snapshot.text);
    return false;
}

static bool copy_stream(FILE *input, const char *input_name, FILE *output, const char *output_name,
                        treb_problem *problem) {
    char buffer[65536];
    while (!feof(input)) {
        const size_t size = fread(buffer, 1, sizeof buffer, input);
        if (ferror(input)) return treb_fail_read(input_name, problem);
        if (fwrite(buffer, 1, size, output) != size) return treb_fail_write(output_name, problem);
    }
    return fflush(output) == 0 || treb_fail_write(output_name, problem);
}

bool treb_store_stream_backup(const char *data_directory, FILE *output, treb_problem *problem) {
    const treb_file_path destination = treb_append_to_path(data_directory, "/backup");
    treb_file_path snapshot;
    if (!create_snapshot(data_directory, destination.text, &snapshot, problem)) return false;
    FILE *input = treb_open_backup(snapshot.text, problem);
    treb_remove_database(snapshot.text); // Before the copy, which SIGPIPE can end.
    if (!input) return false;
    const bool is_copied = copy_stream(input, snapshot.text, output, "standard output", problem);
    fclose(input);
    return is_copied;
}

FILE *treb_open_backup(const char *path, treb_problem *problem) {
    if (treb_get_file_size(treb_append_to_path(path, "-wal").text) > 0) {
        treb_fail_file(
            TREB_ID("{1} has changes in the -wal file beside it. Run `trebuchetd backup` with its "
                    "directory as --data, and restore that backup."),
            path, "", problem);
        return NULL;
    }
    FILE *input = fopen(path, "rb");
    if (!input) treb_fail_read(path, problem);
    return input;
}

/// If root restores for a daemon that runs as another user, that user must own the file.
static bool match_directory_owner(const char *path, const char *directory) {
    struct stat status;
    return geteuid() != 0 ||
           (stat(directory, &status) == 0 && chown(path, status.st_uid, status.st_gid) == 0);
}

static bool copy_to_file(FILE *input, const char *input_name, const char *path,
                         treb_problem *problem) {
    FILE *output = fopen(path, "wbx");
    if (!output) return treb_fail_write(path, problem);
    const bool is_copied = copy_stream(input, input_name, output, path, problem);
    const bool is_closed = fclose(output) == 0;
    return is_copied && (is_closed || treb_fail_write(path, problem));
}

static bool validate_backup(treb_database_file file, int64_t *room_count, treb_problem *problem) {
    sqlite3 *database = treb_open_validated_database(file, SQLITE_OPEN_READONLY, problem);
    if (!database) return false;
    const bool is_valid = treb_query_integer(database, "SELECT count(*) FROM venues", room_count) ||
                          treb_fail_file(TREB_ID("Cannot check {1}: {2}."), file.display_name,
                                         sqlite3_errmsg(database), problem);
    sqlite3_close(database);
    return is_valid;
}

/// Moves the write-ahead log into the database at `path`, so that a crash between the log's removal
/// and the rename loses nothing. A missing or damaged database is left as it is.
static void checkpoint_database(const char *path) {
    treb_problem ignored;
    const treb_database_file file = {path, path, TREB_DATABASE_LIVE};
    sqlite3 *database = treb_open_validated_database(file, SQLITE_OPEN_READWRITE, &ignored);
    if (database) sqlite3_wal_checkpoint_v2(database, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_close(database);
}

bool treb_store_restore(const char *data_directory, FILE *input, const char *input_name,
                        int64_t *room_count, treb_problem *problem) {
    const treb_file_path path = treb_get_database_path(data_directory);
    const treb_file_path candidate = treb_append_to_path(path.text, TREB_STAGING_SUFFIX);
    const treb_database_file file = {candidate.text, input_name, TREB_DATABASE_BACKUP};
    treb_remove_database(candidate.text);
    bool is_restored = copy_to_file(input, input_name, candidate.text, problem) &&
                       validate_backup(file, room_count, problem) &&
                       (match_directory_owner(candidate.text, data_directory) ||
                        treb_fail_write(candidate.text, problem));
    if (is_restored) {
        checkpoint_database(path.text);
        is_restored = treb_move_database(candidate.text, path.text, problem);
    }
    treb_remove_database(candidate.text);
    return is_restored;
}
