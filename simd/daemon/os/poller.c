#define _GNU_SOURCE // NOLINT: for ppoll().
#include "daemon/os/poller.h"

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

static_assert(POLLIN == EPOLLIN && POLLOUT == EPOLLOUT && POLLERR == EPOLLERR &&
                  POLLHUP == EPOLLHUP,
              "poll() and epoll have the same event bits");

enum {
    MAX_EVENTS = 1024 ///< For each call. epoll reports any others first in the next call.
};

typedef struct treb_poll_registration {
    int index;    ///< In the array of the current call.
    short events; ///< As registered with the kernel.
    bool is_registered;
} treb_poll_registration;

static _Thread_local treb_poller *active_poller;

bool treb_poller_open(treb_poller *poller, int descriptor_limit) {
    poller->registrations = calloc((size_t)descriptor_limit, sizeof *poller->registrations);
    poller->descriptor = poller->registrations ? epoll_create1(EPOLL_CLOEXEC) : -1;
    return poller->descriptor >= 0;
}

void treb_poller_close(treb_poller *poller) {
    if (poller->registrations && poller->descriptor >= 0) close(poller->descriptor);
    free(poller->registrations);
}

void treb_poller_reset_descriptor(treb_poller *poller, int descriptor) {
    poller->registrations[descriptor].is_registered = false;
}

void treb_poller_activate(treb_poller *poller, double max_timeout) {
    poller->max_timeout = (int)fmin(ceil(1000.0 * fmax(max_timeout, 0.0)), INT_MAX);
    active_poller = poller;
}

void treb_poller_deactivate(void) {
    active_poller = NULL;
}

/// Passes any change of `entry` to the kernel. Returns false if that fails.
static bool update_registration(treb_poller *poller, const struct pollfd *entry, int index) {
    treb_poll_registration *registration = &poller->registrations[entry->fd];
    registration->index = index;
    if (registration->is_registered && registration->events == entry->events) return true;
    struct epoll_event event = {.events = (uint16_t)entry->events, .data.fd = entry->fd};
    const int operation = registration->is_registered ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;
    if (epoll_ctl(poller->descriptor, operation, entry->fd, &event) != 0) return false;
    registration->events = entry->events;
    registration->is_registered = true;
    return true;
}

static int poll_with_epoll(treb_poller *poller, struct pollfd *entries, int count, int timeout) {
    int failure_count = 0;
    for (int i = 0; i < count; i++) {
        const bool is_registered = update_registration(poller, &entries[i], i);
        entries[i].revents = is_registered ? 0 : POLLERR | POLLHUP;
        failure_count += !is_registered;
    }
    if (failure_count > 0) return failure_count;

    struct epoll_event events[MAX_EVENTS];
    if (timeout < 0 || timeout > poller->max_timeout) timeout = poller->max_timeout;
    const int event_count = epoll_wait(poller->descriptor, events, MAX_EVENTS, timeout);
    for (int i = 0; i < event_count; i++) {
        entries[poller->registrations[events[i].data.fd].index].revents = (short)events[i].events;
    }
    return event_count;
}

// The assembler name avoids a conflict with the inline poll() of _FORTIFY_SOURCE.
__attribute__((visibility("default"))) int treb_poll(struct pollfd *entries, nfds_t count,
                                                     int timeout) __asm__("poll");

int treb_poll(struct pollfd *entries, nfds_t count, int timeout) {
    // libwebsockets also polls single descriptors, such as the listener after each accept().
    if (active_poller && count > 1)
        return poll_with_epoll(active_poller, entries, (int)count, timeout);
    const struct timespec duration = {timeout / 1000, timeout % 1000 * 1000000L};
    return ppoll(entries, count, timeout < 0 ? NULL : &duration, NULL);
}
