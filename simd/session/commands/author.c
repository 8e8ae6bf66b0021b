#include "session/commands/author.h"

#include "room/lesson/lesson_file.h"
#include "room/lesson/lesson_url.h"
#include "ui/authoring/draft_edits.h"
#include "ui/pages/author.h"

#include <string.h>

static void translate_string(cJSON *item) {
    if (!cJSON_IsString(item)) return;
    const char *translation = treb_translate(item->valuestring);
    if (translation != item->valuestring) cJSON_SetValuestring(item, translation);
}

/// Translates each member of `object` that is prose, or a list of paragraphs.
static void translate_members(cJSON *object) {
    static const char *const keys[] = {"title", "summary", "question", "note",
                                       "text",  "choices", "reveal",   "label"};
    for (int i = 0; i < TREB_COUNT(keys); i++) {
        cJSON *member = cJSON_GetObjectItemCaseSensitive(object, keys[i]);
        cJSON *item = NULL;
        translate_string(member);
        cJSON_ArrayForEach (item, member) {
            translate_string(item);
        }
    }
}

static void translate_built_in_file(cJSON *file) {
    cJSON *object = NULL;
    translate_members(file);
    cJSON_ArrayForEach (object, treb_json_get_member(file, "steps")) {
        translate_members(object);
    }
    cJSON_ArrayForEach (object, treb_json_get_member(file, "studies")) {
        translate_members(object);
    }
}

static cJSON *copy_file(const treb_lesson *lesson, treb_problem *problem) {
    if (!lesson || lesson->level) {
        TREB_FAIL(problem, TREB_ERR_VALUE, "The form needs a lesson, and cannot edit a level.");
        return NULL;
    }
    cJSON *file = cJSON_Duplicate(lesson->file, true);
    if (!file) treb_fail_memory(problem);
    if (lesson->is_built_in) translate_built_in_file(file);
    return file;
}

/// Returns the file that is to replace that of `draft`, or NULL.
static cJSON *read_replacement(treb_command_context *context, const treb_draft *draft) {
    const cJSON *json = context->json;
    if (treb_json_member_equals(json, "from", "setup"))
        return treb_make_blank_lesson_file(context->room);
    if (treb_json_member_equals(json, "from", "lesson"))
        return copy_file(context->room->lesson, &context->problem);
    if (treb_json_member_equals(json, "from", "previous") && draft->previous)
        return cJSON_Duplicate(draft->previous, true);
    if (treb_json_get_member(json, "from")) {
        TREB_FAIL(&context->problem, TREB_ERR_VALUE,
                  "from must be setup or lesson, or previous if there is a change to undo.");
        return NULL;
    }
    const char *text = treb_json_get_string(json, "text");
    treb_lesson *lesson = treb_lesson_parse_text_or_url(text, strlen(text), &context->problem);
    cJSON *file = lesson ? copy_file(lesson, &context->problem) : NULL;
    treb_lesson_destroy(lesson);
    return file;
}

static bool replace_file(treb_command_context *context, treb_draft *draft) {
    const bool is_undo = treb_json_member_equals(context->json, "from", "previous");
    cJSON *file = read_replacement(context, draft);
    if (!file) return false;
    // A draft with no title, question or step is not worth an undo, and would displace one that is.
    const bool is_blank = !treb_json_get_string(draft->file, "title")[0] &&
                          !treb_json_get_string(draft->file, "question")[0] &&
                          !treb_json_get_member(draft->file, "steps");
    cJSON *replaced = draft->file;
    draft->file = file;
    if (is_undo || !is_blank) {
        cJSON_Delete(draft->previous);
        draft->previous = is_undo ? NULL : cJSON_Duplicate(replaced, true);
    }
    cJSON_Delete(replaced);
    if (!is_undo) draft->section = TREB_SECTION_BASICS;
    return true;
}

static bool read_section(treb_command_context *context, treb_draft *draft) {
    const treb_param param = {.key = "section",
                              .unit = "",
                              .kind = TREB_PARAM_CHOICE,
                              .choices = treb_draft_section_names,
                              .limits = {0, TREB_SECTION_COUNT - 1}};
    double index = 0.0;
    if (!treb_command_read_quantity(context, &param, &index)) return false;
    draft->section = (treb_draft_section)index;
    draft->step_index = treb_read_stored_count(context->json, "step") - 1;
    return true;
}

static bool change_draft(treb_command_context *context, treb_draft *draft) {
    if (treb_json_get_member(context->json, "section")) return read_section(context, draft);
    if (!treb_json_get_member(context->json, "edit")) return replace_file(context, draft);
    return treb_draft_apply_edit(draft, context->room, context->json,
                                 treb_command_get_units(context), &context->problem);
}

bool treb_handle_author(treb_command_context *context) {
    treb_session *session = context->requester->session;
    treb_draft draft = treb_draft_load(context->room);
    const bool is_changed =
        change_draft(context, &draft) && treb_draft_store(&draft, context->room, &context->problem);
    treb_draft_free(&draft);
    // An edit may be one that the viewer sends late, from another page.
    if (is_changed && session && !treb_json_get_member(context->json, "edit")) {
        session->viewer.view.page = &treb_author_page;
        session->viewer.page_version = 0;
    }
    return is_changed;
}
