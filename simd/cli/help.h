// The text of `trebuchet --help`, from which the manual page is made, and of each subcommand's.
#pragma once

#include "proto/buffer.h"

/// Appends every subcommand, option, preset and example to `out`.
void treb_cli_write_help(treb_buffer *out);

/// Appends the options and examples of the subcommand `name` to `out`. `description` is its
/// untranslated summary.
void treb_cli_write_command_help(const char *name, const char *description, treb_buffer *out);
