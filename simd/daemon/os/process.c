#include "daemon/os/process.h"

#include <malloc.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

double treb_os_get_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

int64_t treb_os_get_date(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

// The timers of libwebsockets busy-wait for the last millisecond before each deadline.
int treb_os_open_timer(void) {
    return timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
}

static struct timespec make_timespec(double seconds) {
    const double whole_seconds = floor(seconds);
    return (struct timespec){.tv_sec = (time_t)whole_seconds,
                             .tv_nsec = (long)(1e9 * (seconds - whole_seconds))};
}

void treb_os_set_timer(int timer, double start_time, double interval) {
    const struct itimerspec schedule = {.it_interval = make_timespec(interval),
                                        .it_value = make_timespec(start_time)};
    timerfd_settime(timer, TFD_TIMER_ABSTIME, &schedule, NULL);
}

unsigned long treb_os_read_timer(int timer) {
    uint64_t count = 0;
    return read(timer, &count, sizeof count) == sizeof count ? count : 0;
}

bool treb_os_generate_random_string(char *text, size_t size, const char *alphabet) {
    for (size_t i = 0; i + 1 < size; i++) {
        uint64_t random_bits = 0;
        if (getentropy(&random_bits, sizeof random_bits) != 0) return false;
        text[i] = alphabet[random_bits % strlen(alphabet)];
    }
    text[size - 1] = '\0';
    return true;
}

int treb_os_set_descriptor_limit(int requested_limit) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur =
        limit.rlim_max < (rlim_t)requested_limit ? limit.rlim_max : (rlim_t)requested_limit;
    setrlimit(RLIMIT_NOFILE, &limit);
    return (int)limit.rlim_cur;
}

int treb_os_count_processors(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
}

void treb_os_tune_allocator(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 2 << 20);
#endif
}

void treb_os_trim_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void treb_os_set_stop_handler(void (*handler)(int signal)) {
    const struct sigaction action = {.sa_handler = handler};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
}
