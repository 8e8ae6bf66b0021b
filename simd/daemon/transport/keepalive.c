#include "daemon/transport/keepalive.h"

#include <math.h>
#include <stddef.h>

static const double ping_interval = 25.0; // From the last pong [s].
static const double pong_timeout = 35.0;  // From the ping [s].

void treb_keepalive_init(treb_keepalive *keepalive) {
    TAILQ_INIT(&keepalive->awaiting_ping);
    TAILQ_INIT(&keepalive->awaiting_pong);
}

void treb_keepalive_cancel(treb_keepalive_entry *entry) {
    if (entry->queue) TAILQ_REMOVE(entry->queue, entry, link);
    entry->queue = NULL;
}

static void move_entry(treb_keepalive_entry *entry, struct treb_keepalive_queue *queue,
                       double deadline) {
    treb_keepalive_cancel(entry);
    entry->queue = queue;
    entry->deadline = deadline;
    TAILQ_INSERT_TAIL(queue, entry, link);
}

static double get_first_deadline(const struct treb_keepalive_queue *queue) {
    return TAILQ_EMPTY(queue) ? INFINITY : TAILQ_FIRST(queue)->deadline;
}

void treb_keepalive_restart(treb_keepalive *keepalive, treb_keepalive_entry *entry, double now) {
    move_entry(entry, &keepalive->awaiting_ping, now + ping_interval);
}

void *treb_keepalive_pop_ping(treb_keepalive *keepalive, double now) {
    treb_keepalive_entry *entry = TAILQ_FIRST(&keepalive->awaiting_ping);
    if (!entry || entry->deadline > now) return NULL;
    move_entry(entry, &keepalive->awaiting_pong, now + pong_timeout);
    return entry->owner;
}

void *treb_keepalive_pop_timeout(treb_keepalive *keepalive, double now) {
    treb_keepalive_entry *entry = TAILQ_FIRST(&keepalive->awaiting_pong);
    if (!entry || entry->deadline > now) return NULL;
    treb_keepalive_cancel(entry);
    return entry->owner;
}

double treb_keepalive_get_deadline(const treb_keepalive *keepalive) {
    return fmin(get_first_deadline(&keepalive->awaiting_ping),
                get_first_deadline(&keepalive->awaiting_pong));
}
