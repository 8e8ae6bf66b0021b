#include "fuzz/scenario_runner.h"

#include "classroom/lifecycle.h"
#include "fuzz/fuzz.h"
#include "proto/wire.h"
#include "room/persistence.h"
#include "room/playback.h"
#include "session/deferred_reply.h"
#include "session/dispatch.h"
#include "session/group_loader.h"
#include "session/session.h"

#include <stdlib.h>
#include <string.h>

enum {
    SESSION_COUNT = 3,
    MAX_LINES = 24,
};

static struct scenario {
    treb_platform platform;
    const char *name;
    treb_room_group *group;
    treb_session sessions[SESSION_COUNT];
    cJSON *restore_commands[SESSION_COUNT]; ///< Of each viewer's last page. Owned.
    message_listener *listener;
    double now;
} scenario;

static void check_message(size_t session_index, const treb_buffer *message,
                          treb_payload_type payload_type) {
    treb_wire_message decoded;
    if (payload_type == TREB_PAYLOAD_TEXT) {
        cJSON *json = require_json(message);
        if (treb_json_member_equals(json, "type", "page")) {
            cJSON_Delete(scenario.restore_commands[session_index]);
            scenario.restore_commands[session_index] =
                cJSON_DetachItemFromObjectCaseSensitive(json, "restore");
        }
        cJSON_Delete(json);
    } else {
        require_true(treb_wire_decode(message->data, message->size, &decoded),
                     "a viewer can read every binary message", "treb_wire_decode() failed");
    }
}

static int drain_messages(treb_session *session) {
    int count = 0;
    for (; treb_session_poll(session); count++) {
        treb_buffer message = {0};
        const treb_payload_type payload_type = treb_session_write_next_message(session, &message);
        check_message((size_t)(session - scenario.sessions), &message, payload_type);
        if (scenario.listener && session == scenario.sessions)
            scenario.listener(&message, payload_type);
        treb_buffer_free(&message);
    }
    return count;
}

static int deliver_messages(void) {
    int count = 0;
    for (int i = 0; i < SESSION_COUNT; i++) {
        count += treb_session_reassign_room(&scenario.sessions[i]);
    }
    for (int i = 0; i < SESSION_COUNT; i++) {
        count += drain_messages(&scenario.sessions[i]);
    }
    return count;
}

static void run_until_idle(void) {
    do {
        treb_room_group_flush(scenario.group, false);
    } while (deliver_messages() > 0 || run_pending_jobs(scenario.now) > 0 ||
             complete_pending_writes(scenario.group, scenario.now) > 0);
}

static void send_command(treb_session *session, const char *command) {
    if (!is_utf8(command)) return; // The socket would have been closed.
    if (treb_session_has_pending_reply(session)) run_until_idle();
    require_true(!treb_session_has_pending_reply(session), "every command is answered", command);
    treb_dispatch_command(&session->requester, command, strlen(command), scenario.now);
    deliver_messages();
}

static void post_command(const char *command) {
    treb_requester requester = {0};
    if (treb_requester_open(&requester, scenario.group, "secret1"))
        treb_dispatch_command(&requester, command, strlen(command), scenario.now);
    run_until_idle();
    require_true(treb_requester_poll_reply(&requester), "every request is answered", command);
    if (!requester.reply_extension) cJSON_Delete(require_json(&requester.reply));
    treb_requester_close(&requester, scenario.group);
}

/// An ordinary room refuses all three commands. The join is refused if session 1 has entered.
static void assign_roles(void) {
    send_command(&scenario.sessions[0], "{\"type\":\"enter\",\"token\":\"secret1\"}");
    send_command(&scenario.sessions[1], "{\"type\":\"enter\",\"token\":\"secret2\"}");
    send_command(&scenario.sessions[1], "{\"type\":\"join\",\"nickname\":\"b\"}");
}

