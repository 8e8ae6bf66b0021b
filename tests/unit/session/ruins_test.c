// Tests damage against the triangles that a viewer draws from the SCENE and MARKS messages.
#include "animation/break_camera.h"
#include "animation/scene.h"
#include "animation/static_cameras.h"
#include "engine/math/random.h"
#include "room/damage/shot_damage.h"
#include "support/suite.h"
#include "support/surfaces.h"
#include "ui/hud/damage_records.h"

// The largest gap between the boards of a scaffold is about twice this [m].
static const double max_surface_distance = 0.65;

static treb_world *world;
static treb_buffer scene_bytes;
static treb_wire_message scene;

static void create_world(void) {
    world = treb_world_create();
    treb_encode_scene(world, &scene_bytes);
    ck_assert(treb_wire_decode(scene_bytes.data, scene_bytes.size, &scene));
}

static void destroy_world(void) {
    treb_buffer_free(&scene_bytes);
    treb_world_destroy(world);
}

/// Returns the ruin records of `view`. Release the result with treb_buffer_free().
static treb_buffer encode_ruins(treb_damage_view view) {
    treb_buffer records = {0};
    view.ruins = &world->ruins;
    treb_ruin_states states;
    treb_compute_ruin_states(&view, &states);
    treb_append_ruin_records(&view, &states, &records);
    return records;
}

static treb_wire_section get_assemblies(const treb_buffer *records) {
    const treb_wire_message marks = {
        .sections = {{records->data, (uint32_t)(records->size / sizeof(treb_decal))}}};
    return treb_wire_get_assemblies(&marks);
}

/// Returns whether `piece` ends where its vertices are. Fallen pieces do not count as surfaces.
static bool is_standing(const treb_piece_record *piece) {
    const int style = (int)piece->kind - TREB_RECORD_PIECE;
    return style == TREB_MOTION_NONE || style == TREB_MOTION_BUILD ||
           (style == TREB_MOTION_GROW && fabsf(piece->rest[1] - piece->pivot[1]) < 1e-3F);
}

/// Appends the triangles of `patch` that overlap `bounds`. `pieces` is NULL for intact scenery.
static void add_patch(triangle_list *list, const treb_scene_patch *patch,
                      const treb_piece_record *pieces, treb_bounds bounds) {
    const treb_vertex *vertices = scene.sections[TREB_SCENE_VERTICES].records;
    const uint32_t *indices = scene.sections[TREB_SCENE_INDICES].records;
    for (uint32_t i = patch->first; i < patch->first + patch->count; i += 3) {
        const treb_vertex *vertex = &vertices[indices[i]];
        const triangle face = {treb_unpack_vec3(vertex->position),
                               treb_unpack_vec3(vertices[indices[i + 1]].position),
                               treb_unpack_vec3(vertices[indices[i + 2]].position)};
        const treb_bounds box = treb_bounds_add_point(
            treb_bounds_add_point((treb_bounds){face.a, face.a}, face.b), face.c);
        if (vertex->surface.material == TREB_TEXTURE_BANNER || !treb_bounds_overlap(&box, &bounds))
            continue;
        if (!pieces || is_standing(&pieces[lroundf(vertex->uv[0] / TREB_PIECE_U_STRIDE)]))
            list->faces[list->count++] = face;
    }
}

