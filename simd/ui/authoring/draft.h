// The draft of the lesson form. It is a lesson file that may be incomplete, so that fields which
// the form does not show are kept. The room stores it, and it therefore outlives every connection.
#pragma once

#include "room/room.h"

typedef enum treb_draft_section {
    TREB_SECTION_BASICS,
    TREB_SECTION_STEP,
    TREB_SECTION_REVEAL,
    TREB_SECTION_NOTE,
    TREB_SECTION_USE,
    TREB_SECTION_COUNT,
} treb_draft_section;

extern const char *const treb_draft_section_names[TREB_SECTION_COUNT];

typedef struct treb_draft {
    cJSON *file;     ///< Owned.
    cJSON *previous; ///< Owned: `file` before the last edit, if that removed anything; or NULL.
    treb_draft_section section;
    int step_index; ///< The step that TREB_SECTION_STEP shows.
} treb_draft;

/// Returns a copy of the draft of `room` or, if it has none, a new one. Free it with
/// treb_draft_free().
treb_draft treb_draft_load(const treb_room *room);

/// Makes a copy of `draft` the draft of `room`. Fails if its file is too large for a lesson.
bool treb_draft_store(const treb_draft *draft, treb_room *room, treb_problem *problem);

void treb_draft_free(treb_draft *draft);

/// Returns a file with the machine and target of `room`, and no text. It is on the flat field,
/// where a range is that of the plots and is not cut short by the city.
cJSON *treb_make_blank_lesson_file(const treb_room *room);

/// Returns the machine of `room` on `field` as a file's "setup".
cJSON *treb_make_setup_json(const treb_room *room, treb_field field);

/// Returns the machine of `file`; the default one if its "setup" is invalid.
treb_design treb_draft_get_design(const cJSON *file);

/// Returns the item at `index` of the list `key` of `object`, or NULL.
cJSON *treb_draft_get_item(const cJSON *object, const char *key, int index);

int treb_draft_count_items(const cJSON *object, const char *key);

/// Returns the list `key` of `object`, which is added if there is none.
cJSON *treb_draft_require_list(cJSON *object, const char *key);

/// Sets the member `key` of `object` to `value`, which it consumes. NULL removes the member.
void treb_draft_set_member(cJSON *object, const char *key, cJSON *value);

/// Returns the index of `text` in the list `key` of `object`, or −1.
int treb_draft_find_text(const cJSON *object, const char *key, const char *text);

/// Returns what the author has still to fill in in one section of `file`; empty if nothing.
treb_message treb_draft_describe_missing_field(const cJSON *file, treb_draft_section section,
                                               int step_index);
