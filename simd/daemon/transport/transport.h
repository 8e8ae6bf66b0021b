// The state that all connections share: queues, limits, counters and the output buffer.
#pragma once

#include "daemon/os/poller.h"
#include "daemon/rooms/room_cache.h"
#include "daemon/transport/assets.h"
#include "daemon/transport/keepalive.h"
#include "proto/wire.h"

#include <libwebsockets.h>

typedef struct treb_transport {
    const treb_settings *settings;
    treb_room_cache *rooms;
    treb_assets assets;
    struct lws_context *context;
    treb_poller poller;
    /// Called when a descriptor that was passed to treb_listener_watch() is readable.
    void (*handle_readable)(struct treb_transport *transport, int descriptor);

    treb_client_table clients;
    treb_fair_queue command_queue;
    /// The WebSockets that have a message to send. Those that await a new shot have their own
    /// queue, since they would skip frames after half a second behind a backlog of states.
    TAILQ_HEAD(treb_send_queue, treb_websocket) send_queue, shot_queue;
    treb_keepalive keepalive;
    treb_buffer output; ///< LWS_PRE spare bytes, and then one write.
    int connection_count, max_connections;
    int admitted_count; ///< The connections that count against `max_connections`.
    int session_count;
    long command_count, message_count, rejection_count, late_broadcast_count, poll_count;
    bool is_stopping;
} treb_transport;

static inline treb_transport *treb_get_transport(struct lws *wsi) {
    return lws_context_user(lws_get_context(wsi));
}

static inline treb_string treb_format_size_error(void) {
    const treb_message message =
        TREB_MESSAGE("A command is at most {1} bytes.", TREB_INTEGER(TREB_MAX_COMMAND_SIZE));
    return treb_expand_message(&message, NULL, NULL);
}

/// Returns `transport->output`, emptied except for the LWS_PRE bytes that libwebsockets needs.
static inline treb_buffer *treb_transport_begin_write(treb_transport *transport) {
    const size_t max_retained_capacity = 1 << 20;
    if (transport->output.capacity > max_retained_capacity) treb_buffer_free(&transport->output);
    treb_buffer_clear(&transport->output);
    treb_buffer_extend(&transport->output, LWS_PRE);
    return &transport->output;
}

/// Writes what has been appended to `transport->output` to `wsi`.
static inline bool treb_transport_write(treb_transport *transport, struct lws *wsi,
                                        enum lws_write_protocol type) {
    const treb_buffer *output = &transport->output;
    return !output->failed && lws_write(wsi, (unsigned char *)output->data + LWS_PRE,
                                        output->size - LWS_PRE, type) >= 0;
}