/// Returns the standing triangles within `bounds` that a viewer draws for `view`.
static triangle_list find_drawn_triangles(treb_damage_view view, treb_bounds bounds) {
    treb_buffer records = encode_ruins(view);
    const treb_wire_section section = get_assemblies(&records);
    const treb_assembly_record *assemblies = section.records;
    const treb_scene_patch *patches = scene.sections[TREB_SCENE_PATCHES].records;
    triangle_list list = {calloc(scene.sections[TREB_SCENE_INDICES].count / 3, sizeof(triangle)),
                          0};
    int city_patch = 0;
    for (uint32_t i = 0; i < scene.sections[TREB_SCENE_PATCHES].count; i++) {
        const bool is_city = patches[i].group == TREB_GROUP_CITY;
        bool is_drawn = is_city || patches[i].group == TREB_GROUP_TERRAIN;
        for (uint32_t j = 0; j < section.count; j++) {
            if (is_city && assemblies[j].city_patch == (float)city_patch) is_drawn = false;
            if (assemblies[j].group != (float)patches[i].group) continue;
            add_patch(&list, &patches[i],
                      (const treb_piece_record *)assemblies + (int)assemblies[j].first_row, bounds);
        }
        if (is_drawn) add_patch(&list, &patches[i], NULL, bounds);
        city_patch += is_city;
    }
    treb_buffer_free(&records);
    return list;
}

static bool is_near_triangle(const triangle_list *list, treb_vec3 point, double max_distance) {
    const treb_bounds bounds = treb_bounds_expand((treb_bounds){point, point}, max_distance);
    for (int i = 0; i < list->count; i++) {
        const triangle face = list->faces[i];
        const treb_bounds box = treb_bounds_add_point(
            treb_bounds_add_point((treb_bounds){face.a, face.a}, face.b), face.c);
        if (treb_bounds_overlap(&box, &bounds) && get_triangle_distance(point, face) < max_distance)
            return true;
    }
    return false;
}

/// Casts rays from the field at `structure`, against the city with `breaches`. Returns how many end
/// away from every triangle that is drawn for `view`.
static int count_undrawn_contacts(treb_damage_view view, treb_breaches breaches,
                                  treb_structure structure) {
    const treb_structure_info *info = &treb_structures[structure];
    const treb_bounds bounds = treb_bounds_expand((treb_bounds){info->centre, info->centre}, 34.0);
    const triangle_list drawn = find_drawn_triangles(view, bounds);
    treb_collision_query query =
        treb_apply_breaches(treb_make_collision_query(world, TREB_FIELD_STORMWIND), breaches);
    treb_random random = {18};
    int count = 0;
    for (int trial = 0; trial < 400; trial++) {
        const double spread = fmin(info->radius, 14.0);
        treb_vec3 aim = info->centre;
        aim.x += treb_random_uniform(&random, 0.0, 0.7 * spread);
        aim.y += treb_random_uniform(&random, -0.5, 0.8) * info->radius;
        aim.z += treb_random_uniform(&random, -spread, spread);
        treb_vec3 direction = {1.0, treb_random_uniform(&random, -2.0, 0.0), 0.0};
        direction.z = treb_random_uniform(&random, -0.3, 0.3);
        const treb_vec3 from = treb_add_scaled(aim, direction, -45.0);
        const treb_vec3 to = treb_add_scaled(aim, direction, 20.0);
        treb_contact contact;
        if (!treb_collision_query_sweep(&query, from, to, 0.0, &contact)) continue;
        const treb_vec3 point = treb_lerp(from, to, contact.fraction);
        if (treb_bounds_overlap(&bounds, &(treb_bounds){point, point}))
            count += !is_near_triangle(&drawn, point, max_surface_distance);
    }
    free(drawn.faces);
    return count;
}

static treb_damage make_broken(treb_structure structure) {
    treb_damage damage = {0};
    treb_damage_set_structure(&damage, structure, (treb_structure_damage){1.0, 1});
    return damage;
}

START_TEST(free_play_strikes_only_what_is_drawn_after_a_break) {
    const treb_damage damage = make_broken(_i);
    ck_assert_int_eq(count_undrawn_contacts((treb_damage_view){.damage = &damage}, 0, _i), 0);
    // Without the hoarding, the same rays would strike air.
    const treb_damage_view breached = {&damage, .breaches = treb_damage_get_breaches(&damage)};
    ck_assert_int_gt(count_undrawn_contacts(breached, 0, _i), 0);
}
END_TEST

