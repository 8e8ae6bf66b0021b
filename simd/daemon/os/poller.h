// Replaces the poll() that libwebsockets calls by epoll, so that the kernel's work for each event
// does not grow with the number of connections.
//
// The program defines the symbol `poll`, since Debian's builds of the library offer no other way:
// 4.1 has no external poll, and under the libuv and libev plugins a connection is closed without
// its lingering shutdown, and under libuv without its close frame. If the library stopped calling
// poll(), the daemon would only be slower, and would send its pings late.
#pragma once

#include <stdbool.h>

typedef struct treb_poller {
    int descriptor;
    struct treb_poll_registration *registrations; ///< Indexed by descriptor.
    int max_timeout;                              ///< [ms]
} treb_poller;

/// Every descriptor that `poller` will be given must be below `descriptor_limit`. Initialize
/// `poller` with {0}, and call treb_poller_close() even on failure.
bool treb_poller_open(treb_poller *poller, int descriptor_limit);
void treb_poller_close(treb_poller *poller);

/// Call for each new `descriptor`, whose number may be that of one that has been closed.
void treb_poller_reset_descriptor(treb_poller *poller, int descriptor);

/// Until treb_poller_deactivate(), a poll() of more than one descriptor on this thread uses
/// `poller`, and waits for at most `max_timeout` [s]. Each such call must be of every descriptor of
/// the last one that is still open.
void treb_poller_activate(treb_poller *poller, double max_timeout);
void treb_poller_deactivate(void);
