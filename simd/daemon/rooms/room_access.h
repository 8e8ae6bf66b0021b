// Opens rooms and executes commands for a client, within its quotas. Both transports use it.
#pragma once

#include "daemon/rooms/room_cache.h"
#include "session/requester.h"

/// Finds or loads the entry for `name`, and marks it dirty. Fails if the room is being deleted or
/// cannot be read, or if a limit on rooms is reached.
treb_room_entry *treb_open_room(treb_room_cache *cache, const char *name, treb_client *client,
                                treb_problem *problem);

/// As treb_open_room(), but applies the limit on wrong codes if `name` is a join code.
treb_room_entry *treb_join_room(treb_room_cache *cache, const char *name, treb_client *client,
                                double now, treb_problem *problem);

/// Starts to create a class under a new code, from the text of a design file, which may be empty.
treb_transaction *treb_create_class(treb_room_cache *cache, const treb_buffer *design,
                                    treb_client *client, char secret[TREB_SECRET_SIZE], double now,
                                    treb_problem *problem);

/// Dispatches `command`, and charges `client` for any records. NULL requests only the state.
/// Marks `entry` dirty, unless only the session of `requester` can have new messages.
void treb_execute_command(treb_room_entry *entry, treb_client *client, treb_requester *requester,
                          const treb_buffer *command, double now);
