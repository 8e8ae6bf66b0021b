#include "daemon/config/data_directory.h"

#include "store/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/// The file holds one line: the process ID, a space and the URL.
static treb_file_path get_record_path(const char *directory) {
    return treb_append_to_path(directory, "/daemon.pid");
}

bool treb_resolve_data_directory(treb_settings *settings, treb_problem *problem) {
    static treb_file_path default_directory;
    if (settings->data_directory) return true;
    const char *state_home = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (state_home && state_home[0] == '/') {
        default_directory = treb_append_to_path(state_home, "/trebuchet");
    } else if (home && home[0]) {
        default_directory = treb_append_to_path(home, "/.local/state/trebuchet");
    } else {
        return TREB_FAIL(problem, TREB_ERR_STORE,
                         "HOME is not set, so give a directory with --data.");
    }
    settings->data_directory = default_directory.text;
    return true;
}

void treb_remove_daemon_record(const char *directory) {
    unlink(get_record_path(directory).text);
}

int treb_lock_data_directory(const char *directory) {
    char parent[PATH_MAX];
    umask(S_IRWXG | S_IRWXO);
    for (const char *slash = directory; (slash = strchr(slash + 1, '/'));) {
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - directory), directory);
        mkdir(parent, S_IRWXU);
    }
    if (mkdir(directory, S_IRWXU) != 0 && errno != EEXIST) return errno;

    // `descriptor` is never closed, so the lock lasts until the process exits.
    const int descriptor = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
        treb_remove_daemon_record(directory); // Left by the previous daemon.
        return 0;
    }
    const int error = errno;
    if (descriptor >= 0) close(descriptor);
    return error;
}

static bool is_directory_locked(const char *directory) {
    const int descriptor = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return false;
    const bool is_locked = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return is_locked;
}

bool treb_check_lock_result(const char *directory, int error, treb_problem *problem) {
    treb_daemon_record record;
    if (error == 0) return true;
    if (error != EWOULDBLOCK)
        return treb_fail_file(TREB_ID("Cannot keep data in {1}: {2}."), directory, strerror(error),
                              problem);
    if (!treb_read_daemon_record(directory, &record)) {
        return TREB_FAIL(problem, TREB_ERR_STORE,
                         "Cannot keep data in {1}: another daemon is using it, or a task is. "
                         "Stop that process, or give this one its own --data and --port.",
                         TREB_PATH(directory, 160));
    }
    return TREB_FAIL(
        problem, TREB_ERR_STORE,
        "Cannot keep data in {1}: another daemon is using it. Open {2}/r/home to use that daemon, "
        "stop it with `kill {3}`, or give this one its own --data and --port.",
        TREB_PATH(directory, 140), TREB_PATH(record.url.text, 60), TREB_INTEGER(record.process_id));
}

void treb_write_daemon_record(const char *directory, const char *url) {
    FILE *file = fopen(get_record_path(directory).text, "w");
    if (!file) return;
    fprintf(file, "%ld %s\n", (long)getpid(), url);
    fclose(file);
}

bool treb_read_daemon_record(const char *directory, treb_daemon_record *record) {
    treb_buffer line = {0};
    char *url = NULL;
    const bool is_read =
        is_directory_locked(directory) && treb_read_file(get_record_path(directory).text, &line);
    record->process_id = strtol(treb_buffer_get_text(&line), &url, 10);
    const bool is_complete = is_read && url[0] == ' ' && strchr(url, '\n');
    if (is_complete) record->url = treb_format_string("%.*s", (int)strcspn(&url[1], "\n"), &url[1]);
    treb_buffer_free(&line);
    return is_complete;
}
