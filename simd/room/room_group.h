// The state that the rooms under one name share: the platform, the shot counter and the progress
// of writes. An ordinary group has one room. A policy, such as a classroom, can add rooms and
// rules.
#pragma once

#include "room/platform.h"
#include "room/rules.h"

#include <sys/queue.h>

typedef struct treb_room treb_room;
typedef struct treb_room_group treb_room_group;

typedef struct treb_room_policy {
    /// Overrides the room's own `*rules`.
    void (*adjust_rules)(const treb_room *room, treb_rules *rules);
    /// Called when a fired shot lands, or is reset before that.
    void (*handle_shot_end)(treb_room *room);
    /// Moves the policy's unsaved documents into `documents`.
    void (*add_documents)(treb_room_group *group, cJSON *documents);
    /// Marks every document of the policy as unsaved.
    void (*handle_write_failure)(treb_room_group *group);
    /// Called when the deletion of `group` has been committed.
    void (*handle_deletion)(treb_room_group *group);
    /// Returns the approximate size of the policy's data [bytes].
    size_t (*get_memory_size)(const treb_room_group *group);
} treb_room_policy;

struct treb_room_group {
    treb_platform platform;
    char name[TREB_MAX_ROOM_NAME + 1];
    treb_room *main_room;           ///< The only room, or the teacher's.
    TAILQ_HEAD(, treb_room) rooms;  ///< `main_room` first.
    const treb_room_policy *policy; ///< NULL for an ordinary room.
    void *policy_data;

    int shot_count;
    uint32_t log_version; ///< Incremented whenever the visible part of the log changes.
    void *shared_jobs;    ///< A tsearch() tree of the jobs that sessions may share.
    int shared_job_count;

    bool is_missing;  ///< `name` is a join code that no classroom has, so nothing is written.
    bool is_modified; ///< Since the group was opened.
    bool has_unsaved_changes;
    bool needs_purge; ///< Its next batch overwrites personal data.
    bool is_deleting; ///< Its deletion awaits a commit. Nothing else is written meanwhile.
    bool is_deleted;
    int pending_write_count;
    TAILQ_HEAD(treb_transaction_queue, treb_transaction) transactions; ///< Pending, oldest first.
    treb_write_error write_error;                                      ///< Of the last batch.
    /// Of the last batch with a shot. A full store may still accept smaller batches.
    treb_write_error shot_write_error;
};

#define TREB_FOREACH_ROOM(room, group)                              \
    for (treb_room * (room) = TAILQ_FIRST(&(group)->rooms); (room); \
         (room) = TAILQ_NEXT(room, group_link))

static inline void treb_room_group_mark_unsaved(treb_room_group *group) {
    group->has_unsaved_changes = group->is_modified = true;
}

/// Returns whether `group` holds changes whose last write failed.
static inline bool treb_room_group_has_write_error(const treb_room_group *group) {
    return group->write_error != TREB_WRITE_OK && !group->is_deleted && !group->is_missing;
}

/// Returns the error that viewers are warned of, or TREB_WRITE_OK.
static inline treb_write_error treb_room_group_get_warning(const treb_room_group *group) {
    return treb_room_group_has_write_error(group) ? group->write_error : group->shot_write_error;
}
