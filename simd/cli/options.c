#include "cli/options.h"

#include "format/language_json.h"
#include "format/quantity.h"

#include <assert.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_ASSIGNMENTS = 256,
    MAX_LONG_OPTIONS = 64,
    /// An option that is passed on unparsed has this getopt value plus its index, since
    /// getopt_long() rejects an ambiguous prefix, such as --max, only if the values differ.
    ANALYSIS_OPTION = 256,
};

static bool add_assignment(char *pair, cJSON *assignments, treb_problem *problem) {
    char *equals = strchr(pair, '=');
    if (!equals) {
        return TREB_FAIL(problem, TREB_ERR_MALFORMED, "--set takes KEY=VALUE, not {1}.",
                         TREB_QUOTED(pair));
    }
    char *key = pair + strspn(pair, " ");
    char *key_end = equals;
    while (key_end > key && key_end[-1] == ' ') {
        key_end--;
    }
    *key_end = '\0';
    cJSON_DeleteItemFromObjectCaseSensitive(assignments, key);
    return cJSON_AddStringToObject(assignments, key, equals + 1) || treb_fail_memory(problem);
}

static bool set_output_format(treb_output_options *output, treb_output_format format,
                              treb_problem *problem) {
    if (output->format != TREB_OUTPUT_TEXT && output->format != format) {
        return TREB_FAIL(problem, TREB_ERR_MALFORMED, "Give only one of --json, --csv and --svg.");
    }
    output->format = format;
    return true;
}

treb_short_string treb_cli_replace_character(const char *name, char from, char to) {
    treb_short_string replaced = treb_make_excerpt(name);
    for (char *match = NULL; (match = strchr(replaced.text, from));) {
        *match = to;
    }
    return replaced;
}

/// Stores `optarg` in `analysis_options` under `name`, with underscores for dashes.
static void add_analysis_option(const char *name, cJSON *analysis_options) {
    const treb_short_string key = treb_cli_replace_character(name, '-', '_');
    cJSON_DeleteItemFromObject(analysis_options, key.text);
    cJSON_AddStringToObject(analysis_options, key.text, optarg);
}

static bool add_vary_option(cJSON *analysis_options) {
    if (!treb_json_get_member(analysis_options, "vary"))
        treb_json_put(analysis_options, "vary", cJSON_CreateArray());
    treb_json_append(cJSON_GetObjectItemCaseSensitive(analysis_options, "vary"),
                     treb_json_make_string(optarg));
    return true;
}

static bool parse_lane_count(const treb_kernels **kernels, treb_problem *problem) {
    treb_message lane_counts = TREB_LIST(" or ", " or ");
    for (int rank = 0; (*kernels = treb_get_supported_kernels(rank)); rank++) {
        if (strcmp(optarg, treb_format_string("%d", (*kernels)->lane_count).text) == 0) return true;
        treb_message_append(&lane_counts, TREB_INTEGER((*kernels)->lane_count));
    }
    return TREB_FAIL(problem, TREB_ERR_VALUE, "lanes is {1}, but on this processor must be {2}.",
                     TREB_QUOTED(optarg), TREB_NESTED(lane_counts));
}

static bool apply_option(int option, const char *input, treb_design_arguments *parsed,
                         treb_cli_options *options, treb_problem *problem) {
    switch (option) {
    case 'p':
        parsed->preset = optarg;
        return true;
    case 'k':
        parsed->kind = optarg;
        return true;
    case 's':
        if (cJSON_GetArraySize(options->assignments) == MAX_ASSIGNMENTS) {
            return TREB_FAIL(problem, TREB_ERR_MALFORMED, "More than {1} --sets.",
                             TREB_INTEGER(MAX_ASSIGNMENTS));
        }
        return add_assignment(optarg, options->assignments, problem);
    case 'j':
        return set_output_format(&options->output, TREB_OUTPUT_JSON, problem);
    case 'c':
        return set_output_format(&options->output, TREB_OUTPUT_CSV, problem);
    case 'g':
        return set_output_format(&options->output, TREB_OUTPUT_SVG, problem);
    case 'u':
        options->output.has_explicit_units = true;
        return treb_parse_unit_system(optarg, &options->output.units, problem);
    case 'v':
        return add_vary_option(options->analysis_options);
    case 't':
        return treb_parse_count("threads", optarg, TREB_MAX_THREADS,
                                &options->run_settings.thread_count, problem);
    case 'l':
        return parse_lane_count(&options->run_settings.kernels, problem);
    case 'd':
        options->designs_path = optarg;
        return true;
    case 'L':
        options->includes_loads = true;
        return true;
    case 'h':
        options->shows_help = true;
        return true;
    case ':':
        return TREB_FAIL(problem, TREB_ERR_MALFORMED, "{1} needs a value.",
                         TREB_TEXT(treb_make_excerpt(input).text));
    default: // Within a group of short options, `input` can be the previous argument.
        return TREB_FAIL(
            problem, TREB_ERR_MALFORMED, "Unknown option {1}. Try --help.",
            TREB_QUOTED(input[0] == '-' ? input : treb_format_string("-%c", optopt).text));
    }
}

