// The table of HTTP routes, and the response of each.
#pragma once

#include "daemon/transport/http_command.h"
#include "daemon/transport/request.h"
#include "daemon/transport/response.h"

/// `body` is that of a POST, or empty. Returns status 0 if it has queued `*command`.
treb_http_response treb_route_request(struct lws *wsi, const treb_http_request *request,
                                      const treb_buffer *body, treb_http_command *command);

/// Closes `command`, which must have its reply, and returns that reply as a response.
treb_http_response treb_take_command_response(treb_http_command *command);
