#include "room/lesson/lesson_text.h"

#include "document/template.h"

#include <string.h>

treb_table treb_make_goal_table(const treb_lesson *lesson, const treb_rules *rules) {
    const treb_campaign_level *level = lesson->level;
    treb_table goal = {0};
    treb_table_add_number(&goal, "distance", NULL, "m", 3,
                          level ? treb_lesson_get_goal_distance(lesson) : rules->goal);
    treb_table_add_number(&goal, "radius", NULL, "m", 2,
                          level ? level->goals[level->goal_count - 1].radius : rules->goal_radius);
    return goal;
}

static const treb_table *find_goal_table(const void *goal, const char *name) {
    return strcmp(name, "goal") == 0 ? goal : NULL;
}

void treb_page_add_lesson_text(treb_page *page, const char *kind, const treb_lesson *lesson,
                               const char *text) {
    treb_table goal = treb_make_goal_table(lesson, &lesson->rules);
    treb_page_expand_template(page, kind, treb_lesson_translate(lesson, text), find_goal_table,
                              &goal);
    treb_table_free(&goal);
}

void treb_lesson_expand_text(const treb_lesson *lesson, const char *text, treb_unit_system units,
                             treb_buffer *out) {
    treb_page page = treb_make_page(units);
    treb_page_add_lesson_text(&page, "text", lesson, text);
    treb_buffer_printf(out, "%s", treb_json_get_string(cJSON_GetArrayItem(page.blocks, 0), "text"));
    cJSON_Delete(page.blocks);
}
