#include "model/session.h"

#include "model/partial_page.h"

static void reject_malformed_message(view_session *session) {
    view_session_disconnect(
        session, _("The server sent a damaged message. Check that the URL is a Trebuchet room, and "
                   "that its daemon is the same version as this viewer."));
}

void view_session_disconnect(view_session *session, const char *error) {
    session->is_open = false;
    view_session_abandon_commands(session);
    session->error = view_sprintf("%s", error);
}

static void replace_json(cJSON **slot, cJSON *message) {
    cJSON_Delete(*slot);
    *slot = message;
}

static void handle_hello(view_session *session, cJSON *hello) {
    const double protocol = treb_json_get_number(hello, "protocol");
    if (protocol != TREB_PROTOCOL_VERSION) {
        const view_string error =
            VIEW_FORMAT(_("The daemon speaks protocol {1}, and this viewer {2}. Upgrade the older "
                          "one, or open the room in a browser."),
                        view_format_number(protocol, -1).text,
                        view_format_number(TREB_PROTOCOL_VERSION, 0).text);
        view_session_disconnect(session, error.text);
        cJSON_Delete(hello);
        return;
    }
    replace_json(&session->hello, hello);
    session->tuning = treb_json_get_member(hello, "feel");
    if (view_is_true(hello, "relabel")) return;   // Only its text has changed.
    view_frame_store_free(&session->frame_store); // The daemon may have restarted.
    session->is_open = true;
    session->error.text[0] = '\0';
    session->action_count = NAN;
    if (view_is_true(hello, "moved")) return;
    session->connection_count++;
    view_heartbeat_reset(&session->heartbeat);
    // If the last connection ended before its commands were answered, `page` may be the default.
    if (!session->restore_commands)
        session->restore_commands =
            cJSON_Duplicate(treb_json_get_member(session->page, "restore"), true);
}

static void handle_state(view_session *session, cJSON *state) {
    const double action_count =
        fmax(treb_json_get_number(treb_json_get_member(state, "last_act"), "count"), 0.0);
    replace_json(&session->state, state);
    if (isnan(session->action_count)) session->has_new_action = false;
    if (action_count > session->action_count) session->has_new_action = true;
    session->action_count = action_count;
}

void view_session_receive_text(view_session *session, const treb_buffer *text) {
    cJSON *message = treb_json_parse(treb_buffer_get_text(text), text->size, NULL);
    const char *type = treb_json_get_string(message, "type");
    const double clock = treb_json_get_number(message, "clock");
    if (!message) {
        reject_malformed_message(session);
    } else if (strcmp(type, "hello") == 0) {
        handle_hello(session, message);
    } else if (session->is_open && strcmp(type, "state") == 0) {
        handle_state(session, message);
    } else if (session->is_open && strcmp(type, "seat") == 0) {
        replace_json(&session->membership, message);
    } else if (session->is_open && strcmp(type, "page") == 0) {
        view_complete_partial_blocks(message, session->page);
        replace_json(&session->page, message);
    } else {
        if (session->is_open) view_session_receive_reply(session, message);
        cJSON_Delete(message);
    }
    view_heartbeat_record_message(&session->heartbeat, clock);
}

/// Takes ownership of `packet`. Returns false if its frames do not fit the current shot.
static bool store_packet(view_session *session, view_packet packet) {
    const treb_wire_message *message = &packet.message;
    view_frame_store *store = &session->frame_store;
    if (message->kind == TREB_WIRE_SHOT) return view_frame_store_set_shot(store, packet);
    if (message->kind == TREB_WIRE_FRAMES) {
        const bool is_valid = message->shot == store->render_model.message.shot &&
                              view_frame_store_add(store, message->first, message->sections[0]);
        view_packet_free(&packet);
        return is_valid;
    }
    view_packet *slot = &session->scene;
    if (message->kind == TREB_WIRE_DESIGN) slot = &session->design;
    if (message->kind == TREB_WIRE_MARKS) slot = &session->decals;
    view_packet_free(slot);
    *slot = packet;
    return true;
}

void view_session_receive_binary(view_session *session, treb_buffer bytes) {
    view_packet packet = {.bytes = bytes, .serial = ++session->packet_count};
    view_heartbeat_record_message(&session->heartbeat, NAN);
    const bool is_valid =
        session->is_open && treb_wire_decode(bytes.data, bytes.size, &packet.message);
    if (!is_valid) view_packet_free(&packet);
    if (session->is_open && !(is_valid && store_packet(session, packet)))
        reject_malformed_message(session);
}

void view_session_advance(view_session *session, double seconds) {
    const view_liveness liveness = view_heartbeat_advance(&session->heartbeat, seconds);
    if (!session->is_open) return;
    if (liveness == VIEW_CONNECTION_NEEDS_PING)
        view_session_send(session, treb_json_make_message("ping"));
    // The socket stays open until the connection's timeout, so a slow network can recover.
    session->is_silent = liveness == VIEW_CONNECTION_SILENT;
    session->error = view_sprintf(
        "%s", session->is_silent ? _("The server has stopped answering. Reconnecting…") : "");
}

bool view_session_is_in_phase(const view_session *session, const char *phase) {
    return treb_json_member_equals(session->state, "phase", phase);
}

const cJSON *view_session_get_slider(const view_session *session, const char *key) {
    return view_get_nested(session->state, "sliders", key);
}

bool view_session_has_controls(const view_session *session) {
    return !cJSON_IsFalse(treb_json_get_member(session->membership, "controls"));
}

bool view_session_is_paused(const view_session *session) {
    return view_is_true(session->state, "paused") && !view_session_is_in_phase(session, "impact");
}

void view_session_clear(view_session *session) {
    replace_json(&session->pending_commands, NULL);
    view_session_disconnect(session, "");
    replace_json(&session->restore_commands, NULL);
    replace_json(&session->hello, NULL);
    session->tuning = NULL;
    replace_json(&session->state, NULL);
    replace_json(&session->page, NULL);
    replace_json(&session->membership, NULL);
    view_packet_free(&session->scene);
    view_packet_free(&session->design);
    view_packet_free(&session->decals);
    view_frame_store_free(&session->frame_store);
}