static bool open_group(treb_problem *problem) {
    char secret[TREB_SECRET_SIZE];
    scenario.group =
        treb_room_group_open(&scenario.platform, scenario.name, get_stored_documents(), problem);
    if (!scenario.group) return false;
    if (scenario.group->is_missing) {
        treb_classroom_begin_creation(scenario.group, &(treb_buffer){0}, secret, problem);
        complete_pending_writes(scenario.group, scenario.now); // Commits the creation.
    }
    for (int i = 0; i < SESSION_COUNT; i++) {
        treb_session_open(&scenario.sessions[i], scenario.group);
    }
    assign_roles();
    run_until_idle();
    return true;
}

static void close_group(void) {
    for (int i = 0; i < SESSION_COUNT; i++) {
        treb_session_close(&scenario.sessions[i]);
    }
    treb_room_group_flush(scenario.group, true);
    complete_pending_writes(scenario.group, scenario.now);
    treb_room_group_destroy(scenario.group);
}

static void restart_daemon(void) {
    treb_problem problem = {0};
    close_group();
    require_true(open_group(&problem), "the stored documents can be opened", problem.message);
}

/// The session `name` then sends the `restore` commands of its last page, as a viewer does.
static void reconnect_session(char name) {
    const size_t index = (unsigned char)(name - 'a') % SESSION_COUNT;
    treb_session *session = &scenario.sessions[index];
    cJSON *commands = scenario.restore_commands[index];
    scenario.restore_commands[index] = NULL;
    treb_session_close(session);
    treb_session_open(session, scenario.group);
    while (commands && commands->child) {
        treb_buffer text = {0};
        treb_json_write(cJSON_DetachItemFromArray(commands, 0), &text);
        send_command(session, text.data);
        require_true(session->requester.reply_status != TREB_ERR_VALUE, "a page's restore is valid",
                     text.data);
        treb_buffer_free(&text);
    }
    cJSON_Delete(commands);
}

static void run_line(const char *line) {
    const char opcode = line[0];
    if (opcode >= 'A' && opcode < 'A' + SESSION_COUNT) {
        send_command(&scenario.sessions[opcode - 'A'], &line[1]);
        return;
    }
    if (opcode >= 'a' && opcode < 'a' + SESSION_COUNT)
        send_command(&scenario.sessions[opcode - 'a'], &line[1]);
    if (opcode == 'h') post_command(&line[1]);
    if (opcode == '+') scenario.now += 0.25 * (double)strlen(line);
    if (opcode == '-') reconnect_session(line[1]);
    if (opcode == '!') toggle_store_failure();
    if (opcode == '@') restart_daemon();
    treb_room_group_advance(scenario.group, scenario.now);
    run_until_idle();
}

void run_script(const char *script) {
    for (int count = 0; *script && count < MAX_LINES; count++) {
        const size_t length = strcspn(script, "\n");
        char *line = copy_to_exact_buffer(script, length);
        run_line(line);
        free(line);
        script += length + (script[length] == '\n');
    }
}

bool open_scenario(bool is_class, cJSON *documents) {
    treb_problem problem = {0};
    scenario = (struct scenario){.platform = open_fake_platform(documents),
                                 .name = is_class ? "KQ7-M3X" : "room"};
    const bool is_new_class = is_class && !documents;
    if (!open_group(&problem)) {
        require_error_message(&problem);
        return false;
    }
    // Otherwise nearly every command of a script would be refused, and test nothing.
    require_true(!is_new_class ||
                     (scenario.sessions[0].requester.principal.role == TREB_ROLE_TEACHER &&
                      scenario.sessions[1].requester.principal.pupil),
                 "a new class has its teacher and a pupil", scenario.name);
    return true;
}

void set_message_listener(message_listener *listener) {
    scenario.listener = listener;
    reconnect_session('a');
}

void close_scenario(void) {
    if (scenario.group) close_group();
    for (int i = 0; i < SESSION_COUNT; i++) {
        cJSON_Delete(scenario.restore_commands[i]);
    }
    close_fake_platform();
}
