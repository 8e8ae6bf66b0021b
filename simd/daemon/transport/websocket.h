// One session's WebSocket: framing, flow control, pings and the command rate limit. An int result
// is for the libwebsockets callback: −1 closes the connection.
#pragma once

#include "daemon/transport/transport.h"
#include "session/session.h"

typedef struct treb_websocket {
    struct lws *wsi;
    treb_room_entry *room; ///< NULL until its queued join has been executed.
    treb_session session;
    const treb_language *initial_language; ///< From its URL.
    treb_unit_system initial_units;        ///< From its URL.
    int compressible_count;                ///< How many more messages may be gzipped.
    bool awaits_command; ///< Only `hello` is sent until a command has been executed.
    LIST_ENTRY(treb_websocket) room_link;

    treb_buffer input; ///< The command so far; before the join, the room's name.
    treb_queue_entry queue_entry;
    treb_rate_limiter command_limiter;
    bool is_rx_paused;

    size_t unsent_size; ///< An upper bound on what libwebsockets has buffered [bytes].
    struct treb_send_queue *send_queue; ///< The one that it is in, or NULL.
    TAILQ_ENTRY(treb_websocket) send_link;
    treb_keepalive_entry keepalive_entry;
    int close_status; ///< If not 0, the connection is closing, and `input` is the reason.
} treb_websocket;

void treb_websocket_open(treb_transport *transport, struct lws *wsi, treb_websocket *socket);
int treb_websocket_receive(treb_transport *transport, treb_websocket *socket, const void *fragment,
                           size_t size);
void treb_websocket_receive_pong(treb_transport *transport, treb_websocket *socket);
int treb_websocket_handle_writable(treb_transport *transport, treb_websocket *socket);
void treb_websocket_handle_closed(treb_transport *transport, treb_websocket *socket);

/// Call after the room of `socket` has changed. Sends live frames at once, and puts `socket` in a
/// send queue if it has any other message.
void treb_websocket_schedule_send(treb_transport *transport, treb_websocket *socket);

/// Sends a batch of messages of `shot_queue`, and one of `send_queue`. Returns false if both are
/// empty.
bool treb_serve_send_queues(treb_transport *transport);

/// Sends one ping that is due at `now`, or closes one connection whose pong has timed out. Returns
/// false if neither is due.
bool treb_serve_keepalive(treb_transport *transport, double now);

/// Schedules a close frame. `reason` is for the user: it is translated, and cut to 123 bytes.
void treb_websocket_begin_close(treb_websocket *socket, int status, const char *reason);
