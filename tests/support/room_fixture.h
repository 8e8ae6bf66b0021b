// A room group with no network, whose time the test supplies. Commands use ' in place of ".
#pragma once

#include "session/message_scheduler.h"
#include "session/session.h"
#include "support/manual_executor.h"
#include "support/suite.h"

extern treb_room_group *group;
extern cJSON *reply; ///< To the last post_command() or expect_accepted().

// The Check fixture.
void open_room(void);
void close_room(void);

/// Executes `command` as an HTTP request, with any job that it waits for.
treb_status post_command(double now, const char *command);

/// As post_command(), but fails the test if `command` is refused.
void expect_accepted(double now, const char *command);

/// Executes `command` for `session`, and leaves its jobs pending.
void send_command(treb_session *session, const char *command);

/// Runs the jobs, and reads every message for `session`. Returns the last JSON message of `type`,
/// valid until the next call; or NULL. If `transcript` is not NULL, the messages are appended to
/// it, except for the machine's parts, which reveal the pin angle.
const cJSON *receive_messages(treb_session *session, const char *type, treb_buffer *transcript);
