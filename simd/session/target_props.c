#include "session/target_props.h"

#include "animation/props.h"
#include "animation/render_model.h"
#include "room/damage/rebound_scene.h"
#include "session/message_cache.h"
#include "ui/hud/decals.h"

/// Returns the id of the room's shot, or 0 while its flight is withheld.
static uint32_t get_visible_shot_id(const treb_room *room) {
    return room->shot.is_redacted ? 0 : room->shot.id;
}

uint64_t treb_get_props_version(const treb_session *session) {
    const treb_room *room = session->requester.principal.room;
    if (!treb_has_props(&room->config) && !treb_has_marks_on_parts(room)) return 0;
    const uint64_t design_key =
        (uint64_t)room->design_version * TREB_UNIT_SYSTEM_COUNT + session->viewer.view.units;
    return ((uint64_t)get_visible_shot_id(room) << 32U ^ design_key << 1U) | 1U;
}

static void append_props(treb_room *room, treb_unit_system units, treb_buffer *decals) {
    const double goal = treb_room_get_rules(room).goal;
    const double distance =
        goal > 0.0 ? goal : treb_get_default_aim_distance(&room->prediction->machine, units);
    treb_stone_track track = {.shot_id = get_visible_shot_id(room)};
    if (track.shot_id > 0) {
        track.animation = treb_get_shot_animation(room, decals);
        track.stone_radius = room->shot.recording->machine.config.projectile_diameter / 2.0;
    }
    // A level draws its own goals, and a stack elsewhere would look like one of them.
    if (!treb_room_get_level(room)) treb_append_props(&room->config, distance, track, decals);
    const treb_table_boards tables = treb_make_prop_tables(&room->prediction->machine, goal);
    treb_append_tables(&tables, decals);
}

void treb_write_marks_message(treb_session *session, treb_buffer *out) {
    const treb_principal *principal = &session->requester.principal;
    treb_buffer decals = {0};
    treb_buffer_append(&decals, session->page_decals.data, session->page_decals.size);
    session->props_version = treb_get_props_version(session);
    if (treb_has_props(&principal->room->config))
        append_props(principal->room, session->viewer.view.units, &decals);
    treb_buffer damage_records = {0};
    treb_write_damage_records(principal->room, &damage_records);
    treb_encode_decals(principal, &damage_records, &decals, out);
    out->failed = out->failed || decals.failed || damage_records.failed;
    treb_buffer_free(&damage_records);
    treb_buffer_free(&decals);
}
