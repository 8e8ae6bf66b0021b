// What the command says about a design beside its output: leftovers, a bolted weight's lever, and
// the note of an import.
#pragma once

#include "cli/options.h"

/// Appends the notes to text output.
void treb_cli_append_notes(const treb_cli_options *options, treb_buffer *out);

/// Prints the import note to standard error, and the leftovers too if `prints_leftovers`.
void treb_cli_print_remaining_notes(const treb_cli_options *options, bool prints_leftovers);
