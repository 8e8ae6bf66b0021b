#include "model/player.h"

#include "model/haul.h"

bool view_player_can_replay(const view_session *session) {
    return session->frame_store.count > 0 && (view_session_is_in_phase(session, "loaded") ||
                                              view_session_is_in_phase(session, "impact"));
}

view_replay *view_player_get_replay(view_player *player, const view_session *session) {
    const bool is_active = session->frame_store.count > 0 &&
                           player->replay.store_serial == session->frame_store.serial;
    return is_active ? &player->replay : NULL;
}

static void switch_live_shot(view_player *player, unsigned serial, const view_session *session) {
    if (serial == player->live_serial) return;
    player->live_serial = serial;
    player->jitter_buffer.position = 0.0;
    if (serial != 0) return;

    // Starts the reload animation at the frame nearest to the displayed beam angle.
    const view_packet *design = &session->design;
    const treb_frame *frames = view_packet_get_frames(design);
    const int last_index = view_packet_count_frames(design) - 1;
    int nearest_index = 0;
    while (nearest_index < last_index &&
           frames[nearest_index].beam_angle > player->render_state.frame.beam_angle) {
        nearest_index++;
    }
    player->reload_remaining = last_index > 0 ? 1.0 - (double)nearest_index / last_index : 0.0;
    player->haul_scale =
        view_get_frame_travel(treb_wire_get_linkage(&session->frame_store.render_model.message),
                              &player->render_state.frame) /
        fmax(view_get_haul_remaining(player->reload_remaining), 1e-9);
}

/// After a reconnection, moves `replay` to `store` if `store` holds the same shot.
static void reattach_replay(view_replay *replay, const view_frame_store *store) {
    if (replay->store_serial == 0 || store->count == 0 || replay->store_serial == store->serial)
        return;
    const bool is_same_shot =
        replay->shot == store->render_model.message.shot && replay->frame_count == store->count;
    replay->store_serial = is_same_shot ? store->serial : 0;
}

static view_render_state sample_shot(const view_frame_store *store, double position) {
    const treb_shot_constants *constants = view_packet_get_constants(&store->render_model);
    const treb_frame frame = view_interpolate_frame(store->frames, position);
    return (view_render_state){
        .constants = *constants,
        .frame = frame,
        .is_fired = true,
        .is_released = constants->release_time >= 0.0F && frame.time >= constants->release_time,
        .time_since_end = frame.time - constants->end_time,
    };
}

static view_render_state advance_replay(view_replay *replay, view_session *session,
                                        double seconds) {
    const view_frame_store *store = &session->frame_store;
    const int first_missing = view_find_first_missing_frame(store);
    if (first_missing >= 0 && !view_session_is_awaiting(session, replay->fetch_id)) {
        cJSON *command = view_make_command("frames", "first", treb_json_make_number(first_missing));
        treb_json_put(command, "count", treb_json_make_number(store->count - first_missing));
        replay->fetch_id = view_session_send(session, command);
    }
    view_replay_advance(replay, store, seconds);
    return sample_shot(store, fmin(replay->position, view_find_last_contiguous_frame(store)));
}

static view_render_state advance_reload(view_player *player, const view_packet *design,
                                        double seconds) {
    const treb_frame *frames = view_packet_get_frames(design);
    const double duration = -frames[0].time;
    player->reload_remaining = view_clamp(player->reload_remaining - seconds / duration, 0.0, 1.0);
    view_render_state state = {
        .constants = *view_packet_get_constants(design),
        .frame = view_interpolate_frame(frames, (1.0 - player->reload_remaining) *
                                                    (view_packet_count_frames(design) - 1)),
        .time_since_end = -INFINITY,
    };
    if (view_has_rolling_frame(treb_wire_get_linkage(&design->message))) {
        const double travel =
            player->haul_scale * view_get_haul_remaining(player->reload_remaining);
        view_translate_machine(&state.frame, &state.constants, (float)travel);
    }
    return state;
}

bool view_player_advance(view_player *player, view_session *session, double seconds) {
    if (!session->state || session->design.serial == 0) return false;

    const view_frame_store *store = &session->frame_store;
    const bool is_live =
        store->count > 0 && !view_session_is_in_phase(session, "loaded") &&
        store->render_model.message.shot == treb_json_get_number(session->state, "shot");
    switch_live_shot(player, is_live ? store->serial : 0, session);
    if (is_live) {
        const double tick = treb_json_get_number(session->state, "tick");
        view_jitter_buffer_advance(&player->jitter_buffer, store, session->tuning, seconds,
                                   view_session_is_paused(session) ? tick : INFINITY);
    }

    reattach_replay(&player->replay, store);
    view_replay *replay = view_player_get_replay(player, session);
    if (replay) {
        player->render_state = advance_replay(replay, session, seconds);
    } else {
        player->render_state = is_live ? sample_shot(store, player->jitter_buffer.position)
                                       : advance_reload(player, &session->design, seconds);
    }
    return true;
}
