#include "daemon/server.h"

#include "daemon/admin.h"
#include "daemon/os/admin_socket.h"
#include "daemon/os/process.h"
#include "daemon/rooms/eviction.h"
#include "daemon/rooms/platform_services.h"
#include "daemon/transport/http_command.h"
#include "daemon/transport/listener.h"
#include "daemon/transport/websocket.h"
#include "room/playback.h"

static const int reserved_descriptors = 192;         // For the store and rejected connections.
static const double broadcast_interval = 1.0 / 30.0; // One chunk of frames [s].
static const double time_slice = 0.002;              // For each queue, between polls [s].
static const double shutdown_timeout = 1.0;          // For sending close frames [s].

// After a broadcast, queued work may run for this fraction of its duration before the next one. In
// overload, broadcasts then become fewer and larger, and commands and new shots still get through.
static const double queue_time_ratio = 0.5;

/// Unless `is_broadcasting` is true, the timer expires only for maintenance.
static void set_timer(treb_server *server, bool is_broadcasting) {
    server->broadcast_time = is_broadcasting ? treb_os_get_time() : 0.0;
    const double interval = is_broadcasting ? broadcast_interval : server->maintenance_interval;
    const double start_time =
        is_broadcasting ? server->broadcast_time + interval : server->maintenance_time;
    treb_os_set_timer(server->timer, start_time, interval);
}

static void prefetch_memory(const void *start, size_t size) {
    for (size_t offset = 0; start && offset < size; offset += 64) {
        __builtin_prefetch((const char *)start + offset);
    }
}

/// A large room's connections leave the CPU cache between broadcasts, so each is prefetched while
/// the kernel sends to the previous one.
static void prefetch_next_socket(const treb_websocket *socket) {
    static const size_t wsi_size = 1024; // Approximately that of the opaque struct lws.
    const treb_websocket *next = LIST_NEXT(socket, room_link);
    if (!next) return;
    prefetch_memory(next->wsi, wsi_size);
    prefetch_memory(LIST_NEXT(next, room_link), sizeof *next);
}

static void broadcast_room(treb_transport *transport, treb_room_entry *room) {
    treb_websocket *socket = NULL;
    treb_http_command *command = NULL;
    LIST_FOREACH (socket, &room->websockets, room_link) {
        prefetch_next_socket(socket);
        if (treb_session_reassign_room(&socket->session)) treb_room_entry_mark_dirty(room);
        treb_websocket_schedule_send(transport, socket);
    }
    LIST_FOREACH (command, &room->http_commands, room_link) {
        if (treb_http_command_has_reply(command)) lws_callback_on_writable(command->wsi);
    }
}

static void broadcast_dirty_rooms(treb_server *server, double now) {
    for (treb_room_entry *room = NULL; (room = treb_room_cache_pop_dirty(&server->rooms));) {
        broadcast_room(&server->transport, room);
        treb_room_entry_flush(room, now);
    }
    const bool needs_timer = server->transport.is_stopping || !LIST_EMPTY(&server->rooms.playing);
    if (needs_timer != (server->broadcast_time > 0.0)) set_timer(server, needs_timer);
}

/// Advances rooms to the scheduled time, not to `now`, so that each interval is exactly one chunk.
static void handle_broadcast_timer(treb_server *server, double now) {
    const unsigned long count = server->expiration_count;
    server->expiration_count = 0;
    if (count == 0 || server->broadcast_time == 0.0) return;
    server->broadcast_time += broadcast_interval * (double)count;
    server->transport.late_broadcast_count += (long)count - 1;
    treb_room_entry *room = NULL;
    LIST_FOREACH (room, &server->rooms.playing, playing_link) {
        treb_room_group_advance(room->group, server->broadcast_time);
        treb_room_entry_mark_dirty(room);
    }
    broadcast_dirty_rooms(server, now);
    const double end_time = treb_os_get_time();
    server->queue_reservation_end =
        end_time + fmin(queue_time_ratio * (end_time - now), broadcast_interval);
}

static void run_maintenance(treb_server *server, double now) {
    if (now < server->maintenance_time) return;
    server->maintenance_time = now + server->maintenance_interval - broadcast_interval;
    treb_evict_stale_rooms(&server->rooms, now);
    treb_client_table_prune(&server->transport.clients, now);
    treb_os_trim_memory();
}

static void serve_command_queue(treb_fair_queue *queue) {
    double now = treb_os_get_time();
    const double deadline = now + time_slice;
    for (treb_queue_entry *entry = NULL; now < deadline && (entry = treb_fair_queue_pop(queue));) {
        entry->execute(entry->owner, now);
        now = treb_os_get_time();
    }
}

static void serve_send_queues(treb_transport *transport) {
    const double deadline = treb_os_get_time() + time_slice;
    while (treb_serve_send_queues(transport) && treb_os_get_time() < deadline) {
    }
}

static void serve_keepalive(treb_transport *transport, double now) {
    while (treb_serve_keepalive(transport, now) && treb_os_get_time() < now + time_slice) {
    }
}

static bool has_queued_work(const treb_transport *transport) {
    return !TAILQ_EMPTY(&transport->command_queue) || !TAILQ_EMPTY(&transport->send_queue) ||
           !TAILQ_EMPTY(&transport->shot_queue);
}

