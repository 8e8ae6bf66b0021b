#include "session/commands/answer.h"

#include "classroom/answer_transaction.h"
#include "classroom/answers.h"
#include "session/commands/lesson.h"
#include "session/deferred_reply.h"
#include "session/reply.h"
#include "shot_log/marks_csv.h"

static const double max_count = 1e9;

/// Returns whether the step at `step_index` of the current lesson of `room` takes a late draft.
static bool accepts_late_draft(const treb_room *room, int step_index) {
    const treb_lesson *lesson = treb_get_pacing_room(room)->lesson;
    const treb_lesson *main_lesson = room->group->main_room->lesson;
    const double close_time =
        fmax(lesson->step_close_time, main_lesson ? main_lesson->step_close_time : 0.0);
    return treb_lesson_accepts_late_draft(lesson, step_index,
                                          (double)room->group->platform.get_date() - close_time);
}

static bool check_step_open(treb_command_context *context, int step_index) {
    const treb_lesson *lesson = treb_get_pacing_room(context->room)->lesson;
    const bool is_current = step_index == lesson->progress.step_index;
    const treb_step_status status =
        is_current ? treb_principal_get_step_status(&context->requester->principal)
                   : TREB_STEP_CLOSED;
    if (status != TREB_STEP_OPEN)
        return TREB_FAIL(&context->problem, TREB_ERR_LOCKED, treb_get_step_status_id(status));
    return lesson->steps[step_index].answer_type != TREB_ANSWER_NONE ||
           TREB_FAIL(&context->problem, TREB_ERR_VALUE, "This step asks for no answer.");
}

/// Returns the ended lesson for which a pupil's draft still counts, and sets `*step_index`; or
/// NULL.
static const treb_lesson *find_ended_lesson(const treb_command_context *context, int *step_index) {
    const treb_classroom *classroom = treb_get_classroom(context->room->group);
    const double step_number = treb_json_get_number(context->json, "step");
    if (!context->requester->principal.pupil ||
        !(step_number >= 1.0 && step_number <= TREB_MAX_STEPS && step_number == floor(step_number)))
        return NULL;
    *step_index = (int)step_number - 1;
    return treb_classroom_find_ended_lesson(
        classroom, treb_json_get_number(context->json, "lesson"), *step_index);
}

/// Returns the lesson that the command answers, and sets `*step_index`. Returns NULL on failure.
static const treb_lesson *read_answered_step(treb_command_context *context, int *step_index) {
    bool is_draft = false;
    if (!treb_command_read_flag(context, "draft", &is_draft)) return NULL;
    const treb_lesson *ended_lesson = is_draft ? find_ended_lesson(context, step_index) : NULL;
    if (ended_lesson) return ended_lesson;
    const bool is_accepted = treb_command_read_step(context, step_index) &&
                             ((is_draft && accepts_late_draft(context->room, *step_index)) ||
                              check_step_open(context, *step_index));
    return is_accepted ? context->room->lesson : NULL;
}

bool treb_handle_answer(treb_command_context *context) {
    treb_room *room = context->room;
    treb_pupil *pupil = context->requester->principal.pupil;
    int step_index = 0;
    const treb_lesson *lesson = read_answered_step(context, &step_index);
    if (!lesson) return false;
    treb_answer answer = {.key = {lesson->number, pupil ? pupil->id : 0, step_index},
                          .time = (double)room->group->platform.get_date()};
    if (!treb_parse_answer(&lesson->steps[step_index], treb_json_get_member(context->json, "value"),
                           treb_command_get_units(context), &answer, &context->problem))
        return false;
    if (pupil) {
        return treb_command_await_commit(
            context, treb_classroom_begin_answer(treb_get_classroom(room->group), pupil, answer,
                                                 &context->problem));
    }
    // The answer stays in memory if the write fails, so a browser with no storage can go on.
    if (!treb_answer_list_put(&room->lesson->answers, answer))
        return treb_fail_memory(&context->problem);
    treb_room_mark_changed(room, TREB_CHANGED_PAGES | TREB_CHANGED_DOCUMENT);
    treb_command_await_write(context);
    return true;
}

/// Leaves `*count` unchanged if `field` is absent.
static bool read_count(treb_command_context *context, const char *field, int *count) {
    double value = *count;
    if (treb_json_get_member(context->json, field) &&
        !treb_command_read_number(context, field, max_count, &value))
        return false;
    *count = (int)value;
    return true;
}

/// The fields of an `answers` command.
typedef struct review_request {
    int step_index, page_index;
    bool has_projection, is_projected;
    treb_projection projection;
    int pupil_id; ///< Whose sentence to withhold or allow; 0 for none.
    bool is_withheld;
} review_request;

