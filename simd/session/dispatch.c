#include "session/dispatch.h"

#include "classroom/guessing.h"
#include "report/queue.h"
#include "room/lesson/lesson_url.h"
#include "room/playback.h"
#include "session/command_table.h"
#include "session/reply.h"
#include "session/session.h"

#include <string.h>

static const size_t max_id_size = 64; // [bytes]

/// Returns the kind of any file in `command`, so that a parse error matches the command line's.
static treb_input_kind get_input_kind(const cJSON *command) {
    if (!treb_json_get_member(command, "text")) return TREB_INPUT_COMMAND;
    if (treb_json_member_equals(command, "type", "lesson") ||
        treb_json_member_equals(command, "type", "level") ||
        treb_json_member_equals(command, "type", "author"))
        return TREB_INPUT_LESSON;
    return treb_json_member_equals(command, "type", "open") ? TREB_INPUT_DESIGN
                                                            : TREB_INPUT_COMMAND;
}

/// The caller deletes `*json`. On failure, `*json` is NULL, or a lossy parse that supplies the
/// `id`.
static bool parse_command(const char *text, size_t length, cJSON **json, treb_problem *problem) {
    treb_json_error error;
    *json = treb_json_parse(text, length, &error);
    if (error.status == TREB_JSON_NOT_UTF8) *json = treb_json_parse_lossy(text, length);
    return error.status == TREB_JSON_OK ||
           treb_fail_json_parse(problem, get_input_kind(*json), error);
}

static const treb_command *find_command(const cJSON *json, treb_problem *problem) {
    const cJSON *type = treb_json_get_member(json, "type");
    if (!cJSON_IsString(type)) {
        TREB_FAIL(problem, TREB_ERR_MALFORMED, "A command needs a \"type\", such as \"fire\".");
        return NULL;
    }
    // Viewers send every link with `open`. That of a lesson needs the `lesson` command's role and
    // flags.
    const bool is_lesson_url = strcmp(type->valuestring, "open") == 0 &&
                               treb_is_lesson_url(treb_json_get_string(json, "text"));
    treb_name_suggestion suggestion = {.input = is_lesson_url ? "lesson" : type->valuestring};
    for (int i = 0; i < treb_command_count; i++) {
        if (strcmp(suggestion.input, treb_commands[i].type) == 0) return &treb_commands[i];
        treb_name_suggestion_update(&suggestion, treb_commands[i].type);
    }
    TREB_FAIL(problem, TREB_ERR_UNKNOWN_COMMAND, "There is no command {1}.",
              TREB_QUOTED(type->valuestring));
    if (suggestion.best_name)
        treb_problem_append(problem,
                            TREB_MESSAGE("Did you mean {1}?", TREB_TEXT(suggestion.best_name)));
    return NULL;
}

static bool accepts_field(const treb_command *command, const char *field) {
    for (int i = 0; i < TREB_COUNT(command->fields) && command->fields[i]; i++) {
        if (strcmp(field, command->fields[i]) == 0) return true;
    }
    return strcmp(field, "type") == 0 || strcmp(field, "id") == 0 ||
           strcmp(field, "expires") == 0 || strcmp(field, "shown_units") == 0 ||
           ((command->flags & TREB_COMMAND_TAKES_OPTIONS) && treb_is_analysis_option(field));
}

static bool is_valid_id(const cJSON *id) {
    return cJSON_IsNumber(id) || (cJSON_IsString(id) && strlen(id->valuestring) <= max_id_size);
}

static bool check_fields(const treb_command *command, const cJSON *json, treb_problem *problem) {
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, json) {
        if (!accepts_field(command, member->string)) {
            return TREB_FAIL(problem, TREB_ERR_UNKNOWN_KEY, "The {1} command has no field {2}.",
                             TREB_TEXT(command->type), TREB_QUOTED(member->string));
        }
        if (treb_json_get_member(json, member->string) != member)
            return TREB_FAIL(problem, TREB_ERR_MALFORMED, "{1} is given twice.",
                             TREB_TEXT(member->string));
    }
    const cJSON *id = treb_json_get_member(json, "id");
    return !id || is_valid_id(id) ||
           TREB_FAIL(problem, TREB_ERR_VALUE, "id must be a number, or text of at most {1} bytes.",
                     TREB_INTEGER(max_id_size));
}

