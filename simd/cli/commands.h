// The subcommands of `trebuchet` that are not in treb_analyses.
#pragma once

#include "cli/options.h"

typedef struct treb_cli_command {
    const char *name;
    treb_cli_operand operand;
    bool (*run)(treb_cli_options *options, treb_buffer *out, treb_problem *problem);
    const char *description; ///< Untranslated.
} treb_cli_command;

/// Ends with an entry whose `name` is NULL.
extern const treb_cli_command treb_cli_commands[];

/// Returns the entry `name` of treb_cli_commands, or NULL.
const treb_cli_command *treb_cli_find_command(const char *name);
