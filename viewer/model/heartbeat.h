// Detects a silent connection, and estimates the daemon's clock from the messages that arrive.
#pragma once

#include "model/util.h"

/// Times are seconds on the viewer's clock, unless stated otherwise. Initialise with {0}.
typedef struct view_heartbeat {
    double now;
    double last_message_time;
    double ping_time;    ///< Send time of the unanswered ping, or NaN.
    double clock_offset; ///< Daemon's clock minus `now`; NaN while unknown.
    double newest_clock; ///< Latest daemon time received since the last advance; else NaN.
    bool has_new_message;
} view_heartbeat;

typedef enum view_liveness {
    VIEW_CONNECTION_ALIVE,
    VIEW_CONNECTION_NEEDS_PING, ///< Returned once per idle period.
    VIEW_CONNECTION_SILENT,
} view_liveness;

/// Call for each new connection, since a restarted daemon has a new clock.
void view_heartbeat_reset(view_heartbeat *heartbeat);

/// `clock` is the daemon's time in the message, or NaN if it has none.
void view_heartbeat_record_message(view_heartbeat *heartbeat, double clock);

/// Records that a command sent at `send_time` was answered at the daemon's time `clock`.
void view_heartbeat_record_reply(view_heartbeat *heartbeat, double send_time, double clock);

/// Call once a frame, after that frame's messages have been recorded.
view_liveness view_heartbeat_advance(view_heartbeat *heartbeat, double seconds);

/// Returns the `expires` of a command that the user gives now, on the daemon's clock; or NaN.
double view_heartbeat_get_deadline(const view_heartbeat *heartbeat);
