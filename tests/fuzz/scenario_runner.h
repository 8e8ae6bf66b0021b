// Runs a script of commands from three sessions in one room group, and validates every message.
//
// The first character of each line of a script is its opcode:
//   a b c   that session sends the rest of the line as a command, and all pending work is done
//   A B C   the same, but jobs and writes are left pending
//   h       the command comes over HTTP; in a class, with the teacher's secret
//   +       time advances by a quarter of a second for each character of the line
//   -       the session named by the next character reconnects, and restores its page
//   !       the store starts or stops failing
//   @       the daemon restarts
#pragma once

#include "session/message_scheduler.h"
#include "support/fake_platform.h"

typedef void message_listener(const treb_buffer *message, treb_payload_type payload_type);

/// Takes ownership of the stored `documents`, which may be NULL. In a class, a is the teacher, b a
/// pupil and c a visitor. Returns false if `documents` are refused. Call close_scenario() either
/// way.
bool open_scenario(bool is_class, cJSON *documents);
void close_scenario(void);

/// Passes every later message for session a to `listener`.
void set_message_listener(message_listener *listener);

void run_script(const char *script);
