// The subcommand `batch`: a shot for each row of a table of designs.
#pragma once

#include "cli/options.h"

/// Writes CSV to standard output as it goes, and text or JSON to `out`. Updates
/// `options->output.leftovers` for the parameters that the table sets.
bool treb_cli_run_batch(treb_cli_options *options, treb_buffer *out, treb_problem *problem);
