// The subcommand `new`.
#pragma once

#include "cli/options.h"

/// Appends the machine's throw and assumptions to `out`; or, for JSON, its design file.
bool treb_cli_print_new_machine(treb_cli_options *options, treb_buffer *out, treb_problem *problem);
