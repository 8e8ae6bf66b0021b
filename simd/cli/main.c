// The `trebuchet` program: dispatches the subcommand, and prints its output or error.
#include "cli/analyse.h"
#include "cli/commands.h"
#include "cli/design_notes.h"
#include "cli/help.h"
#include "format/leftover_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_BAD_INPUT = 2
};

static bool fail_unknown_command(const char *name, treb_problem *problem) {
    treb_name_suggestion suggestion = {.input = name};
    for (const treb_analysis *const *analysis = treb_analyses; *analysis; analysis++) {
        treb_name_suggestion_update(&suggestion, (*analysis)->name);
    }
    for (const treb_cli_command *command = treb_cli_commands; command->name; command++) {
        treb_name_suggestion_update(&suggestion, command->name);
    }
    return TREB_FAIL(problem, TREB_ERR_UNKNOWN_COMMAND, "There is no command {1}. Try {2}.",
                     TREB_QUOTED(name),
                     TREB_TEXT(suggestion.best_name ? suggestion.best_name : "--help"));
}

static bool run_analysis(const treb_analysis *analysis, const treb_cli_options *options,
                         treb_buffer *out, treb_problem *problem) {
    if (!treb_cli_run_analysis(analysis, options, out, problem)) {
        treb_explain_leftover_error(&options->output.leftovers, problem);
        if (problem->status == TREB_ERR_UNBUILDABLE &&
            treb_json_get_member(options->assignments, "mechanism")) {
            treb_problem_append(problem, TREB_MESSAGE("To have the machine retuned for its new "
                                                      "kind, use --kind in place of --set."));
        }
        return false;
    }
    if (options->output.format == TREB_OUTPUT_TEXT) treb_cli_append_notes(options, out);
    return true;
}

/// Sets `*has_leftovers` if `out` reports the leftovers of the design.
static bool run_command(int count, char **arguments, treb_cli_options *options, treb_buffer *out,
                        bool *has_leftovers, treb_problem *problem) {
    if (!treb_cli_apply_language(&count, arguments, problem)) return false;
    if (count == 0) return TREB_FAIL(problem, TREB_ERR_MALFORMED, "No command. Try --help.");

    const char *name = arguments[0];
    if (strcmp(name, "--version") == 0) return printf("trebuchet %s\n", TREB_VERSION) > 0;
    if (treb_cli_is_help_option(name)) {
        treb_cli_write_help(out);
        return true;
    }

    const treb_analysis *analysis = treb_analysis_find(name, problem);
    const treb_cli_command *command = treb_cli_find_command(name);
    if (!analysis && !command) return fail_unknown_command(name, problem);
    const treb_cli_operand operand = command ? command->operand : TREB_OPERAND_DESIGN;
    if (!treb_cli_parse_options(count, arguments, operand, options, problem)) return false;
    const bool has_design = operand != TREB_OPERAND_LESSON;
    if (options->shows_help) {
        if (has_design) {
            treb_cli_write_command_help(
                name, command ? command->description : analysis->description, out);
        } else {
            treb_cli_write_help(out);
        }
        return true;
    }
    if (has_design) {
        options->output.leftovers = treb_find_design_leftovers(
            &options->design.config, options->origin, analysis, options->analysis_options);
    }
    if (command) return command->run(options, out, problem);
    const treb_output_format format = options->output.format;
    *has_leftovers = format == TREB_OUTPUT_TEXT || format == TREB_OUTPUT_JSON;
    return run_analysis(analysis, options, out, problem);
}

int main(int argc, char **argv) {
    treb_cli_options options = {0};
    bool has_leftovers = false;
    treb_buffer out = {0};
    treb_problem problem = {0};
    int status = EXIT_SUCCESS;
    if (!run_command(argc - 1, argv + 1, &options, &out, &has_leftovers, &problem) ||
        (out.failed && !treb_fail_memory(&problem))) {
        fprintf(stderr, "trebuchet: %s\n",
                treb_format_problem(&problem, options.output.units, false).text);
        status = problem.status == TREB_ERR_MEMORY ? EXIT_FAILURE : EXIT_BAD_INPUT;
    } else if (fputs(treb_buffer_get_text(&out), stdout) == EOF || fflush(stdout) != 0 ||
               ferror(stdout)) {
        perror("trebuchet: cannot write the output");
        status = EXIT_FAILURE;
    } else {
        treb_cli_print_remaining_notes(&options, !has_leftovers);
    }
    cJSON_Delete(options.assignments);
    cJSON_Delete(options.analysis_options);
    treb_buffer_free(&out);
    return status;
}
