#include "daemon/transport/websocket.h"

#include "daemon/os/process.h"
#include "daemon/rooms/room_access.h"
#include "daemon/transport/admission.h"
#include "daemon/transport/message_compression.h"
#include "daemon/transport/request.h"
#include "format/messages.h"
#include "session/message_scheduler.h"

static const size_t max_reason_length = 123;
static const int shot_queue_weight = 64; // Its messages for each one of the other send queue.

// A viewer sends a dragged slider's next value only after the previous reply, far below this rate.
static const treb_rate_limit command_limit = {.burst = 10000.0, .per_second = 2000.0};

void treb_websocket_begin_close(treb_websocket *socket, int status, const char *reason) {
    if (socket->close_status != 0) return;
    const treb_language *previous_language = treb_use_language(
        socket->room ? socket->session.requester.language : socket->initial_language);
    reason = treb_translate(reason);
    treb_use_language(previous_language);
    socket->close_status = status;
    treb_buffer_clear(&socket->input);
    // A browser fails the connection if the reason ends within a UTF-8 sequence.
    treb_buffer_append(&socket->input, reason, treb_get_prefix_length(reason, max_reason_length));
    lws_set_timeout(socket->wsi, PENDING_TIMEOUT_CLOSE_SEND, 5); // If the peer has stopped reading.
    lws_callback_on_writable(socket->wsi); // Only that callback can send a close frame.
}

/// Pauses reads on `socket` while a command is queued or its reply is unsent. This preserves order,
/// and limits each socket to one pending command.
static void update_rx_flow_control(treb_websocket *socket) {
    const bool is_rx_paused =
        socket->close_status == 0 &&
        (socket->queue_entry.flow || treb_session_has_pending_reply(&socket->session));
    if (socket->is_rx_paused != is_rx_paused) lws_rx_flow_control(socket->wsi, !is_rx_paused);
    socket->is_rx_paused = is_rx_paused;
}

/// libwebsockets buffers the part of one message that the kernel did not accept. Until that drains,
/// `socket` is sent nothing, so a slow client costs no further memory.
static bool can_write(treb_websocket *socket) {
    if (lws_partial_buffered(socket->wsi)) {
        lws_callback_on_writable(socket->wsi);
        return false;
    }
    if (socket->unsent_size > 0)
        treb_client_charge_memory(treb_get_client(socket->wsi), &socket->unsent_size, 0);
    return socket->close_status == 0;
}

static void send_next_message(treb_transport *transport, treb_websocket *socket) {
    treb_payload_type type =
        treb_session_write_next_message(&socket->session, treb_transport_begin_write(transport));
    if (type == TREB_PAYLOAD_NONE) return;
    if (socket->compressible_count > 0) {
        socket->compressible_count--;
        type = treb_compress_message(transport, type);
    }
    transport->message_count++;
    if (!treb_transport_write(transport, socket->wsi,
                              type == TREB_PAYLOAD_TEXT ? LWS_WRITE_TEXT : LWS_WRITE_BINARY)) {
        treb_websocket_begin_close(socket, LWS_CLOSE_STATUS_UNEXPECTED_CONDITION,
                                   TREB_ID("A message could not be sent."));
    } else if (!can_write(socket)) {
        treb_client_charge_memory(treb_get_client(socket->wsi), &socket->unsent_size,
                                  transport->output.size);
    }
}

static void leave_send_queue(treb_websocket *socket) {
    if (socket->send_queue) TAILQ_REMOVE(socket->send_queue, socket, send_link);
    socket->send_queue = NULL;
}

void treb_websocket_schedule_send(treb_transport *transport, treb_websocket *socket) {
    treb_message_priority priority = treb_session_poll(&socket->session);
    if (socket->awaits_command && socket->session.has_hello) priority = TREB_PRIORITY_NONE;
    if (priority == TREB_PRIORITY_FRAMES && can_write(socket)) {
        send_next_message(transport, socket);
        priority = treb_session_poll(&socket->session);
    }
    struct treb_send_queue *queue =
        priority == TREB_PRIORITY_SHOT ? &transport->shot_queue : &transport->send_queue;
    if (priority != TREB_PRIORITY_NONE && socket->send_queue != queue) {
        leave_send_queue(socket);
        socket->send_queue = queue;
        TAILQ_INSERT_TAIL(queue, socket, send_link);
    }
    update_rx_flow_control(socket);
}

static bool serve_send_queue(treb_transport *transport, struct treb_send_queue *queue) {
    treb_websocket *socket = TAILQ_FIRST(queue);
    if (!socket) return false;
    leave_send_queue(socket);
    if (!can_write(socket)) return true;
    send_next_message(transport, socket);
    treb_websocket_schedule_send(transport, socket);
    return true;
}

bool treb_serve_send_queues(treb_transport *transport) {
    int shot_count = 0;
    while (shot_count < shot_queue_weight && serve_send_queue(transport, &transport->shot_queue)) {
        shot_count++;
    }
    return serve_send_queue(transport, &transport->send_queue) || shot_count > 0;
}

