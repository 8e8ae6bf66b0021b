#include "daemon/config/settings.h"

#include "proto/join_code.h"
#include "store/files.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct daemon_option {
    const char *name;
    const char *value_name; ///< For the help; NULL for a flag.
    const char *help;
    const char *error_id; ///< The message for an invalid value; NULL for a number with no unit.
    bool (*parse)(const struct daemon_option *option, char *text, treb_settings *settings);
    size_t offset;
    int min, max;
} daemon_option;

static void *get_field(const daemon_option *option, treb_settings *settings) {
    return (char *)settings + option->offset;
}

static bool parse_flag(const daemon_option *option, char *text, treb_settings *settings) {
    const bool is_on = !text || strcmp(text, "1") == 0 || strcasecmp(text, "true") == 0;
    *(bool *)get_field(option, settings) = is_on;
    return is_on || strcmp(text, "0") == 0 || strcasecmp(text, "false") == 0;
}

static bool parse_number(const daemon_option *option, char *text, treb_settings *settings) {
    char *end = NULL;
    const long number = strtol(text, &end, 10);
    *(int *)get_field(option, settings) = (int)number;
    return end != text && *end == '\0' && number >= option->min && number <= option->max;
}

// NOLINTNEXTLINE(readability-non-const-parameter): other parsers of this type modify `text`.
static bool parse_text(const daemon_option *option, char *text, treb_settings *settings) {
    *(const char **)get_field(option, settings) = text;
    return text[0] != '\0';
}

static bool parse_host(const daemon_option *option, char *text, treb_settings *settings) {
    parse_text(option, strcmp(text, "localhost") == 0 ? "127.0.0.1" : text, settings);
    return treb_get_ip_version(settings->host) != 0;
}

/// Returns the end of the http or https origin that starts `text`, or NULL.
static char *find_origin_end(char *text) {
    if (strncmp(text, "http://", 7) != 0 && strncmp(text, "https://", 8) != 0) return NULL;
    char *authority = strstr(text, "//") + 2;
    const size_t length = strspn(authority, TREB_ROOM_NAME_CHARACTERS ".:[]*");
    return length > 0 && length < 256 ? &authority[length] : NULL;
}

static bool parse_public_url(const daemon_option *option, char *text, treb_settings *settings) {
    char *end = find_origin_end(text);
    if (!end || (*end && strcmp(end, "/") != 0)) return false;
    *end = '\0';
    return parse_text(option, text, settings);
}

/// Replaces the separators in `text` by spaces, as Content-Security-Policy requires.
static bool parse_frame_ancestors(const daemon_option *option, char *text,
                                  treb_settings *settings) {
    for (char *next = text; *next;) {
        next = find_origin_end(next);
        if (!next || !strchr("/, ", *next)) return false;
        for (; *next && strchr("/, ", *next); next++) {
            *next = ' ';
        }
    }
    return strlen(text) < 500 && parse_text(option, text, settings);
}

static bool parse_web_root(const daemon_option *option, char *text, treb_settings *settings) {
    treb_buffer page = {0};
    const bool has_index = treb_read_file(treb_append_to_path(text, "/index.html").text, &page);
    treb_buffer_free(&page);
    return has_index && parse_text(option, text, settings);
}

static bool parse_proxy(const daemon_option *option, char *text, treb_settings *settings) {
    (void)option;
    settings->has_proxy = true;
    return treb_parse_subnet(text, &settings->proxy);
}

static bool parse_shard_prefixes(const daemon_option *option, char *text, treb_settings *settings) {
    if (text[strspn(text, TREB_ROOM_NAME_CHARACTERS)] != '\0' ||
        !parse_text(option, text, settings))
        return false;
    for (const char *first = TREB_JOIN_CODE_ALPHABET; *first; first++) {
        if (treb_is_local_shard(settings, first) && strchr(TREB_NAME_ALPHABET, tolower(*first)))
            return true;
    }
    return false;
}

