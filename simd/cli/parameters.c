#include "cli/parameters.h"

#include "format/design_url.h"

#include <string.h>

static treb_short_string format_value(const treb_param *param, double value,
                                      treb_unit_system units) {
    if (param->kind != TREB_PARAM_NUMBER || value == TREB_AUTO)
        return treb_format_param_value(param, value);
    return treb_format_setting_in(treb_get_input_unit(units, param->unit), value);
}

static treb_string format_limits(const treb_param *param, treb_unit_system units) {
    if (param->kind == TREB_PARAM_NUMBER || param->kind == TREB_PARAM_INTEGER) {
        return treb_format_message(
            TREB_MESSAGE("{1} to {2}",
                         TREB_TEXT(format_value(param, param->limits.min, units).text),
                         TREB_TEXT(format_value(param, param->limits.max, units).text)),
            units);
    }
    treb_message names = TREB_LIST(", ", " or ");
    for (int value = 0; value <= param->limits.max; value++) {
        treb_message_append(&names, TREB_TEXT(format_value(param, value, units).text));
    }
    return treb_format_message(names, units);
}

bool treb_cli_reject_unused_options(const treb_cli_options *options, bool is_format_supported,
                                    treb_problem *problem) {
    const cJSON *first_option = options->analysis_options->child;
    const char *unused_option =
        first_option ? first_option->string : treb_cli_find_sweep_option(options);
    if (!unused_option) unused_option = treb_cli_find_batch_option(options);
    if (!unused_option && is_format_supported) return true;

    const treb_short_string flag = treb_cli_replace_character(
        unused_option ? unused_option : treb_get_output_extension(options->output.format), '_',
        '-');
    return TREB_FAIL(problem, TREB_ERR_UNKNOWN_KEY, "This command takes no --{1}.",
                     TREB_TEXT(flag.text));
}

bool treb_cli_print_parameters(treb_cli_options *options, treb_buffer *out, treb_problem *problem) {
    const treb_output_options output = options->output;
    const bool is_json = output.format == TREB_OUTPUT_JSON;
    if (!treb_cli_reject_unused_options(options, is_json || output.format == TREB_OUTPUT_TEXT,
                                        problem))
        return false;
    if (is_json) {
        treb_design_write_file(&options->design, out);
        return true;
    }
    treb_buffer_printf(out, "%s\n| --- | --- | --- | --- |\n",
                       _("| Key | Value | Limits | Meaning |"));
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        const double value = treb_param_get(param, &options->design.config);
        treb_buffer_printf(out, "| `%s` | %s | %s | %s |\n", param->key,
                           format_value(param, value, output.units).text,
                           format_limits(param, output.units).text, treb_translate(param->help));
    }
    return true;
}

bool treb_cli_print_link(treb_cli_options *options, treb_buffer *out, treb_problem *problem) {
    if (!treb_cli_reject_unused_options(options, options->output.format == TREB_OUTPUT_TEXT,
                                        problem))
        return false;
    treb_buffer_printf(out, "http://127.0.0.1:8080");
    treb_design_write_url(&options->design, out);
    treb_buffer_printf(out, "\n");
    return true;
}
