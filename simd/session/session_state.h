// The state of one WebSocket client. It has no message queue: it records the version of each
// message that was last sent, so a slow client gets only the newest.
#pragma once

#include "session/requester.h"
#include "ui/viewer.h"

/// A session's use of a job that other sessions may share. See session/shared_job.h.
typedef struct treb_subscription {
    struct treb_session *session;
    struct treb_room_job *job; ///< Or NULL.
    LIST_ENTRY(treb_subscription) link;
} treb_subscription;

typedef struct treb_session {
    treb_requester requester;
    treb_viewer viewer; ///< `viewer.principal` points into `requester`.

    bool has_hello;
    bool needs_relabel; ///< The language has changed since the last `hello`.
    bool is_page_sent;
    uint32_t design_version, shot_id, redaction_level, decals_version, state_version,
        membership_version;
    uint64_t props_version;
    int next_frame;
    int fetch_next, fetch_end; ///< The range of frames requested by `frames`.
    int page_progress_count;   ///< Of `page.job`, when the session was last sent its progress.

    struct treb_room_job *answer_job; ///< For the last `analyse` or `log`; NULL once sent.

    treb_subscription page;    ///< To the job of the newest page.
    treb_subscription studies; ///< To the job of the studies that the page shows.
    treb_buffer page_fields;   ///< The members of the `page` message that are the session's own.
    treb_buffer page_decals;   ///< Added to the scene by the last page sent.
} treb_session;
