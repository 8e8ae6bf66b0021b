#include "daemon/transport/http.h"

#include "daemon/limits/quotas.h"
#include "daemon/transport/admission.h"

#include <stdlib.h>
#include <strings.h>

enum {
    CHUNK_SIZE = 65536,
    CHUNK_TIMEOUT_SECONDS = 30,
    COMMAND_TIMEOUT_SECONDS = 120,
};

static const char common_headers[] =
    "Connection: close\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Referrer-Policy: no-referrer\r\n"
    "Permissions-Policy: camera=(), microphone=(), geolocation=()\r\n"
    "Content-Security-Policy: default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors ";

/// RFC 9110, section 15, and RFC 6585. An empty phrase is valid for any other `status`.
static const char *get_reason_phrase(int status) {
    static const char *const phrases[] = {
        [200] = "OK",
        [302] = "Found",
        [304] = "Not Modified",
        [400] = "Bad Request",
        [401] = "Unauthorized",
        [403] = "Forbidden",
        [404] = "Not Found",
        [405] = "Method Not Allowed",
        [409] = "Conflict",
        [411] = "Length Required",
        [413] = "Content Too Large",
        [421] = "Misdirected Request",
        [422] = "Unprocessable Content",
        [426] = "Upgrade Required",
        [429] = "Too Many Requests",
        [500] = "Internal Server Error",
        [503] = "Service Unavailable",
    };
    return status < TREB_COUNT(phrases) && phrases[status] ? phrases[status] : "";
}

static const treb_buffer *get_body(const treb_http_response *response) {
    return response->shared_body ? response->shared_body : &response->body;
}

/// Appends the next chunk of the body to the transport's output, and writes that output.
static int send_next_chunk(treb_http_exchange *exchange) {
    const treb_buffer *body = get_body(&exchange->response);
    const size_t remaining_size = body->size - exchange->sent_size;
    const size_t size = remaining_size < CHUNK_SIZE ? remaining_size : CHUNK_SIZE;
    if (size > 0)
        treb_buffer_append(&exchange->transport->output, body->data + exchange->sent_size, size);
    exchange->sent_size += size;
    if (!treb_transport_write(exchange->transport, exchange->wsi, LWS_WRITE_HTTP)) return -1;
    if (size == remaining_size) {
        treb_release_admission(exchange->transport, exchange->wsi);
        return -1;
    }

    // Unless the timeout is renewed, libwebsockets closes the connection 5 s after the request.
    lws_set_timeout(exchange->wsi, PENDING_TIMEOUT_HTTP_CONTENT, CHUNK_TIMEOUT_SECONDS);
    lws_callback_on_writable(exchange->wsi);
    return 0;
}

/// Charges `response` to the client's memory quota. Returns an error instead if it is over quota.
static treb_http_response charge_response(treb_http_exchange *exchange,
                                          treb_http_response response) {
    treb_problem problem;
    if (response.body.size > CHUNK_SIZE &&
        !treb_check_unsent_memory(exchange->transport->settings, exchange->client, &problem)) {
        treb_buffer_free(&response.body);
        return treb_make_problem_response(&problem);
    }
    treb_client_charge_memory(exchange->client, &exchange->charged_size, response.body.size);
    return response;
}

static int send_response(treb_http_exchange *exchange, treb_http_response response) {
    response = exchange->response = charge_response(exchange, response);
    if (response.status == 0) { // The command is queued, or its reply is deferred.
        lws_set_timeout(exchange->wsi, PENDING_TIMEOUT_HTTP_CONTENT, COMMAND_TIMEOUT_SECONDS);
        return 0;
    }
    if (response.body.failed) return -1;

    const size_t size = get_body(&response)->size;
    const char *frame_ancestors = exchange->transport->settings->frame_ancestors;
    treb_buffer *output = treb_transport_begin_write(exchange->transport);
    treb_buffer_printf(output, "HTTP/1.1 %d %s\r\n", response.status,
                       get_reason_phrase(response.status));
    if (response.status == 302)
        treb_buffer_printf(output, "Location: %s\r\n", treb_buffer_get_text(&response.body));
    treb_buffer_printf(output, "Cache-Control: %s\r\n",
                       response.cache_control ? response.cache_control : "no-cache, private");
    treb_buffer_printf(output, "Content-Type: %s\r\nContent-Length: %zu\r\n%s%s\r\n%s\r\n",
                       response.content_type, size, common_headers,
                       frame_ancestors ? frame_ancestors : "'none'", response.headers);
    if (exchange->request.method == LWSHUMETH_HEAD || response.status == 304)
        exchange->sent_size = size;
    return send_next_chunk(exchange);
}

/// Returns an error response, or status 0 if `request` is acceptable.
static treb_http_response validate_request(struct lws *wsi, const treb_http_request *request) {
    const treb_settings *settings = treb_get_transport(wsi)->settings;
    const char *room_name = request->room.text;
    treb_problem problem;
    if (!treb_is_host_allowed(wsi, settings)) {
        return treb_make_error_response(
            403, "foreign_host",
            "The daemon does not know itself by that name. Use its numeric address, "
            "or start it with --public-url.");
    }
    if (!treb_is_origin_allowed(wsi, settings)) {
        return treb_make_error_response(403, "foreign_origin",
                                        "Pages from other sites may not use this daemon.");
    }
    if (room_name[0] && !treb_check_room_name(room_name, &problem))
        return treb_make_error_response(404, "bad_room_name", problem.message);
    if (room_name[0] && !treb_is_local_shard(settings, room_name)) {
        return treb_make_error_response(
            421, "wrong_daemon",
            "That room belongs to another daemon. The proxy's table is wrong.");
    }
    return (treb_http_response){0};
}

