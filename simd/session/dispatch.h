// Parses a command, checks its fields, role and limits, and runs its handler.
#pragma once

#include "session/requester.h"

/// Executes the command in `text`, or changes nothing. `text[length]` must be NUL; if `text` is
/// NULL, the reply is the current state. `requester` must have no pending reply.
/// Returns false if nothing but `requester` and its session needs to be polled for messages.
bool treb_dispatch_command(treb_requester *requester, const char *text, size_t length, double now);
