#include "room/lesson/lesson_check.h"

#include "engine/config/scatter.h"
#include "room/lesson/lesson_path.h"
#include "room/lesson/lesson_reveal.h"
#include "room/room_config.h"
#include "room/work_limit.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_PLACEHOLDER_LENGTH = 96 ///< As in treb_page_expand_template().
};

static bool check_runs(const treb_lesson *lesson, const treb_analysis_queue *queue,
                       treb_problem *problem) {
    const cJSON *study = NULL;
    cJSON_ArrayForEach (study, treb_json_get_member(lesson->file, "studies")) {
        const treb_analysis_run *run = treb_lesson_find_study(lesson, queue, study->string);
        if (!run || run->problem.status == TREB_OK) continue;
        *problem = run->problem;
        return treb_fail_at(problem, "studies.%s", treb_make_excerpt(study->string).text);
    }
    return true;
}

static bool fail_unknown_study(const treb_lesson *lesson, const char *placeholder, const char *name,
                               treb_problem *problem) {
    const cJSON *studies = treb_json_get_member(lesson->file, "studies");
    if (treb_json_get_member(studies, name)) {
        return TREB_FAIL(problem, TREB_ERR_VALUE,
                         "{1} is a figure of a study, which only the reveal may show.",
                         TREB_QUOTED(placeholder));
    }
    treb_name_suggestion suggestion = {.input = name};
    const cJSON *study = NULL;
    cJSON_ArrayForEach (study, studies) {
        treb_name_suggestion_update(&suggestion, study->string);
    }
    TREB_FAIL(problem, TREB_ERR_VALUE,
              "{1} names no study of this lesson. Braces are only for figures, as in {2}.",
              TREB_QUOTED(placeholder), TREB_TEXT("{best.range}"));
    return treb_fail_with_suggestion(problem, &suggestion);
}

/// `placeholder` is "{NAME.KEY}".
static bool check_placeholder(const treb_reveal_data *data, const char *placeholder,
                              treb_problem *problem) {
    const int name_length = (int)strcspn(placeholder, ".}") - 1;
    const char *suffix = &placeholder[name_length + 1];
    const treb_string name = treb_format_string("%.*s", name_length, &placeholder[1]);
    const treb_string key =
        treb_format_string("%.*s", *suffix == '.' ? (int)strcspn(&suffix[1], "}") : 0, &suffix[1]);
    const treb_table *table = treb_reveal_find_table(data, name.text);
    if (!table) return fail_unknown_study(data->lesson, placeholder, name.text, problem);

    const int column = treb_table_find_column(table, key.text);
    if (column >= 0) {
        const treb_cell cell = treb_table_get_cell(table, 0, column);
        return (table == data->goal ? treb_lesson_get_goal_distance(data->lesson) > 0.0
                                    : cell.text || !isnan(cell.number)) ||
               TREB_FAIL(problem, TREB_ERR_VALUE, "{1} has no value in this lesson.",
                         TREB_QUOTED(placeholder));
    }
    treb_name_suggestion suggestion = {.input = key.text};
    for (int i = 0; i < table->column_count; i++) {
        treb_name_suggestion_update(&suggestion, table->columns[i].key);
    }
    TREB_FAIL(problem, TREB_ERR_VALUE, "{1} names a figure that {2} does not have.",
              TREB_QUOTED(placeholder), TREB_QUOTED(name.text));
    return treb_fail_with_suggestion(problem, &suggestion);
}

static bool check_text(const treb_reveal_data *data, const char *text, treb_problem *problem) {
    for (const char *open = strchr(text, '{'); open && strchr(open, '}');
         open = strchr(strchr(open, '}'), '{')) {
        const treb_string placeholder = treb_format_string(
            "%.*s}", (int)fmin((double)strcspn(open, "}"), MAX_PLACEHOLDER_LENGTH), open);
        if (!check_placeholder(data, placeholder.text, problem)) return false;
    }
    return true;
}

