// A platform with no threads, disk or randomness. Its store is in memory, and its secrets are
// "secret1", "secret2" and so on.
#pragma once

#include "room/room_group.h"
#include "support/manual_executor.h"

/// Takes ownership of the store's initial `documents`, which may be NULL.
treb_platform open_fake_platform(cJSON *documents);
void close_fake_platform(void);

const cJSON *get_stored_documents(void);

/// Makes a working store fail, or a failing store work.
void toggle_store_failure(void);

/// Commits or fails each pending batch, passes it back to `group`, and returns their count.
int complete_pending_writes(treb_room_group *group, double now);

/// Opens the fake platform, and returns a new, committed classroom whose teacher has "secret1".
treb_room_group *open_fake_classroom(void);
