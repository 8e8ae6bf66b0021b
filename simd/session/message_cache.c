#include "session/message_cache.h"

#include "animation/break_camera.h"
#include "animation/partial_path.h"
#include "animation/render_model.h"
#include "room/recording_cache.h"
#include "session/shot_animation.h"
#include "ui/hud/decals.h"
#include "ui/hud/panels.h"
#include "ui/hud/state.h"

#include <assert.h>
#include <stdlib.h>

static_assert((int)TREB_POST_IMPACT_FRAMES == (int)TREB_POST_IMPACT_TICKS &&
                  (int)TREB_COLLAPSE_FRAMES == (int)TREB_COLLAPSE_TICKS,
              "one frame for each cursor value");

typedef struct cached_message {
    uint64_t version;
    treb_buffer bytes; ///< Empty if the message is not cached, or `is_empty`.
    bool is_empty;
} cached_message;

enum {
    STATE_MESSAGE_COUNT = 12, ///< Further combinations of units and language share the last.
    DESIGN_MESSAGE = STATE_MESSAGE_COUNT,
    SHOT_MESSAGE,
    DAMAGE_RECORDS,
    MESSAGE_COUNT,
};

typedef struct state_key {
    treb_unit_system units;
    const treb_language *language;
} state_key;

typedef struct message_cache {
    treb_derived_data base;
    uint32_t shot_id; ///< Of the shot in `animation`.
    treb_animation animation;
    cached_message messages[MESSAGE_COUNT];
    state_key state_keys[STATE_MESSAGE_COUNT];
} message_cache;

static void destroy_cache(treb_derived_data *data) {
    message_cache *cache = (message_cache *)data;
    for (int i = 0; i < MESSAGE_COUNT; i++) {
        treb_buffer_free(&cache->messages[i].bytes);
    }
    free(cache->animation.frames);
    free(cache);
}

/// Loads the recordings in `parts`, and returns the cache of `room`; or NULL.
static message_cache *load_cache(treb_room *room, unsigned parts, treb_buffer *out) {
    if (!room->derived_data) {
        message_cache *cache = calloc(1, sizeof *cache);
        if (cache) cache->base.destroy = destroy_cache;
        room->derived_data = (treb_derived_data *)cache;
    }
    out->failed = out->failed || !room->derived_data || !treb_room_load_recordings(room, parts);
    return out->failed ? NULL : (message_cache *)room->derived_data;
}

/// Returns the cache of `room` with the frames of its shot; or NULL. Loads the ticks of the shot
/// only to build the frames.
static message_cache *load_animation(treb_room *room, treb_buffer *out) {
    message_cache *cache = (message_cache *)room->derived_data;
    if (cache && cache->shot_id == room->shot.id && cache->animation.frames) return cache;
    cache = load_cache(room, TREB_SHOT_TICKS, out);
    if (!cache) return NULL;
    free(cache->animation.frames);
    cache->animation = treb_animate_fired_shot(room);
    cache->shot_id = room->shot.id;
    cache->base.size = (size_t)cache->animation.count * sizeof(treb_frame);
    treb_room_mark_used(room);
    out->failed = !cache->animation.frames;
    return out->failed ? NULL : cache;
}

void treb_prepare_shot_frames(treb_room *room) {
    if (room->viewer_count > 0) load_animation(room, &(treb_buffer){0});
}

treb_animation treb_get_shot_animation(treb_room *room, treb_buffer *out) {
    const message_cache *cache = load_animation(room, out);
    return cache ? cache->animation : (treb_animation){0};
}

/// Returns the bytes of `message`, emptied unless they are of `version`.
static treb_buffer *get_bytes(cached_message *message, uint64_t version) {
    if (message->version != version) treb_buffer_clear(&message->bytes);
    message->is_empty = message->is_empty && message->version == version;
    message->version = version;
    return &message->bytes;
}

/// Frees `bytes` if `room` has one viewer, as most do, since no other viewer would reuse them.
static void free_if_unshared(const treb_room *room, treb_buffer *bytes) {
    if (room->viewer_count == 1) treb_buffer_free(bytes);
}

uint32_t treb_get_redaction_level(const treb_room *room) {
    if (!room->shot.is_redacted) return 0;
    return treb_room_get_phase(room) < TREB_PHASE_RELEASED ? 2 : 1;
}

