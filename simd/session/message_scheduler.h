// Chooses and writes a session's next message. Nothing is queued: a session that lags gets the
// newest version of each message.
#pragma once

#include "session/session_state.h"

typedef enum treb_message_priority {
    TREB_PRIORITY_NONE,   ///< There is nothing to send.
    TREB_PRIORITY_FRAMES, ///< The next message is live frames, which cannot wait.
    TREB_PRIORITY_SHOT,   ///< The frames of a playing shot wait for the next message.
    TREB_PRIORITY_NORMAL,
} treb_message_priority;

typedef enum treb_payload_type {
    TREB_PAYLOAD_NONE,
    TREB_PAYLOAD_TEXT,
    TREB_PAYLOAD_BINARY,
} treb_payload_type;

/// Returns how many frames of the shot of `room` viewers may have now.
int treb_get_published_frame_count(const treb_room *room);

/// Call after treb_session_reassign_room(). Refreshes the page of `session`, and returns the
/// priority of its next message.
treb_message_priority treb_session_poll(treb_session *session);

/// Appends the next message for `session` to `out`, and records it as sent.
treb_payload_type treb_session_write_next_message(treb_session *session, treb_buffer *out);
