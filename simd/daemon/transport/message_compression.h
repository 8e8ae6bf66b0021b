// Gzips a WebSocket's opening messages, for a client that asks for that. They are most of what a
// browser with a full cache transfers. Later messages are sent as they are, so a broadcast costs
// no more; permessage-deflate would compress each one for each viewer.
#pragma once

#include "daemon/transport/transport.h"
#include "session/message_scheduler.h"

enum {
    /// How many of a socket's first messages may be gzipped. A pupil is sent `hello` twice, and
    /// without ?wait=1 the state too: before and after `enter`.
    TREB_OPENING_MESSAGE_COUNT = 16
};

/// Replaces the message of `type` in `transport->output` by its gzip, if it has 1 to 64 KiB.
/// Returns the type of what is there now.
treb_payload_type treb_compress_message(treb_transport *transport, treb_payload_type type);
