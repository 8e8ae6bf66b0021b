#include "daemon/rooms/room_access.h"

#include "classroom/lifecycle.h"
#include "daemon/limits/quotas.h"
#include "daemon/rooms/eviction.h"
#include "daemon/rooms/room_name.h"
#include "session/command_context.h"
#include "session/dispatch.h"
#include "session/group_loader.h"

treb_room_entry *treb_open_room(treb_room_cache *cache, const char *name, treb_client *client,
                                treb_problem *problem) {
    treb_room_entry *entry = treb_room_cache_find(cache, name);
    if (entry && entry->is_deleting) {
        TREB_FAIL(problem, TREB_ERR_FULL, "This room is being deleted.");
        return NULL;
    }
    if (!entry && treb_evict_for_capacity(cache, client, problem))
        entry = treb_room_cache_load(cache, name, client, problem);
    if (entry) treb_room_entry_mark_dirty(entry);
    return entry;
}

treb_room_entry *treb_join_room(treb_room_cache *cache, const char *name, treb_client *client,
                                double now, treb_problem *problem) {
    const bool is_code = treb_is_join_code(name);
    if (is_code && !treb_can_try_code(client, name, now)) {
        TREB_FAIL(problem, TREB_ERR_TOO_MANY,
                  "Too many wrong codes have been tried from your network. Wait a few seconds.");
        return NULL;
    }
    treb_room_entry *entry = treb_open_room(cache, name, client, problem);
    if (entry && is_code) treb_record_code_attempt(client, name, !entry->group->is_missing, now);
    return entry;
}

static treb_room_entry *open_unused_code(treb_room_cache *cache, treb_client *client,
                                         treb_problem *problem) {
    char text[TREB_JOIN_CODE_LENGTH + 1];
    while (treb_generate_room_name(cache->settings, text, sizeof text, TREB_JOIN_CODE_ALPHABET,
                                   problem)) {
        treb_join_code code;
        treb_parse_join_code(text, &code);
        if (treb_room_cache_find(cache, code.text)) continue;
        treb_room_entry *entry = treb_open_room(cache, code.text, client, problem);
        if (!entry || !entry->was_stored) return entry;
    }
    return NULL;
}

treb_transaction *treb_create_class(treb_room_cache *cache, const treb_buffer *design,
                                    treb_client *client, char secret[TREB_SECRET_SIZE], double now,
                                    treb_problem *problem) {
    if (!treb_can_add_record(cache->settings, client, now)) {
        treb_fail_rate_limited(problem);
        return NULL;
    }
    const treb_room_entry *entry = open_unused_code(cache, client, problem);
    treb_transaction *transaction =
        entry ? treb_classroom_begin_creation(entry->group, design, secret, problem) : NULL;
    if (!transaction) return NULL;
    treb_charge_records(cache->settings, client, 1, now);
    treb_record_code_attempt(client, entry->name, true, now);
    return transaction;
}

void treb_execute_command(treb_room_entry *entry, treb_client *client, treb_requester *requester,
                          const treb_buffer *command, double now) {
    const treb_settings *settings = entry->cache->settings;
    const int old_count = treb_room_group_count_records(entry->group);
    const uint64_t old_wrong_count = requester->wrong_code_count;
    requester->is_code_limited = !treb_can_try_pupil_code(client, old_wrong_count, now);
    requester->is_rate_limited = !treb_can_add_record(settings, client, now);
    // A room's memory counts against its owner, whichever client fires in it.
    requester->memory_load =
        fmax(treb_get_memory_load(settings, client), treb_get_memory_load(settings, entry->owner));
    const bool needs_broadcast =
        treb_dispatch_command(requester, command ? treb_buffer_get_text(command) : NULL,
                              command ? command->size : 0, now);
    if (requester->wrong_code_count > old_wrong_count) treb_charge_wrong_pupil_code(client, now);
    treb_charge_records(settings, client, treb_room_group_count_records(entry->group) - old_count,
                        now);
    if (needs_broadcast) treb_room_entry_mark_dirty(entry);
}
