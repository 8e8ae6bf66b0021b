// Keeps a session's page up to date. Sessions whose pages have equal inputs share one job and its
// encoded message, and sessions that show the same reveal share its studies.
#pragma once

#include "session/session_state.h"

/// Subscribes `session` to a job for its page, if the inputs of that page have changed.
void treb_session_refresh_page(treb_session *session);

/// Returns whether `session` has a page, or the progress of one, that it has not been sent.
bool treb_session_has_page_message(const treb_session *session);

/// Appends that `page` message to `out`. Returns whether `session->page_decals` has changed.
bool treb_session_write_page_message(treb_session *session, treb_buffer *out);

/// Releases the jobs and buffers of the page of `session`.
void treb_session_release_page(treb_session *session);
