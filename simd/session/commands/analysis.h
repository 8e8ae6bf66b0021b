// Handlers of the commands that run and cancel an analysis.
#pragma once

#include "session/command_context.h"

treb_command_handler treb_handle_analyse;
treb_command_handler treb_handle_cancel;
