#include "model/heartbeat.h"

static const double ping_interval = 4.0;    // Idle time before a ping [s].
static const double ping_timeout = 5.0;     // [s]
static const double command_lifetime = 5.0; // [s]

void view_heartbeat_reset(view_heartbeat *heartbeat) {
    heartbeat->clock_offset = heartbeat->newest_clock = NAN;
    heartbeat->has_new_message = true;
}

void view_heartbeat_record_message(view_heartbeat *heartbeat, double clock) {
    heartbeat->has_new_message = true;
    heartbeat->newest_clock = fmax(heartbeat->newest_clock, clock);
}

void view_heartbeat_record_reply(view_heartbeat *heartbeat, double send_time, double clock) {
    // The reply was made after `send_time`, so the difference is an upper bound of the offset.
    heartbeat->clock_offset = fmin(heartbeat->clock_offset, clock - send_time);
}

view_liveness view_heartbeat_advance(view_heartbeat *heartbeat, double seconds) {
    heartbeat->now += seconds;
    // A message was made before `now`, so the difference is a lower bound of the offset.
    heartbeat->clock_offset =
        fmax(heartbeat->clock_offset, heartbeat->newest_clock - heartbeat->now);
    heartbeat->newest_clock = NAN;
    if (heartbeat->has_new_message) {
        heartbeat->has_new_message = false;
        heartbeat->last_message_time = heartbeat->now;
        heartbeat->ping_time = NAN;
    }
    // Measuring from `ping_time` keeps a suspension of this process from causing a timeout.
    if (heartbeat->now - heartbeat->ping_time >= ping_timeout) return VIEW_CONNECTION_SILENT;
    if (!isnan(heartbeat->ping_time) ||
        heartbeat->now - heartbeat->last_message_time < ping_interval)
        return VIEW_CONNECTION_ALIVE;
    heartbeat->ping_time = heartbeat->now;
    return VIEW_CONNECTION_NEEDS_PING;
}

double view_heartbeat_get_deadline(const view_heartbeat *heartbeat) {
    return heartbeat->now + heartbeat->clock_offset + command_lifetime;
}
