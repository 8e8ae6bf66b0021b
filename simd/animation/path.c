#include "animation/path.h"

#include "engine/text.h"

void treb_path_add_point(treb_path *path, treb_vec3 position, double time) {
    treb_path_point *point = &path->points[path->count++];
    treb_pack_vec3(point->position, position);
    point->time = (float)time;
}

/// Adds at most `max_count` evenly spaced ticks of `shot`, from index `first` to before `end`.
static void add_ticks(treb_path *path, const treb_recording *shot, int first, int end,
                      int max_count) {
    const int stride = (end - first) / max_count + 1;
    for (int i = first; i < end; i += stride) {
        treb_path_add_point(path, shot->ticks[i].position, (double)i / TREB_TICK_RATE);
    }
}

treb_path treb_make_path(const treb_recording *shot) {
    const treb_result *result = &shot->result;
    const int last = shot->tick_count - 1;
    treb_path path = {0};
    if (isnan(result->release_time)) {
        add_ticks(&path, shot, 0, last, TREB_COUNT(path.points) - 1);
        path.release_index = path.count + 1;
    } else {
        const int flight_start = (int)(result->release_time * TREB_TICK_RATE) + 1;
        add_ticks(&path, shot, 0, flight_start, TREB_LAUNCH_POINTS);
        path.release_index = path.count;
        treb_path_add_point(&path, shot->release_tick.position, result->release_time);
        add_ticks(&path, shot, flight_start, last, TREB_FLIGHT_POINTS - 2);
    }
    treb_path_add_point(&path, shot->ticks[last].position, result->end_time);
    return path;
}

treb_path treb_make_nominal_path(const treb_machine *machine, double range) {
    treb_path path = {0};
    treb_path_add_point(
        &path, treb_rotate_y((treb_vec3){range / 2.0, range / 4.0, 0.0}, machine->aim), 0.0);
    treb_path_add_point(&path, treb_rotate_y((treb_vec3){range, 0.0, 0.0}, machine->aim), 0.0);
    return path;
}
