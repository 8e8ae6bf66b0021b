// Answers to the steps of a lesson: parsing, marking, a sorted list, and the stored form. An answer
// holds no mark, so that nothing which copies one can disclose the expected value.
#pragma once

#include "format/units.h"
#include "room/lesson/lesson_steps.h"

enum {
    TREB_MAX_SENTENCE_LENGTH = 600 ///< [characters]
};

typedef struct treb_answer_key {
    int lesson_number;
    int pupil_id; ///< 0 outside a class.
    int step_index;
} treb_answer_key;

typedef struct treb_answer {
    treb_answer_key key;
    double number; ///< In the step's base unit, or a choice's number from 1; NaN for a sentence.
    char *text;    ///< Owned. The sentence, or the number as typed; "" for a choice.
    double time;   ///< Since 1970 [ms].
    int serial;    ///< Rises with each answer that a class receives.
    int homework_round; ///< The round in which it was given as homework, or 0.
} treb_answer;

/// Initialize with {0}.
typedef struct treb_answer_list {
    treb_buffer items; ///< Of treb_answer, sorted by the members of `key` in order.
} treb_answer_list;

typedef enum treb_mark {
    TREB_MARK_NONE, ///< A sentence, or a choice in a poll.
    TREB_MARK_RIGHT,
    TREB_MARK_WRONG,
} treb_mark;

/// Sets the `number` and `text` of `*answer` from `value`, in the thread's language. A bare number
/// is in the display unit of `units`. The outcome never depends on the expected value of `step`.
bool treb_parse_answer(const treb_lesson_step *step, const cJSON *value, treb_unit_system units,
                       treb_answer *answer, treb_problem *problem);

treb_mark treb_mark_answer(const treb_lesson_step *step, const treb_answer *answer);

cJSON *treb_make_answer_document(const treb_answer *answer);

/// The `text` of the result is NULL if allocation fails, and treb_answer_list_put() then fails.
treb_answer treb_read_answer_document(const cJSON *document);

static inline const treb_answer *treb_answer_list_get_items(const treb_answer_list *list) {
    return (const treb_answer *)list->items.data;
}

static inline int treb_answer_list_count(const treb_answer_list *list) {
    return (int)(list->items.size / sizeof(treb_answer));
}

/// Returns the index of the first answer whose key is not below `key`.
int treb_answer_list_find_index(const treb_answer_list *list, treb_answer_key key);

/// Returns NULL if `list` has no answer with `key`.
const treb_answer *treb_answer_list_find(const treb_answer_list *list, treb_answer_key key);

/// Adds `answer`, replacing any with its key. Takes ownership of `answer.text` even on failure.
bool treb_answer_list_put(treb_answer_list *list, treb_answer answer);

/// As treb_answer_list_put(), with a copy of `answer->text`.
bool treb_answer_list_put_copy(treb_answer_list *list, const treb_answer *answer);

void treb_answer_list_remove_pupil(treb_answer_list *list, int pupil_id);
void treb_answer_list_free(treb_answer_list *list);
