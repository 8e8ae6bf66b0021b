// The `parameters` and `link` subcommands, which append the design in `options` to `out`.
#pragma once

#include "cli/options.h"

/// Fails if `options` has an option of an analysis, or unless `is_format_supported`.
bool treb_cli_reject_unused_options(const treb_cli_options *options, bool is_format_supported,
                                    treb_problem *problem);

/// Appends a design file, or the Markdown table that docs/parameters.md must match.
bool treb_cli_print_parameters(treb_cli_options *options, treb_buffer *out, treb_problem *problem);

bool treb_cli_print_link(treb_cli_options *options, treb_buffer *out, treb_problem *problem);
