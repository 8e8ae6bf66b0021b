#include "ui/pages/reveal.h"

#include "room/lesson/lesson_file.h"
#include "room/lesson/lesson_reveal.h"
#include "ui/pages/lesson_shots.h"

/// Appends every input of the studies of `lesson` to `key`.
static void write_studies_key(const treb_lesson *lesson, treb_buffer *key) {
    // The key of a page starts with its kind, which is never null.
    const uintptr_t header[] = {0, (uintptr_t)treb_get_language()};
    const double goal_distance = treb_lesson_get_goal_distance(lesson);
    treb_buffer_append(key, header, sizeof header);
    treb_buffer_append(key, &goal_distance, sizeof goal_distance);
    treb_buffer_append(key, &lesson->setup, sizeof lesson->setup);
    treb_json_write(cJSON_Duplicate(treb_json_get_member(lesson->file, "studies"), true), key);
}

void treb_reveal_prepare(treb_reveal *reveal, treb_page_build *build, const treb_lesson *lesson,
                         const treb_rules *rules, bool is_revealed) {
    reveal->lesson = (treb_lesson){cJSON_Duplicate(lesson->file, true), .rules = lesson->rules};
    treb_parse_steps(treb_json_get_member(reveal->lesson.file, "steps"), reveal->lesson.steps,
                     &reveal->lesson.step_count, &(treb_problem){0});
    treb_lesson_copy_identity(&reveal->lesson, lesson);
    reveal->lesson.is_built_in = treb_lesson_is_built_in(lesson);
    treb_buffer_append(&reveal->lesson.shots, treb_buffer_get_text(&lesson->shots),
                       lesson->shots.size);
    reveal->goal = treb_make_goal_table(lesson, rules);
    reveal->analyses = build->analyses;
    reveal->is_revealed = reveal->lesson.is_revealed = is_revealed;
    if (!is_revealed) return;

    build->is_wide = build->role == TREB_ROLE_PROJECTOR;
    treb_problem problem;
    if (!treb_lesson_queue_studies(lesson, build->analyses, &problem))
        reveal->study_problem = problem;
    if (build->analyses->count > 0) write_studies_key(lesson, &build->studies_key);
}

void treb_reveal_tabulate(treb_reveal *reveal, treb_page_build *build) {
    reveal->analyses = build->analyses; // Now the finished studies, which other pages may share.
    treb_tabulate_lesson_shots(&reveal->lesson, &reveal->shots);
}

static treb_reveal_data get_data(const treb_reveal *reveal) {
    return (treb_reveal_data){&reveal->lesson, reveal->analyses, &reveal->goal, &reveal->shots};
}

void treb_reveal_add_blocks(const treb_reveal *reveal, treb_page_build *build) {
    treb_page *page = &build->page;
    if (reveal->study_problem.status != TREB_OK) {
        treb_page_add_problem(page, &reveal->study_problem);
        return;
    }
    if (!treb_page_check_queue(page, reveal->analyses)) return;

    const treb_reveal_data data = get_data(reveal);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, treb_json_get_member(reveal->lesson.file, "reveal")) {
        treb_problem problem;
        if (!treb_page_add_reveal_item(page, &data, item, &problem))
            treb_page_add_problem(page, &problem);
    }
}

void treb_reveal_add_question(const treb_reveal *reveal, treb_page_build *build) {
    const treb_reveal_data data = get_data(reveal);
    treb_page_add_reveal_text(&build->page, &data,
                              treb_json_get_string(reveal->lesson.file, "question"));
}

void treb_reveal_free(treb_reveal *reveal) {
    cJSON_Delete(reveal->lesson.file);
    treb_buffer_free(&reveal->lesson.shots);
    treb_table_free(&reveal->goal);
    treb_table_free(&reveal->shots);
}
