#include "daemon/rooms/room_name.h"

#include "daemon/os/process.h"

#include <string.h>
#include <strings.h>

bool treb_check_room_name(const char *name, treb_problem *problem) {
    const size_t length = strspn(name, TREB_ROOM_NAME_CHARACTERS);
    return (name[length] == '\0' && length >= 1 && length <= TREB_MAX_ROOM_NAME) ||
           TREB_FAIL(problem, TREB_ERR_VALUE, "A room's name is 1 to 64 letters, digits, - or _.");
}

treb_room_name treb_resolve_room_name(const treb_room_cache *cache, const char *name) {
    treb_join_code code;
    const bool is_alias = treb_parse_join_code(name, &code) && strcasecmp(name, code.text) == 0 &&
                          strcmp(name, code.text) != 0 && !treb_room_cache_find(cache, name) &&
                          !treb_store_has_room(cache->store, name);
    treb_room_name resolved;
    snprintf(resolved.text, sizeof resolved.text, "%s", is_alias ? code.text : name);
    return resolved;
}

bool treb_generate_room_name(const treb_settings *settings, char *name, size_t size,
                             const char *alphabet, treb_problem *problem) {
    do {
        if (!treb_os_generate_random_string(name, size, alphabet))
            return TREB_FAIL(problem, TREB_ERR_FULL, "The system has no random numbers to give.");
    } while (!treb_is_local_shard(settings, name));
    return true;
}
