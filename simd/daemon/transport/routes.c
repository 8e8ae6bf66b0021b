#include "daemon/transport/routes.h"

#include "daemon/transport/asset_response.h"
#include "proto/embedded.h"

typedef struct route_context {
    treb_transport *transport;
    struct lws *wsi;
    const treb_http_request *request;
    const treb_buffer *body;
    treb_http_command *command;
} route_context;

static treb_http_response make_text_response(const char *body) {
    treb_http_response response = {.status = 200, .content_type = "text/plain; charset=utf-8"};
    treb_buffer_append(&response.body, body, strlen(body));
    return response;
}

/// Redirects to `path` with the request's query, less arguments that start with `omitted_prefix`.
static treb_http_response make_redirect(const route_context *context, const char *path,
                                        const char *omitted_prefix) {
    treb_http_response response = make_text_response(path);
    response.status = 302;
    treb_append_query(context->wsi, omitted_prefix, &response.body);
    return response;
}

/// A browser stores its token under the room name in its URL, so an alias is redirected.
static treb_http_response get_page(const route_context *context) {
    const treb_http_request *request = context->request;
    if (!request->is_room_alias) return treb_serve_page(context->wsi, "index.html");
    const char *subpath = strcmp(request->path, "/") == 0 ? "" : request->path;
    return make_redirect(context, treb_format_string("/r/%s%s", request->room.text, subpath).text,
                         NULL);
}

static treb_http_response get_offline_page(const route_context *context) {
    (void)context;
    const treb_embedded_file *page = treb_find_embedded_file("offline.html");
    if (!page) {
        return treb_make_error_response(
            404, "not_found",
            "This daemon was built without the offline page. ./run offline adds it.");
    }
    treb_http_response response = {
        200, treb_get_mime_type(page->name),
        .headers = "Content-Disposition: attachment; filename=trebuchet.html\r\n"};
    treb_buffer_append(&response.body, page->data, page->size);
    return response;
}

static treb_http_response get_new_room(const route_context *context) {
    char name[21]; // 100 random bits.
    treb_problem problem;
    const bool is_generated = treb_generate_room_name(context->transport->settings, name,
                                                      sizeof name, TREB_NAME_ALPHABET, &problem);
    return is_generated ? make_redirect(context, treb_format_string("/r/%s", name).text, NULL)
                        : treb_make_problem_response(&problem);
}

/// The redirect does not reveal whether the class exists, so the wrong-code limit does not apply.
static treb_http_response redirect_to_class(const route_context *context, const char *code_text) {
    treb_join_code code;
    if (treb_parse_join_code(code_text, &code))
        return make_redirect(context, treb_format_string("/r/%s", code.text).text, "code=");
    treb_http_response response = make_redirect(context, "/join", "code=");
    char encoded[128]; // The page copies the text to its box. Longer text is truncated.
    lws_urlencode(encoded, code_text, sizeof encoded);
    treb_buffer_printf(&response.body, "#mistyped=%s", encoded);
    return response;
}

static treb_http_response get_join(const route_context *context) {
    char argument[128];
    const char *code_text =
        lws_get_urlarg_by_name(context->wsi, "code=", argument, sizeof argument);
    return code_text ? redirect_to_class(context, code_text)
                     : treb_serve_page(context->wsi, "join.html");
}

static treb_http_response get_join_link(const route_context *context) {
    const char *code_text = &context->request->path[strlen("/join/")];
    return code_text[0] ? redirect_to_class(context, code_text)
                        : make_redirect(context, "/join", NULL);
}

/// The asset's name is the path without its leading "/" or "/app/".
static treb_http_response get_asset(const route_context *context) {
    const char *path = context->request->path;
    return treb_serve_asset(context->wsi, context->request,
                            &path[strncmp(path, "/app/", 5) == 0 ? 5 : 1]);
}

static treb_http_response get_health(const route_context *context) {
    (void)context;
    return make_text_response("ok\n");
}

static void write_metric(treb_buffer *out, const char *name, const char *help, long value) {
    const char *type = strstr(name, "_total") ? "counter" : "gauge";
    treb_buffer_printf(out, "# HELP trebuchet_%s %s\n# TYPE trebuchet_%s %s\ntrebuchet_%s %ld\n",
                       name, help, name, type, name, value);
}

/// Returns the counters in Prometheus text format. None identifies a room or a person.
static treb_http_response get_metrics(const route_context *context) {
    const treb_transport *transport = context->transport;
    treb_http_response response = make_text_response("");
    treb_buffer *out = &response.body;
    write_metric(out, "rooms", "Rooms and classes in memory.", transport->rooms->entry_count);
    write_metric(out, "viewers", "WebSockets in rooms.", transport->session_count);
    write_metric(out, "connections", "Open connections.", transport->connection_count);
    write_metric(out, "commands_total", "Commands heard on WebSockets.", transport->command_count);
    write_metric(out, "messages_total", "Messages sent on WebSockets.", transport->message_count);
    write_metric(out, "refusals_total", "Connections turned away.", transport->rejection_count);
    write_metric(out, "late_beats_total", "Chunks of frames that were sent a whole beat late.",
                 transport->late_broadcast_count);
    write_metric(out, "polls_total", "Passes of the main loop.", transport->poll_count);
    write_metric(out, "failed_saves_total", "Writes that the store could not make.",
                 transport->rooms->failed_write_count);
    return response;
}

