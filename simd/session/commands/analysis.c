#include "session/commands/analysis.h"

#include "report/output.h"
#include "room/lesson/lesson_file.h"
#include "room/room_leftovers.h"
#include "session/deferred_reply.h"
#include "session/reply.h"

static const int max_pin_count = 7201; // One for every tenth of a degree.

typedef struct analysis_payload {
    treb_analysis_queue analyses;
    treb_output_options options;
} analysis_payload;

static void write_answer(treb_room_job *job, void *data) {
    const analysis_payload *payload = data;
    const treb_analysis_run *run = payload->analyses.runs;
    const treb_problem *problem = treb_queue_get_problem(&payload->analyses);
    const char *name = run->request.analysis->name;
    const char *extension = treb_get_output_extension(payload->options.format);
    if (problem) {
        treb_write_job_error(job, problem, payload->options.units);
    } else if (payload->options.format == TREB_OUTPUT_JSON) {
        cJSON *answer = treb_run_make_json(run);
        treb_json_put(answer, "type", treb_json_make_string("analysis"));
        treb_json_put(answer, "analysis", treb_json_make_string(name));
        treb_write_reply(answer, job->id, &job->output);
        job->extension = extension;
    } else {
        treb_output_write(&payload->analyses, payload->options, &job->output);
        treb_finish_job_file(job, name, extension);
    }
}

/// The message has no `id`, so that no client mistakes it for the answer.
static void write_progress(treb_room_job *job, void *payload) {
    (void)payload;
    cJSON *message = treb_json_make_message("progress");
    treb_json_put(message, "fraction",
                  treb_json_make_number(treb_queue_get_progress(job->analyses)));
    treb_json_write(message, &job->output);
}

static void free_payload(void *payload) {
    treb_queue_free(&((analysis_payload *)payload)->analyses);
}

static bool read_format(treb_command_context *context, treb_output_format *format) {
    *format = TREB_OUTPUT_JSON;
    if (!treb_json_get_member(context->json, "format")) return true;
    for (; *format < TREB_OUTPUT_FORMAT_COUNT; ++*format) {
        if (treb_json_member_equals(context->json, "format", treb_get_output_extension(*format)))
            return true;
    }
    return TREB_FAIL(&context->problem, TREB_ERR_VALUE, "format must be json, csv, svg or txt.");
}

static bool read_request(treb_command_context *context, treb_output_options *options,
                         treb_analysis_request *request) {
    const treb_room *room = context->room;
    const treb_analysis *analysis =
        treb_analysis_find(treb_json_get_string(context->json, "analysis"), &context->problem);
    if (!analysis || !read_format(context, &options->format) ||
        !treb_command_read_units(context, &options->units))
        return false;
    options->has_explicit_units = treb_json_get_member(context->json, "units") != NULL;
    options->leftovers = treb_room_find_leftovers(room, &room->config);
    *request = treb_make_analysis_request(analysis, &room->config);
    request->preset = room->preset;
    request->throws = (treb_throws_source){.items = treb_throw_log_get_throws(&room->throw_log),
                                           .count = treb_throw_log_count(&room->throw_log)};
    request->target = treb_room_get_target(room, &room->config);
    if (treb_room_uses_target_distance(room)) request->distance = room->target_distance;
    if (!treb_request_parse_options(request, context->json, options->units, &context->problem) ||
        !treb_output_validate(request, options->format, &context->problem)) {
        return false;
    }
    if (treb_request_count_shots(request) > TREB_MAX_STUDY_SHOTS) {
        return TREB_FAIL(&context->problem, TREB_ERR_RANGE,
                         "That is {1} shots, but a room fires at most {2} for one answer. The "
                         "trebuchet command takes more.",
                         TREB_INTEGER(treb_request_count_shots(request)),
                         TREB_INTEGER(TREB_MAX_STUDY_SHOTS));
    }
    return request->pins.count <= max_pin_count ||
           TREB_FAIL(&context->problem, TREB_ERR_RANGE,
                     "A room surveys at most {1} pins. The trebuchet command takes more.",
                     TREB_INTEGER(max_pin_count));
}

bool treb_handle_analyse(treb_command_context *context) {
    static const treb_room_job_type job_type = {sizeof(analysis_payload), write_answer,
                                                write_progress, free_payload};
    bool reports_progress = false;
    treb_output_options options = {0};
    treb_analysis_request request;
    if (!read_request(context, &options, &request) ||
        !treb_command_read_flag(context, "progress", &reports_progress) ||
        !treb_principal_check_prediction(&context->requester->principal, &context->problem)) {
        return false;
    }
    treb_room_job *job = treb_room_job_create(context->room, &job_type);
    if (!job) return treb_fail_memory(&context->problem);

    analysis_payload *payload = treb_room_job_get_payload(job);
    payload->analyses.world = context->room->world;
    payload->options = options;
    treb_output_enqueue_runs(&payload->analyses, request, options.format);
    job->analyses = &payload->analyses;
    if (options.format == TREB_OUTPUT_JSON) job->language = &treb_english;
    if (reports_progress && context->requester->session) treb_room_job_enable_progress(job, true);
    return treb_command_await_answer(context, job);
}

/// Replaces a running answer job by a completed one whose output is the `cancelled` error.
bool treb_handle_cancel(treb_command_context *context) {
    return treb_session_cancel_answer(context->requester->session) ||
           treb_fail_memory(&context->problem);
}