START_TEST(free_play_strikes_only_what_is_drawn_after_every_loose_piece_falls) {
    treb_damage damage = {0};
    ck_assert(treb_damage_allocate_doses(&damage, &world->ruins));
    for (int i = 0; i < 64; i++) {
        const treb_structure structure = i % TREB_STRUCTURE_FIRST_SHIELD;
        const int row = i / 12;
        const int column = i / 3 % 4;
        const treb_vec3 offset = {0.0, 3.7 * (row - 1), 4.0 * (column - 1.5)};
        const treb_strike strike = {treb_add(treb_structures[structure].centre, offset), 1e7,
                                    i + 1};
        treb_apply_strike(&world->ruins, strike, damage.doses);
    }
    const treb_damage_view view = {.damage = &damage, .ruins = &world->ruins};
    treb_ruin_states states;
    treb_compute_ruin_states(&view, &states);
    ck_assert(states.is_in_pieces[_i]);
    ck_assert_int_eq(count_undrawn_contacts(view, 0, _i), 0);
    treb_damage_clear(&damage);
}
END_TEST

START_TEST(a_real_breach_strikes_only_what_is_drawn) {
    treb_damage damage = make_broken(TREB_STRUCTURE_GATE);
    treb_damage_set_structure(&damage, TREB_STRUCTURE_WALL, (treb_structure_damage){1.0, 2});
    for (int pass = 0; pass < 2; pass++) {
        const treb_damage_view view = {&damage, .breaches = treb_damage_get_breaches(&damage)};
        ck_assert_int_eq(count_undrawn_contacts(view, view.breaches, _i), 0);
        treb_damage_set_structure(&damage, _i, (treb_structure_damage){1.0, 3});
    }
}
END_TEST

static treb_structure find_structure_on_ray(treb_breaches breaches, treb_vec3 from, treb_vec3 to) {
    treb_collision_query query =
        treb_apply_breaches(treb_make_collision_query(world, TREB_FIELD_STORMWIND), breaches);
    treb_contact contact;
    if (!treb_collision_query_sweep(&query, from, to, 0.2, &contact)) return TREB_STRUCTURE_NONE;
    return treb_find_struck_structure(
        &(treb_result){.hit = contact.hit, .impact_point = treb_lerp(from, to, contact.fraction)});
}

START_TEST(a_target_is_visible_from_the_machine_only_through_a_real_breach) {
    const treb_structure cover = _i == 0 ? TREB_STRUCTURE_GATE : TREB_STRUCTURE_WALL;
    const treb_structure target = _i == 0 ? TREB_STRUCTURE_BARRELS : TREB_STRUCTURE_STOREHOUSE;
    const treb_vec3 eye = {0.0, 10.0, 0.0};
    const treb_vec3 aim = treb_add(treb_structures[target].centre, (treb_vec3){1.0, 1.0, 0.0});
    const treb_breaches breach = TREB_BREACHES_REAL | treb_get_breach_bit(cover);
    ck_assert_int_eq(find_structure_on_ray(0, eye, aim), cover);
    ck_assert_int_eq(find_structure_on_ray(TREB_BREACHES_REAL, eye, aim), cover);
    ck_assert_int_eq(find_structure_on_ray(breach, eye, aim), target);
    ck_assert_int_eq(find_structure_on_ray(breach | treb_get_breach_bit(target), eye, aim),
                     TREB_STRUCTURE_NONE);
}
END_TEST

/// A traverse and a counterweight with which the opening machine hits each of the first structures.
static const struct {
    double traverse, counterweight_mass;
    int hit_count; ///< To break it.
} aims[] = {{0.0, 4000, 3}, {10.0, 4120, 4}, {-16.75, 4220, 4}, {-13.0, 3260, 1}};

static treb_recording *simulate_hit(treb_structure structure) {
    treb_config config = treb_default_config();
    config.traverse = aims[structure].traverse;
    config.counterweight_mass = aims[structure].counterweight_mass;
    treb_recording *shot = treb_world_simulate_shot(world, &config, &(treb_problem){0});
    ck_assert_int_eq(treb_find_struck_structure(&shot->result), structure);
    return shot;
}

