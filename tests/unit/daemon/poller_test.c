// poll() through a treb_poller must report what the kernel's poll() does.
#define _GNU_SOURCE // NOLINT: for ppoll().
#include "daemon/os/poller.h"
#include "engine/math/random.h"
#include "support/suite.h"

#include <math.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    SOCKET_COUNT = 8,
    DESCRIPTOR_LIMIT = 1024,
};

static treb_poller poller;
static struct pollfd entries[SOCKET_COUNT];
static int peers[SOCKET_COUNT]; ///< −1 once closed.

static void open_socket(int index) {
    int pair[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, pair), 0);
    entries[index] = (struct pollfd){.fd = pair[0], .events = POLLIN};
    peers[index] = pair[1];
    treb_poller_reset_descriptor(&poller, pair[0]);
}

static void close_socket(int index) {
    close(entries[index].fd);
    if (peers[index] >= 0) close(peers[index]);
}

static void open_poller(void) {
    ck_assert(treb_poller_open(&poller, DESCRIPTOR_LIMIT));
    for (int i = 0; i < SOCKET_COUNT; i++) {
        open_socket(i);
    }
}

static void close_poller(void) {
    for (int i = 0; i < SOCKET_COUNT; i++) {
        close_socket(i);
    }
    treb_poller_close(&poller);
}

static void apply_operation(int operation, int index) {
    char bytes[64] = "";
    if (operation == 0 && peers[index] >= 0) {
        ck_assert_int_eq(write(peers[index], bytes, 1), 1);
    } else if (operation == 1) {
        recv(entries[index].fd, bytes, sizeof bytes, 0);
    } else if (operation == 2 || operation == 3) {
        entries[index].events ^= operation == 2 ? POLLIN : POLLOUT;
    } else if (operation == 4 && peers[index] >= 0) {
        close(peers[index]);
        peers[index] = -1;
    } else if (operation == 5) { // As libwebsockets does, the last entry fills the gap.
        close_socket(index);
        entries[index] = entries[SOCKET_COUNT - 1];
        peers[index] = peers[SOCKET_COUNT - 1];
        open_socket(SOCKET_COUNT - 1);
    }
}

START_TEST(events_match_the_kernels_as_sockets_change_and_numbers_are_reused) {
    for (uint64_t step = 1; step <= 2000; step++) {
        const uint64_t bits = treb_mix64(step);
        apply_operation((int)(bits % 6), (int)((bits >> 32U) % SOCKET_COUNT));
        struct pollfd expected[SOCKET_COUNT];
        memcpy(expected, entries, sizeof expected);
        const int expected_count = ppoll(expected, SOCKET_COUNT, &(struct timespec){0}, NULL);

        treb_poller_activate(&poller, INFINITY);
        const int count = poll(entries, SOCKET_COUNT, 0);
        treb_poller_deactivate();
        EXPECT(count == expected_count && memcmp(entries, expected, sizeof expected) == 0,
               "step %d has %d events, and poll() has %d", (int)step, count, expected_count);
    }
}
END_TEST

START_TEST(the_maximum_timeout_ends_an_infinite_wait) {
    treb_poller_activate(&poller, 0.001);
    ck_assert_int_eq(poll(entries, SOCKET_COUNT, -1), 0);
    treb_poller_deactivate();
}
END_TEST

START_TEST(a_poll_of_one_descriptor_gets_no_event_of_another) {
    ck_assert_int_eq(write(peers[0], "x", 1), 1);
    treb_poller_activate(&poller, INFINITY);
    ck_assert_int_eq(poll(entries, SOCKET_COUNT, 0), 1);
    ck_assert_int_eq(poll(&entries[1], 1, 0), 0);
    treb_poller_deactivate();
    ck_assert(entries[0].revents == POLLIN && entries[1].revents == 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_poller, close_poller);
    tcase_add_test(tests, events_match_the_kernels_as_sockets_change_and_numbers_are_reused);
    tcase_add_test(tests, a_poll_of_one_descriptor_gets_no_event_of_another);
    tcase_add_test(tests, the_maximum_timeout_ends_an_infinite_wait);
}
