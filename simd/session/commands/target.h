// Handlers of the commands that choose the target and repair its damage.
#pragma once

#include "session/command_context.h"

treb_command_handler treb_handle_target;
treb_command_handler treb_handle_repair;
