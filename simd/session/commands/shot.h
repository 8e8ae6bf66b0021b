// Handlers of the commands that fire a shot and control its playback.
#pragma once

#include "session/command_context.h"

treb_command_handler treb_handle_fire;
treb_command_handler treb_handle_reset;
treb_command_handler treb_handle_pause;
treb_command_handler treb_handle_resume;
treb_command_handler treb_handle_step;
treb_command_handler treb_handle_frames;
