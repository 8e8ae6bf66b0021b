// Queries on the JSON messages that a session receives, and the fixture that provides the session.
#pragma once

#include "support/room_fixture.h"

#include <stdlib.h>
#include <string.h>

static treb_session session;

static inline void open_session(void) {
    open_room();
    treb_session_open(&session, group);
    receive_messages(&session, "", NULL);
}

static inline void close_session(void) {
    treb_session_close(&session);
    close_room();
}

/// Returns whether the serialised `json` contains `text`.
static inline bool contains_text(const cJSON *json, const char *text) {
    char *serialised = cJSON_PrintUnformatted(json);
    const bool is_found = serialised && strstr(serialised, text);
    free(serialised);
    return is_found;
}

/// Returns the first block of `kind` on `page`, or NULL.
static inline const cJSON *find_block(const cJSON *page, const char *kind) {
    const cJSON *block = cJSON_GetArrayItem(treb_json_get_member(page, "blocks"), 0);
    while (block && !treb_json_member_equals(block, "kind", kind)) {
        block = block->next;
    }
    return block;
}
