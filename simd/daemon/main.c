// trebuchetd: runs a subcommand, or else serves until it gets a signal.
#include "daemon/config/data_directory.h"
#include "daemon/os/process.h"
#include "daemon/server.h"
#include "daemon/subcommands.h"

#include <signal.h>
#include <stdlib.h>

static const int exit_bad_input = 2;
static treb_server server;
static volatile sig_atomic_t is_stop_requested;

static void request_stop(int signal) {
    (void)signal;
    if (!is_stop_requested) treb_server_wake(&server); // Afterwards, `server` may be closed.
    is_stop_requested = 1;
}

static void print_urls(const treb_settings *settings) {
    const treb_string url = treb_format_origin(treb_get_local_address(settings), server.port);
    const char *origin = server.rooms.origin.text;
    treb_write_daemon_record(settings->data_directory, url.text);
    puts(url.text);
    if (origin[0]) {
        printf("Other devices can open %s, and pupils join at %s/join\n", origin, origin);
    } else if (settings->serves_lan) {
        puts("This machine is on no local network, so no other device can reach it.");
    }
    fflush(stdout);
    fprintf(stderr, "trebuchetd: listening on %s port %d, with data in %s\n", settings->host,
            server.port, settings->data_directory);
}

static bool run_server(const treb_settings *settings, treb_problem *problem) {
    const char *directory = settings->data_directory;
    if (!treb_check_lock_result(directory, treb_lock_data_directory(directory), problem))
        return false;
    treb_world *world = treb_world_create();
    if (!world) return treb_fail_memory(problem);

    const bool is_open = treb_server_open(&server, settings, world, problem);
    if (is_open) {
        treb_os_tune_allocator();
        treb_os_trim_memory(); // Building the world used several megabytes.
        treb_os_set_stop_handler(request_stop);
        print_urls(settings);
        while (!is_stop_requested) {
            treb_server_poll(&server);
        }
    }
    treb_remove_daemon_record(directory);
    treb_server_close(&server);
    treb_world_destroy(world);
    return is_open;
}

static bool show_help(const treb_settings *settings, treb_problem *problem) {
    (void)problem;
    if (settings->shows_version && !settings->shows_help)
        return printf("trebuchetd %s\n", TREB_VERSION) > 0;
    puts("Usage: trebuchetd [OPTION]... [TASK]\n"
         "Runs the simulation, and serves it to browsers and to trebuchet-viewer.\n"
         "The first line of output is the URL. Logs go to standard error.\n"
         "With a task it does that instead; only restore needs the daemon stopped.\n"
         "\nOptions:");
    treb_print_options_help();
    puts("\nTasks:");
    treb_print_subcommands_help();
    return true;
}

static const treb_subcommand *select_subcommand(const treb_settings *settings,
                                                treb_problem *problem) {
    static const treb_subcommand help_command = {.run = show_help};
    static const treb_subcommand serve_command = {.run = run_server, .needs_data_directory = true};
    if (settings->shows_help || settings->shows_version) return &help_command;
    return settings->operand_count > 0 ? treb_find_subcommand(settings, problem) : &serve_command;
}

int main(int argc, char **argv) {
    treb_settings settings;
    treb_problem problem = {0};
    signal(SIGXFSZ, SIG_IGN); // Exceeding RLIMIT_FSIZE then fails a write, as a full disk does.
    const treb_subcommand *command = treb_parse_settings(argc, argv, &settings, &problem)
                                         ? select_subcommand(&settings, &problem)
                                         : NULL;
    const bool has_succeeded =
        command &&
        (!command->needs_data_directory || treb_resolve_data_directory(&settings, &problem)) &&
        command->run(&settings, &problem) &&
        (fflush(stdout) == 0 || treb_fail_write("standard output", &problem));
    if (has_succeeded) return EXIT_SUCCESS;
    fprintf(stderr, "trebuchetd: %s\n", problem.message);
    return command ? EXIT_FAILURE : exit_bad_input;
}
