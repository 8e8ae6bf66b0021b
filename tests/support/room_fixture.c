#include "support/room_fixture.h"

#include "proto/wire.h"
#include "session/dispatch.h"
#include "session/group_loader.h"

#include <string.h>

treb_room_group *group;
cJSON *reply;
static treb_world *world;
static cJSON *last_message;

void open_room(void) {
    world = treb_world_create();
    const treb_platform platform = create_manual_platform(world);
    group = treb_room_group_open(&platform, "test", NULL, &(treb_problem){0});
}

void close_room(void) {
    cJSON_Delete(reply);
    cJSON_Delete(last_message);
    reply = last_message = NULL;
    treb_room_group_destroy(group);
    treb_world_destroy(world);
    destroy_manual_platform();
}

static treb_buffer replace_quotes(const char *command) {
    treb_buffer text = {0};
    for (; *command; command++) {
        treb_buffer_append(&text, *command == '\'' ? "\"" : command, 1);
    }
    return text;
}

treb_status post_command(double now, const char *command) {
    treb_buffer text = replace_quotes(command);
    treb_requester requester = {0};
    treb_requester_open(&requester, group, NULL);
    treb_dispatch_command(&requester, text.data, text.size, now);
    if (requester.pending_job) run_pending_jobs(now);
    cJSON_Delete(reply);
    reply = cJSON_Parse(requester.reply.data);
    treb_requester_close(&requester, group);
    treb_buffer_free(&text);
    return requester.reply_status;
}

void expect_accepted(double now, const char *command) {
    EXPECT(post_command(now, command) == TREB_OK, "%s", treb_json_get_string(reply, "message"));
}

void send_command(treb_session *session, const char *command) {
    treb_buffer text = replace_quotes(command);
    treb_dispatch_command(&session->requester, text.data, text.size, 0.0);
    treb_session_poll(session);
    treb_buffer_free(&text);
}

/// The pin is one of the parts of a DESIGN message, and the ring of each frame lies on the pin.
static void append_without_pin(const treb_buffer *bytes, treb_buffer *transcript) {
    treb_wire_message message;
    if (!treb_wire_decode(bytes->data, bytes->size, &message) || message.kind != TREB_WIRE_DESIGN) {
        treb_buffer_append(transcript, treb_buffer_get_text(bytes), bytes->size);
        return;
    }
    treb_frame *frames = (treb_frame *)message.sections[TREB_MODEL_FRAMES].records;
    for (uint32_t i = 0; i < message.sections[TREB_MODEL_FRAMES].count; i++) {
        frames[i].ring[0] = frames[i].ring[1] = 0.0F;
    }
    const char *parts = message.sections[TREB_MODEL_PARTS].records;
    treb_buffer_append(transcript, bytes->data, (size_t)(parts - bytes->data));
}

const cJSON *receive_messages(treb_session *session, const char *type, treb_buffer *transcript) {
    cJSON_Delete(last_message);
    last_message = NULL;
    while (treb_session_poll(session) || run_pending_jobs(0.0) > 0) {
        treb_buffer bytes = {0};
        const bool is_text = treb_session_write_next_message(session, &bytes) == TREB_PAYLOAD_TEXT;
        cJSON *message = is_text ? cJSON_Parse(bytes.data) : NULL;
        const bool is_match = treb_json_member_equals(message, "type", type);
        cJSON_Delete(is_match ? last_message : message);
        if (is_match) last_message = message;
        if (transcript) append_without_pin(&bytes, transcript);
        treb_buffer_free(&bytes);
    }
    return last_message;
}
