#include "room/lesson/lesson_studies.h"

#include "room/lesson/lesson_path.h"
#include "room/room_config.h"

#include <stdlib.h>
#include <string.h>

static const treb_work_units max_marking_work =
    (treb_work_units)TREB_MAX_ROOM_STEPS * TREB_LAUNCH_STEP_WORK;

static bool check_study_size(const treb_analysis_request *request, treb_problem *problem) {
    if (treb_request_count_shots(request) > TREB_MAX_STUDY_SHOTS) {
        return TREB_FAIL(
            problem, TREB_ERR_RANGE, "A lesson's {1} has {2} shots, but may have at most {3}.",
            TREB_TEXT(request->analysis->name), TREB_INTEGER(treb_request_count_shots(request)),
            TREB_INTEGER(TREB_MAX_STUDY_SHOTS));
    }
    return !treb_analysis_has_option(request->analysis, "from") ||
           request->pins.count <= TREB_MAX_LESSON_PINS ||
           TREB_FAIL(problem, TREB_ERR_RANGE, "A lesson's survey has at most {1} pins.",
                     TREB_INTEGER(TREB_MAX_LESSON_PINS));
}

static bool parse_study(const treb_lesson *lesson, const cJSON *study,
                        treb_analysis_request *request, treb_problem *problem) {
    const treb_string path =
        treb_format_string("studies.%s", treb_make_excerpt(study->string).text);
    const treb_analysis *analysis =
        treb_analysis_find(treb_json_get_string(study, "analysis"), problem);
    const cJSON *values = treb_json_get_member(study, "set");
    treb_config config = lesson->setup;
    if (!analysis) return treb_fail_at(problem, "%s.analysis", path.text);
    if ((values && !treb_check_type(values, cJSON_Object, problem)) ||
        !treb_design_apply(&config, values, NULL, problem))
        return treb_fail_in(problem, values, treb_format_string("%s.set", path.text).text);

    *request = treb_make_analysis_request(analysis, &config);
    const double goal_distance = treb_lesson_get_goal_distance(lesson);
    if (goal_distance > 0.0) request->distance = goal_distance;
    return (treb_request_parse_options(request, study, TREB_METRIC, problem) &&
            check_study_size(request, problem)) ||
           treb_fail_in(problem, study, path.text);
}

static bool queue_study(const treb_lesson *lesson, const cJSON *study, treb_analysis_queue *queue,
                        treb_problem *problem) {
    treb_analysis_request request = {0};
    if (queue->count == TREB_MAX_ANALYSIS_RUNS) {
        TREB_FAIL(problem, TREB_ERR_RANGE, "A lesson has at most {1} studies.",
                  TREB_INTEGER(TREB_MAX_ANALYSIS_RUNS));
        return treb_fail_at(problem, "studies");
    }
    const treb_language *previous = treb_use_language(NULL);
    const bool is_valid = parse_study(lesson, study, &request, problem);
    if (is_valid) treb_queue_add_analysis(queue, request);
    treb_use_language(previous);
    return is_valid;
}

bool treb_lesson_queue_studies(const treb_lesson *lesson, treb_analysis_queue *queue,
                               treb_problem *problem) {
    const cJSON *study = NULL;
    cJSON_ArrayForEach (study, treb_json_get_member(lesson->file, "studies")) {
        if (!queue_study(lesson, study, queue, problem)) return false;
    }
    return true;
}

const treb_analysis_run *treb_lesson_find_study(const treb_lesson *lesson,
                                                const treb_analysis_queue *queue,
                                                const char *name) {
    const cJSON *study = cJSON_GetArrayItem(treb_json_get_member(lesson->file, "studies"), 0);
    for (int i = 0; study && i < queue->count; i++, study = study->next) {
        if (strcmp(study->string, name) == 0) return &queue->runs[i];
    }
    return NULL;
}

static void complete_summary(treb_analysis_run *run) {
    if (run->request.analysis == &treb_optimise_analysis && run->shot) treb_run_record_shot(run);
}

void treb_complete_study_summaries(treb_analysis_queue *queue) {
    for (int i = 0; i < queue->count; i++) {
        complete_summary(&queue->runs[i]);
    }
}

