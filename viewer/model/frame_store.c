#include "model/frame_store.h"

#include <stdlib.h>

void view_packet_free(view_packet *packet) {
    treb_buffer_free(&packet->bytes);
    *packet = (view_packet){0};
}

const treb_shot_constants *view_packet_get_constants(const view_packet *render_model) {
    return render_model->message.sections[TREB_MODEL_CONSTANTS].records;
}

const treb_frame *view_packet_get_frames(const view_packet *render_model) {
    return render_model->message.sections[TREB_MODEL_FRAMES].records;
}

int view_packet_count_frames(const view_packet *render_model) {
    return (int)render_model->message.sections[TREB_MODEL_FRAMES].count;
}

float view_get_frame_channel(const treb_frame *frame, double channel) {
    float channels[sizeof *frame / sizeof(float)];
    memcpy(channels, frame, sizeof channels);
    return channels[(int)view_clamp(channel, 0, VIEW_COUNT(channels) - 1)];
}

treb_frame view_interpolate_frame(const treb_frame *frames, double position) {
    typedef union {
        treb_frame frame;
        float channels[sizeof(treb_frame) / sizeof(float)];
    } frame_channels;
    const treb_frame *earlier = &frames[(int)floor(position)];
    const frame_channels later = {frames[(int)ceil(position)]};
    const float fraction = (float)(position - floor(position));

    frame_channels result = {*earlier};
    for (int i = 0; i < VIEW_COUNT(result.channels); i++) {
        result.channels[i] += (later.channels[i] - result.channels[i]) * fraction;
    }
    result.frame.phase = earlier->phase;
    return result.frame;
}

void view_frame_store_free(view_frame_store *store) {
    view_packet_free(&store->render_model);
    free(store->frames);
    free(store->is_received);
    *store = (view_frame_store){0};
}

bool view_frame_store_set_shot(view_frame_store *store, view_packet render_model) {
    view_frame_store replacement = {.render_model = render_model,
                                    .serial = render_model.serial,
                                    .count = (int)render_model.message.first};
    replacement.frames = calloc((size_t)replacement.count + 1, sizeof *replacement.frames);
    replacement.is_received = calloc((size_t)replacement.count + 1, 1);
    if (!replacement.frames || !replacement.is_received ||
        !view_frame_store_add(&replacement, 0, render_model.message.sections[TREB_MODEL_FRAMES])) {
        view_frame_store_free(&replacement);
        return false;
    }
    if (store->count > 0 && store->render_model.message.shot == render_model.message.shot &&
        store->newest_index < replacement.count) {
        const size_t kept_count = (size_t)store->newest_index + 1;
        memcpy(replacement.frames, store->frames, kept_count * sizeof *replacement.frames);
        memcpy(replacement.is_received, store->is_received, kept_count);
        replacement.newest_index = (int)fmax(replacement.newest_index, store->newest_index);
        replacement.serial = store->serial;
    }
    view_frame_store_free(store);
    *store = replacement;
    return true;
}

bool view_frame_store_add(view_frame_store *store, uint32_t first, treb_wire_section frames) {
    if (frames.count == 0 || (uint64_t)first + frames.count > (uint64_t)store->count) return false;
    memcpy(&store->frames[first], frames.records, frames.count * sizeof *store->frames);
    memset(&store->is_received[first], 1, frames.count);
    store->newest_index = (int)fmax(store->newest_index, first + frames.count - 1);
    return true;
}

int view_find_first_missing_frame(const view_frame_store *store) {
    const unsigned char *missing = memchr(store->is_received, 0, (size_t)store->count);
    return missing ? (int)(missing - store->is_received) : -1;
}

int view_find_last_contiguous_frame(const view_frame_store *store) {
    const int missing = view_find_first_missing_frame(store);
    return (missing < 0 ? store->count : missing) - 1;
}

double view_find_available_position(const view_frame_store *store, double position) {
    int next = (int)ceil(position);
    if (store->is_received[(int)floor(position)] && store->is_received[next]) return position;
    while (!store->is_received[next]) {
        next++;
    }
    return next;
}
