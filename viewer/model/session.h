// Applies the daemon's messages to the session's state, with no I/O.
#pragma once

#include "model/pending_commands.h"

void view_session_receive_text(view_session *session, const treb_buffer *text);

/// Takes ownership of `bytes`.
void view_session_receive_binary(view_session *session, treb_buffer bytes);

/// Closes `session` with the message `error`. The last received state is kept.
void view_session_disconnect(view_session *session, const char *error);

/// Call once per frame, after receiving messages. Pings the daemon if it is idle.
void view_session_advance(view_session *session, double seconds);

bool view_session_is_in_phase(const view_session *session, const char *phase);

/// Returns `state.sliders[key]`, or NULL.
const cJSON *view_session_get_slider(const view_session *session, const char *key);

/// Returns whether this viewer may edit the design and fire.
bool view_session_has_controls(const view_session *session);

bool view_session_is_paused(const view_session *session);

/// Frees all received state.
void view_session_clear(view_session *session);
