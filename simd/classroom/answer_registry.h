// The answers of a class, and the lessons that they answer. Each answer and each lesson is a stored
// document of its own, so that the cost of a write does not grow with the class or with its age.
#pragma once

#include "room/lesson/lesson.h"

enum {
    TREB_MAX_ANSWER_REGISTRY_SIZE = 16000000 ///< [bytes]
};

/// The answers to one step that the projector shows.
typedef struct treb_projection {
    int step_number; ///< From 1; 0 for none.
    /// The serials of the sentences that the teacher chose to show, inclusive. A later sentence, or
    /// a change to one, is outside this interval.
    int first_serial, last_serial;
} treb_projection;

/// One run of a lesson in which answers were given or projected.
typedef struct treb_lesson_record {
    treb_lesson *lesson; ///< Owned. A copy with no progress, except what a late draft needs once it
                         ///< has ended.
    int last_shot_number; ///< In the log, when the lesson ended; INT_MAX until then.
    treb_projection projection;
    treb_buffer withheld_keys; ///< A treb_answer_key for each sentence that is never projected.
    bool is_unsaved;
} treb_lesson_record;

/// Initialize with {0}.
typedef struct treb_answer_registry {
    treb_buffer records; ///< Of treb_lesson_record, in order of the lesson's number.
    treb_answer_list answers;
    int last_serial;
    size_t size;      ///< An estimate of what the answers take in the store [bytes].
    uint32_t version; ///< Of all that the teacher and the projector see of the answers.

    // What the teacher is reading. These are not stored.
    int reviewed_step_number; ///< From 1; 0 for the current step.
    int reviewed_page_index;  ///< Of that step's list of answers.
} treb_answer_registry;

static inline int treb_answer_registry_count_records(const treb_answer_registry *registry) {
    return (int)(registry->records.size / sizeof(treb_lesson_record));
}

static inline treb_lesson_record *
treb_answer_registry_get_record(const treb_answer_registry *registry, int index) {
    return (treb_lesson_record *)registry->records.data + index;
}

/// Returns the record of `lesson`, which is the newest lesson or NULL, if it has one.
treb_lesson_record *treb_answer_registry_find_record(const treb_answer_registry *registry,
                                                     const treb_lesson *lesson);

/// As treb_answer_registry_find_record(), but adds a missing record. Returns NULL if allocation
/// fails.
treb_lesson_record *treb_answer_registry_open_record(treb_answer_registry *registry,
                                                     const treb_lesson *lesson);

/// Returns the number of the newest lesson that has a record, or 0.
int treb_answer_registry_get_last_number(const treb_answer_registry *registry);

/// As treb_answer_registry_find_record(), for any lesson. Returns NULL if `number` has no record.
treb_lesson_record *treb_answer_registry_find_numbered_record(const treb_answer_registry *registry,
                                                              double number);

bool treb_answer_registry_has_answers(const treb_answer_registry *registry, int lesson_number);

/// Returns the estimated size of the answers and the lesson records of `registry` [bytes].
size_t treb_answer_registry_get_size(const treb_answer_registry *registry);

/// Returns whether one more answer fits within TREB_MAX_ANSWER_REGISTRY_SIZE.
bool treb_answer_registry_has_capacity(const treb_answer_registry *registry);

/// As treb_answer_list_put().
bool treb_answer_registry_put(treb_answer_registry *registry, treb_answer answer);

void treb_answer_registry_remove_pupil(treb_answer_registry *registry, int pupil_id);

bool treb_record_is_withheld(const treb_lesson_record *record, treb_answer_key key);

/// Returns false if allocation fails.
bool treb_record_set_withheld(treb_lesson_record *record, treb_answer_key key, bool is_withheld);

/// Adds `document` to `documents` under the name for `key`. A null document deletes the answer.
void treb_put_answer_document(cJSON *documents, treb_answer_key key, cJSON *document);

/// Moves the unsaved records of `registry` into `documents`. Transactions write the answers.
void treb_answer_registry_add_documents(treb_answer_registry *registry, cJSON *documents);

void treb_answer_registry_mark_unsaved(treb_answer_registry *registry);

/// Restores `document` if it is an answer or a lesson record, and ignores any other. Documents
/// arrive in order of name.
bool treb_answer_registry_restore(treb_answer_registry *registry, const cJSON *document,
                                  treb_problem *problem);

/// Leaves `registry` empty.
void treb_answer_registry_free(treb_answer_registry *registry);
