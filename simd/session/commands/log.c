#include "session/commands/log.h"

#include "format/design_url.h"
#include "room/persistence.h"
#include "room/playback.h"
#include "room/room_config.h"
#include "session/commands/config.h"
#include "session/deferred_reply.h"
#include "session/reply.h"
#include "shot_log/log_csv.h"
#include "shot_log/short_csv.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const int max_rows_per_message = 5000;

typedef struct csv_payload {
    treb_log_view log;
    bool is_short;
    bool is_for_class; ///< Any other log keeps its keys, which calibration reads in any language.
} csv_payload;

static void write_csv(treb_room_job *job, void *data) {
    csv_payload *payload = data;
    treb_buffer full_csv = {0};
    treb_problem problem;
    if (treb_log_view_write_csv(&payload->log, payload->is_short ? &full_csv : &job->output)) {
        if (payload->is_short)
            treb_write_short_csv(treb_buffer_get_text(&full_csv), payload->is_for_class,
                                 &job->output);
        treb_finish_job_file(job, payload->is_short ? "shots-short" : "shots", "csv");
    } else {
        TREB_FAIL(&problem, TREB_ERR_STORE, "The shot log cannot be read.");
        treb_write_job_error(job, &problem, TREB_METRIC);
    }
    treb_buffer_free(&full_csv);
}

static void free_csv_payload(void *payload) {
    treb_log_view_free(&((csv_payload *)payload)->log);
}

bool treb_handle_log(treb_command_context *context) {
    static const treb_room_job_type job_type = {sizeof(csv_payload), write_csv, NULL,
                                                free_csv_payload};
    const treb_principal *principal = &context->requester->principal;
    bool is_short = false;
    if (!treb_command_read_flag(context, "short", &is_short)) return false;
    if (principal->has_session && !principal->pupil &&
        context->room->group->shot_count > max_rows_per_message) {
        return TREB_FAIL(
            &context->problem, TREB_ERR_RANGE,
            "A log of over {1} shots can be saved only from a browser, or from shots.csv.",
            TREB_INTEGER(max_rows_per_message));
    }
    treb_room_job *job = treb_room_job_create(context->room, &job_type);
    if (!job) return treb_fail_memory(&context->problem);
    csv_payload *payload = treb_room_job_get_payload(job);
    *payload = (csv_payload){treb_log_view_create(principal), is_short,
                             treb_get_classroom(context->room->group) != NULL};
    return treb_command_await_answer(context, job);
}

/// The payload of a job that reads the one row numbered `log.query.first`.
typedef struct row_payload {
    treb_continuation continuation;
    treb_log_view log;
    treb_short_string author, engine;
    treb_buffer config, result; ///< As JSON; empty if the row was not found.
} row_payload;

static bool copy_row(void *context, const treb_log_row *row) {
    row_payload *payload = context;
    snprintf(payload->author.text, sizeof payload->author.text, "%s",
             treb_log_view_get_author(&payload->log, row));
    snprintf(payload->engine.text, sizeof payload->engine.text, "%.32s", row->engine);
    treb_buffer_append(&payload->config, row->config, strlen(row->config));
    treb_buffer_append(&payload->result, row->result, strlen(row->result));
    return false;
}

static void read_row(treb_room_job *job, void *payload) {
    (void)job;
    treb_log_view_read(&((row_payload *)payload)->log, copy_row, payload);
}

static void free_row_payload(void *data) {
    row_payload *payload = data;
    treb_log_view_free(&payload->log);
    treb_buffer_free(&payload->config);
    treb_buffer_free(&payload->result);
}

static bool parse_design(const row_payload *payload, treb_design *design, treb_problem *problem) {
    if (payload->config.size > 0)
        return treb_design_parse(design, payload->config.data, payload->config.size, problem);
    TREB_FAIL(problem, TREB_ERR_VALUE, "Your log has no shot {1}.",
              TREB_INTEGER(payload->log.query.first));
    return false;
}

static bool resume_replay(treb_command_context *context, void *data) {
    const row_payload *payload = data;
    const int number = payload->log.query.first;
    treb_room *room = context->room;
    treb_design design;
    if (!parse_design(payload, &design, &context->problem)) return false;
    if (treb_room_is_in_flight(room) && room->shot.log_number > 0)
        return TREB_FAIL(&context->problem, TREB_ERR_LOCKED,
                         "Wait for the shot in the air to land.");
    const treb_breaches breaches =
        treb_read_logged_breaches(treb_buffer_get_text(&payload->result));
    if (!treb_room_start_shot(room, &design.config, breaches, false, context->now,
                              &context->problem))
        return false;

    const treb_string hash = treb_format_string("%016" PRIx64, room->shot.recording->result.hash);
    room->shot.replayed_number = number;
    room->shot.broken_structure = treb_damage_find_break(&room->damage, number);
    treb_room_mark_changed(room, TREB_CHANGED_DECALS);
    room->shot.author = payload->author;
    room->shot.differs_from_log = !strstr(treb_buffer_get_text(&payload->result), hash.text);
    if (room->shot.differs_from_log) {
        context->note = TREB_MESSAGE("That shot was fired with engine {1}. This one gives it a "
                                     "different result from the log's.",
                                     TREB_TEXT(payload->engine.text));
    }
    context->action = (treb_action){.kind = TREB_ACTION_REPLAY, .shot_number = number};
    return true;
}

static bool resume_recall(treb_command_context *context, void *data) {
    const row_payload *payload = data;
    treb_design design;
    if (!parse_design(payload, &design, &context->problem)) return false;
    // Each stone of a level is logged with its own seed, which is not the player's to set.
    if (treb_room_get_level(context->room)) design.config.seed = context->room->config.seed;
    if (!treb_command_apply_config(context, &design.config)) return false;
    if (!treb_room_get_rules(context->room).keeps_machine) {
        treb_room_set_preset(context->room, design.preset);
        context->room->has_opened = false;
    }
    context->action =
        (treb_action){.kind = TREB_ACTION_RECALL, .shot_number = payload->log.query.first};
    return true;
}

static bool await_row(treb_command_context *context,
                      bool (*resume)(treb_command_context *, void *)) {
    static const treb_room_job_type job_type = {sizeof(row_payload), read_row, NULL,
                                                free_row_payload};
    const double number = treb_json_get_number(context->json, "shot");
    if (!(number >= 1.0 && number <= context->room->group->shot_count && number == floor(number)))
        return TREB_FAIL(&context->problem, TREB_ERR_VALUE,
                         "shot must be the number of one in the log.");
    treb_room_job *job = treb_room_job_create(context->room, &job_type);
    if (!job) return treb_fail_memory(&context->problem);

    row_payload *payload = treb_room_job_get_payload(job);
    payload->continuation.resume = resume;
    payload->log = treb_log_view_create(&context->requester->principal);
    payload->log.query.first = payload->log.query.last = (int)number;
    payload->log.query.includes_details = true;
    return treb_command_await_job(context, job);
}

bool treb_handle_replay(treb_command_context *context) {
    return await_row(context, resume_replay);
}

bool treb_handle_recall(treb_command_context *context) {
    return await_row(context, resume_recall);
}