/// Returns the options for getopt_long(): the general ones, then those of every analysis, with
/// dashes for underscores.
static const struct option *list_long_options(void) {
    static treb_short_string names[MAX_LONG_OPTIONS];
    static struct option list[MAX_LONG_OPTIONS + 1] = {
        {"preset", required_argument, NULL, 'p'},
        {"set", required_argument, NULL, 's'},
        {"json", no_argument, NULL, 'j'},
        {"csv", no_argument, NULL, 'c'},
        {"svg", no_argument, NULL, 'g'},
        {"units", required_argument, NULL, 'u'},
        {"vary", required_argument, NULL, 'v'},
        {"threads", required_argument, NULL, 't'},
        {"lanes", required_argument, NULL, 'l'},
        {"help", no_argument, NULL, 'h'},
        {"kind", required_argument, NULL, 'k'},
        {"designs", required_argument, NULL, 'd'},
        {"loads", no_argument, NULL, 'L'},
        {"save", required_argument, NULL, ANALYSIS_OPTION},
    };
    for (const treb_analysis *const *analysis = treb_analyses; *analysis; analysis++) {
        for (int i = 0; i < TREB_COUNT((*analysis)->options) && (*analysis)->options[i]; i++) {
            const treb_short_string name =
                treb_cli_replace_character((*analysis)->options[i], '_', '-');
            int index = 0;
            while (list[index].name && strcmp(list[index].name, name.text) != 0) {
                index++;
            }
            if (list[index].name) continue;
            assert(index < MAX_LONG_OPTIONS);
            names[index] = name;
            list[index] = (struct option){names[index].text, required_argument, NULL,
                                          ANALYSIS_OPTION + index};
        }
    }
    return list;
}

bool treb_cli_is_help_option(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static bool parse_lesson_argument(int count, char **arguments, treb_cli_options *options,
                                  treb_problem *problem) {
    if (count != 2) {
        return TREB_FAIL(problem, TREB_ERR_MALFORMED,
                         "check-lesson takes one lesson file or link, and no options.");
    }
    options->lesson_path = arguments[1];
    options->shows_help = treb_cli_is_help_option(arguments[1]);
    return true;
}

bool treb_cli_parse_options(int count, char **arguments, treb_cli_operand operand,
                            treb_cli_options *options, treb_problem *problem) {
    const struct option *long_options = list_long_options();
    *options = (treb_cli_options){.output.format = TREB_OUTPUT_TEXT,
                                  .analysis_options = cJSON_CreateObject(),
                                  .assignments = cJSON_CreateObject()};
    if (!options->analysis_options || !options->assignments) return treb_fail_memory(problem);
    if (operand == TREB_OPERAND_LESSON)
        return parse_lesson_argument(count, arguments, options, problem);
    treb_design_arguments parsed = {.assignments = options->assignments,
                                    .is_new_machine = operand == TREB_OPERAND_MEASUREMENTS};
    for (int option = 0, index = 0;
         (option = getopt_long(count, arguments, ":h", long_options, &index)) != -1;) {
        if (option >= ANALYSIS_OPTION) {
            add_analysis_option(long_options[index].name, options->analysis_options);
        } else if (!apply_option(option, arguments[optind - 1], &parsed, options, problem)) {
            return false;
        }
    }
    if (count - optind > 1) {
        return TREB_FAIL(problem, TREB_ERR_MALFORMED,
                         "Unexpected {1}: give one design, and quote a value with spaces.",
                         TREB_QUOTED(arguments[optind + 1]));
    }
    parsed.path = optind < count ? arguments[optind] : NULL;
    return options->shows_help ||
           treb_cli_load_design(&parsed, &options->design, &options->origin, problem);
}

const char *treb_cli_find_batch_option(const treb_cli_options *options) {
    if (options->designs_path) return "designs";
    return options->includes_loads ? "loads" : NULL;
}

const char *treb_cli_find_sweep_option(const treb_cli_options *options) {
    if (options->run_settings.thread_count > 0) return "threads";
    return options->run_settings.kernels ? "lanes" : NULL;
}

bool treb_cli_apply_language(int *count, char **arguments, treb_problem *problem) {
    static const char option[] = "--lang";
    int kept_count = 0;
    for (int i = 0; i < *count; i++) {
        const size_t name_length = strcspn(arguments[i], "=");
        if (name_length != strlen(option) || strncmp(arguments[i], option, name_length) != 0) {
            arguments[kept_count++] = arguments[i];
            continue;
        }
        const char *tags =
            arguments[i][name_length] ? &arguments[i][name_length + 1] : arguments[++i];
        const treb_language *language = NULL;
        if (!tags)
            return TREB_FAIL(problem, TREB_ERR_MALFORMED, "{1} needs a value.", TREB_TEXT(option));
        if (!treb_parse_language(tags, &language, problem)) return false;
        treb_use_language(language);
    }
    arguments[kept_count] = NULL;
    *count = kept_count;
    return true;
}
