// Schedules the pings and the pong timeouts of WebSockets, in constant time for each. The timers of
// libwebsockets are a sorted list, so its own keepalive costs the square of the connection count.
// Each `now` is a monotonic time [s].
#pragma once

#include <stdbool.h>
#include <sys/queue.h>

/// Initialize with {0} and `owner`.
typedef struct treb_keepalive_entry {
    void *owner;
    struct treb_keepalive_queue *queue; ///< NULL while it is not scheduled.
    double deadline;                    ///< [s]
    TAILQ_ENTRY(treb_keepalive_entry) link;
} treb_keepalive_entry;

/// All entries of a queue have the same timeout, so each queue is in the order of its deadlines.
typedef struct treb_keepalive {
    TAILQ_HEAD(treb_keepalive_queue, treb_keepalive_entry) awaiting_ping, awaiting_pong;
} treb_keepalive;

void treb_keepalive_init(treb_keepalive *keepalive);

/// Schedules the next ping of `entry`. Call it for a new connection, and for each pong.
void treb_keepalive_restart(treb_keepalive *keepalive, treb_keepalive_entry *entry, double now);

/// Does nothing if `entry` is not scheduled.
void treb_keepalive_cancel(treb_keepalive_entry *entry);

/// Returns the owner of an entry whose ping is due, and starts its pong timeout; or returns NULL.
void *treb_keepalive_pop_ping(treb_keepalive *keepalive, double now);

/// Returns the owner of an entry whose pong has timed out, and cancels it; or returns NULL.
void *treb_keepalive_pop_timeout(treb_keepalive *keepalive, double now);

/// Returns the earliest deadline, or infinity if nothing is scheduled [s].
double treb_keepalive_get_deadline(const treb_keepalive *keepalive);