static treb_http_response read_content_length(struct lws *wsi, size_t *content_length) {
    char length[24];
    if (lws_hdr_copy(wsi, length, sizeof length, WSI_TOKEN_HTTP_CONTENT_LENGTH) <= 0 ||
        length[strspn(length, "0123456789")] != '\0') {
        return treb_make_error_response(411, "length_required", "A POST needs a Content-Length.");
    }
    if (strtod(length, NULL) > TREB_MAX_COMMAND_SIZE)
        return treb_make_error_response(413, "too_large", treb_format_size_error().text);
    *content_length = strtoul(length, NULL, 10);
    return (treb_http_response){0};
}

/// Sends the interim response for which a client with "Expect: 100-continue" delays its body.
static int send_continue(treb_transport *transport, struct lws *wsi) {
    char expectation[sizeof "100-continue"] = "";
    char version[sizeof "HTTP/1.0"] = "";
    lws_hdr_copy(wsi, expectation, sizeof expectation, WSI_TOKEN_HTTP_EXPECT);
    lws_hdr_copy(wsi, version, sizeof version, WSI_TOKEN_HTTP);
    if (strcasecmp(expectation, "100-continue") != 0 || strcmp(version, "HTTP/1.0") == 0) return 0;
    treb_buffer_printf(treb_transport_begin_write(transport), "HTTP/1.1 100 Continue\r\n\r\n");
    return treb_transport_write(transport, wsi, LWS_WRITE_HTTP) ? 0 : -1;
}

static int dispatch_request(treb_http_exchange *exchange) {
    return send_response(exchange, treb_route_request(exchange->wsi, &exchange->request,
                                                      &exchange->body, &exchange->command));
}

int treb_http_open_exchange(struct lws *wsi, treb_http_exchange **slot) {
    treb_http_exchange *exchange = *slot ? NULL : calloc(1, sizeof *exchange);
    if (!exchange) return -1;
    *slot = exchange;
    treb_transport *transport = treb_get_transport(wsi);
    *exchange = (treb_http_exchange){wsi, transport, .request = treb_parse_http_request(wsi)};
    const bool is_post = exchange->request.method == LWSHUMETH_POST;

    treb_problem problem;
    treb_http_response error = treb_admit_connection(transport, wsi, &problem)
                                   ? validate_request(wsi, &exchange->request)
                                   : treb_make_problem_response(&problem);
    exchange->client = treb_get_client(wsi);
    if (error.status == 0 && is_post) error = read_content_length(wsi, &exchange->content_length);
    if (error.status != 0) return send_response(exchange, error);

    exchange->awaits_body = is_post;
    return is_post ? send_continue(transport, wsi) : dispatch_request(exchange);
}

// libwebsockets 4.3 delivers bytes beyond Content-Length as body, and then reports no completion.
int treb_http_receive_body(treb_http_exchange *exchange, const void *chunk, size_t size) {
    const size_t missing_size = exchange->content_length - exchange->body.size;
    const size_t body_size = size < missing_size ? size : missing_size;
    if (body_size > 0) treb_buffer_append(&exchange->body, chunk, body_size);
    exchange->discarded_size += size - body_size;
    if (exchange->body.failed || exchange->discarded_size > TREB_MAX_COMMAND_SIZE) return -1;
    return size > missing_size ? treb_http_complete_body(exchange) : 0;
}

int treb_http_complete_body(treb_http_exchange *exchange) {
    if (!exchange->awaits_body) { // The library has just cleared the response's timeout.
        lws_set_timeout(exchange->wsi, PENDING_TIMEOUT_HTTP_CONTENT, COMMAND_TIMEOUT_SECONDS);
        return 0;
    }
    exchange->awaits_body = false;
    return dispatch_request(exchange);
}

int treb_http_handle_writable(treb_http_exchange *exchange) {
    if (treb_http_command_has_reply(&exchange->command))
        return send_response(exchange, treb_take_command_response(&exchange->command));
    if (exchange->response.status == 0) return 0;
    treb_transport_begin_write(exchange->transport);
    return send_next_chunk(exchange);
}

void treb_http_close_exchange(treb_http_exchange **slot) {
    treb_http_exchange *exchange = *slot;
    treb_http_command_close(&exchange->command);
    treb_client_charge_memory(exchange->client, &exchange->charged_size, 0);
    treb_buffer_free(&exchange->body);
    treb_buffer_free(&exchange->response.body);
    free(exchange);
    *slot = NULL;
}

int treb_http_confirm_upgrade(struct lws *wsi, char *protocol) {
    if (strcasecmp(protocol, "h2c") == 0) {
        protocol[0] = '\0'; // The library compares it again, and has no option to decline h2c.
        return 0;
    }
    treb_http_exchange exchange = {wsi, treb_get_transport(wsi),
                                   .request = treb_parse_http_request(wsi)};
    const treb_http_request *request = &exchange.request;
    treb_http_response error = validate_request(wsi, request);
    const bool is_websocket_path = request->room.text[0] && strcmp(request->path, "/ws") == 0;
    if (error.status == 0 && (!is_websocket_path || strcasecmp(protocol, "websocket") != 0)) {
        error = treb_make_error_response(400, "bad_upgrade",
                                         "The only upgrade is to a WebSocket, at /r/ROOM/ws.");
    }
    if (error.status == 0) return 0;

    send_response(&exchange, error);
    treb_buffer_free(&exchange.response.body);
    return -1;
}
