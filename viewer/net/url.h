// Parses and formats the URL of a room.
#pragma once

#include "model/util.h"

typedef struct view_url {
    bool is_secure;
    char authority[264]; ///< The host and optional port, as typed.
    char host[256];      ///< The host, without port or brackets.
    int port;
    char room[65]; ///< The room's name; empty if the path has none.
} view_url;

/// Parses `text` into `*url`; the scheme defaults to http. Returns an error message, or NULL.
const char *view_url_parse(const char *text, view_url *url);

/// Returns the scheme and authority of `url`, with no trailing slash.
view_string view_url_format_origin(const view_url *url);
view_string view_url_format(const view_url *url);

/// Returns the fragment of `text`, from its `#`, if it holds a design; otherwise NULL.
const char *view_find_design_fragment(const char *text);