static bool check_steps(const treb_reveal_data *data, treb_problem *problem) {
    for (int i = 0; i < data->lesson->step_count; i++) {
        const treb_lesson_step *step = &data->lesson->steps[i];
        if (!check_text(data, step->text, problem))
            return treb_fail_at(problem, "steps[%d].text", i);
        if (!check_text(data, step->note, problem))
            return treb_fail_at(problem, "steps[%d].note", i);
    }
    return true;
}

static bool check_note(const treb_reveal_data *data, treb_problem *problem) {
    const cJSON *file = data->lesson->file;
    int index = 0;
    const cJSON *paragraph = NULL;
    cJSON_ArrayForEach (paragraph, treb_json_get_member(file, "note")) {
        if (!check_text(data, paragraph->valuestring, problem))
            return treb_fail_at(problem, "note[%d]", index);
        index++;
    }
    return check_text(data, treb_json_get_string(file, "note"), problem) ||
           treb_fail_at(problem, "note");
}

bool treb_lesson_check_prose(const treb_lesson *lesson, treb_problem *problem) {
    static treb_analysis_queue no_studies; // Not const, which would put its zeros in the program.
    treb_table goal = treb_make_goal_table(lesson, &lesson->rules);
    const treb_reveal_data data = {lesson, &no_studies, &goal, NULL};
    const bool is_valid =
        (check_text(&data, treb_json_get_string(lesson->file, "question"), problem) ||
         treb_fail_at(problem, "question")) &&
        check_steps(&data, problem) && check_note(&data, problem);
    treb_table_free(&goal);
    return is_valid;
}

static bool check_reveal(treb_page *page, const treb_reveal_data *data, treb_problem *problem) {
    int index = 0;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, treb_json_get_member(data->lesson->file, "reveal")) {
        const bool is_valid = cJSON_IsString(item)
                                  ? check_text(data, item->valuestring, problem)
                                  : treb_page_add_reveal_item(page, data, item, problem);
        if (!is_valid) return treb_fail_at(problem, "reveal[%d]", index);
        index++;
    }
    return true;
}

static bool check_machine(const treb_lesson *lesson, const treb_world *world,
                          treb_problem *problem) {
    const treb_config config = treb_remove_scatter(&lesson->setup);
    treb_recording *shot =
        treb_world_simulate_breached_shot(world, &config, 0, TREB_MAX_ROOM_STEPS, problem);
    treb_recording_release(shot);
    return shot || treb_fail_at(problem, "setup");
}

bool treb_lesson_check_results(treb_lesson *lesson, const treb_analysis_queue *queue,
                               treb_problem *problem) {
    treb_page page = treb_make_page(TREB_METRIC);
    treb_table goal = treb_make_goal_table(lesson, &lesson->rules);
    const treb_table no_shots = {0};
    const treb_reveal_data data = {lesson, queue, &goal, &no_shots};
    const bool is_valid =
        check_machine(lesson, queue->world, problem) && check_runs(lesson, queue, problem) &&
        treb_lesson_compute_expected_values(lesson, queue->world, problem) &&
        treb_lesson_check_prose(lesson, problem) && check_reveal(&page, &data, problem);
    treb_table_free(&goal);
    cJSON_Delete(page.blocks);
    return is_valid;
}

bool treb_lesson_check(treb_lesson *lesson, const treb_world *world, treb_problem *problem) {
    treb_analysis_queue *queue = calloc(1, sizeof *queue);
    if (!queue) return treb_fail_memory(problem);
    queue->world = world;
    bool is_valid = treb_lesson_queue_studies(lesson, queue, problem);
    if (is_valid) {
        treb_work_units budget = TREB_MAX_ROOM_WORK;
        while (!treb_queue_advance(queue, &budget) && budget > 0) {
        }
        treb_queue_abort(queue);
        treb_complete_study_summaries(queue);
        is_valid = treb_lesson_check_results(lesson, queue, problem);
    }
    treb_queue_free(queue);
    free(queue);
    return is_valid;
}