#define OFFSET(field) offsetof(treb_settings, field)
// clang-format off
static const daemon_option options[] = {
    {"host", "ADDRESS", "Listen here (default 127.0.0.1)", TREB_ID("{1} is {2}, but must be a numeric address, such as 127.0.0.1 or 0.0.0.0."), parse_host, OFFSET(host), 0, 0},
    {"port", "PORT", "Listen on this port (default 8080; 0 picks a free one)", NULL, parse_number, OFFSET(port), 0, 65535},
    {"lan", NULL, "Serve the local network, and give pupils its address", TREB_ID("{1} is {2}, but must be true or false."), parse_flag, OFFSET(serves_lan), 0, 0},
    {"public-url", "URL", "What visitors type, if a proxy or a name stands in front", TREB_ID("{1} is {2}, but must be like https://example.org, with no path."), parse_public_url, OFFSET(public_url), 0, 0},
    {"data", "DIR", "Keep rooms here (default ~/.local/state/trebuchet)", TREB_ID("{1} is {2}, but must be a folder."), parse_text, OFFSET(data_directory), 0, 0},
    {"web-root", "DIR", "Serve the web viewer from here, not the built-in copy", TREB_ID("{1} is {2}, but must be a folder that holds index.html."), parse_web_root, OFFSET(web_root), 0, 0},
    {"proxy", "NETWORK", "Believe X-Forwarded-For from this address or network", TREB_ID("{1} is {2}, but must be like 127.0.0.1 or 172.16.0.0/12."), parse_proxy, 0, 0, 0},
    {"embed-in", "ORIGINS", "Let these sites show the viewer in a frame", TREB_ID("{1} is {2}, but must be like https://school.example, or several such."), parse_frame_ancestors, OFFSET(frame_ancestors), 0, 0},
    {"letters", "LETTERS", "Serve only rooms whose names start with one of these", TREB_ID("{1} is {2}, but must be letters and digits, with a consonant or a digit from 2 to 9."), parse_shard_prefixes, OFFSET(shard_prefixes), 0, 0},
    {"max-connections", "N", "Connections at once (default 10000)", NULL, parse_number, OFFSET(max_connections), 1, 1000000},
    {"max-rooms", "N", "Rooms and classes in memory (default 10000)", NULL, parse_number, OFFSET(max_rooms), 1, 1000000},
    {"max-per-address", "N", "Connections, and rooms, for one address (default 2000)", NULL, parse_number, OFFSET(max_per_address), 1, 1000000},
    {"max-data", "MB", "Size of the database (default 4000)", TREB_ID("{1} is {2}, but must be a number of megabytes from {3} to {4}."), parse_number, OFFSET(max_megabytes), 1, 4000000},
    {"idle", "SECONDS", "An empty room leaves memory after this (default 600)", TREB_ID("{1} is {2}, but must be a number of seconds from {3} to {4}."), parse_number, OFFSET(idle_seconds), 1, 1000000},
    {"keep", "DAYS", "Delete rooms unchanged for this long (default 0: never)", TREB_ID("{1} is {2}, but must be a number of days from {3} to {4}."), parse_number, OFFSET(retention_days), 0, 100000},
    {"help", NULL, "Show this", NULL, parse_flag, OFFSET(shows_help), 0, 0},
    {"version", NULL, "Show the version", NULL, parse_flag, OFFSET(shows_version), 0, 0},
};
// clang-format on

void treb_print_options_help(void) {
    for (const daemon_option *option = options; option < &options[TREB_COUNT(options)]; option++) {
        const char *value_name = option->value_name ? option->value_name : "";
        const treb_string usage = treb_format_string("%s %s", option->name, value_name);
        printf("  --%-19s %s\n", usage.text, option->help);
    }
    puts(
        "\nEach option is also read from the environment: --public-url from TREBUCHET_PUBLIC_URL.");
}

static bool apply_option(const daemon_option *option, const char *source, char *text,
                         treb_settings *settings, treb_problem *problem) {
    const treb_string original = treb_format_string("%s", text ? text : "");
    if (option->parse(option, text, settings)) return true;
    const char *number_error_id = TREB_ID("{1} is {2}, but must be a number from {3} to {4}.");
    return TREB_FAIL(problem, TREB_ERR_VALUE, option->error_id ? option->error_id : number_error_id,
                     TREB_TEXT(source), TREB_QUOTED(original.text), TREB_INTEGER(option->min),
                     TREB_INTEGER(option->max));
}

