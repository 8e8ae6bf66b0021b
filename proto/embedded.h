// Files that the build embeds in a program (see cmake/Embed.cmake).
#pragma once

#include <stddef.h>
#include <string.h>

typedef struct treb_embedded_file {
    const char *name;
    const char *data; ///< NUL-terminated.
    size_t size;
} treb_embedded_file;

/// Terminated by an entry whose `name` is NULL. Each program defines its own list.
extern const treb_embedded_file treb_embedded_files[];

/// Returns the file called `name`, or NULL.
static inline const treb_embedded_file *treb_find_embedded_file(const char *name) {
    for (const treb_embedded_file *file = treb_embedded_files; file->name; file++) {
        if (strcmp(file->name, name) == 0) return file;
    }
    return NULL;
}