void treb_server_poll(treb_server *server) {
    treb_transport *transport = &server->transport;
    const bool is_busy = has_queued_work(transport) || server->expiration_count > 0;
    const double deadline = treb_keepalive_get_deadline(&transport->keepalive);
    treb_listener_poll(transport, is_busy ? 0.0 : deadline - treb_os_get_time());
    transport->poll_count++;
    if (!has_queued_work(transport) || treb_os_get_time() >= server->queue_reservation_end)
        handle_broadcast_timer(server, treb_os_get_time());
    const double now = treb_os_get_time();
    serve_keepalive(transport, now);
    treb_room_cache_collect_results(&server->rooms, now);
    run_maintenance(server, now);
    serve_command_queue(&transport->command_queue);
    broadcast_dirty_rooms(server, now);
    serve_send_queues(transport);
}

void treb_server_wake(void *context) {
    lws_cancel_service(((treb_server *)context)->transport.context);
}

static void handle_readable(treb_transport *transport, int descriptor) {
    treb_server *server = (treb_server *)transport;
    if (descriptor == server->admin_socket) treb_admin_receive_request(&server->rooms, descriptor);
    server->expiration_count += treb_os_read_timer(server->timer);
}

/// Also sets the limits on descriptors and connections.
static bool open_poller(treb_transport *transport, treb_problem *problem) {
    const int requested_count = transport->settings->max_connections;
    const int required_limit = requested_count + reserved_descriptors;
    const int descriptor_limit = treb_os_set_descriptor_limit(required_limit);
    transport->max_connections = descriptor_limit - reserved_descriptors;
    if (transport->max_connections < 1) {
        return TREB_FAIL(problem, TREB_ERR_FULL,
                         "The limit on open files is {1}, and the daemon needs at least {2}. "
                         "Raise it (ulimit -n) to {3} for {4} connections.",
                         TREB_INTEGER(descriptor_limit), TREB_INTEGER(reserved_descriptors + 1),
                         TREB_INTEGER(required_limit), TREB_INTEGER(requested_count));
    }
    if (transport->max_connections < requested_count) {
        fprintf(stderr,
                "trebuchetd: the limit on open files, %d, allows only %d connections. Raise it "
                "(ulimit -n) to %d for %d.\n",
                descriptor_limit, transport->max_connections, required_limit, requested_count);
    }
    return treb_poller_open(&transport->poller, descriptor_limit) || treb_fail_memory(problem);
}

static bool open_descriptors(treb_server *server, treb_problem *problem) {
    struct lws_vhost *listener = treb_listener_open(&server->transport, problem);
    if (!listener) return false;
    server->port = lws_get_vhost_listen_port(listener);
    server->timer = treb_os_open_timer();
    server->admin_socket = treb_admin_socket_open(server->transport.settings->data_directory);
    if (!treb_listener_watch(listener, server->admin_socket)) {
        fprintf(stderr, "trebuchetd: cannot make a socket in the data folder, so `delete` and "
                        "`new-link` will need the daemon stopped\n");
    }
    return treb_listener_watch(listener, server->timer) ||
           TREB_FAIL(problem, TREB_ERR_VALUE, "Cannot make a timer.");
}

bool treb_server_open(treb_server *server, const treb_settings *settings, const treb_world *world,
                      treb_problem *problem) {
    *server =
        (treb_server){.transport = {settings, &server->rooms, .handle_readable = handle_readable}};
    treb_transport *transport = &server->transport;
    transport->assets = (treb_assets){.world = world, .web_root = settings->web_root};
    TAILQ_INIT(&transport->command_queue);
    TAILQ_INIT(&transport->send_queue);
    TAILQ_INIT(&transport->shot_queue);
    treb_keepalive_init(&transport->keepalive);
    if (!open_poller(transport, problem) ||
        !treb_room_cache_open(&server->rooms, settings, treb_make_daemon_platform(world),
                              treb_server_wake, server, problem))
        return false;
    if (!open_descriptors(server, problem)) return false;

    server->rooms.origin = treb_get_public_origin(settings, server->port);
    server->maintenance_interval = fmin(30.0, settings->idle_seconds);
    server->maintenance_time = treb_os_get_time() + 1.0;
    set_timer(server, false);
    return true;
}

static void close_sessions(treb_server *server) {
    server->transport.is_stopping = true;
    set_timer(server, true); // Keeps the polls below from blocking past `deadline`.
    const treb_room_entry *room = NULL;
    treb_websocket *socket = NULL;
    LIST_FOREACH (room, &server->rooms.entries, link) {
        LIST_FOREACH (socket, &room->websockets, room_link) {
            treb_websocket_begin_close(socket, LWS_CLOSE_STATUS_GOINGAWAY,
                                       TREB_ID("The daemon is stopping."));
        }
    }
    const double deadline = treb_os_get_time() + shutdown_timeout;
    while (server->transport.session_count > 0 && treb_os_get_time() < deadline) {
        treb_server_poll(server);
    }
}

void treb_server_close(treb_server *server) {
    treb_transport *transport = &server->transport;
    if (transport->session_count > 0) close_sessions(server);
    treb_room_cache_stop(&server->rooms, treb_os_get_time()); // The cache's threads use `context`.
    if (transport->context) lws_context_destroy(transport->context);
    treb_poller_close(&transport->poller);
    treb_room_cache_close(&server->rooms);
    treb_client_table_prune(&transport->clients, INFINITY);
    treb_assets_free(&transport->assets);
    treb_buffer_free(&transport->output);
}
