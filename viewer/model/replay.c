#include "model/replay.h"

view_replay view_replay_create(const view_frame_store *store, const cJSON *tuning) {
    const treb_shot_constants *constants = view_packet_get_constants(&store->render_model);
    const double margin = view_get_tuning_value(tuning, "close_up_margin") *
                          sqrt((double)constants->long_arm / constants->gravity);
    const double release_time = constants->release_time;
    const double last_index = store->count - 1;
    view_replay replay = {
        .store_serial = store->serial,
        .shot = store->render_model.message.shot,
        .frame_count = store->count,
        .is_playing = true,
        .release_first = view_clamp((release_time - margin) * TREB_FRAME_RATE, 0.0, last_index),
        .release_last = view_clamp((release_time + margin) * TREB_FRAME_RATE, 0.0, last_index),
    };
    const cJSON *speeds = treb_json_get_member(tuning, "replay_speeds");
    replay.speed_count = (int)view_clamp(cJSON_GetArraySize(speeds), 1, VIEW_MAX_SPEEDS);
    for (int i = 0; i < replay.speed_count; i++) {
        replay.speeds[i] = view_clamp(view_get_number_at(speeds, i), 0.0, 100.0);
    }
    return replay;
}

double view_replay_get_speed(const view_replay *replay) {
    return replay->speeds[replay->speed_index];
}

void view_replay_advance(view_replay *replay, const view_frame_store *store, double seconds) {
    const bool awaits_frames = view_find_first_missing_frame(store) >= 0 &&
                               replay->position >= view_find_last_contiguous_frame(store);
    if (!replay->is_playing || awaits_frames) return;
    replay->position += seconds * TREB_FRAME_RATE * view_replay_get_speed(replay);
    if (replay->is_close_up) {
        if (replay->position > replay->release_last) replay->position = replay->release_first;
    } else if (replay->position >= store->count - 1) {
        replay->position = store->count - 1;
        replay->is_playing = false;
    }
}

void view_replay_seek(view_replay *replay, const view_frame_store *store, double position) {
    if (position < replay->release_first || position > replay->release_last)
        replay->is_close_up = false;
    replay->position = view_clamp(position, 0.0, store->count - 1);
    replay->is_playing = false;
}

void view_replay_toggle_playing(view_replay *replay, const view_frame_store *store) {
    if (replay->position == store->count - 1) replay->position = 0.0;
    replay->is_playing = !replay->is_playing;
}

void view_replay_cycle_speed(view_replay *replay) {
    replay->speed_index = (replay->speed_index + 1) % replay->speed_count;
}

void view_replay_toggle_close_up(view_replay *replay, const view_frame_store *store) {
    if (view_packet_get_constants(&store->render_model)->release_time < 0.0F) return;
    replay->is_close_up = !replay->is_close_up;
    replay->speed_index = replay->is_close_up ? replay->speed_count - 1 : 0;
    replay->is_playing = true;
    if (replay->is_close_up) replay->position = replay->release_first;
}