void treb_write_design_message(treb_room *room, treb_unit_system units, treb_buffer *out) {
    message_cache *cache = load_cache(room, TREB_PREDICTION_TICKS, out);
    if (!cache) return;
    treb_buffer *bytes = get_bytes(&cache->messages[DESIGN_MESSAGE], room->design_version);
    if (bytes->size == 0 && treb_room_get_rules(room).hides_prediction) {
        treb_encode_redacted_design(room->world, room->prediction,
                                    treb_get_redacted_view_distance(room), bytes);
        const treb_path arc =
            treb_make_partial_path(room->prediction, treb_room_get_rules(room).arc_duration);
        treb_insert_partial_path(bytes, &arc);
    } else if (bytes->size == 0) {
        treb_encode_design(room->world, room->prediction, bytes);
    }
    treb_append_render_model(bytes, &room->prediction->machine, units, out);
    free_if_unshared(room, bytes);
}

void treb_write_shot_message(treb_room *room, treb_unit_system units, treb_buffer *out) {
    const treb_fired_shot *shot = &room->shot;
    const uint32_t redaction_level = treb_get_redaction_level(room);
    message_cache *cache =
        load_cache(room, TREB_SHOT_TICKS, out) ? load_animation(room, out) : NULL;
    if (!cache) return;
    treb_buffer *bytes =
        get_bytes(&cache->messages[SHOT_MESSAGE], (uint64_t)shot->id << 2U | redaction_level);
    if (bytes->size == 0 && shot->is_redacted) {
        treb_encode_redacted_shot(room->world, shot->recording, shot->id, cache->animation,
                                  treb_get_redacted_view_distance(room), redaction_level == 1,
                                  bytes);
    } else if (bytes->size == 0) {
        treb_encode_shot(room->world, shot->recording, shot->id, cache->animation, bytes);
    }
    treb_append_render_model(bytes, &shot->recording->machine, units, out);
    free_if_unshared(room, bytes);
}

void treb_write_damage_records(treb_room *room, treb_buffer *out) {
    message_cache *cache = load_cache(room, 0, out);
    if (!cache) return;
    const uint32_t version = room->decals_version + room->design_version;
    cached_message *message = &cache->messages[DAMAGE_RECORDS];
    treb_buffer *bytes = get_bytes(message, (uint64_t)room->shot.id << 32U | version);
    if (bytes->size == 0 && !message->is_empty) treb_append_damage_records(room, bytes);
    message->is_empty = bytes->size == 0 && !bytes->failed;
    treb_buffer_append(out, bytes->data, bytes->size);
    out->failed = out->failed || bytes->failed;
    free_if_unshared(room, bytes);
}

void treb_write_frames_message(treb_room *room, int first, int end, treb_buffer *out) {
    const message_cache *cache = load_animation(room, out);
    if (!cache) return;
    const treb_wire_message message = {
        .kind = TREB_WIRE_FRAMES,
        .shot = room->shot.id,
        .first = (uint32_t)first,
        .sections = {{&cache->animation.frames[first], (uint32_t)(end - first)}},
    };
    treb_wire_encode(&message, out);
}

void treb_write_fresh_state(treb_room *room, treb_unit_system units, treb_buffer *out) {
    const unsigned parts = TREB_PREDICTION_TICKS | (room->playback.is_active ? TREB_SHOT_TICKS : 0);
    out->failed = out->failed || !treb_room_load_recordings(room, parts);
    if (out->failed) return;
    cJSON *state = treb_make_state_json(room, units);
    treb_json_put(state, "language", treb_json_make_string(treb_get_language()->tag));
    treb_json_write(state, out);
}

/// Returns the bytes of the state of `version` for `key`, which are empty if it is not cached.
static treb_buffer *get_state_bytes(message_cache *cache, uint32_t version, state_key key) {
    // The states of the current version are contiguous from index 0.
    int index = 0;
    for (; index < STATE_MESSAGE_COUNT && cache->messages[index].version == version; index++) {
        const state_key *cached = &cache->state_keys[index];
        if (cached->units == key.units && cached->language == key.language)
            return &cache->messages[index].bytes;
    }
    if (index == STATE_MESSAGE_COUNT) index--;
    cache->state_keys[index] = key;
    cache->messages[index].version = version;
    treb_buffer_clear(&cache->messages[index].bytes);
    return &cache->messages[index].bytes;
}

void treb_write_state_message(treb_room *room, treb_unit_system units, treb_buffer *out) {
    message_cache *cache = load_cache(room, 0, out);
    if (!cache) return;
    treb_buffer *bytes =
        get_state_bytes(cache, room->state_version, (state_key){units, treb_get_language()});
    if (bytes->size == 0) treb_write_fresh_state(room, units, bytes);
    treb_buffer_append(out, bytes->data, bytes->size);
    out->failed = out->failed || bytes->failed;
    free_if_unshared(room, bytes);
}
