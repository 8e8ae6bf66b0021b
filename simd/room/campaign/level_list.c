#include "room/campaign/level_list.h"

#include "room/lesson/lesson_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static treb_listed_level read_listing(const treb_embedded_file *file) {
    cJSON *json = cJSON_Parse(file->data);
    treb_listed_level level = {.number = (int)fmax(treb_json_get_number(json, "number"), 0.0),
                               .title = treb_make_excerpt(treb_json_get_string(json, "title")),
                               .file = file};
    snprintf(level.key.text, sizeof level.key.text, "%.*s", (int)strcspn(file->name, "."),
             file->name);
    snprintf(level.summary, sizeof level.summary, "%s", treb_json_get_string(json, "summary"));
    cJSON_Delete(json);
    return level;
}

static int compare_numbers(const void *a, const void *b) {
    return ((const treb_listed_level *)a)->number - ((const treb_listed_level *)b)->number;
}

const treb_level_list *treb_get_level_list(void) {
    static treb_level_list list;
    if (list.count > 0) return &list;
    for (; treb_level_files[list.count].name && list.count < TREB_MAX_LISTED_LEVELS; list.count++) {
        list.levels[list.count] = read_listing(&treb_level_files[list.count]);
    }
    qsort(list.levels, (size_t)list.count, sizeof *list.levels, compare_numbers);
    return &list;
}

const treb_listed_level *treb_find_listed_level(const char *key) {
    const treb_level_list *list = treb_get_level_list();
    for (int i = 0; i < list->count; i++) {
        if (strcmp(key, list->levels[i].key.text) == 0) return &list->levels[i];
    }
    return NULL;
}

const treb_listed_level *treb_find_next_level(const char *key) {
    const treb_level_list *list = treb_get_level_list();
    const treb_listed_level *level = treb_find_listed_level(key);
    return level && level + 1 < &list->levels[list->count] ? level + 1 : NULL;
}

static void fail_unknown_key(const char *key, treb_problem *problem) {
    const treb_level_list *list = treb_get_level_list();
    treb_message keys = TREB_LIST(", ", ", ");
    for (int i = 0; i < list->count; i++) {
        treb_message_append(&keys, TREB_TEXT(list->levels[i].key.text));
    }
    TREB_FAIL(problem, TREB_ERR_VALUE, "level is {1}, but must be {2}, daily, again or none.",
              TREB_QUOTED(key), TREB_NESTED(keys));
}

treb_lesson *treb_load_listed_level(const char *key, treb_problem *problem) {
    const treb_listed_level *listed = treb_find_listed_level(key);
    if (!listed) {
        fail_unknown_key(key, problem);
        return NULL;
    }
    treb_lesson *lesson = treb_lesson_parse(listed->file->data, listed->file->size, problem);
    if (lesson && lesson->level) lesson->level->key = listed->key;
    return lesson;
}
