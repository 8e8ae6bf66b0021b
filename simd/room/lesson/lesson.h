// A lesson in progress: its set-up, rules and steps, and the shots and answers so far.
#pragma once

#include "format/design.h"
#include "room/campaign/verdict.h"
#include "room/lesson/answer.h"
#include "room/rules.h"

enum {
    TREB_MAX_LESSON_SHOTS = 40, ///< The newest are kept.
    TREB_RESULT_SHOWN = -1,
};

/// `result` has only the outcome, range, launch angle, release speed and impact after a restart.
typedef struct treb_lesson_shot {
    int number;     ///< Within the lesson, from 1.
    int log_number; ///< In the room's log; 0 if unknown.
    treb_config config;
    treb_result result;
    treb_shot_verdict verdict; ///< Only in a level.
} treb_lesson_shot;

/// How far a room has come through the steps of its lesson. See room/step_progress.h.
typedef struct treb_step_progress {
    int step_index;
    int furthest_index;
    /// For each step up to `furthest_index`: the number of shots that had been fired when it first
    /// opened, or TREB_RESULT_SHOWN.
    int opening_shot_counts[TREB_MAX_STEPS];
} treb_step_progress;

typedef struct treb_lesson {
    cJSON *file; ///< As docs/lessons.md describes.
    treb_config setup;
    const treb_preset *preset;
    treb_rules rules;
    treb_campaign_level *level; ///< Owned; NULL unless the file is a level.
    treb_lesson_step steps[TREB_MAX_STEPS];
    int step_count;
    const treb_param *plotted_param; ///< The file's `across`, or NULL.
    bool is_built_in;                ///< One of treb_lesson_files, whose text has translations.
    int number; ///< Identifies this run of the lesson within its room group; from 1 once begun.
    int first_shot_number; ///< In the log, of the first shot after it began.

    treb_step_progress progress;
    treb_answer_list answers; ///< Outside a class. A classroom keeps its pupils' answers itself.
    int shot_count;           ///< Including shots that were dropped from `shots`.
    treb_buffer shots;        ///< Of treb_lesson_shot, oldest first.
    bool is_revealed;
    double step_close_time; ///< When a step last closed, since 1970 [ms]. It is not stored.
} treb_lesson;

/// Accepts NULL.
void treb_lesson_destroy(treb_lesson *lesson);

/// Returns whether `lesson` is one of the built-in lessons or levels.
static inline bool treb_lesson_is_built_in(const treb_lesson *lesson) {
    return lesson->is_built_in || (lesson->level && lesson->level->key.text[0]);
}

/// Translates `text`, a string of the file of `lesson`, unless a user wrote that file.
const char *treb_lesson_translate(const treb_lesson *lesson, const char *text);

/// Returns the translated string `key` of the file of `lesson`, such as "title".
const char *treb_lesson_get_text(const treb_lesson *lesson, const char *key);

/// Copies the steps' expected values and what identifies `original` to `lesson`, which has a copy
/// of its file.
void treb_lesson_copy_identity(treb_lesson *lesson, const treb_lesson *original);

/// Appends a `shot` that has ended to `lesson->shots`, and sets its `number`.
void treb_lesson_record_shot(treb_lesson *lesson, treb_lesson_shot shot);

/// Returns the shot `age` shots before the newest of `lesson`, or NULL.
const treb_lesson_shot *treb_lesson_get_recent_shot(const treb_lesson *lesson, int age);

/// Returns the distance of the goal of `lesson`, or of a level's last goal; 0 for none [m].
double treb_lesson_get_goal_distance(const treb_lesson *lesson);

cJSON *treb_make_lesson_document(const treb_lesson *lesson);

/// Restores the progress in `document` to `lesson`, which was made from its `file`.
void treb_lesson_restore_progress(treb_lesson *lesson, const cJSON *document);
