// The state of a room, which is one machine and its shot, and the queries that derive from it.
// Every change goes with a call to treb_room_mark_changed().
#pragma once

#include "engine/recording.h"
#include "room/action.h"
#include "room/campaign/star_record.h"
#include "room/damage/damage.h"
#include "room/history.h"
#include "room/kept_shots.h"
#include "room/lesson/lesson.h"
#include "room/room_group.h"
#include "room/sliders.h"
#include "room/throw_log.h"

enum {
    TREB_POST_IMPACT_TICKS = 3 * TREB_TICK_RATE ///< Playback continues for the impact effects.
};

/// The shot last played. It stays after a reset, for viewers' replays.
typedef struct treb_fired_shot {
    treb_recording *recording;       ///< NULL before the first shot.
    treb_config config;              ///< As set, before any scatter was drawn.
    treb_breaches breaches;          ///< Those that it was simulated against.
    treb_structure broken_structure; ///< That it breaks on landing, or TREB_STRUCTURE_NONE.
    treb_result predicted;           ///< The result of `config` without scatter.
    uint32_t id;                     ///< From 1; 0 before the first shot.
    int log_number;                  ///< 0 for a replay from the log.
    bool was_fired_hidden;           ///< The prediction was hidden from a class when it was fired.
    bool is_redacted;                ///< Viewers may be told only what has already happened.
    bool is_saving;                  ///< The shot may not land until its write has completed.
    bool is_unsaved;                 ///< The write of the shot failed.

    // Only for a replay.
    int replayed_number;
    treb_short_string author;
    bool differs_from_log; ///< This engine gives another hash than the log has.
} treb_fired_shot;

/// The cursor into the fired shot. It runs TREB_POST_IMPACT_TICKS past the last tick.
typedef struct treb_playback {
    bool is_active; ///< False while the machine is loaded.
    bool is_paused;
    bool has_landed;
    int cursor;
    int requested_cursor; ///< Of the last step, which a pending write may have cut short.
    int start_cursor;     ///< The cursor at `start_time`.
    double start_time;    ///< NaN to start from the next advance [s].
} treb_playback;

/// Data that a higher layer derives from a room, and that is freed when the room is evicted.
typedef struct treb_derived_data {
    size_t size; ///< [bytes]
    void (*destroy)(struct treb_derived_data *data);
} treb_derived_data;

struct treb_room {
    treb_room_group *group;
    TAILQ_ENTRY(treb_room) group_link;
    const treb_world *world;
    void *owner; ///< Set by the policy for a room of one user; otherwise NULL.

    treb_config config;
    const treb_preset *preset; ///< The preset last loaded.
    bool has_opened;           ///< Whether a design was opened after `preset` was loaded.
    treb_config opened;        ///< The opened design, which `restore` returns to.
    treb_message import_note;  ///< The values that the import of `opened` dropped or changed.
    treb_sliders sliders;
    treb_history history;        ///< Outside lessons.
    treb_history lesson_history; ///< Since the current lesson began.

    /// The ticks of `prediction` and `shot.recording` need treb_room_load_recordings() first.
    treb_recording *prediction;
    treb_breaches prediction_breaches;
    treb_fired_shot shot;
    treb_playback playback;
    treb_kept_shots kept;
    treb_derived_data *derived_data; ///< Or NULL.
    size_t cached_size; ///< Its part of the recording cache; 0 if it is not cached [bytes].
    TAILQ_ENTRY(treb_room) cache_link;

    int target_index;       ///< Into treb_targets. Only the main room's index is used.
    double target_distance; ///< A typed distance that replaces the target; 0 for none [m].
    treb_damage damage;
    treb_throw_log throw_log; ///< Measured on the real machine. No change of design affects it.