static void add_hit(treb_damage *damage, const treb_recording *shot, int number) {
    treb_damage_add_shot(damage, world, shot, (treb_shot_key){(uint32_t)number, number}, false,
                         0.0);
}

/// Returns how many pieces of `damage` have fallen from further than `min_distance` from `point`.
static int count_fallen_pieces(const treb_damage *damage, treb_vec3 point, double min_distance) {
    treb_buffer records = encode_ruins((treb_damage_view){.damage = damage});
    const treb_piece_record *pieces = (const treb_piece_record *)records.data;
    int count = 0;
    for (size_t i = 0; i < records.size / sizeof *pieces; i++) {
        const int style = (int)pieces[i].kind - TREB_RECORD_PIECE;
        count += (style == TREB_MOTION_FALL || style == TREB_MOTION_TOPPLE) &&
                 treb_length(treb_sub(treb_unpack_vec3(pieces[i].pivot), point)) > min_distance;
    }
    treb_buffer_free(&records);
    return count;
}

START_TEST(damage_is_local_and_builds_up_to_one_break) {
    treb_recording *shot = simulate_hit(_i);
    const treb_vec3 impact = shot->result.impact_point;
    treb_damage damage = {0};
    int previous_count = 0;
    for (int number = 1; number <= aims[_i].hit_count; number++) {
        const bool is_last = number == aims[_i].hit_count;
        ck_assert_int_eq(treb_damage_predict_break(&damage, shot),
                         is_last ? _i : TREB_STRUCTURE_NONE);
        add_hit(&damage, shot, number);
        if (number == 1) ck_assert_int_eq(count_fallen_pieces(&damage, impact, 7.0), 0);
        const int count = count_fallen_pieces(&damage, impact, 0.0);
        ck_assert_int_gt(count, previous_count);
        previous_count = count;
    }
    ck_assert_uint_eq(treb_damage_get_breaches(&damage), TREB_BREACHES_REAL | 1U << _i);
    ck_assert_int_eq(treb_damage_find_break(&damage, aims[_i].hit_count), _i);
    ck_assert_int_eq(treb_damage_predict_break(&damage, shot), TREB_STRUCTURE_NONE);
    treb_damage_clear(&damage);
    treb_recording_release(shot);
}
END_TEST

START_TEST(every_motion_ends_before_the_last_frame_and_inside_its_patch) {
    const treb_scene_patch *patches = scene.sections[TREB_SCENE_PATCHES].records;
    patches += scene.sections[TREB_SCENE_PATCHES].count - (uint32_t)world->ruins.assembly_count;
    for (int i = 0; i < world->ruins.assembly_count; i++) {
        const treb_assembly *assembly = &world->ruins.assemblies[i];
        const treb_bounds bounds = treb_bounds_expand(
            (treb_bounds){treb_unpack_vec3(patches[i].min), treb_unpack_vec3(patches[i].max)},
            -3.0);
        for (int j = 0; j < 2 * assembly->piece_count; j++) {
            const treb_ruin_piece *piece = &world->ruins.pieces[assembly->first_piece + j / 2];
            const treb_motion *motion = j % 2 ? &piece->collapse : &piece->dislodging;
            if (motion->style == TREB_MOTION_NONE) continue;
            const double bounce = motion->style == TREB_MOTION_BUILD ? 0.0 : 0.5;
            const int frame_count = TREB_POST_IMPACT_FRAMES + (j % 2 ? TREB_COLLAPSE_FRAMES : 0);
            EXPECT(motion->delay + motion->duration + bounce <
                       (frame_count - 1.0) / TREB_FRAME_RATE,
                   "piece %d of assembly %d lands at %g s", j / 2, i,
                   motion->delay + motion->duration);
            EXPECT(treb_bounds_overlap(&bounds, &(treb_bounds){motion->rest, motion->rest}),
                   "piece %d of assembly %d would be culled", j / 2, i);
        }
    }
}
END_TEST

