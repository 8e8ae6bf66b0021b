#include "cli/help.h"

#include "cli/commands.h"
#include "document/line_breaking.h"
#include "engine/config/new_machine.h"
#include "report/registry.h"

#include <string.h>

static const int line_width = 80;
static const int term_width = 20;

typedef struct option_help {
    const char *commands; ///< A comma-separated list, or NULL for every subcommand with a design.
    const char *syntax;
    const char *description; ///< Untranslated.
} option_help;

// clang-format off
static const option_help options[] = {
    {NULL, "DESIGN", TREB_ID("A JSON file of parameters (- reads stdin), or a link: ours or VirtualTrebuchet's")},
    {NULL, "--preset NAME", TREB_ID("Start from a preset; the default is stormwind")},
    {NULL, "--set KEY=VALUE", TREB_ID("Change one parameter; `trebuchet parameters` lists them. Units are understood: \"6 ft 9 in\", 98lb. These keys set several: projectile=pumpkin, arm_stock=4x4, axle_stock=\"2 in pipe\", hinge_stock=\"1 in pipe\", bearings=greased")},
    {NULL, "--kind KIND", TREB_ID("Then convert it, keeping its long arm, weight and stone: standard, wheeled, propped, floating_arm or whipper")},
    {NULL, "--json, --csv, --svg", TREB_ID("Print this format instead of text, if the command has it")},
    {NULL, "--units SYSTEM", TREB_ID("Show metric or imperial units. What you type stays metric unless it names its unit")},
    {NULL, "--lang LANGUAGE", TREB_ID("Print text and CSV, and read typed numbers, in a language such as de. The default is English, whatever the system's locale")},
    {"shoot", "--rate HZ", TREB_ID("Make the CSV or JSON a time series, with rates, accelerations and forces")},
    {"shoot", "--until TIME|release", TREB_ID("End the time series before the impact")},
    {"survey, cliffs", "--from, --to, --step ANGLE", TREB_ID("The pin angles; by default, -90 to 40 by 0.25")},
    {"aim, scatter", "--target NAME", TREB_ID("What to aim at: gate, wall, tower or shields")},
    {"aim, scatter", "--distance LENGTH, --bearing ANGLE", TREB_ID("A point to aim at instead")},
    {"scatter", "--shots N", TREB_ID("How many shots to fire")},
    {"scatter", "--radius LENGTH", TREB_ID("How near the point is a hit")},
    {"pin-for", "--angle ANGLE", TREB_ID("The launch angle")},
    {"sweep", "--vary KEY=FROM:TO:COUNT, --vary KEY=A,B,C", TREB_ID("A parameter and its values; up to eight times")},
    {"sweep", "--pin set|best", TREB_ID("Keep the pin as it is set, or retune it at each point")},
    {"sweep", "--top N", TREB_ID("Print only the N best")},
    {"sweep", "--lanes N", TREB_ID("Use narrower vectors than the widest, with the same results")},
    {"sweep, batch", "--threads N", TREB_ID("Use so many threads; by default, one for each processor")},
    {"sweep, optimise", "--goal range|efficiency", TREB_ID("What counts as best")},
    {"optimise", "--vary KEY=FROM:TO", TREB_ID("A parameter and its bounds; up to eight times")},
    {"optimise", "--max-axle-force FORCE, --max-tension FORCE, --max-bending-moment MOMENT", TREB_ID("Caps on the worst loads of any pin")},
    {"optimise", "--checks auto|all|none", TREB_ID("The build checks to pass. auto is all if the design gives a material, and else the box's clearances")},
    {"optimise", "--beam scaled|fixed", TREB_ID("Whether the beam's mass follows its length")},
    {"optimise, build-sheet, calibrate", "--save FILE", TREB_ID("Write the resulting design")},
    {"calibrate", "--throws FILE", TREB_ID("CSV with a row for each throw, and the columns range, optionally flight_time, and any parameters (- reads stdin)")},
    {"range-card", "--adjust KEY[=FROM:TO]", TREB_ID("What to adjust, and its bounds; by default, the pin")},
    {"range-card", "--distances FROM:TO:COUNT", TREB_ID("The distances; or \"50 to 120 by 10 ft\", or a list")},
    {"range-card", "--weights LIST, --box-mass MASS", TREB_ID("The weights that you have, as \"2x45 lb, 25 lb\", and the empty box")},
    {"range-card", "--target-height LENGTH", TREB_ID("The target's height above the machine's ground")},
    {"batch", "--designs FILE", TREB_ID("CSV with a column for each parameter to set (- reads stdin)")},
    {"batch", "--loads", TREB_ID("Add the peak loads, which takes several times as long")},
};
// clang-format on