    cJSON *lesson_draft;             ///< The state of the lesson form; or NULL.
    treb_lesson *lesson;             ///< Or NULL.
    uint32_t lesson_count;           ///< Of lessons begun.
    treb_design saved_design;        ///< The machine to return to after the lesson.
    treb_damage saved_damage;        ///< The damage to return to after a level.
    const treb_param *plotted_param; ///< The x axis chosen for plots of shots, or NULL. Not stored.
    treb_star_record star_record;

    int viewer_count;
    int reported_viewer_count; ///< As of the last state.
    int last_viewer_number;
    treb_action last_action;
    uint32_t action_count;

    uint32_t state_version, design_version, decals_version, pages_version;
    bool is_unsaved;
};

/// What a change affects, as bit flags.
enum {
    TREB_CHANGED_STATE = 1 << 0,
    TREB_CHANGED_DESIGN = 1 << 1,
    TREB_CHANGED_DECALS = 1 << 2,
    TREB_CHANGED_PAGES = 1 << 3,
    TREB_CHANGED_LOG = 1 << 4,
    TREB_CHANGED_DOCUMENT = 1 << 5, ///< The room must be saved.
    /// A change of rules can show or hide the prediction everywhere.
    TREB_CHANGED_RULES =
        TREB_CHANGED_STATE | TREB_CHANGED_DESIGN | TREB_CHANGED_DECALS | TREB_CHANGED_PAGES,
};

void treb_room_mark_changed(treb_room *room, unsigned changes);

/// Returns NULL unless `room` is in a level.
static inline treb_campaign_level *treb_room_get_level(const treb_room *room) {
    return room->lesson ? room->lesson->level : NULL;
}

/// Returns the current step of `room`; NULL if it has no lesson with steps, or that is revealed.
const treb_lesson_step *treb_room_get_step(const treb_room *room);

/// Returns whether the current step of `room` is a prediction, which hides the predicted shot.
bool treb_room_is_predicting(const treb_room *room);

/// Returns the breaches of the next shot of `room`: 0, the intact city, outside a level.
treb_breaches treb_room_get_breaches(const treb_room *room);

/// Returns whether `room` has fired a logged shot that has neither landed nor been reset.
static inline bool treb_room_has_pending_impact(const treb_room *room) {
    return room->playback.is_active && !room->playback.has_landed && room->shot.log_number > 0;
}

/// The history that undo and redo use now: the lesson's, if there is a lesson.
#define TREB_ACTIVE_HISTORY(room) ((room)->lesson ? &(room)->lesson_history : &(room)->history)

treb_design_snapshot treb_room_get_snapshot(const treb_room *room);

/// Returns the rules in force. A usable `room->target_distance` becomes their goal.
treb_rules treb_room_get_rules(const treb_room *room);

/// Returns whether a typed distance may replace the target of `room`.
bool treb_room_allows_target_distance(const treb_room *room);

static inline bool treb_room_uses_target_distance(const treb_room *room) {
    return room->target_distance > 0.0 && treb_room_allows_target_distance(room);
}

/// Returns the target for shots of `config`; NULL on the flat field, in a level, or with a typed
/// distance.
const treb_target *treb_room_get_target(const treb_room *room, const treb_config *config);

/// Returns the point on the ground at the centre of `rules->goal`.
treb_vec3 treb_room_get_goal_position(const treb_room *room, const treb_rules *rules);

/// Returns the index of the last tick of the fired shot, which must exist.
static inline int treb_room_get_last_tick(const treb_room *room) {
    return room->shot.recording->tick_count - 1;
}

/// Returns the tick that playback has reached; 0 while the machine is loaded.
int treb_room_get_tick(const treb_room *room);

treb_phase treb_room_get_phase(const treb_room *room);

/// Returns the highest value that the cursor may take now. A shot cannot land while it is saving.
int treb_room_get_cursor_limit(const treb_room *room);

static inline bool treb_room_is_in_flight(const treb_room *room) {
    return room->playback.is_active && treb_room_get_phase(room) != TREB_PHASE_IMPACT;
}

/// Returns whether the cursor moves with time.
bool treb_room_is_playing(const treb_room *room);
