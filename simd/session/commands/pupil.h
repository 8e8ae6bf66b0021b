// Handlers of the commands by which a visitor becomes a member, and a pupil guesses.
#pragma once

#include "session/command_context.h"

treb_command_handler treb_handle_enter;
treb_command_handler treb_handle_join;
treb_command_handler treb_handle_guess;
