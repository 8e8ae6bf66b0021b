// A growable byte buffer. A failed allocation leaves the contents unchanged and sets `failed`, so a
// writer needs only one check, at the end.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// Initialize with {0}. A NUL always follows the `size` bytes of `data`.
typedef struct treb_buffer {
    char *data;
    size_t size;
    size_t capacity;
    bool failed;
} treb_buffer;

/// Appends `size` uninitialized bytes and returns their address; NULL if allocation fails.
void *treb_buffer_extend(treb_buffer *buffer, size_t size);

void treb_buffer_append(treb_buffer *buffer, const void *data, size_t size);

__attribute__((format(printf, 2, 3))) void treb_buffer_printf(treb_buffer *buffer,
                                                              const char *format, ...);

/// Returns the contents of `buffer` as a string; "" for an empty buffer.
static inline const char *treb_buffer_get_text(const treb_buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

/// Resets the size and `failed` flag of `buffer`, and keeps its allocation.
void treb_buffer_clear(treb_buffer *buffer);

void treb_buffer_free(treb_buffer *buffer);
