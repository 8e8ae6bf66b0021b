// Which pieces of the ruins a room's damage has moved, and by which shot.
#pragma once

#include "room/damage/damage.h"

/// The damage as it is displayed with one shot.
typedef struct treb_damage_view {
    const treb_damage *damage;
    const treb_ruins *ruins;
    treb_shot_key shot; ///< The shot that viewers can play; {0} for none.
    /// Whether `shot` is replayed from the log, which hides the damage of later shots.
    bool is_replay;
    /// 0 in free play. Otherwise, for a replay, the breaches that `shot` was fired against.
    treb_breaches breaches;
} treb_damage_view;

typedef enum treb_event_time {
    TREB_EVENT_NEVER, ///< It has not happened, or is hidden by a replay.
    TREB_EVENT_PAST,
    TREB_EVENT_CURRENT, ///< At the impact of the view's shot.
} treb_event_time;

/// Returns when the effects of the shot with `log_number` appear in `view`.
treb_event_time treb_get_event_time(const treb_damage_view *view, int log_number);

/// Returns when `assembly` collapses in `view`.
treb_event_time treb_get_collapse_time(const treb_damage_view *view, int assembly);

typedef struct treb_piece_state {
    const treb_motion *motion; ///< NULL if the piece has not moved.
    bool is_hidden;
    treb_event_time time; ///< Of `motion`.
    int log_number;       ///< Of the shot that caused `motion`.
} treb_piece_state;

typedef struct treb_ruin_states {
    treb_piece_state pieces[TREB_MAX_PIECES]; ///< Indexed as treb_ruins.pieces.
    /// Whether each assembly is drawn as its pieces, instead of intact or not at all.
    bool is_in_pieces[TREB_MAX_ASSEMBLIES];
} treb_ruin_states;

void treb_compute_ruin_states(const treb_damage_view *view, treb_ruin_states *states);

/// Returns where the pivot of `motion` ends in `view`.
treb_vec3 treb_get_rest_position(const treb_damage_view *view, const treb_motion *motion);
