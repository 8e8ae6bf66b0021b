#include "model/jitter_buffer.h"

/// Returns a rate below 1 if `excess_frames` is negative, and above 1 if it is positive.
static double get_playback_rate(double excess_frames, const cJSON *tuning) {
    return view_clamp(1.0 + excess_frames * view_get_tuning_value(tuning, "pace_per_frame"),
                      view_get_tuning_value(tuning, "slowest_pace"),
                      view_get_tuning_value(tuning, "fastest_pace"));
}

void view_jitter_buffer_advance(view_jitter_buffer *buffer, const view_frame_store *store,
                                const cJSON *tuning, double seconds, double pause_tick) {
    const bool is_paused = isfinite(pause_tick);
    const bool is_streaming = !is_paused && store->newest_index < store->count - 1;
    const double end = view_clamp(pause_tick, 0.0, store->newest_index);
    buffer->delay -= view_get_tuning_value(tuning, "buffer_decay") * seconds;
    buffer->delay = view_clamp(buffer->delay, view_get_tuning_value(tuning, "least_buffer"),
                               view_get_tuning_value(tuning, "most_buffer"));

    const double rate =
        is_streaming ? get_playback_rate(end - buffer->position - buffer->delay, tuning) : 1.0;
    const double next_position = buffer->position + seconds * TREB_FRAME_RATE * rate;
    if (is_streaming && next_position > end && buffer->position < end)
        buffer->delay += view_get_tuning_value(tuning, "buffer_growth");

    const double max_lag =
        view_get_tuning_value(tuning, is_paused ? "paused_skip_beyond" : "skip_beyond");
    const bool should_skip = end - next_position > buffer->delay + max_lag;
    const double skip_position = end - (is_streaming ? buffer->delay : 0.0);
    buffer->position =
        view_find_available_position(store, should_skip ? skip_position : fmin(next_position, end));
}
