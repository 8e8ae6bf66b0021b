// The steps of a lesson: each sets a task, and may ask for an answer. Parses them from the file.
#pragma once

#include "engine/error.h"
#include "proto/json.h"

enum {
    TREB_MAX_STEPS = 12,
    TREB_MAX_CHOICES = 6,
    TREB_MAX_STEP_TEXT_SIZE = 1000, ///< [bytes]
    TREB_MAX_CHOICE_SIZE = 200,     ///< [bytes]
};

typedef enum treb_step_kind {
    TREB_STEP_PREDICT,
    TREB_STEP_EXPERIMENT,
    TREB_STEP_EXPLAIN,
    TREB_STEP_KIND_COUNT,
} treb_step_kind;

typedef enum treb_answer_type {
    TREB_ANSWER_NUMBER,
    TREB_ANSWER_CHOICE,
    TREB_ANSWER_SENTENCE,
    TREB_ANSWER_NONE,
} treb_answer_type;

/// The values of a step's `kind` and `answer` in a file.
extern const char *const treb_step_kind_names[TREB_STEP_KIND_COUNT];
extern const char *const treb_answer_type_names[TREB_ANSWER_NONE];

/// Borrows its strings from the lesson's file. They are untranslated.
typedef struct treb_lesson_step {
    const cJSON *json;
    treb_step_kind kind;
    treb_answer_type answer_type;
    const char *text;
    const char *note; ///< For the teacher alone; or "".
    const char *choices[TREB_MAX_CHOICES];
    int choice_count;
    int correct_choice; ///< From 1; 0 for a poll.

    // For a number, from treb_lesson_compute_expected_values().
    double expected, tolerance; ///< In `unit`.
    char unit[16];              ///< A base unit, or "".
} treb_lesson_step;

/// Parses the list `json`, which may be NULL, into `steps`, and sets `*count`.
bool treb_parse_steps(const cJSON *json, treb_lesson_step steps[TREB_MAX_STEPS], int *count,
                      treb_problem *problem);

/// Sets the `expected` value, `unit` and `tolerance` of a number `step`. Fails, with no path, if
/// the tolerance in the file is not a positive percentage or quantity of `unit`.
bool treb_step_set_expected(treb_lesson_step *step, double expected, const char *unit,
                            treb_problem *problem);

/// Returns whether an answer to `step` is right or wrong.
static inline bool treb_step_is_marked(const treb_lesson_step *step) {
    return step->answer_type == TREB_ANSWER_NUMBER || step->correct_choice > 0;
}
