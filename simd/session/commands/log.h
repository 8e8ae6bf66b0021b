// Handlers of the commands that export the shot log, or replay or load one of its rows.
#pragma once

#include "session/command_context.h"

treb_command_handler treb_handle_log;
treb_command_handler treb_handle_replay;
treb_command_handler treb_handle_recall;
