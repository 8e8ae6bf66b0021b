#include "ui/hud/decals.h"

#include "animation/render_model.h"
#include "room/damage/impact_marks.h"
#include "room/damage/rebound_scene.h"
#include "ui/campaign/level_hud.h"
#include "ui/hud/damage_records.h"

static void add_ring(treb_buffer *decals, const treb_room *room, treb_vec3 centre, double radius) {
    treb_decal decal = {
        .radius = (float)radius,
        .normal = {0.0F, 1.0F, 0.0F},
        .hit = TREB_HIT_NOTHING,
        .kind = room->config.field == TREB_FIELD_FLAT ? TREB_DECAL_FLAT : TREB_DECAL_CITY,
    };
    treb_pack_vec3(decal.position, centre);
    treb_buffer_append(decals, &decal, sizeof decal);
}

static void add_level_rings(treb_buffer *decals, const treb_room *room) {
    const treb_campaign_level *level = treb_room_get_level(room);
    for (int i = 0; level && i < level->goal_count; i++) {
        if (!level->goals[i].structure)
            add_ring(decals, room, treb_get_level_goal_position(room, i), level->goals[i].radius);
    }
}

static void add_guesses(treb_buffer *decals, const treb_principal *principal) {
    const treb_room *room = principal->room;
    const treb_classroom *classroom = treb_get_classroom(room->group);
    if (!classroom || room != room->group->main_room ||
        classroom->guessing_phase == TREB_GUESSING_OFF)
        return;
    const double radius = 0.05 * treb_get_marker_spacing(&room->prediction->machine, TREB_METRIC);
    TREB_FOREACH_PUPIL (pupil, classroom) {
        const bool is_visible =
            classroom->guessing_phase == TREB_GUESSING_REVEALED || pupil == principal->pupil;
        if (is_visible && pupil->has_guessed) add_ring(decals, room, pupil->guess, radius);
    }
}

static treb_damage_view make_damage_view(const treb_room *room) {
    const treb_fired_shot *shot = &room->shot;
    const bool is_replay = room->playback.is_active && shot->log_number == 0;
    return (treb_damage_view){
        .damage = &room->damage,
        .ruins = &room->world->ruins,
        .shot = {shot->id, shot->log_number > 0 ? shot->log_number : shot->replayed_number},
        .is_replay = is_replay,
        .breaches = is_replay ? shot->breaches : treb_room_get_breaches(room),
    };
}

bool treb_has_marks_on_parts(const treb_room *room) {
    return room->damage.part_mark_count > 0;
}

/// Lowers each projectile of `marks` whose terrace, table or machine the design of `room` has
/// moved.
static void drop_unsupported_projectiles(const treb_room *room, treb_decal *marks, size_t count) {
    const treb_rules rules = treb_room_get_rules(room);
    treb_recording design = *room->prediction;
    // The terrace is at the predicted range, and is not drawn while that is hidden.
    if (rules.hides_prediction) design.result.range = NAN;
    treb_static_parts parts;
    treb_collect_static_parts(&design, &parts);

    const treb_rebound_request request = {room->world, &room->damage, &design.machine,
                                          .broken_structure = TREB_STRUCTURE_NONE,
                                          .goal = rules.goal};
    treb_buffer obstacles = {0};
    treb_collision_query query = treb_make_rebound_query(request, &obstacles);
    for (size_t i = 0; i < count; i++) {
        if (treb_is_mark_on_part(&marks[i])) treb_drop_projectile(&query, &parts, &marks[i]);
    }
    treb_buffer_free(&obstacles);
}

void treb_append_damage_records(const treb_room *room, treb_buffer *records) {
    const treb_damage_view view = make_damage_view(room);
    treb_ruin_states states;
    treb_compute_ruin_states(&view, &states);
    const size_t start = records->size;
    treb_append_mark_records(&view, &states, records);
    if (records->size > start && treb_has_marks_on_parts(room))
        drop_unsupported_projectiles(room, (treb_decal *)(records->data + start),
                                     (records->size - start) / sizeof(treb_decal));
    treb_append_ruin_records(&view, &states, records);
}

/// Returns the size of the marks of `damage_records`, which precede the records of ruins [bytes].
static size_t get_marks_size(const treb_buffer *damage_records) {
    const treb_decal *records = (const treb_decal *)damage_records->data;
    size_t count = 0;
    while (count < damage_records->size / sizeof *records &&
           records[count].kind < TREB_RECORD_ASSEMBLY) {
        count++;
    }
    return count * sizeof *records;
}

void treb_encode_decals(const treb_principal *principal, const treb_buffer *damage_records,
                        const treb_buffer *page_decals, treb_buffer *out) {
    const treb_room *room = principal->room;
    const char *damage_bytes = treb_buffer_get_text(damage_records);
    const size_t marks_size = get_marks_size(damage_records);
    const treb_rules rules = treb_room_get_rules(room);
    treb_buffer decals = {0};
    if (rules.goal > 0.0)
        add_ring(&decals, room, treb_room_get_goal_position(room, &rules), rules.goal_radius);
    add_level_rings(&decals, room);
    add_guesses(&decals, principal);
    treb_buffer_append(&decals, damage_bytes, marks_size);
    treb_buffer_append(&decals, page_decals->data, page_decals->size);
    treb_buffer_append(&decals, damage_bytes + marks_size, damage_records->size - marks_size);

    const treb_wire_message message = {
        .kind = TREB_WIRE_MARKS,
        .sections = {{decals.data, (uint32_t)(decals.size / sizeof(treb_decal))}},
    };
    treb_wire_encode(&message, out);
    treb_buffer_free(&decals);
}