static bool read_review(treb_command_context *context, const treb_answer_registry *registry,
                        review_request *request) {
    treb_projection *projection = &request->projection;
    projection->last_serial = registry->last_serial;
    request->has_projection = treb_json_get_member(context->json, "project") != NULL;
    request->is_withheld = true;
    if (!treb_command_read_step(context, &request->step_index) ||
        !read_count(context, "page", &request->page_index) ||
        !treb_command_read_flag(context, "project", &request->is_projected) ||
        !read_count(context, "first", &projection->first_serial) ||
        !read_count(context, "last", &projection->last_serial) ||
        !read_count(context, "pupil", &request->pupil_id) ||
        !treb_command_read_flag(context, "withhold", &request->is_withheld))
        return false;
    projection->step_number = request->is_projected ? request->step_index + 1 : 0;
    if (projection->last_serial > registry->last_serial)
        projection->last_serial = registry->last_serial;
    return !(request->pupil_id > 0 || treb_json_get_member(context->json, "withhold")) ||
           treb_classroom_find_pupil(treb_get_classroom(context->room->group), request->pupil_id) ||
           TREB_FAIL(&context->problem, TREB_ERR_VALUE,
                     "pupil must be the number of one in the class.");
}

static bool change_projector(treb_command_context *context, const review_request *request) {
    treb_classroom *classroom = treb_get_classroom(context->room->group);
    const treb_lesson *lesson = context->room->lesson;
    const treb_answer_key key = {lesson->number, request->pupil_id, request->step_index};
    treb_lesson_record *record =
        treb_answer_registry_open_record(&classroom->answer_registry, lesson);
    if (!record ||
        (key.pupil_id > 0 && !treb_record_set_withheld(record, key, request->is_withheld)))
        return treb_fail_memory(&context->problem);
    if (request->has_projection) record->projection = request->projection;
    if (request->is_projected && classroom->settings.projector_view != TREB_PROJECTOR_LESSON) {
        classroom->settings.projector_view = TREB_PROJECTOR_LESSON;
        treb_classroom_mark_changed(classroom);
    }
    record->is_unsaved = true;
    treb_room_group_mark_unsaved(classroom->group);
    treb_command_await_write(context);
    return true;
}

bool treb_handle_answers(treb_command_context *context) {
    treb_answer_registry *registry = &treb_get_classroom(context->room->group)->answer_registry;
    review_request request = {0};
    if (!read_review(context, registry, &request)) return false;
    registry->version++;
    if (request.has_projection || request.pupil_id > 0) return change_projector(context, &request);
    registry->reviewed_step_number = request.step_index + 1;
    registry->reviewed_page_index = request.page_index;
    return true;
}

static void write_csv(treb_room_job *job, void *payload) {
    treb_answer_export *export = payload;
    treb_problem problem;
    if (treb_answer_export_write_csv(export, &job->output)) {
        treb_finish_job_file(job, export->includes_shots ? "answers-and-shots" : "answers", "csv");
    } else {
        TREB_FAIL(&problem, TREB_ERR_STORE, "The shot log cannot be read.");
        treb_write_job_error(job, &problem, TREB_METRIC);
    }
}

static void write_marks(treb_room_job *job, void *export) {
    treb_answer_export_write_marks(export, &job->output);
    treb_finish_job_file(job, "marks", "csv");
}

static void free_export(void *export) {
    treb_answer_export_free(export);
}

bool treb_handle_export_answers(treb_command_context *context) {
    static const treb_room_job_type answers_job_type = {sizeof(treb_answer_export), write_csv, NULL,
                                                        free_export};
    static const treb_room_job_type marks_job_type = {sizeof(treb_answer_export), write_marks, NULL,
                                                      free_export};
    treb_unit_system units = treb_get_unfitted_system(treb_command_get_units(context));
    bool includes_shots = false;
    bool is_marks_file = false;
    if (!treb_command_read_units(context, &units) ||
        !treb_command_read_flag(context, "marks", &is_marks_file) ||
        !treb_command_read_flag(context, "shots", &includes_shots))
        return false;
    if (is_marks_file && (includes_shots || !treb_get_classroom(context->room->group)))
        return TREB_FAIL(&context->problem, TREB_ERR_VALUE,
                         "marks needs a class, and cannot be combined with shots.");
    treb_room_job *job =
        treb_room_job_create(context->room, is_marks_file ? &marks_job_type : &answers_job_type);
    if (!job) return treb_fail_memory(&context->problem);

    treb_answer_export *export = treb_room_job_get_payload(job);
    export->units = units;
    export->includes_shots = includes_shots;
    if (treb_answer_export_prepare(export, &context->requester->principal))
        return treb_command_await_answer(context, job);
    job->is_complete = true; // It was never submitted.
    treb_room_job_discard(&job);
    return treb_fail_memory(&context->problem);
}
