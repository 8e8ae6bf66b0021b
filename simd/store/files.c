#include "store/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const companion_suffixes[] = {"-wal", "-shm", "-journal"};

treb_file_path treb_append_to_path(const char *path, const char *suffix) {
    treb_file_path result;
    const int length = snprintf(result.text, sizeof result.text, "%s%s", path, suffix);
    if (!path[0] || length >= (int)sizeof result.text) result.text[0] = '\0';
    return result;
}

treb_file_path treb_get_database_path(const char *data_directory) {
    return treb_append_to_path(data_directory, "/trebuchet.db");
}

int64_t treb_get_file_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : -1;
}

bool treb_read_file(const char *path, treb_buffer *out) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return false;

    FILE *file = fopen(path, "rb");
    if (!file) return false;
    const size_t size = (size_t)status.st_size;
    void *destination = treb_buffer_extend(out, size);
    const bool is_complete = destination && fread(destination, 1, size, file) == size;
    fclose(file);
    return is_complete;
}

bool treb_fail_file(const char *id, const char *path, const char *cause, treb_problem *problem) {
    return TREB_FAIL(problem, TREB_ERR_STORE, id, TREB_PATH(path, 200), TREB_TEXT(cause));
}

bool treb_fail_write(const char *path, treb_problem *problem) {
    return treb_fail_file(TREB_ID("Cannot write to {1}: {2}."), path, strerror(errno), problem);
}

bool treb_fail_read(const char *path, treb_problem *problem) {
    return treb_fail_file(TREB_ID("Cannot read {1}: {2}."), path, strerror(errno), problem);
}

static bool check_write_access(const char *path, treb_problem *problem) {
    return access(path, W_OK) == 0 || errno == ENOENT || treb_fail_write(path, problem);
}

bool treb_check_database_access(const char *path, treb_problem *problem) {
    treb_file_path directory = treb_append_to_path(path, "");
    if (!check_write_access(dirname(directory.text), problem)) return false;
    if (!check_write_access(path, problem)) return false;
    for (int i = 0; i < TREB_COUNT(companion_suffixes); i++) {
        if (!check_write_access(treb_append_to_path(path, companion_suffixes[i]).text, problem))
            return false;
    }
    return true;
}

static bool remove_companions(const char *path) {
    for (int i = 0; i < TREB_COUNT(companion_suffixes); i++) {
        if (unlink(treb_append_to_path(path, companion_suffixes[i]).text) != 0 && errno != ENOENT)
            return false;
    }
    return true;
}

void treb_remove_database(const char *path) {
    unlink(path);
    remove_companions(path);
}

static bool sync_path(const char *path) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    const bool is_synced = fsync(descriptor) == 0;
    close(descriptor);
    return is_synced;
}

bool treb_move_database(const char *source, const char *destination, treb_problem *problem) {
    if (!sync_path(source) || !remove_companions(source) || !remove_companions(destination) ||
        rename(source, destination) != 0)
        return treb_fail_write(destination, problem);
    treb_file_path directory = treb_append_to_path(destination, "");
    sync_path(dirname(directory.text)); // As in SQLite: some file systems cannot sync a directory.
    return true;
}
