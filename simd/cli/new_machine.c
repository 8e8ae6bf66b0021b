#include "cli/new_machine.h"

#include "cli/parameters.h"
#include "engine/config/scatter.h"
#include "report/assumptions.h"

static void write_text(const treb_cli_options *options, const treb_recording *shot,
                       treb_buffer *out) {
    const treb_config *config = &options->design.config;
    treb_page page = {.units = treb_get_local_units(&options->output),
                      .text_writer = &(treb_text_writer){.out = out}};
    treb_page_add_assumptions(&page, &options->origin.entered, config);
    treb_page_add_message(&page, "text", treb_describe_bolted_lever(config));
    treb_page_add_message(&page, "text", treb_describe_new_throw(shot));
    treb_page_add_text(&page, "text",
                       _("Use --set for any value that you know better. --json prints the design "
                         "file, which every command accepts."));
}

bool treb_cli_print_new_machine(treb_cli_options *options, treb_buffer *out,
                                treb_problem *problem) {
    const bool is_json = options->output.format == TREB_OUTPUT_JSON;
    if (!treb_cli_reject_unused_options(
            options, is_json || options->output.format == TREB_OUTPUT_TEXT, problem))
        return false;
    const treb_config nominal = treb_remove_scatter(&options->design.config);
    treb_recording *shot = treb_simulate_shot(&nominal, &treb_level_ground, problem);
    if (!shot) return false;
    if (is_json) {
        treb_design_write_file(&options->design, out);
    } else {
        write_text(options, shot, out);
    }
    treb_recording_release(shot);
    return true;
}
