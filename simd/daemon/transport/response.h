// An HTTP response, and those that report errors.
#pragma once

#include "engine/error.h"
#include "proto/buffer.h"

typedef struct treb_http_response {
    int status; ///< 0 if there is no response yet.
    const char *content_type;
    char headers[160];              ///< Any further headers, each ending in CRLF.
    treb_buffer body;               ///< Owned. For status 302, it is also the Location.
    const treb_buffer *shared_body; ///< If set, replaces `body`, and outlives the response.
    const char *cache_control;      ///< If NULL, a cache must revalidate it, and not share it.
} treb_http_response;

int treb_get_http_status(treb_status status);

/// Returns a response whose body is the protocol's `error` message.
treb_http_response treb_make_error_response(int status, const char *code, const char *message);
treb_http_response treb_make_problem_response(const treb_problem *problem);
treb_http_response treb_make_not_found_response(void);
