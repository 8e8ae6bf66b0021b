#include "viewer_pool.h"

#include <arpa/inet.h>
#include <errno.h>
#include <math.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

enum {
    FRAME_SIZE = 160,
    KIND_FRAMES = 1,
    KIND_SHOT = 3,
    OPCODE_TEXT = 1,
    OPCODE_BINARY = 2,
    OPCODE_PING = 9,
    OPCODE_PONG = 10,
    TICK_RATE = 120,
    BIN_COUNT = 20000, ///< Lateness histogram bins of 0.1 ms.
    MAX_ARRIVALS = 4000000,
    HEARTBEAT_SCAN_COUNT = 50, ///< Viewers for each call.
    MAX_SHOTS = 100000,
    VIEWERS_PER_ADDRESS = 1000,
};

typedef struct arrival {
    int shot;
    bool may_be_early; ///< The second message is sent at the first broadcast, which may be early.
    double start;      ///< The shot's start time implied by this message's tick [s].
} arrival;

viewer_pool pool;
static int epoll_fd;
static arrival arrivals[MAX_ARRIVALS];
static int arrival_count;

void require_condition(bool condition, const char *message) {
    if (condition) return;
    fprintf(stderr, "load generator: %s\n", message);
    exit(EXIT_FAILURE);
}

static double to_seconds(struct timespec time) {
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double get_time(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return to_seconds(time);
}

void print_line(const char *line) {
    puts(line);
    fflush(stdout);
}

/// The mask is of zeros.
static void send_frame(const viewer *self, unsigned opcode, const void *payload, size_t size) {
    unsigned char frame[6 + 125] = {(unsigned char)(0x80U | opcode), (unsigned char)(0x80U | size)};
    require_condition(6 + size <= sizeof frame, "a payload exceeds 125 bytes");
    memcpy(&frame[6], payload, size);
    require_condition(write(self->socket, frame, 6 + size) > 0, "write() failed");
}

void send_command(const viewer *self, const char *command) {
    send_frame(self, OPCODE_TEXT, command, strlen(command));
}

void measure_next_shot(viewer *self, int shot) {
    require_condition(shot < MAX_SHOTS, "the shot index exceeds MAX_SHOTS");
    self->measured_shot = shot;
    self->next_tick = self->frame_count = 0;
}

void send_heartbeats(void) {
    static int next_index;
    const double idle_timeout = 4.0; // [s]
    const double now = get_time();
    for (int i = 0; i < HEARTBEAT_SCAN_COUNT; i++, next_index = (next_index + 1) % pool.count) {
        viewer *self = &pool.viewers[next_index];
        if (now - self->last_activity_time < idle_timeout) continue;
        send_command(self, "{\"type\":\"ping\",\"id\":0}");
        self->heartbeat_count++;
        self->last_activity_time = now;
    }
}

static bool has_prefix(const viewer *self, const char *text) {
    return self->length >= strlen(text) && memcmp(self->prefix, text, strlen(text)) == 0;
}

static void record_text(viewer *self) {
    require_condition(!has_prefix(self, "{\"type\":\"error\""), "the server refused a command");
    if (has_prefix(self, "{\"type\":\"done\"")) {
        pool.reply_count += self->heartbeat_count == 0;
        self->heartbeat_count -= self->heartbeat_count > 0;
    }
    pool.joined_count += ++self->text_count == 2; // `hello` is followed by the state.
}

static void record_binary(viewer *self, double time) {
    uint32_t words[PREFIX_SIZE / 4];
    memcpy(words, self->prefix, sizeof words);
    const uint32_t first = words[2];
    if (words[0] == KIND_SHOT) self->frame_count = first;
    if (words[0] != KIND_FRAMES || self->measured_shot < 0) return;

    pool.started_count += self->next_tick == 0;
    pool.skipped_tick_count += first - self->next_tick;
    self->next_tick = first + words[4] / FRAME_SIZE;
    pool.finished_count += self->next_tick == self->frame_count;
    require_condition(arrival_count < MAX_ARRIVALS, "the message count exceeds MAX_ARRIVALS");
    arrivals[arrival_count++] =
        (arrival){self->measured_shot, first > 0 && first < 8, time - (double)first / TICK_RATE};
}

static void record_message(viewer *self, double time) {
    const unsigned opcode = self->header[0] & 0x0fU;
    if (opcode == OPCODE_PING) send_frame(self, OPCODE_PONG, self->prefix, self->length);
    if (opcode != OPCODE_PING) self->last_activity_time = time;
    if (opcode == OPCODE_TEXT) record_text(self);
    if (opcode == OPCODE_BINARY) record_binary(self, time);
    pool.message_count += opcode != OPCODE_PING;
}

static bool parse_header(viewer *self) {
    const unsigned length_code = self->header[1] & 0x7fU;
    const int expected_size = 2 + (length_code == 126 ? 2 : 0) + (length_code == 127 ? 8 : 0);
    if (self->header_size < 2 || self->header_size < expected_size) return false;
    self->length = length_code < 126 ? length_code : 0;
    for (int i = 2; i < expected_size; i++) {
        self->length = self->length << 8U | self->header[i];
    }
    return true;
}

static void parse_bytes(viewer *self, const unsigned char *bytes, size_t size, double time) {
    for (const unsigned char *end = bytes + size; bytes < end;) {
        if (self->line_end_count < 4) {
            self->line_end_count = *bytes == '\r' || *bytes == '\n' ? self->line_end_count + 1 : 0;
            bytes++;
        } else if (!parse_header(self)) {
            self->header[self->header_size++] = *bytes++;
        } else {
            const size_t part_size =
                (size_t)fmin((double)(end - bytes), (double)(self->length - self->received_size));
            for (size_t i = 0; i < part_size && self->received_size + i < PREFIX_SIZE; i++) {
                self->prefix[self->received_size + i] = bytes[i];
            }
            self->received_size += part_size;
            bytes += part_size;
        }
        if (!parse_header(self) || self->received_size < self->length) continue;
        record_message(self, time);
        self->header_size = 0;
        self->received_size = 0;
    }
}

/// Reads from `self` with kernel timestamps, which exclude this process's queueing delay.
static void receive_bytes(viewer *self) {
    static unsigned char buffer[1 << 16];
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(sizeof(struct timespec))];
    } control;
    struct msghdr message = {.msg_iov = &(struct iovec){buffer, sizeof buffer},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    const ssize_t size = recvmsg(self->socket, &message, MSG_DONTWAIT);
    if (size < 0 && errno == EAGAIN) return;
    require_condition(size > 0, "the server closed a connection");
    struct timespec time;
    memcpy(&time, CMSG_DATA(&control.header), sizeof time);
    parse_bytes(self, buffer, (size_t)size,
                message.msg_controllen > 0 ? to_seconds(time) : get_time());
}