treb_http_response treb_take_command_response(treb_http_command *command) {
    treb_requester *requester = &command->requester;
    const char *extension = requester->reply_extension ? requester->reply_extension : "json";
    treb_http_response response = {treb_get_http_status(requester->reply_status),
                                   treb_get_mime_type(treb_format_string(".%s", extension).text),
                                   .body = requester->reply};
    if (response.status == 401)
        snprintf(response.headers, sizeof response.headers, "WWW-Authenticate: Bearer\r\n");
    if (requester->reply_extension)
        snprintf(response.headers, sizeof response.headers, "Content-Disposition: attachment\r\n");
    requester->reply = (treb_buffer){0};
    treb_http_command_close(command);
    return response;
}

static treb_http_response submit_command(const route_context *context, const char *room_name,
                                         const treb_buffer *body) {
    *context->command =
        (treb_http_command){context->wsi, room_name, body, .token = context->request->token,
                            .requester.language = context->request->language};
    treb_http_command_submit(context->command);
    return (treb_http_response){0};
}

static treb_http_response get_state(const route_context *context) {
    return submit_command(context, context->request->room.text, NULL);
}

static treb_http_response post_command(const route_context *context) {
    return submit_command(context, context->request->room.text, context->body);
}

static treb_http_response get_log(const route_context *context) {
    static char json[] = "{\"type\":\"log\"}";
    static const treb_buffer command = {.data = json, .size = sizeof json - 1};
    return submit_command(context, context->request->room.text, &command);
}

static treb_http_response get_short_log(const route_context *context) {
    static char json[] = "{\"type\":\"log\",\"short\":true}";
    static const treb_buffer command = {.data = json, .size = sizeof json - 1};
    return submit_command(context, context->request->room.text, &command);
}

static treb_http_response post_class(const route_context *context) {
    return submit_command(context, NULL, context->body);
}

static treb_http_response get_websocket(const route_context *context) {
    (void)context;
    return treb_make_error_response(426, "not_a_websocket", "This address is for a WebSocket.");
}

typedef struct route {
    const char *path; ///< A trailing * matches any suffix.
    treb_http_response (*handle)(const route_context *context);
    bool is_in_room;
    bool is_post;
} route;

static const route routes[] = {
    {"/", get_new_room, false, false},
    {"/app/*", get_asset, false, false},
    {"/scene.bin", get_asset, false, false},
    {"/manifest.json", get_asset, false, false},
    {"/offline.html", get_offline_page, false, false},
    {"/healthz", get_health, false, false},
    {"/metrics", get_metrics, false, false},
    {"/classes", post_class, false, true},
    {"/join", get_join, false, false},
    {"/join/*", get_join_link, false, false},
    {"/", get_page, true, false},
    {"/board", get_page, true, false},
    {"/projector", get_page, true, false},
    {"/state", get_state, true, false},
    {"/command", post_command, true, true},
    {"/shots.csv", get_log, true, false},
    {"/shots-short.csv", get_short_log, true, false},
    {"/ws", get_websocket, true, false},
};

static bool matches_route(const treb_http_request *request, const route *entry) {
    const size_t prefix_length = strcspn(entry->path, "*");
    return entry->is_in_room == (request->room.text[0] != '\0') &&
           strncmp(entry->path, request->path, prefix_length) == 0 &&
           (entry->path[prefix_length] == '*' || request->path[prefix_length] == '\0');
}

static treb_http_response make_method_error(bool is_post) {
    treb_http_response response =
        treb_make_error_response(405, "wrong_method", is_post ? "Use POST here." : "Use GET here.");
    snprintf(response.headers, sizeof response.headers, "Allow: %s\r\n",
             is_post ? "POST" : "GET, HEAD");
    return response;
}

treb_http_response treb_route_request(struct lws *wsi, const treb_http_request *request,
                                      const treb_buffer *body, treb_http_command *command) {
    const route_context context = {treb_get_transport(wsi), wsi, request, body, command};
    const bool is_get = request->method == LWSHUMETH_GET || request->method == LWSHUMETH_HEAD;
    for (const route *entry = routes; entry < &routes[TREB_COUNT(routes)]; entry++) {
        if (!matches_route(request, entry)) continue;
        const bool is_allowed = entry->is_post ? request->method == LWSHUMETH_POST : is_get;
        return is_allowed ? entry->handle(&context) : make_method_error(entry->is_post);
    }
    return treb_make_not_found_response();
}
