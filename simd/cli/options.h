// Parsing of the arguments that follow a subcommand.
#pragma once

#include "cli/design_loader.h"
#include "library/runner.h"

/// What a subcommand works on.
typedef enum treb_cli_operand {
    TREB_OPERAND_DESIGN,
    TREB_OPERAND_MEASUREMENTS, ///< A design that takes no values from a preset.
    TREB_OPERAND_LESSON,       ///< One argument, and no options.
} treb_cli_operand;

typedef struct treb_cli_options {
    treb_design design;
    treb_design_origin origin;
    treb_output_options output;
    cJSON *assignments;             ///< Of the --set options; owned as `analysis_options` is.
    cJSON *analysis_options;        ///< Unparsed; owned by the caller, even after a failure.
    treb_run_settings run_settings; ///< From --threads and --lanes.
    const char *designs_path;       ///< From --designs; NULL if absent.
    const char *lesson_path;        ///< A file, "-" for standard input, or a link.
    bool includes_loads;            ///< From --loads.
    bool shows_help;
} treb_cli_options;

/// Fills `*options`. The --set options apply after the preset, design file or URL; the last for a
/// key wins.
bool treb_cli_parse_options(int count, char **arguments, treb_cli_operand operand,
                            treb_cli_options *options, treb_problem *problem);

bool treb_cli_is_help_option(const char *argument);

/// Returns the name of a sweep-only option that is set in `options`, or NULL.
const char *treb_cli_find_sweep_option(const treb_cli_options *options);

/// Returns the name of a batch-only option that is set in `options`, or NULL.
const char *treb_cli_find_batch_option(const treb_cli_options *options);

/// Returns the option `name` with each `from` replaced by `to`.
treb_short_string treb_cli_replace_character(const char *name, char from, char to);

/// Sets the thread's language from each --lang option, and removes it from `arguments`. Call this
/// first, since the language governs how the other options are parsed.
bool treb_cli_apply_language(int *count, char **arguments, treb_problem *problem);
