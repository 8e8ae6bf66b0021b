// Process-wide services of the operating system: clocks, timers, entropy, limits and signals.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Returns the monotonic time [s].
double treb_os_get_time(void);

/// Returns the time since 1970 [ms].
int64_t treb_os_get_date(void);

/// Returns a descriptor that becomes readable at each expiration, or −1.
int treb_os_open_timer(void);

/// Makes `timer` expire at the monotonic time `start_time`, and then every `interval` [s].
void treb_os_set_timer(int timer, double start_time, double interval);

/// Returns the number of expirations of `timer` since the last call.
unsigned long treb_os_read_timer(int timer);

/// Writes `size` − 1 cryptographically random characters of `alphabet` to `text`, and a NUL.
bool treb_os_generate_random_string(char *text, size_t size, const char *alphabet);

/// Sets the limit on open descriptors as near to `requested_limit` as is allowed, and returns it.
int treb_os_set_descriptor_limit(int requested_limit);

/// Returns the number of online processors; at least 1.
int treb_os_count_processors(void);

/// Makes malloc() take recordings and animations from the heap, since a fresh mmap() for each costs
/// a third as much as computing it.
void treb_os_tune_allocator(void);

/// Returns freed heap memory to the system.
void treb_os_trim_memory(void);

/// Installs `handler` for SIGINT, SIGTERM and SIGHUP.
void treb_os_set_stop_handler(void (*handler)(int signal));
