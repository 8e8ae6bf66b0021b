// The client side of the load benchmarks: many WebSocket viewers over loopback, and the lateness of
// the frames that they receive. Any failure ends the process.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    PREFIX_SIZE = 24, ///< Kept of each message: kind, shot, first tick and frame section size.
};

typedef struct viewer {
    int socket;
    int line_end_count; ///< Consecutive CR and LF bytes; stays at 4 after the HTTP response.
    unsigned char header[10];
    int header_size;
    uint64_t length, received_size; ///< Of the current message's payload [bytes].
    unsigned char prefix[PREFIX_SIZE];
    int text_count;
    double last_activity_time; ///< Of its last message or heartbeat [s].
    int heartbeat_count;       ///< Of its `ping` commands that have had no reply.
    int measured_shot; ///< Viewers of one shot share this index; −1 while nothing is measured.
    uint32_t next_tick, frame_count;
} viewer;

typedef struct viewer_pool {
    viewer *viewers;
    int count;
    int joined_count;                  ///< Of viewers that have received their first state.
    int reply_count;                   ///< Of `done` messages, except for heartbeats.
    int started_count, finished_count; ///< Of first and last frames of measured shots.
    long skipped_tick_count, message_count;
} viewer_pool;

extern viewer_pool pool;

/// Ends the process with `message` unless `condition` is true.
void require_condition(bool condition, const char *message);

/// [s]
double get_time(void);

/// Prints `line` and flushes it.
void print_line(const char *line);

/// Connects `count` viewers, of which viewer i is in room i mod `room_count`. Each thousand of them
/// comes from its own loopback address. Returns when all have joined.
void connect_viewers(int port, int count, int room_count);

/// `command` has fewer than 126 bytes.
void send_command(const viewer *self, const char *command);

/// Measures the next shot that `self` receives, under the index `shot`.
void measure_next_shot(viewer *self, int shot);

/// Sends `ping` for some of the viewers that have been idle for 4 s, as both real viewers do. Call
/// it after each poll_viewers().
void send_heartbeats(void);

/// Receives what has arrived, waiting for at most 10 ms.
void poll_viewers(void);
void poll_viewers_for(double seconds);

/// Prints `message_count`, the skipped ticks, and the median, p99 and worst lateness [ms] as JSON.
void print_delivery_report(long message_count);
