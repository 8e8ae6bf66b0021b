// A baseline: one send() of a FRAMES-sized message to each viewer at 30 Hz.
//
//   send_baseline VIEWERS
//
// Prints the port, accepts VIEWERS connections, and starts when the first one sends a message.
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    CHUNK_FRAMES = 4,
    MESSAGE_SIZE = 20 + 160 * CHUNK_FRAMES,
    INTERVAL_NANOSECONDS = 33333333,
    MAX_VIEWERS = 20000,
    MAX_RUN_SECONDS = 60,
};

static int viewers[MAX_VIEWERS];

static int open_listener(void) {
    struct sockaddr_in loopback = {.sin_family = AF_INET,
                                   .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct sockaddr *address = (struct sockaddr *)&loopback;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0 || bind(listener, address, sizeof loopback) != 0 ||
        listen(listener, 1024) != 0)
        exit(EXIT_FAILURE);
    getsockname(listener, address, &(socklen_t){sizeof loopback});
    printf("%d\n", ntohs(loopback.sin_port));
    fflush(stdout);
    return listener;
}

static void await_message(int viewer) {
    char ignored[1024];
    if (read(viewer, ignored, sizeof ignored) <= 0) exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    const long count = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
    if (count < 1 || count > MAX_VIEWERS) return EXIT_FAILURE;
    alarm(MAX_RUN_SECONDS);
    const int listener = open_listener();
    for (int i = 0; i < count; i++) {
        viewers[i] = accept(listener, NULL, NULL);
        if (viewers[i] < 0) return EXIT_FAILURE;
        setsockopt(viewers[i], IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        await_message(viewers[i]);
        dprintf(viewers[i], "HTTP/1.1 101 OK\r\n\r\n\x81\x02{}\x81\x02{}");
    }
    await_message(viewers[0]);

    unsigned char message[4 + MESSAGE_SIZE] = {0x82, 126, MESSAGE_SIZE / 256, MESSAGE_SIZE % 256};
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    for (uint32_t tick = 0;; tick += CHUNK_FRAMES) {
        const uint32_t header[] = {1, 1, tick, 1, MESSAGE_SIZE - 20};
        memcpy(&message[4], header, sizeof header);
        for (int i = 0; i < count; i++) {
            if (send(viewers[i], message, sizeof message, MSG_NOSIGNAL) < 0) return EXIT_SUCCESS;
        }
        deadline.tv_sec += (deadline.tv_nsec + INTERVAL_NANOSECONDS) / 1000000000;
        deadline.tv_nsec = (deadline.tv_nsec + INTERVAL_NANOSECONDS) % 1000000000;
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &deadline, NULL);
    }
}
