#include "daemon/transport/listener.h"

#include "daemon/transport/admission.h"
#include "daemon/transport/http.h"
#include "daemon/transport/websocket.h"

#include <errno.h>

/// `http` is allocated on demand, since most long-lived connections are WebSockets.
typedef struct connection_state {
    treb_http_exchange *http;
    treb_websocket socket;
} connection_state;

static int handle_http_event(struct lws *wsi, enum lws_callback_reasons reason,
                             connection_state *state, void *in, size_t length) {
    if (reason == LWS_CALLBACK_HTTP) return treb_http_open_exchange(wsi, &state->http);
    if (!state || !state->http) return 0;
    if (reason == LWS_CALLBACK_HTTP_BODY) return treb_http_receive_body(state->http, in, length);
    if (reason == LWS_CALLBACK_HTTP_BODY_COMPLETION) return treb_http_complete_body(state->http);
    if (reason == LWS_CALLBACK_HTTP_WRITEABLE) return treb_http_handle_writable(state->http);
    if (reason == LWS_CALLBACK_HTTP_DROP_PROTOCOL || reason == LWS_CALLBACK_CLOSED_HTTP)
        treb_http_close_exchange(&state->http);
    return 0;
}

static int handle_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                        size_t length) {
    treb_transport *transport = treb_get_transport(wsi);
    connection_state *state = user;
    switch (reason) {
    case LWS_CALLBACK_FILTER_NETWORK_CONNECTION: // accept() spins without descriptors.
        return !treb_filter_connection(transport, (int)(intptr_t)in);
    case LWS_CALLBACK_SERVER_NEW_CLIENT_INSTANTIATED:
        treb_poller_reset_descriptor(&transport->poller, lws_get_socket_fd(wsi));
        return !treb_register_connection(transport, wsi);
    case LWS_CALLBACK_WSI_DESTROY:
        treb_unregister_connection(transport, wsi);
        return 0;
    case LWS_CALLBACK_RAW_RX_FILE:
        transport->handle_readable(transport, lws_get_socket_fd(wsi));
        return 0;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return treb_http_confirm_upgrade(wsi, in);
    case LWS_CALLBACK_ESTABLISHED:
        treb_websocket_open(transport, wsi, &state->socket);
        return 0;
    case LWS_CALLBACK_RECEIVE:
        return treb_websocket_receive(transport, &state->socket, in, length);
    case LWS_CALLBACK_RECEIVE_PONG:
        treb_websocket_receive_pong(transport, &state->socket);
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return treb_websocket_handle_writable(transport, &state->socket);
    case LWS_CALLBACK_CLOSED:
        treb_websocket_handle_closed(transport, &state->socket);
        return 0;
    default:
        return handle_http_event(wsi, reason, state, in, length);
    }
}

static struct lws_vhost *create_vhost(treb_transport *transport) {
    static const struct lws_protocols protocols[] = {
        {.name = "trebuchet",
         .callback = handle_event,
         .per_session_data_size = sizeof(connection_state),
         .rx_buffer_size = 512, // For each WebSocket; nearly every command fits [bytes].
         .tx_packet_size = INT32_MAX / 2},
        {0},
    };
    static const lws_retry_bo_t idle_policy = {0}; // Disables the library's keepalive.
    // Unless IPv6 is disabled, libwebsockets binds an IPv4 `iface` to every address.
    const bool is_ipv4 = treb_get_ip_version(transport->settings->host) == 4;
    const struct lws_context_creation_info info = {
        .iface = transport->settings->host,
        .port = transport->settings->port,
        .protocols = protocols,
        .user = transport,
        .gid = -1,
        .uid = -1,
        .max_http_header_data = TREB_MAX_HEADERS_SIZE,
        .retry_and_idle_policy = &idle_policy,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_VALIDATE_UTF8 |
                   LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND |
                   (is_ipv4 ? LWS_SERVER_OPTION_DISABLE_IPV6 : 0),
    };
    lws_set_log_level(0, NULL);
    transport->context = lws_create_context(&info);
    return transport->context ? lws_create_vhost(transport->context, &info) : NULL;
}

void treb_listener_poll(treb_transport *transport, double timeout) {
    treb_poller_activate(&transport->poller, timeout);
    lws_service(transport->context, 0);
    treb_poller_deactivate();
}

bool treb_listener_watch(struct lws_vhost *listener, int descriptor) {
    const lws_sock_file_fd_type file = {.filefd = descriptor};
    return descriptor >= 0 &&
           lws_adopt_descriptor_vhost(listener, LWS_ADOPT_RAW_FILE_DESC, file, "trebuchet", NULL);
}

static const char *get_listen_error_id(int error) {
    if (error == 0)
        return TREB_ID("Cannot listen on {1} port {2}: the network library would not start.");
    if (error != EADDRINUSE) return TREB_ID("Cannot listen on {1} port {2}: {3}.");
    return TREB_ID("Cannot listen on {1} port {2}: the port is already in use; stop what has it, "
                   "or choose another with --port.");
}

struct lws_vhost *treb_listener_open(treb_transport *transport, treb_problem *problem) {
    const treb_settings *settings = transport->settings;
    struct lws_vhost *listener = create_vhost(transport);
    if (listener) return listener;
    const int error = treb_os_probe_bind(settings->host, settings->port);
    TREB_FAIL(problem, TREB_ERR_VALUE, get_listen_error_id(error), TREB_TEXT(settings->host),
              TREB_INTEGER(settings->port), TREB_TEXT(strerror(error)));
    return NULL;
}