void poll_viewers(void) {
    struct epoll_event events[1024];
    const int count = epoll_wait(epoll_fd, events, 1024, 10);
    for (int i = 0; i < count; i++) {
        receive_bytes(events[i].data.ptr);
    }
    // Sleeping outside epoll_wait() saves the sender one wake-up per message.
    if (count < 1024) usleep(1000);
}

void poll_viewers_for(double seconds) {
    for (const double end = get_time() + seconds; get_time() < end;) {
        poll_viewers();
    }
}

static void connect_viewer(int index, int port, int room) {
    viewer *self = &pool.viewers[index];
    const struct sockaddr_in source = {
        .sin_family = AF_INET,
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK + (unsigned)index / VIEWERS_PER_ADDRESS)};
    const struct sockaddr_in server = {.sin_family = AF_INET,
                                       .sin_port = htons((uint16_t)port),
                                       .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    *self = (viewer){.socket = socket(AF_INET, SOCK_STREAM, 0), .measured_shot = -1};
    require_condition(self->socket >= 0, "socket() failed; raise the limit on open files");
    require_condition(bind(self->socket, (const struct sockaddr *)&source, sizeof source) == 0 &&
                          connect(self->socket, (const struct sockaddr *)&server, sizeof server) ==
                              0,
                      "cannot connect to the server");
    setsockopt(self->socket, SOL_SOCKET, SO_TIMESTAMPNS, &(int){1}, sizeof(int));
    setsockopt(self->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    dprintf(self->socket,
            "GET /r/load-%d/ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: "
            "websocket\r\n"
            "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
            room);
    epoll_ctl(epoll_fd, EPOLL_CTL_ADD, self->socket,
              &(struct epoll_event){.events = EPOLLIN, .data.ptr = self});
}

void connect_viewers(int port, int count, int room_count) {
    const int max_pending_joins = 50;
    epoll_fd = epoll_create1(0);
    pool = (viewer_pool){.viewers = calloc((size_t)count, sizeof(viewer)), .count = count};
    require_condition(pool.viewers != NULL, "allocation failed");
    for (int i = 0; i < count; i++) {
        connect_viewer(i, port, i % room_count);
        while (pool.joined_count + max_pending_joins < i) {
            poll_viewers();
        }
    }
    while (pool.joined_count < count) {
        poll_viewers();
    }
}

/// Lateness is relative to the earliest `start` of each shot.
void print_delivery_report(long message_count) {
    static long bins[BIN_COUNT];
    static double starts[MAX_SHOTS];
    for (const arrival *entry = arrivals; entry < &arrivals[arrival_count]; entry++) {
        const bool is_earliest = starts[entry->shot] == 0.0 || entry->start < starts[entry->shot];
        if (is_earliest && !entry->may_be_early) starts[entry->shot] = entry->start;
    }
    for (const arrival *entry = arrivals; entry < &arrivals[arrival_count]; entry++) {
        bins[(int)fmin(1e4 * fmax(entry->start - starts[entry->shot], 0.0), BIN_COUNT - 1)]++;
    }
    static const double quantiles[] = {0.5, 0.99, 1.0};
    printf("{\"messages\":%ld,\"skipped\":%ld,\"lateness\":[", message_count,
           pool.skipped_tick_count);
    for (int i = 0, bin = 0, below = (int)bins[0]; i < 3; i++) {
        while (below < quantiles[i] * arrival_count) {
            below += (int)bins[++bin];
        }
        printf("%.1f%s", bin / 10.0, i < 2 ? "," : "]}\n");
    }
}
