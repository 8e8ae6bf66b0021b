// Validates, resolves and generates the names of rooms.
#pragma once

#include "daemon/rooms/room_cache.h"

typedef struct treb_room_name {
    char text[TREB_MAX_ROOM_NAME + 2]; ///< One extra byte, so that an overlong name stays invalid.
} treb_room_name;

/// Fails with TREB_ERR_VALUE unless `name` is 1 to 64 letters, digits, `-` and `_`.
bool treb_check_room_name(const char *name, treb_problem *problem);

/// Returns the join code that `name` equals but for case, unless an ordinary room exists under
/// exactly `name`. Returns any other `name` unchanged. The result does not depend on whether the
/// class exists, so it reveals no code.
treb_room_name treb_resolve_room_name(const treb_room_cache *cache, const char *name);

/// Writes `size` − 1 random characters of `alphabet` to `name`, which is in this daemon's shard.
bool treb_generate_room_name(const treb_settings *settings, char *name, size_t size,
                             const char *alphabet, treb_problem *problem);
