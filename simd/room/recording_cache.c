#include "room/recording_cache.h"

#include "engine/config/scatter.h"
#include "format/design_diff.h"

#include <limits.h>
#include <stdlib.h>

void treb_recording_cache_init(treb_recording_cache *cache, size_t capacity) {
    *cache = (treb_recording_cache){.capacity = capacity};
    TAILQ_INIT(&cache->rooms);
}

static bool is_loaded(const treb_recording *recording) {
    return recording && recording->ticks;
}

/// The holders of a shared recording are each charged an equal part of it.
static size_t get_tick_size(const treb_recording *recording) {
    if (!is_loaded(recording)) return 0;
    return (size_t)recording->capacity * sizeof(treb_tick) / (size_t)recording->reference_count;
}

static size_t get_frame_size(const treb_room *room) {
    return room->derived_data ? room->derived_data->size : 0;
}

static size_t get_recomputable_size(const treb_room *room) {
    return get_tick_size(room->prediction) + get_tick_size(room->shot.recording) +
           treb_kept_shots_get_trace_size(&room->kept) + get_frame_size(room);
}

/// Each phase of a launch sends a state, which needs the ticks. From then until the impact,
/// playback needs only the frames.
static size_t get_evictable_size(const treb_room *room) {
    if (!treb_room_is_playing(room)) return get_recomputable_size(room);
    if (treb_room_get_phase(room) < TREB_PHASE_FLIGHT) return 0;
    return get_recomputable_size(room) - get_frame_size(room);
}

void treb_room_leave_cache(treb_room *room) {
    treb_recording_cache *cache = room->group->platform.recording_cache;
    if (room->cached_size == 0) return;
    TAILQ_REMOVE(&cache->rooms, room, cache_link);
    cache->size -= room->cached_size;
    room->cached_size = 0;
}

/// Replaces `*recording`, which other rooms may share, by a copy with no ticks.
static void drop_ticks(treb_recording **recording) {
    treb_recording *summary = is_loaded(*recording) ? malloc(sizeof *summary) : NULL;
    if (!summary) return;
    *summary = **recording;
    summary->ticks = NULL;
    summary->reference_count = 1;
    treb_recording_release(*recording);
    *recording = summary;
}

static void evict_room(treb_room *room) {
    treb_room_leave_cache(room);
    if (get_evictable_size(room) == 0) return; // A launch was resumed after `room` was cached.
    treb_kept_shots_free_traces(&room->kept);
    drop_ticks(&room->prediction);
    drop_ticks(&room->shot.recording);
    if (treb_room_is_playing(room) || !room->derived_data) return;
    room->derived_data->destroy(room->derived_data);
    room->derived_data = NULL;
}

void treb_recording_cache_shrink(treb_recording_cache *cache, size_t max_size) {
    while (cache->size > max_size) {
        evict_room(TAILQ_FIRST(&cache->rooms));
    }
}

void treb_room_mark_used(treb_room *room) {
    treb_recording_cache *cache = room->group->platform.recording_cache;
    treb_room_leave_cache(room);
    const size_t size = cache ? get_evictable_size(room) : 0;
    if (size == 0) return;
    treb_recording_cache_shrink(cache, size < cache->capacity ? cache->capacity - size : 0);
    TAILQ_INSERT_TAIL(&cache->rooms, room, cache_link);
    room->cached_size = size;
    cache->size += size;
}

size_t treb_room_group_update_memory(treb_room_group *group) {
    size_t size = group->policy_data ? group->policy->get_memory_size(group) : 0;
    TREB_FOREACH_ROOM (room, group) {
        const size_t evictable_size = get_evictable_size(room);
        size += sizeof *room + get_recomputable_size(room) - evictable_size;
        if (room->cached_size != evictable_size) treb_room_mark_used(room);
    }
    return size;
}

static bool has_prediction_of(const treb_room *room, const treb_config *config,
                              treb_breaches breaches) {
    if (!room || !is_loaded(room->prediction) || room->prediction_breaches != breaches)
        return false;
    const treb_config predicted = treb_remove_scatter(&room->config);
    return treb_config_equals(&predicted, config);
}

treb_recording *treb_room_record_shot(const treb_room *room, const treb_config *config,
                                      treb_breaches breaches, int max_steps,
                                      treb_problem *problem) {
    const treb_room *main_room = room->group->main_room; // Lab rooms start with its config.
    if (has_prediction_of(room, config, breaches)) return treb_recording_retain(room->prediction);
    if (has_prediction_of(main_room, config, breaches))
        return treb_recording_retain(main_room->prediction);
    if (is_loaded(room->shot.recording) && room->shot.breaches == breaches &&
        treb_config_equals(&room->shot.config, config))
        return treb_recording_retain(room->shot.recording);

    treb_recording *recording =
        treb_world_simulate_breached_shot(room->world, config, breaches, max_steps, problem);
    if (recording) treb_recording_trim(recording);
    return recording;
}

static bool load_ticks(const treb_room *room, treb_recording **recording, const treb_config *config,
                       treb_breaches breaches) {
    if (!*recording || is_loaded(*recording)) return true;
    treb_recording *loaded =
        treb_room_record_shot(room, config, breaches, INT_MAX, &(treb_problem){0});
    if (!loaded) return false;
    treb_recording_release(*recording);
    *recording = loaded;
    return true;
}

bool treb_room_load_recordings(treb_room *room, unsigned parts) {
    const treb_config predicted = treb_remove_scatter(&room->config);
    const bool is_complete =
        (!(parts & TREB_PREDICTION_TICKS) ||
         load_ticks(room, &room->prediction, &predicted, room->prediction_breaches)) &&
        (!(parts & TREB_SHOT_TICKS) ||
         load_ticks(room, &room->shot.recording, &room->shot.config, room->shot.breaches));
    treb_room_mark_used(room);
    return is_complete;
}
