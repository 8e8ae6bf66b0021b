#include "daemon/admin.h"

#include "classroom/lifecycle.h"
#include "daemon/os/admin_socket.h"
#include "daemon/rooms/room_access.h"
#include "daemon/rooms/room_name.h"
#include "daemon/transport/websocket.h"

#include <stdlib.h>

/// A request whose transaction has not completed yet.
typedef struct pending_request {
    treb_room_entry *room;
    bool is_deletion;
    treb_string response; ///< To send if the transaction commits.
    int admin_socket;
    treb_admin_peer peer;
} pending_request;

static treb_transaction *delete_room(treb_room_cache *cache, const char *name,
                                     treb_string *response, treb_problem *problem) {
    const treb_room_name resolved = treb_resolve_room_name(cache, name);
    const treb_message message = TREB_MESSAGE("Deleted {1}.", TREB_TEXT(resolved.text));
    *response = treb_expand_message(&message, NULL, NULL);
    return treb_room_cache_begin_deletion(cache, resolved.text, problem);
}

static treb_transaction *reset_teacher_link(treb_room_cache *cache, const char *name,
                                            treb_string *response, treb_problem *problem) {
    char secret[TREB_SECRET_SIZE] = "";
    treb_join_code code;
    if (treb_parse_join_code(name, &code)) name = code.text;
    const treb_room_entry *room = treb_open_room(cache, name, &cache->system_client, problem);
    treb_transaction *reset =
        room ? treb_classroom_begin_secret_reset(room->group, secret, problem) : NULL;
    *response = treb_format_string("%s/r/%s/board#key=%s", cache->origin.text, name, secret);
    return reset;
}

static bool is_delete_request(const char *request) {
    return strncmp(request, "delete ", 7) == 0;
}

treb_transaction *treb_admin_begin_request(treb_room_cache *cache, const char *request,
                                           treb_string *response, treb_problem *problem) {
    const char *separator = strchr(request, ' ');
    const char *name = separator ? &separator[1] : "";
    if (!treb_check_room_name(name, problem)) return NULL;
    return (is_delete_request(request) ? delete_room : reset_teacher_link)(cache, name, response,
                                                                           problem);
}

/// A response starts with + if the request succeeded, and with - if `error` is not NULL.
static void send_response(const pending_request *pending, const treb_problem *error) {
    const treb_string datagram = treb_format_string(
        "%c%.450s", error ? '-' : '+', error ? error->message : pending->response.text);
    treb_admin_socket_send(pending->admin_socket, datagram.text, &pending->peer);
}

static void disconnect_sessions(const treb_room_entry *room, bool is_teachers_only,
                                const char *reason) {
    treb_websocket *socket = NULL;
    LIST_FOREACH (socket, &room->websockets, room_link) {
        if (!is_teachers_only || socket->session.requester.principal.teacher_role)
            treb_websocket_begin_close(socket, TREB_CLOSE_TRY_LATER, reason);
    }
}

static void handle_commit(void *context, const treb_problem *error) {
    pending_request *pending = context;
    if (!error && pending->is_deletion) {
        disconnect_sessions(pending->room, false, "The server's operator has deleted this room.");
    } else if (!error) {
        disconnect_sessions(pending->room, true, "This class has a new teacher's link.");
    } else if (pending->is_deletion) {
        pending->room->is_deleting = pending->room->is_placeholder; // Lets clients open it again.
    }
    send_response(pending, error);
    free(pending);
}

void treb_admin_receive_request(treb_room_cache *cache, int admin_socket) {
    treb_string request;
    treb_problem problem;
    pending_request received = {.admin_socket = admin_socket};
    if (!treb_admin_socket_receive(admin_socket, request.text, sizeof request.text, &received.peer))
        return;

    pending_request *pending = malloc(sizeof *pending);
    if (!pending) treb_fail_memory(&problem);
    treb_transaction *transaction =
        pending ? treb_admin_begin_request(cache, request.text, &received.response, &problem)
                : NULL;
    if (!transaction) {
        send_response(&received, &problem);
        free(pending);
        return;
    }
    *pending = received;
    pending->room = treb_room_cache_find(cache, transaction->group->name);
    pending->is_deletion = is_delete_request(request.text);
    transaction->observer = handle_commit;
    transaction->observer_context = pending;
}

bool treb_admin_send_request(const char *data_directory, const char *request, treb_string *response,
                             treb_problem *problem) {
    treb_string datagram;
    if (!treb_admin_socket_call(data_directory, request, datagram.text, sizeof datagram.text))
        return treb_fail_file(TREB_ID("The daemon that is using {1} does not answer."),
                              data_directory, "", problem);
    *response = treb_format_string("%s", &datagram.text[1]);
    return datagram.text[0] == '+' ||
           TREB_FAIL(problem, TREB_ERR_VALUE, "{1}", TREB_TEXT(response->text));
}