START_TEST(the_break_camera_frames_the_structure_and_reveals_nothing_early) {
    treb_recording *shot = simulate_hit(_i);
    treb_collision_query query = treb_make_collision_query(world, TREB_FIELD_STORMWIND);
    const treb_animation plain = treb_animate_shot_with_query(&query, shot, 1, true);
    const treb_animation breaking =
        treb_animate_break(treb_animate_shot_with_query(&query, shot, 1, true), &query,
                           (treb_break){_i, shot->result.end_time, .is_redacted = true});
    ck_assert_mem_eq(breaking.frames, plain.frames,
                     (size_t)(shot->tick_count - 1) * sizeof(treb_frame));

    const treb_frame *last = &breaking.frames[breaking.count - 1];
    const treb_vec3 eye = treb_unpack_vec3(last->chase_eye);
    const treb_vec3 forward = treb_normalize(treb_sub(treb_unpack_vec3(last->chase_target), eye));
    const treb_assembly *assembly = &world->ruins.assemblies[_i];
    for (int i = 0; i < assembly->piece_count; i++) {
        const treb_ruin_piece *piece = &world->ruins.pieces[assembly->first_piece + i];
        if (piece->collapse.style == TREB_MOTION_NONE) continue;
        const treb_vec3 point = treb_project_point(eye, forward, treb_get_piece_centre(piece));
        EXPECT(fabs(point.x) < TREB_VIEW_HALF_WIDTH && fabs(point.y) < TREB_VIEW_HALF_HEIGHT,
               "piece %d is at %g, %g in the view", i, point.x, point.y);
    }
    ck_assert(!path_intersects_mesh(
        world, (treb_vec3[]){eye, treb_lerp(shot->result.impact_point, eye, 0.05)}, 2));
    free(plain.frames);
    free(breaking.frames);
    treb_recording_release(shot);
}
END_TEST

START_TEST(a_replay_in_a_restarted_level_shows_the_breaches_that_it_met) {
    const treb_damage damage = make_broken(TREB_STRUCTURE_WALL);
    const treb_damage_view view = {&damage,
                                   &world->ruins,
                                   {1, 5},
                                   .is_replay = true,
                                   TREB_BREACHES_REAL | treb_get_breach_bit(TREB_STRUCTURE_GATE)};
    ck_assert_int_eq(treb_get_collapse_time(&view, TREB_STRUCTURE_GATE), TREB_EVENT_PAST);
    ck_assert_int_eq(treb_get_collapse_time(&view, TREB_STRUCTURE_WALL), TREB_EVENT_NEVER);
}
END_TEST

void add_tests(TCase *tests) {
    const int aim_count = TREB_COUNT(aims);
    tcase_add_unchecked_fixture(tests, create_world, destroy_world);
    tcase_add_loop_test(tests, free_play_strikes_only_what_is_drawn_after_a_break, 0, aim_count);
    tcase_add_loop_test(tests, free_play_strikes_only_what_is_drawn_after_every_loose_piece_falls,
                        0, TREB_STRUCTURE_FIRST_SHIELD);
    tcase_add_loop_test(tests, a_real_breach_strikes_only_what_is_drawn, 0, TREB_STRUCTURE_COUNT);
    tcase_add_loop_test(tests, a_target_is_visible_from_the_machine_only_through_a_real_breach, 0,
                        2);
    tcase_add_loop_test(tests, damage_is_local_and_builds_up_to_one_break, 0, aim_count);
    tcase_add_test(tests, every_motion_ends_before_the_last_frame_and_inside_its_patch);
    tcase_add_loop_test(tests, the_break_camera_frames_the_structure_and_reveals_nothing_early, 0,
                        aim_count);
    tcase_add_test(tests, a_replay_in_a_restarted_level_shows_the_breaches_that_it_met);
}
