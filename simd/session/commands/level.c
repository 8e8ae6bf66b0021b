#include "session/commands/level.h"

#include "room/campaign/attempt.h"
#include "room/campaign/daily.h"
#include "room/campaign/level_list.h"
#include "room/lesson/lesson_file.h"
#include "session/commands/lesson.h"

#include <string.h>

/// Returns the key that a command with no fields stands for, or NULL if no attempt has ended.
static const char *get_following_key(const treb_room *room) {
    const treb_campaign_level *level = treb_room_get_level(room);
    const treb_level_status status =
        level ? treb_get_level_status(room->lesson) : TREB_LEVEL_PLAYING;
    if (status == TREB_LEVEL_PLAYING) return NULL;
    if (status == TREB_LEVEL_LOST) return "again";
    const treb_listed_level *next = treb_find_next_level(level->key.text);
    return next ? next->key.text : "none";
}

static treb_lesson *parse_level(const cJSON *text, treb_problem *problem) {
    if (!cJSON_IsString(text)) {
        TREB_FAIL(problem, TREB_ERR_VALUE, "text must be a level file's text.");
        return NULL;
    }
    treb_lesson *lesson = treb_lesson_parse(text->valuestring, strlen(text->valuestring), problem);
    if (!lesson || lesson->level) return lesson;
    treb_lesson_destroy(lesson);
    TREB_FAIL(problem, TREB_ERR_VALUE,
              "That is a lesson. A level also has \"stones\", \"stars\" and \"goal\".");
    return NULL;
}

static treb_lesson *load_level(const treb_room *room, const char *key, treb_problem *problem) {
    if (strcmp(key, TREB_DAILY_KEY) == 0)
        return treb_create_daily_level(treb_get_day(room->group->platform.get_date()), problem);
    if (strcmp(key, "again") != 0) return treb_load_listed_level(key, problem);
    if (treb_room_get_level(room)) return treb_lesson_recreate(room->lesson, problem);
    TREB_FAIL(problem, TREB_ERR_PHASE, "There is no level to start again.");
    return NULL;
}

bool treb_handle_level(treb_command_context *context) {
    const treb_room *room = context->room;
    const cJSON *text = treb_json_get_member(context->json, "text");
    const bool has_key = treb_json_get_member(context->json, "level") != NULL;
    treb_problem *problem = &context->problem;
    if (text && has_key)
        return TREB_FAIL(problem, TREB_ERR_VALUE, "Give level or text, but not both.");
    const char *key =
        has_key || text ? treb_json_get_string(context->json, "level") : get_following_key(room);
    if (!key)
        return TREB_FAIL(problem, TREB_ERR_PHASE,
                         "No level has been won or lost, so the command needs a level.");
    if (strcmp(key, "none") == 0)
        return !treb_room_get_level(room) || treb_command_change_lesson(context, NULL);
    treb_lesson *lesson = text ? parse_level(text, problem) : load_level(room, key, problem);
    return lesson && treb_command_change_lesson(context, lesson);
}
