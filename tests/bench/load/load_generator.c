// A load generator: many viewers of shots that are fired at once.
//
//   load_generator PORT VIEWERS ROOMS SECONDS
//
// Connects VIEWERS sockets and prints "ready". After a line on standard input, one viewer in each
// room fires. Prints "steady" and "over" around SECONDS in which every room is playing, and then
// the results as JSON. Exits after at most max_run_seconds.
#include "viewer_pool.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const unsigned max_run_seconds = 60;

int main(int argc, char **argv) {
    require_condition(argc == 5, "usage: load_generator PORT VIEWERS ROOMS SECONDS");
    const int room_count = (int)strtol(argv[3], NULL, 10);
    alarm(max_run_seconds);
    connect_viewers((int)strtol(argv[1], NULL, 10), (int)strtol(argv[2], NULL, 10), room_count);
    poll_viewers_for(1.0);
    print_line("ready");
    getchar();

    for (int i = 0; i < pool.count; i++) {
        measure_next_shot(&pool.viewers[i], i % room_count);
    }
    for (int i = 0; i < room_count; i++) {
        send_command(&pool.viewers[i], "{\"type\":\"fire\"}");
    }
    while (pool.started_count < pool.count) {
        poll_viewers();
    }
    poll_viewers_for(2.5); // Skips the launch, which sends a state for each phase.
    const long initial_count = pool.message_count;
    print_line("steady");
    poll_viewers_for(strtod(argv[4], NULL));
    print_line("over");
    print_delivery_report(pool.message_count - initial_count);
    return EXIT_SUCCESS;
}