bool treb_serve_keepalive(treb_transport *transport, double now) {
    treb_websocket *socket = treb_keepalive_pop_timeout(&transport->keepalive, now);
    if (socket) {
        lws_set_timeout(socket->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
        return true;
    }
    socket = treb_keepalive_pop_ping(&transport->keepalive, now);
    if (socket && socket->close_status == 0) { // Behind an unsent message, the library buffers it.
        // The library does not report a pong with no payload.
        treb_buffer_append(treb_transport_begin_write(transport), "?", 1);
        treb_transport_write(transport, socket->wsi, LWS_WRITE_PING);
    }
    return socket != NULL;
}

void treb_websocket_receive_pong(treb_transport *transport, treb_websocket *socket) {
    treb_keepalive_restart(&transport->keepalive, &socket->keepalive_entry, treb_os_get_time());
}

static void refuse_connection(treb_websocket *socket, const treb_problem *problem) {
    const treb_language *previous_language = treb_use_language(socket->initial_language);
    treb_websocket_begin_close(socket, TREB_CLOSE_TRY_LATER,
                               treb_format_problem(problem, TREB_METRIC, true).text);
    treb_use_language(previous_language);
}

static bool join_room(treb_transport *transport, treb_websocket *socket, double now,
                      treb_problem *problem) {
    socket->room = treb_join_room(transport->rooms, treb_buffer_get_text(&socket->input),
                                  treb_get_client(socket->wsi), now, problem);
    if (!socket->room) return false;
    LIST_INSERT_HEAD(&socket->room->websockets, socket, room_link);
    transport->session_count++;
    treb_session_open(&socket->session, socket->room->group);
    treb_session_set_language(&socket->session, socket->initial_language);
    treb_session_set_units(&socket->session, socket->initial_units);
    return true;
}

static void execute_queue_entry(void *owner, double now) {
    treb_websocket *socket = owner;
    treb_transport *transport = treb_get_transport(socket->wsi);
    treb_problem problem;
    if (socket->close_status != 0) return;
    if (socket->room) {
        transport->command_count++;
        socket->awaits_command = false;
        treb_execute_command(socket->room, treb_get_client(socket->wsi), &socket->session.requester,
                             &socket->input, now);
        treb_buffer_free(&socket->input);
        if (!socket->room->is_dirty) treb_websocket_schedule_send(transport, socket);
    } else if (join_room(transport, socket, now, &problem)) {
        treb_buffer_free(&socket->input);
    } else {
        transport->rejection_count++;
        refuse_connection(socket, &problem);
    }
}

static void enqueue_input(treb_transport *transport, treb_websocket *socket) {
    treb_fair_queue_push(&transport->command_queue, &treb_get_client(socket->wsi)->commands,
                         &socket->queue_entry);
    update_rx_flow_control(socket);
}

void treb_websocket_open(treb_transport *transport, struct lws *wsi, treb_websocket *socket) {
    const treb_http_request request = treb_parse_http_request(wsi);
    treb_problem problem;
    *socket = (treb_websocket){.wsi = wsi,
                               .initial_language = request.language,
                               .initial_units = request.units,
                               .awaits_command = request.awaits_command,
                               .queue_entry = {.execute = execute_queue_entry, .owner = socket},
                               .keepalive_entry.owner = socket};
    if (request.accepts_gzip_messages) socket->compressible_count = TREB_OPENING_MESSAGE_COUNT;
    treb_keepalive_restart(&transport->keepalive, &socket->keepalive_entry, treb_os_get_time());
    // A browser cannot read why an upgrade was refused, but can read why a socket was closed.
    if (treb_admit_connection(transport, wsi, &problem)) {
        treb_buffer_append(&socket->input, request.room.text, strlen(request.room.text));
        enqueue_input(transport, socket);
    } else {
        refuse_connection(socket, &problem);
    }
}

int treb_websocket_receive(treb_transport *transport, treb_websocket *socket, const void *fragment,
                           size_t size) {
    const double now = treb_os_get_time();
    if (lws_frame_is_binary(socket->wsi)) {
        treb_websocket_begin_close(socket, LWS_CLOSE_STATUS_UNACCEPTABLE_OPCODE,
                                   "Commands are JSON text.");
    } else if (socket->input.size + size > TREB_MAX_COMMAND_SIZE) {
        treb_websocket_begin_close(socket, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE,
                                   treb_format_size_error().text);
    } else if (!treb_rate_limiter_has_token(&socket->command_limiter, command_limit, now)) {
        treb_websocket_begin_close(socket, LWS_CLOSE_STATUS_POLICY_VIOLATION,
                                   "A connection may send at most 2000 commands a second.");
    }
    if (socket->close_status != 0) return 0;

    treb_buffer_append(&socket->input, fragment, size);
    if (socket->input.failed || socket->queue_entry.flow) return -1;
    if (!lws_is_final_fragment(socket->wsi)) return 0;
    treb_rate_limiter_consume(&socket->command_limiter, command_limit, 1.0, now);
    enqueue_input(transport, socket);
    return 0;
}

int treb_websocket_handle_writable(treb_transport *transport, treb_websocket *socket) {
    if (socket->close_status != 0) {
        update_rx_flow_control(socket); // To receive the peer's close frame.
        lws_close_reason(socket->wsi, (enum lws_close_status)socket->close_status,
                         (unsigned char *)socket->input.data, socket->input.size);
        return -1;
    }
    if (socket->room && can_write(socket)) treb_websocket_schedule_send(transport, socket);
    return 0;
}

void treb_websocket_handle_closed(treb_transport *transport, treb_websocket *socket) {
    treb_room_entry *room = socket->room;
    treb_fair_queue_remove(&transport->command_queue, &socket->queue_entry);
    leave_send_queue(socket);
    treb_keepalive_cancel(&socket->keepalive_entry);
    treb_buffer_free(&socket->input);
    if (socket->wsi)
        treb_client_charge_memory(treb_get_client(socket->wsi), &socket->unsent_size, 0);
    if (!room) return;

    LIST_REMOVE(socket, room_link);
    socket->room = NULL;
    transport->session_count--;
    treb_session_close(&socket->session);
    treb_room_entry_mark_dirty(room);
}
