// The life cycle of one HTTP request and its response. An int result is for the libwebsockets
// callback: −1 closes the connection. There is no keep-alive. On a reused connection, version 4.1
// loops for ever on a pipelined request with a body, and frees the headers of an unknown upgrade
// before it passes them to the callback.
#pragma once

#include "daemon/transport/routes.h"

typedef struct treb_http_exchange {
    struct lws *wsi;
    treb_transport *transport;
    treb_client *client;
    treb_http_request request;
    treb_buffer body;
    size_t content_length; ///< Of a POST; otherwise 0.
    size_t discarded_size; ///< Bytes received beyond `content_length`.
    bool awaits_body;
    treb_http_command command;
    treb_http_response response;
    size_t charged_size; ///< Its part of `client->unsent_memory`.
    size_t sent_size;    ///< Of the response's body.
} treb_http_exchange;

/// Allocates an exchange in `*slot`, which must be NULL, and handles the request's headers.
int treb_http_open_exchange(struct lws *wsi, treb_http_exchange **slot);
int treb_http_receive_body(treb_http_exchange *exchange, const void *chunk, size_t size);
int treb_http_complete_body(treb_http_exchange *exchange);
int treb_http_handle_writable(treb_http_exchange *exchange);
void treb_http_close_exchange(treb_http_exchange **slot);

/// Allows an upgrade to a WebSocket, or sends an error. `protocol` is the library's own copy of the
/// Upgrade header. An offer of h2c is erased from it, and the request continues as HTTP/1.1.
int treb_http_confirm_upgrade(struct lws *wsi, char *protocol);
