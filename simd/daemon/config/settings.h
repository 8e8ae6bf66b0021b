// The daemon's settings, parsed from its environment and its command line.
#pragma once

#include "daemon/os/network.h"
#include "engine/error.h"

/// For generated room names and secrets. It omits letters that are easily misread.
#define TREB_NAME_ALPHABET "0123456789abcdefghjkmnpqrstvwxyz"

typedef struct treb_settings {
    const char *host; ///< A numeric address.
    int port;
    bool serves_lan;
    const char *public_url;      ///< Scheme and authority only; or NULL.
    const char *web_root;        ///< NULL to serve the embedded viewer.
    const char *data_directory;  ///< NULL until treb_resolve_data_directory(), unless given.
    const char *frame_ancestors; ///< The origins that may embed the viewer, or NULL.
    const char *shard_prefixes;  ///< The first letters of the room names served; NULL for all.
    bool has_proxy;
    treb_subnet proxy;

    int max_connections, max_rooms, max_per_address, max_megabytes;
    int idle_seconds;
    int retention_days; ///< 0 if rooms never expire.
    bool shows_help, shows_version;
    char **operands; ///< The arguments after the options: any subcommand, and its argument.
    int operand_count;
} treb_settings;

bool treb_parse_settings(int argc, char **argv, treb_settings *settings, treb_problem *problem);
void treb_print_options_help(void);

/// Returns whether `room_name` belongs to this daemon, and not to another shard.
bool treb_is_local_shard(const treb_settings *settings, const char *room_name);

/// Returns the address at which this machine can reach the daemon.
const char *treb_get_local_address(const treb_settings *settings);

/// Returns "http://HOST:PORT", with brackets around an IPv6 `host`.
treb_string treb_format_origin(const char *host, int port);

/// Returns the URL at which other devices can reach the daemon, or "" if none is known.
treb_string treb_get_public_origin(const treb_settings *settings, int port);
