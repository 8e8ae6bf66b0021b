// The viewer's copy of the room, and the state of its protocol exchange with the daemon.
#pragma once

#include "model/frame_store.h"
#include "model/heartbeat.h"
#include "model/json_access.h"

typedef void view_send_fn(void *context, const char *command);

/// Called with each `done`, `error` or `file`. A command that cannot be sent or is never answered
/// gives an `error` with the code `offline`.
typedef void view_reply_fn(void *context, const cJSON *reply);

/// Initialise with only the four callback fields set.
typedef struct view_session {
    view_send_fn *send;
    void *send_context;
    view_reply_fn *on_reply;
    void *reply_context;

    bool is_open;      ///< A `hello` with a supported protocol version was received.
    bool is_silent;    ///< The session is open, but a ping has timed out.
    view_string error; ///< Message to display while closed or silent; otherwise empty.
    cJSON *hello;
    const cJSON *tuning; ///< The camera and playback constants in `hello.feel`.
    cJSON *state;
    cJSON *page;       ///< The last `page` message, or NULL.
    cJSON *membership; ///< The last `seat` message; NULL outside a class.
    int connection_count;
    cJSON *restore_commands; ///< The `restore` of the last page before this connection; or NULL.
    double action_count;     ///< Last `last_act.count`; NaN before a room's first state.
    bool has_new_action;     ///< `state.last_act` has not been displayed yet.
    view_packet scene, design, decals;
    view_frame_store frame_store;
    unsigned packet_count;
    int last_id;
    view_heartbeat heartbeat;
    cJSON *pending_commands;    ///< The commands that await a reply, oldest first; or NULL.
    view_string expired_labels; ///< Labels of the latest consecutive expired commands.
} view_session;
