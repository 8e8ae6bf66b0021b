// Parses an HTTP request's path, query and credentials, and checks its Host and Origin headers.
#pragma once

#include "daemon/rooms/room_name.h"
#include "daemon/transport/transport.h"
#include "format/units.h"

enum {
    TREB_MAX_HEADERS_SIZE = 16384 ///< Of one request, with its URL [bytes].
};

typedef struct treb_http_request {
    int method;                    ///< An LWSHUMETH_ value.
    char path[160];                ///< After any /r/ROOM prefix; empty if it is too long.
    treb_room_name room;           ///< From /r/ROOM, not validated; or empty.
    char token[TREB_SECRET_SIZE];  ///< From Authorization: Bearer; or empty.
    const treb_language *language; ///< From ?language=; English if none of its tags is known.
    treb_unit_system units;     ///< From ?units=, on a WebSocket; metric if that is not a system.
    bool accepts_gzip_messages; ///< From ?gzip=1, on a WebSocket.
    bool awaits_command;        ///< From ?wait=1, on a WebSocket.
    bool is_room_alias;         ///< The URL spelled `room`, a join code, in another case.
} treb_http_request;

treb_http_request treb_parse_http_request(struct lws *wsi);

/// Appends the request's query to `url`, with its "?" and percent-encoded. Omits arguments that
/// start with `omitted_prefix`, which may be NULL.
void treb_append_query(struct lws *wsi, const char *omitted_prefix, treb_buffer *url);

/// Returns whether the Host header names this daemon, which defends against DNS rebinding.
bool treb_is_host_allowed(struct lws *wsi, const treb_settings *settings);

/// Returns whether the Origin header is absent, or is this daemon's own origin.
bool treb_is_origin_allowed(struct lws *wsi, const treb_settings *settings);
