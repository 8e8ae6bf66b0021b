#include "ui/authoring/draft.h"

#include "engine/config/new_machine.h"
#include "format/design_diff.h"
#include "proto/wire.h"

#include <string.h>

const char *const treb_draft_section_names[TREB_SECTION_COUNT] = {"basics", "step", "reveal",
                                                                  "note", "use"};

/// Consumes `json`. Returns it as a reader of its text would have it, with no raw numbers, and
/// sets `*size` to the length of that text.
static cJSON *reparse(cJSON *json, size_t *size) {
    treb_buffer text = {0};
    treb_json_write(json, &text);
    cJSON *parsed = treb_json_parse(treb_buffer_get_text(&text), text.size, NULL);
    *size = text.size;
    treb_buffer_free(&text);
    return parsed;
}

cJSON *treb_make_setup_json(const treb_room *room, treb_field field) {
    treb_config config = room->config;
    config.field = field;
    const treb_config base = room->preset->make();
    // A new machine derives whatever its file omits, so its file omits nothing.
    cJSON *setup = room->preset == &treb_new_preset ? treb_make_config_json(&config)
                                                    : treb_make_design_diff_json(&base, &config);
    treb_json_put(setup, "preset", treb_json_make_string(room->preset->name));
    return reparse(setup, &(size_t){0});
}

cJSON *treb_make_blank_lesson_file(const treb_room *room) {
    const treb_rules rules = treb_room_get_rules(room);
    cJSON *file = cJSON_CreateObject();
    cJSON_AddStringToObject(file, "title", "");
    cJSON_AddStringToObject(file, "question", "");
    treb_json_put(file, "setup", treb_make_setup_json(room, TREB_FIELD_FLAT));
    treb_json_append(cJSON_AddArrayToObject(file, "unlocked"), treb_json_make_string("pin_angle"));
    cJSON_AddTrueToObject(file, "hide_prediction");
    if (rules.goal > 0.0 && room->config.field == TREB_FIELD_FLAT) {
        cJSON *goal = cJSON_AddObjectToObject(file, "goal");
        cJSON_AddNumberToObject(goal, "distance", rules.goal);
        cJSON_AddNumberToObject(goal, "radius", rules.goal_radius);
    }
    cJSON_AddArrayToObject(file, "reveal");
    return file;
}

static cJSON *copy_object(const cJSON *document, const char *key) {
    const cJSON *member = treb_json_get_member(document, key);
    return cJSON_IsObject(member) ? cJSON_Duplicate(member, true) : NULL;
}

treb_draft treb_draft_load(const treb_room *room) {
    const cJSON *document = room->lesson_draft;
    treb_draft draft = {copy_object(document, "file"), copy_object(document, "previous"),
                        .step_index = treb_read_stored_count(document, "step")};
    if (!draft.file) draft.file = treb_make_blank_lesson_file(room);
    for (treb_draft_section section = 0; section < TREB_SECTION_COUNT; section++) {
        if (treb_json_member_equals(document, "section", treb_draft_section_names[section]))
            draft.section = section;
    }
    if (draft.section == TREB_SECTION_STEP &&
        !treb_draft_get_item(draft.file, "steps", draft.step_index))
        draft.section = TREB_SECTION_BASICS;
    return draft;
}

bool treb_draft_store(const treb_draft *draft, treb_room *room, treb_problem *problem) {
    size_t size = 0;
    cJSON *file = reparse(cJSON_Duplicate(draft->file, true), &size);
    if (!file) return treb_fail_memory(problem);
    if (size > TREB_MAX_FILE_SIZE) {
        cJSON_Delete(file);
        return TREB_FAIL(problem, TREB_ERR_RANGE, "The lesson is larger than {1} bytes.",
                         TREB_INTEGER(TREB_MAX_FILE_SIZE));
    }
    cJSON *document = cJSON_CreateObject();
    treb_json_put(document, "file", file);
    if (draft->previous)
        treb_json_put(document, "previous", cJSON_Duplicate(draft->previous, true));
    cJSON_AddStringToObject(document, "section", treb_draft_section_names[draft->section]);
    cJSON_AddNumberToObject(document, "step", draft->step_index);
    if (!document) return treb_fail_memory(problem);
    cJSON_Delete(room->lesson_draft);
    room->lesson_draft = document;
    treb_room_mark_changed(room, TREB_CHANGED_PAGES | TREB_CHANGED_DOCUMENT);
    return true;
}

void treb_draft_free(treb_draft *draft) {
    cJSON_Delete(draft->file);
    cJSON_Delete(draft->previous);
}

treb_design treb_draft_get_design(const cJSON *file) {
    treb_design design;
    return treb_design_parse_json(&design, treb_json_get_member(file, "setup"), &(treb_problem){0})
               ? design
               : treb_make_design(treb_presets);
}

cJSON *treb_draft_get_item(const cJSON *object, const char *key, int index) {
    const cJSON *list = treb_json_get_member(object, key);
    return cJSON_IsArray(list) ? cJSON_GetArrayItem(list, index) : NULL;
}

int treb_draft_count_items(const cJSON *object, const char *key) {
    const cJSON *list = treb_json_get_member(object, key);
    return cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
}

cJSON *treb_draft_require_list(cJSON *object, const char *key) {
    if (!cJSON_IsArray(treb_json_get_member(object, key)))
        treb_draft_set_member(object, key, cJSON_CreateArray());
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

void treb_draft_set_member(cJSON *object, const char *key, cJSON *value) {
    if (!value) {
        cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    } else if (!cJSON_IsObject(object) ||
               !(treb_json_get_member(object, key)
                     ? cJSON_ReplaceItemInObjectCaseSensitive(object, key, value)
                     : cJSON_AddItemToObject(object, key, value))) {
        cJSON_Delete(value);
    }
}

int treb_draft_find_text(const cJSON *object, const char *key, const char *text) {
    for (int i = 0; i < treb_draft_count_items(object, key); i++) {
        const char *item = cJSON_GetStringValue(treb_draft_get_item(object, key, i));
        if (item && strcmp(item, text) == 0) return i;
    }
    return -1;
}

static bool is_blank(const char *text) {
    return !text || text[strspn(text, " \t\r\n")] == '\0';
}

static treb_message describe_missing_step_field(const cJSON *step, int number) {
    if (is_blank(treb_json_get_string(step, "text")))
        return TREB_MESSAGE("Step {1} has no task yet.", TREB_INTEGER(number));
    for (int i = 0; i < treb_draft_count_items(step, "choices"); i++) {
        if (is_blank(cJSON_GetStringValue(treb_draft_get_item(step, "choices", i)))) {
            return TREB_MESSAGE("Choice {2} of step {1} has no text yet.", TREB_INTEGER(number),
                                TREB_INTEGER(i + 1));
        }
    }
    return (treb_message){0};
}

treb_message treb_draft_describe_missing_field(const cJSON *file, treb_draft_section section,
                                               int step_index) {
    if (section == TREB_SECTION_STEP)
        return describe_missing_step_field(treb_draft_get_item(file, "steps", step_index),
                                           step_index + 1);
    if (section != TREB_SECTION_BASICS) return (treb_message){0};
    if (is_blank(treb_json_get_string(file, "title")))
        return TREB_MESSAGE("The lesson has no title yet.");
    return is_blank(treb_json_get_string(file, "question"))
               ? TREB_MESSAGE("The lesson has no question yet.")
               : (treb_message){0};
}