static const struct {
    const char *command;
    const char *arguments;
} examples[] = {
    {"shoot", "--preset loose --set sling_length=4 --set pin_angle=-60"},
    {"survey", "--preset garden --svg > dial.svg"},
    {"aim", "--target gate --set wind_speed=10 --set wind_direction=90"},
    {"sweep", "--vary sling_length=5:12:100 --vary pin_angle=-80:20:100 --svg > map.svg"},
    {"optimise", "--vary sling_length=5:12 --vary pin_angle=-90:40 --max-tension 18kN"},
    {"scatter", "--set gust_speed=2 --set release_scatter=1"},
};

static double measure_text(const char *text, size_t length) {
    return treb_utf8_count_characters(text, length);
}

/// Writes `term`, and the translation of `description` wrapped in a second column.
static void write_entry(const char *term, const char *description, treb_buffer *out) {
    const char *first_column = term;
    if ((int)strlen(term) > term_width) {
        treb_buffer_printf(out, "  %s\n", term);
        first_column = "";
    }
    for (const char *text = treb_translate(description); *text; first_column = "") {
        const size_t length =
            treb_find_line_length(text, line_width - term_width - 4, measure_text);
        treb_buffer_printf(out, "  %-*s  %.*s\n", term_width, first_column, (int)length, text);
        text = treb_find_next_line(text, length);
    }
}

static void write_usage(const char *command, treb_buffer *out) {
    const treb_message usage = TREB_MESSAGE(
        "Usage: trebuchet {1} [DESIGN | --preset NAME] [OPTION]...", TREB_TEXT(command));
    treb_buffer_printf(out, "%s\n", treb_format_message(usage, TREB_METRIC).text);
}

static void write_options_heading(const char *commands, treb_buffer *out) {
    const treb_message heading =
        commands ? TREB_MESSAGE("Options of {1}:", TREB_TEXT(commands)) : TREB_MESSAGE("Options:");
    treb_buffer_printf(out, "\n%s\n", treb_format_message(heading, TREB_METRIC).text);
}

/// Writes the examples of the subcommand `name`, or all of them if `name` is NULL.
static void write_examples(const char *name, treb_buffer *out) {
    for (int i = 0, count = 0; i < TREB_COUNT(examples); i++) {
        if (name && strcmp(name, examples[i].command) != 0) continue;
        if (count++ == 0) treb_buffer_printf(out, "\n%s\n", _("Examples:"));
        treb_buffer_printf(out, "  trebuchet %s %s\n", examples[i].command, examples[i].arguments);
    }
}

void treb_cli_write_help(treb_buffer *out) {
    write_usage(_("COMMAND"), out);
    treb_buffer_printf(out, "\n%s\n", _("Commands:"));
    for (const treb_analysis *const *analysis = treb_analyses; *analysis; analysis++) {
        write_entry((*analysis)->name, (*analysis)->description, out);
    }
    for (const treb_cli_command *command = treb_cli_commands; command->name; command++) {
        write_entry(command->name, command->description, out);
    }

    write_options_heading(NULL, out);
    write_entry("--help", TREB_ID("Show this; after a command, only what applies to it"), out);
    write_entry("--version", TREB_ID("Show the version"), out);
    const char *group = "";
    for (const option_help *option = options; option < &options[TREB_COUNT(options)]; option++) {
        if (option->commands && strcmp(option->commands, group) != 0) {
            group = option->commands;
            write_options_heading(group, out);
        }
        write_entry(option->syntax, option->description, out);
    }

    treb_buffer_printf(out, "\n%s\n", _("Presets:"));
    for (int i = 0; i < TREB_PRESET_COUNT; i++) {
        write_entry(treb_presets[i].name, treb_presets[i].label, out);
    }
    write_entry(treb_new_preset.name,
                TREB_ID("No machine: give every measurement, and the rest is derived"), out);
    write_examples(NULL, out);
    treb_buffer_printf(out, "\n%s\n",
                       _("A misfire is a result and exits with 0. Bad input exits with 2."));
}

static bool lists_command(const char *commands, const char *name) {
    return strstr(treb_format_string(" %s,", commands).text, treb_format_string(" %s,", name).text);
}

void treb_cli_write_command_help(const char *name, const char *description, treb_buffer *out) {
    write_usage(name, out);
    treb_buffer_printf(out, "%s\n", treb_translate(description));
    write_options_heading(NULL, out);
    const option_help *end = &options[TREB_COUNT(options)];
    for (const option_help *option = options; option < end; option++) {
        if (option->commands && lists_command(option->commands, name))
            write_entry(option->syntax, option->description, out);
    }
    for (const option_help *option = options; option < end; option++) {
        if (!option->commands) write_entry(option->syntax, option->description, out);
    }
    write_examples(name, out);
}
