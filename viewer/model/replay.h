// Local playback of the last shot, with no effect on the room.
#pragma once

#include "model/frame_store.h"
#include "model/json_access.h"

enum {
    VIEW_MAX_SPEEDS = 8
};

typedef struct view_replay {
    unsigned store_serial; ///< Frame store serial of the replayed shot; 0 if inactive.
    uint32_t shot;
    int frame_count;
    double position; ///< [frames]
    bool is_playing;
    bool is_close_up; ///< Playback loops from `release_first` to `release_last`.
    int speed_index;
    int fetch_id; ///< Id of the last `frames` command.
    double speeds[VIEW_MAX_SPEEDS];
    int speed_count;
    double release_first, release_last; ///< [frames]
} view_replay;

/// `tuning` is `hello.feel`.
view_replay view_replay_create(const view_frame_store *store, const cJSON *tuning);

double view_replay_get_speed(const view_replay *replay);
void view_replay_advance(view_replay *replay, const view_frame_store *store, double seconds);
void view_replay_seek(view_replay *replay, const view_frame_store *store, double position);
void view_replay_toggle_playing(view_replay *replay, const view_frame_store *store);
void view_replay_cycle_speed(view_replay *replay);
void view_replay_toggle_close_up(view_replay *replay, const view_frame_store *store);