static const char *get_forbidden_template(treb_role role, const treb_command *command) {
    if (role == TREB_ROLE_USER) return TREB_ID("That is only for a class.");
    if (role == TREB_ROLE_VISITOR) return TREB_ID("Join the class first.");
    if (role == TREB_ROLE_PROJECTOR) return TREB_ID("The projector only shows. Use the board.");
    if (command->roles == TREB_ROLE_VISITOR) return TREB_ID("You are in the class already.");
    if (role == TREB_ROLE_SPECTATOR && (command->roles & TREB_ROLE_CONTROLLER))
        return TREB_ID("Someone else has the controls.");
    return command->roles & TREB_ROLE_TEACHER ? TREB_ID("Only the teacher can do that.")
                                              : TREB_ID("That is for pupils in a demo.");
}

static bool check_permission(const treb_command *command, treb_command_context *context) {
    const treb_role role = context->requester->principal.role;
    if ((command->flags & TREB_COMMAND_NEEDS_SESSION) && !context->requester->session) {
        return TREB_FAIL(&context->problem, TREB_ERR_UNKNOWN_COMMAND,
                         "The {1} command is only for a WebSocket.", TREB_TEXT(command->type));
    }
    return (command->roles & role) ||
           TREB_FAIL(&context->problem, TREB_ERR_FORBIDDEN, get_forbidden_template(role, command));
}

static bool check_expiry(treb_command_context *context) {
    if (!treb_json_get_member(context->json, "expires")) return true;
    const double expiry_time = treb_json_get_number(context->json, "expires");
    if (isnan(expiry_time))
        return TREB_FAIL(&context->problem, TREB_ERR_VALUE,
                         "expires must be a number of seconds on the daemon's clock.");
    return context->now <= expiry_time ||
           TREB_FAIL(&context->problem, TREB_ERR_EXPIRED,
                     "That command arrived too late, and was dropped.");
}

static bool check_limits(const treb_command *command, treb_command_context *context) {
    const treb_requester *requester = context->requester;
    const treb_role role = requester->principal.role;
    const bool may_store_room = role == TREB_ROLE_USER &&
                                !(command->flags & TREB_COMMAND_NEEDS_SESSION) &&
                                !context->room->group->is_modified;
    if (requester->is_rate_limited &&
        ((command->flags & TREB_COMMAND_ADDS_RECORD) || may_store_room))
        return treb_fail_rate_limited(&context->problem);
    // The teacher's limit is 25% higher, so that pupils' shots cannot block the teacher's commands.
    const double max_load = role == TREB_ROLE_TEACHER ? 1.25 : 1.0;
    return !(command->flags & TREB_COMMAND_NEEDS_MEMORY) || requester->memory_load <= max_load ||
           TREB_FAIL(
               &context->problem, TREB_ERR_TOO_MANY,
               "Your network has too many long shots in the air. Try again when some have landed.");
}

static bool execute_command(const treb_command *command, treb_command_context *context) {
    treb_room *room = context->room;
    const treb_classroom *classroom = treb_get_classroom(room->group);
    if (!check_permission(command, context) ||
        !check_fields(command, context->json, &context->problem) || !check_expiry(context) ||
        !treb_command_read_shown_units(context) || !check_limits(command, context)) {
        return false;
    }
    treb_room_advance(room, context->now);
    if ((command->flags & TREB_COMMAND_ENDS_GUESSING) && classroom &&
        treb_classroom_has_unranked_guesses(classroom)) {
        return TREB_FAIL(&context->problem, TREB_ERR_PHASE,
                         "Guesses are in. Let the shot land, or end the guessing round first.");
    }
    const treb_design_snapshot before = treb_room_get_snapshot(room);
    if (!command->handle(context)) return false;
    if (!(command->flags & TREB_COMMAND_SWITCHES_LESSON))
        treb_command_record_undo_step(context, &before);
    return true;
}

bool treb_dispatch_command(treb_requester *requester, const char *text, size_t length, double now) {
    const bool has_moved = requester->session && treb_session_reassign_room(requester->session);
    treb_command_context context = {
        .requester = requester, .room = requester->principal.room, .now = now};
    if (!text) {
        treb_room_advance(context.room, now);
        treb_command_finish(&context, true);
        return true;
    }
    cJSON *json = NULL;
    const bool is_parsed = parse_command(text, length, &json, &context.problem);
    const cJSON *id = treb_json_get_member(json, "id");
    context.json = json;
    context.id = is_valid_id(id) ? id : NULL;
    const treb_language *previous_language = treb_use_language(requester->language);
    const treb_command *command = is_parsed ? find_command(json, &context.problem) : NULL;
    const bool has_succeeded = command && execute_command(command, &context);
    treb_use_language(previous_language);
    if (!context.is_deferred) treb_command_finish(&context, has_succeeded);
    cJSON_Delete(json);
    // If a private command advances playback, the next broadcast publishes that.
    return has_moved || !command || !(command->flags & TREB_COMMAND_IS_PRIVATE);
}
