// Handlers of the teacher's commands for a classroom.
#pragma once

#include "session/command_context.h"

treb_command_handler treb_handle_class;
treb_command_handler treb_handle_pupil;
treb_command_handler treb_handle_delete_class;
