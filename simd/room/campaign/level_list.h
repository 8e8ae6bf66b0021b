// The campaign's built-in levels, in the order in which they are played.
#pragma once

#include "proto/embedded.h"
#include "room/lesson/lesson.h"

enum {
    TREB_MAX_LISTED_LEVELS = 48
};

/// The files of the `levels` directory. Each has a name such as "gate.json".
extern const treb_embedded_file treb_level_files[];

typedef struct treb_listed_level {
    treb_level_key key;
    int number;
    treb_short_string title;
    char summary[128];
    const treb_embedded_file *file;
} treb_listed_level;

typedef struct treb_level_list {
    treb_listed_level levels[TREB_MAX_LISTED_LEVELS]; ///< In ascending order of `number`.
    int count;
} treb_level_list;

/// The first call parses the files, so it must be on the main thread.
const treb_level_list *treb_get_level_list(void);

/// Returns NULL if no built-in level has `key`.
const treb_listed_level *treb_find_listed_level(const char *key);

/// Returns NULL if `key` is that of the last level, or of none.
const treb_listed_level *treb_find_next_level(const char *key);

/// Returns a new attempt at the built-in level `key`, or NULL.
treb_lesson *treb_load_listed_level(const char *key, treb_problem *problem);
