// The subcommand `check-lesson`.
#pragma once

#include "cli/options.h"

/// Checks the lesson or level at `options->lesson_path`, and appends a summary to `out`.
bool treb_cli_check_lesson(treb_cli_options *options, treb_buffer *out, treb_problem *problem);
