#include "app/options.h"

#include "model/quality.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

void view_options_print_help(void) {
    puts(
        "Usage: trebuchet-viewer [OPTION]... [URL]\n"
        "Joins a room, at the same http or https URL that a browser would use.\n"
        "With none, it joins http://127.0.0.1:8080/r/home, and runs a daemon for as long as it is\n"
        "open if none is there. TREBUCHET_PORT changes that port.\n\n"
        "  --open DESIGN      Open a design file or link in the room. A design's link may also\n"
        "                     be the URL, which makes a new room for it\n"
        "  --imperial         Show feet and pounds\n"
        "  --lang TAG         The language, such as de; by default the last one chosen with F3,\n"
        "                     or the system's\n"
        "  --reduced-motion   No camera shake or drift, softer moves, and the wide view\n"
        "  --quality LEVEL    Keep to lowest, low, medium, high or ultra, instead of adapting\n"
        "  --scale FACTOR     Size of the panels, from 0.5 to 4; by default it follows the "
        "display\n"
        "  --verbose          Print what is on show, and the frame rate, as they change\n"
        "  --help, --version\n\n"
        "In the window, F1 lists the keys.");
}

static view_string list_language_tags(void) {
    view_string tags = {""};
    const treb_language *language = NULL;
    for (int i = 0; (language = treb_get_offered_language(i)); i++) {
        tags = view_sprintf("%s%s%s", tags.text, i > 0 ? ", " : "", language->tag);
    }
    return tags;
}

/// Applies `option`, whose value is `optarg`. `option_text` names it in an error message.
static view_string apply_option(int option, const char *option_text, view_options *options) {
    char *end = NULL;
    if (option == 'r') options->reduced_motion = true;
    if (option == 'i') options->imperial = true;
    if (option == 'o') options->design = optarg;
    if (option == 'v') options->verbose = true;
    if (option == 'h') options->help = true;
    if (option == 'V') options->version = true;
    if (option == 'q') {
        options->quality = view_find_quality_level(optarg);
        if (options->quality < 0)
            return view_sprintf("--quality must be lowest, low, medium, high or ultra.");
    } else if (option == 'l') {
        options->language = treb_find_language(optarg);
        if (!options->language)
            return view_sprintf("--lang must be one of: %s.", list_language_tags().text);
    } else if (option == 's') {
        options->scale = strtof(optarg, &end);
        if (*end || !(options->scale >= 0.5F && options->scale <= 4.0F))
            return view_sprintf("--scale must be a number from 0.5 to 4.");
    } else if (option == ':' || option == '?') {
        return view_sprintf(option == ':' ? "%s needs a value."
                                          : "Unknown option \"%s\". Try --help.",
                            option_text);
    }
    return (view_string){""};
}

view_string view_options_parse(int count, char **arguments, view_options *options) {
    static const struct option long_options[] = {
        {"reduced-motion", no_argument, NULL, 'r'}, {"imperial", no_argument, NULL, 'i'},
        {"lang", required_argument, NULL, 'l'},     {"open", required_argument, NULL, 'o'},
        {"quality", required_argument, NULL, 'q'},  {"scale", required_argument, NULL, 's'},
        {"verbose", no_argument, NULL, 'v'},        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},        {0},
    };
    *options = (view_options){.quality = -1};
    for (int option = 0;
         (option = getopt_long(count, arguments, ":h", long_options, NULL)) != -1;) {
        const view_string error = apply_option(option, arguments[optind - 1], options);
        if (error.text[0]) return error;
    }
    if (count - optind > 1) return view_sprintf("Give one URL. Try --help.");
    options->has_url = optind < count;
    if (!options->has_url) return (view_string){""};
    const char *url_text = arguments[optind];
    const char *error = view_url_parse(url_text, &options->url);
    if (!options->design) options->design = view_find_design_fragment(url_text);
    return view_sprintf("%s", error ? error : "");
}
