#include "animation/partial_path.h"

treb_path treb_make_partial_path(const treb_recording *shot, double duration) {
    const double release_time = shot->result.release_time;
    treb_path path = {0};
    if (duration <= 0.0 || isnan(release_time)) return path;

    const int first = (int)(release_time * TREB_TICK_RATE) + 1;
    const int tick_count = (int)(duration * TREB_TICK_RATE);
    const int stride = tick_count / TREB_FLIGHT_POINTS + 1;
    for (int i = first; i < first + tick_count && i < shot->tick_count; i += stride) {
        treb_path_add_point(&path, shot->ticks[i].position, (double)i / TREB_TICK_RATE);
    }
    return path;
}

void treb_insert_partial_path(treb_buffer *design, const treb_path *path) {
    treb_wire_message message;
    if (path->count == 0 || !treb_wire_decode(design->data, design->size, &message)) return;

    treb_shot_constants constants =
        *(const treb_shot_constants *)message.sections[TREB_MODEL_CONSTANTS].records;
    // Viewers divide `end_time` into the path's dashes, and a whole flight is several times longer.
    constants.end_time = 2.0F * path->points[path->count - 1].time;
    message.sections[TREB_MODEL_CONSTANTS].records = &constants;
    message.sections[TREB_MODEL_PATH] = (treb_wire_section){path->points, (uint32_t)path->count};
    treb_buffer encoded = {0};
    treb_wire_encode(&message, &encoded);
    treb_buffer_free(design);
    *design = encoded;
}
