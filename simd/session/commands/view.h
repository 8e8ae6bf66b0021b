// Handlers of the commands that set a viewer's units, page, selection and Explore settings.
#pragma once

#include "session/command_context.h"

treb_command_handler treb_handle_view;
treb_command_handler treb_handle_explore;