/// An empty variable counts as unset, since Docker Compose passes an unset variable as empty.
static bool parse_environment(treb_settings *settings, treb_problem *problem) {
    for (const daemon_option *option = options; option->offset != OFFSET(shows_help); option++) {
        treb_string name = treb_format_string("TREBUCHET_%s", option->name);
        for (char *letter = name.text; *letter; letter++) {
            *letter = (char)(*letter == '-' ? '_' : toupper(*letter));
        }
        char *text = getenv(name.text);
        if (text && text[0] && !apply_option(option, name.text, text, settings, problem))
            return false;
    }
    return true;
}

static bool parse_arguments(int argc, char **argv, treb_settings *settings, treb_problem *problem) {
    // getopt_long() rejects an ambiguous prefix, such as --max, only if the options' values differ.
    const int first_value = 256;
    struct option long_options[TREB_COUNT(options) + 1] = {0};
    for (int i = 0; i < TREB_COUNT(options); i++) {
        long_options[i] = (struct option){options[i].name,
                                          options[i].value_name ? required_argument : no_argument,
                                          NULL, first_value + i};
    }
    for (int code = 0, index = 0;
         (code = getopt_long(argc, argv, ":h", long_options, &index)) != -1;) {
        const char *argument = argv[optind - 1];
        if (code == ':')
            return TREB_FAIL(problem, TREB_ERR_MALFORMED, "{1} needs a value.",
                             TREB_TEXT(treb_make_excerpt(argument).text));
        if (code == '?')
            return TREB_FAIL(problem, TREB_ERR_MALFORMED, "Unknown option {1}. Try --help.",
                             TREB_QUOTED(argument));
        settings->shows_help = settings->shows_help || code == 'h';
        if (code >= first_value &&
            !apply_option(&options[index], treb_format_string("--%s", options[index].name).text,
                          optarg, settings, problem))
            return false;
    }
    return true;
}

bool treb_parse_settings(int argc, char **argv, treb_settings *settings, treb_problem *problem) {
    *settings = (treb_settings){.port = 8080,
                                .max_connections = 10000,
                                .max_rooms = 10000,
                                .max_per_address = 2000,
                                .max_megabytes = 4000,
                                .idle_seconds = 600};
    if (!parse_environment(settings, problem) || !parse_arguments(argc, argv, settings, problem))
        return false;
    if (!settings->host) settings->host = settings->serves_lan ? "0.0.0.0" : "127.0.0.1";
    settings->operands = &argv[optind];
    settings->operand_count = argc - optind;
    return true;
}

bool treb_is_local_shard(const treb_settings *settings, const char *room_name) {
    const char *prefixes = settings->shard_prefixes;
    const int first = (unsigned char)room_name[0];
    return !prefixes || strchr(prefixes, tolower(first)) || strchr(prefixes, toupper(first));
}

static bool is_wildcard_host(const treb_settings *settings) {
    return strcmp(settings->host, "0.0.0.0") == 0 || strcmp(settings->host, "::") == 0;
}

const char *treb_get_local_address(const treb_settings *settings) {
    return is_wildcard_host(settings) ? "127.0.0.1" : settings->host;
}

static bool is_local_authority(const char *authority) {
    static const char *const prefixes[] = {"localhost", "127.", "[::1]", "0.0.0.0", "[::]"};
    for (int i = 0; i < TREB_COUNT(prefixes); i++) {
        const size_t length = strlen(prefixes[i]);
        if (strncmp(authority, prefixes[i], length) == 0 &&
            !isalpha((unsigned char)authority[length]))
            return true;
    }
    return false;
}

treb_string treb_format_origin(const char *host, int port) {
    return treb_format_string(treb_get_ip_version(host) == 6 ? "http://[%s]:%d" : "http://%s:%d",
                              host, port);
}

// A wildcard host yields a LAN address only with --lan: a container's addresses are unreachable.
treb_string treb_get_public_origin(const treb_settings *settings, int port) {
    const char *host = settings->serves_lan && is_wildcard_host(settings)
                           ? treb_os_get_lan_address()
                           : settings->host;
    const treb_string origin = settings->public_url ? treb_format_string("%s", settings->public_url)
                                                    : treb_format_origin(host, port);
    return is_local_authority(strstr(origin.text, "//") + 2) ? (treb_string){""} : origin;
}