/// The studies that steps have named so far.
typedef struct marking_runs {
    treb_analysis_queue queue;
    const cJSON *studies[TREB_MAX_ANALYSIS_RUNS]; ///< For each run of `queue`.
    treb_work_units budget;
} marking_runs;

/// Returns the finished run of `study`, or NULL.
static const treb_analysis_run *run_study(const treb_lesson *lesson, const cJSON *study,
                                          marking_runs *runs, treb_problem *problem) {
    treb_analysis_queue *queue = &runs->queue;
    for (int i = 0; i < queue->count; i++) {
        if (runs->studies[i] == study) return &queue->runs[i];
    }
    if (!queue_study(lesson, study, queue, problem)) return NULL;
    runs->studies[queue->count - 1] = study;
    treb_analysis_run *run = &queue->runs[queue->count - 1];
    while (!treb_queue_advance(queue, &runs->budget)) {
        if (runs->budget > 0) continue;
        TREB_FAIL(problem, TREB_ERR_RANGE,
                  "This study takes too long for marking. Use one with fewer shots.");
        return NULL;
    }
    if (run->problem.status != TREB_OK) {
        *problem = run->problem;
        return NULL;
    }
    complete_summary(run);
    return run;
}

static bool fail_unknown_figure(const treb_table *summary, const char *key, treb_problem *problem) {
    treb_name_suggestion suggestion = {.input = key};
    for (int i = 0; i < summary->column_count; i++) {
        if (strcmp(summary->columns[i].key, key) != 0)
            treb_name_suggestion_update(&suggestion, summary->columns[i].key);
    }
    TREB_FAIL(problem, TREB_ERR_VALUE, "The study gives no number for {1}.", TREB_QUOTED(key));
    return treb_fail_with_suggestion(problem, &suggestion);
}

/// Sets `*value` and `*unit` to those of `figure`, which is "STUDY.KEY".
static bool compute_figure(const treb_lesson *lesson, const char *figure, marking_runs *runs,
                           double *value, const char **unit, treb_problem *problem) {
    const char *dot = strchr(figure, '.');
    const treb_string name = treb_format_string("%.*s", (int)strcspn(figure, "."), figure);
    const cJSON *study =
        treb_json_get_member(treb_json_get_member(lesson->file, "studies"), name.text);
    if (!dot || !study) {
        return TREB_FAIL(problem, TREB_ERR_VALUE,
                         "This is {1}, but must name one of the studies and a figure of it, as "
                         "in \"best.range\".",
                         TREB_QUOTED(figure));
    }
    const treb_analysis_run *run = run_study(lesson, study, runs, problem);
    if (!run) return false;
    const int column = treb_table_find_column(&run->summary, dot + 1);
    const treb_cell cell = treb_table_get_cell(&run->summary, 0, column);
    if (!isfinite(cell.number) || cell.text)
        return fail_unknown_figure(&run->summary, dot + 1, problem);
    *value = cell.number;
    *unit = run->summary.columns[column].unit;
    return true;
}

static bool compute_steps(treb_lesson *lesson, marking_runs *runs, treb_problem *problem) {
    for (int i = 0; i < lesson->step_count; i++) {
        treb_lesson_step *step = &lesson->steps[i];
        double value = NAN;
        const char *unit = "";
        if (step->answer_type != TREB_ANSWER_NUMBER || !isnan(step->expected)) continue;
        if (!compute_figure(lesson, treb_json_get_string(step->json, "expected"), runs, &value,
                            &unit, problem))
            return treb_fail_at(problem, "steps[%d].expected", i);
        if (!treb_step_set_expected(step, value, unit, problem))
            return treb_fail_at(problem, "steps[%d].tolerance", i);
    }
    return true;
}

bool treb_lesson_compute_expected_values(treb_lesson *lesson, const treb_world *world,
                                         treb_problem *problem) {
    marking_runs *runs = calloc(1, sizeof *runs);
    if (!runs) return treb_fail_memory(problem);
    runs->queue.world = world;
    runs->budget = max_marking_work;
    const bool has_succeeded = compute_steps(lesson, runs, problem);
    treb_queue_free(&runs->queue);
    free(runs);
    return has_succeeded;
}
