// Sends commands with ids and deadlines, matches replies to them, and reports lost commands.
#pragma once

#include "model/session_state.h"

/// Sends `command` with the id `last_id + 1`, frees it, and returns that id. A mutating command
/// gets an `expires`, unless its own is earlier. If `command` is too large or the session is
/// offline, calls `on_reply` with an error before returning.
int view_session_send(view_session *session, cJSON *command);

/// Whether the command `id` has been sent on this connection and has no reply yet.
bool view_session_is_awaiting(const view_session *session, int id);

void view_session_receive_reply(view_session *session, const cJSON *reply);

/// Discards all pending commands, and reports through `on_reply` that their results are unknown.
void view_session_abandon_commands(view_session *session);
