// The subcommands that run an analysis, with a progress bar and with sweeps on several threads.
#pragma once

#include "cli/options.h"

/// Runs `analysis` with `options`, and appends its output to `out`.
bool treb_cli_run_analysis(const treb_analysis *analysis, const treb_cli_options *options,
                           treb_buffer *out, treb_problem *problem);
