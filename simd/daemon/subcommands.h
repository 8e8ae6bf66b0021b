// The subcommands of trebuchetd, with which an operator manages the store and a running daemon.
#pragma once

#include "daemon/config/settings.h"

typedef struct treb_subcommand {
    const char *name;
    const char *argument_name; ///< "" if it takes no argument.
    const char *help;
    bool (*run)(const treb_settings *settings, treb_problem *problem);
    bool needs_data_directory;
} treb_subcommand;

/// Returns the subcommand of `settings->operands`; NULL if it is unknown or has wrong arguments.
const treb_subcommand *treb_find_subcommand(const treb_settings *settings, treb_problem *problem);

void treb_print_subcommands_help(void);
