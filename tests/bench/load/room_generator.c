// A load generator: many rooms, each with its own viewer and design, that take turns to fire.
//
//   room_generator PORT ROOMS PLAYING SECONDS
//
// Lands one shot in each room, and prints "ready". Then the rooms fire in turn, so that PLAYING of
// them are between a shot's first frame and its last. Prints "steady" and "over" around SECONDS of
// that, then the mean number playing, and then the results as JSON. Lateness covers every frame
// since "ready": launches, impacts and all. Exits after at most max_run_seconds.
#include "viewer_pool.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const unsigned max_run_seconds = 400;
static const double ramp_duration = 11.0;       // Slightly less than the playback of one shot [s].
static const double post_impact_duration = 4.0; // At least the playback after an impact [s].

static int fired_count;
static double next_fire_time;

static void serve_viewers(void) {
    poll_viewers();
    send_heartbeats();
}

static void land_first_shots(void) {
    const int max_pending_rooms = 20;
    for (int i = 0; i < pool.count; i++) {
        char config[100];
        snprintf(config, sizeof config, "{\"type\":\"config\",\"values\":{\"pin_angle\":%.4f}}",
                 -27.0 + 4.0 * (i * 7919 % pool.count) / pool.count);
        send_command(&pool.viewers[i], config);
        send_command(&pool.viewers[i], "{\"type\":\"fire\"}");
        send_command(&pool.viewers[i], "{\"type\":\"step\",\"seconds\":3600,\"id\":1}");
        while (pool.reply_count + max_pending_rooms < i) {
            serve_viewers();
        }
    }
    while (pool.reply_count < pool.count) {
        serve_viewers();
    }
    for (const double end = get_time() + post_impact_duration; get_time() < end;) {
        serve_viewers();
    }
}

/// Fires in the next rooms until `target_count` have a shot in progress. The rate limit spreads the
/// shots over the length of one.
static void fire_next_rooms(int target_count) {
    const double now = get_time();
    if (next_fire_time < now - 0.1) next_fire_time = now;
    while (next_fire_time <= now && fired_count - pool.finished_count < target_count) {
        viewer *next = &pool.viewers[fired_count % pool.count];
        measure_next_shot(next, fired_count++);
        send_command(next, "{\"type\":\"reset\"}");
        send_command(next, "{\"type\":\"fire\"}");
        next_fire_time += ramp_duration / target_count;
    }
}

static int count_playing_rooms(void) {
    return pool.started_count - pool.finished_count;
}

int main(int argc, char **argv) {
    require_condition(argc == 5, "usage: room_generator PORT ROOMS PLAYING SECONDS");
    const int room_count = (int)strtol(argv[2], NULL, 10);
    const int playing_count = (int)strtol(argv[3], NULL, 10);
    // The extra 2% are between the end of one shot and the first frame of another.
    const int target_count = playing_count + playing_count / 50;
    require_condition(2 * playing_count <= room_count, "PLAYING must be at most half of ROOMS");
    alarm(max_run_seconds);
    connect_viewers((int)strtol(argv[1], NULL, 10), room_count, room_count);
    land_first_shots();
    print_line("ready");

    while (fired_count < target_count) {
        fire_next_rooms(target_count);
        serve_viewers();
    }
    const long initial_count = pool.message_count;
    long playing_sum = 0;
    long sample_count = 0;
    print_line("steady");
    for (const double end = get_time() + strtod(argv[4], NULL); get_time() < end; sample_count++) {
        fire_next_rooms(target_count);
        serve_viewers();
        playing_sum += count_playing_rooms();
    }
    print_line("over");
    printf("%ld\n", sample_count > 0 ? playing_sum / sample_count : 0);
    print_delivery_report(pool.message_count - initial_count);
    return EXIT_SUCCESS;
}
