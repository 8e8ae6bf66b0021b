// Tests that damage persists through many shots and the store, and that a rebound meets it.
#include "room/damage/damage_document.h"
#include "room/damage/rebound_scene.h"
#include "room/damage/shot_damage.h"
#include "support/suite.h"
#include "support/surfaces.h"
#include "ui/hud/damage_records.h"
#include "world/rebound.h"

static treb_world *world;

static void create_world(void) {
    world = treb_world_create();
}

static void destroy_world(void) {
    treb_world_destroy(world);
}

static treb_recording *simulate_shot(double traverse, double counterweight_mass) {
    treb_config config = treb_default_config();
    config.traverse = traverse;
    config.counterweight_mass = counterweight_mass;
    return treb_world_simulate_shot(world, &config, &(treb_problem){0});
}

static void add_shot(treb_damage *damage, const treb_recording *shot, int number) {
    treb_damage_add_shot(damage, world, shot, (treb_shot_key){(uint32_t)number, number}, false,
                         0.0);
}

/// Adds a shot somewhere along the outer wall.
static void add_scattered_shot(treb_damage *damage, treb_random *random, int number) {
    const double traverse = treb_random_uniform(random, -24.0, 24.0);
    treb_recording *shot = simulate_shot(traverse, treb_random_uniform(random, 4050.0, 4400.0));
    add_shot(damage, shot, number);
    treb_recording_release(shot);
}

/// Returns the records of MARKS for `view`. Release the result with treb_buffer_free().
static treb_buffer encode_records(treb_damage_view view) {
    view.ruins = &world->ruins;
    treb_ruin_states states;
    treb_compute_ruin_states(&view, &states);
    treb_buffer records = {0};
    treb_append_mark_records(&view, &states, &records);
    treb_append_ruin_records(&view, &states, &records);
    return records;
}

static void assert_same_records(treb_buffer actual, treb_buffer expected) {
    ck_assert_uint_eq(actual.size, expected.size);
    ck_assert(memcmp(actual.data, expected.data, expected.size) == 0);
    treb_buffer_free(&actual);
    treb_buffer_free(&expected);
}

static treb_damage restore_text(const char *text) {
    cJSON *document = cJSON_Parse(text);
    ck_assert_ptr_nonnull(document);
    treb_damage damage = {0};
    ck_assert(treb_damage_restore(&damage, world, document));
    cJSON_Delete(document);
    return damage;
}

START_TEST(damage_of_300_shots_persists_in_the_room_the_store_and_a_replay) {
    const int replayed_number = 20;
    treb_damage damage = {0};
    const treb_damage_view live = {&damage, .ruins = &world->ruins};
    const treb_damage_view replay = {&damage, .shot = {999, replayed_number}, .is_replay = true};
    treb_random random = {5};
    treb_ruin_states previous = {0};
    treb_ruin_states states;
    treb_buffer first_replay = {0};
    int loosening_count = 0;
    for (int number = 1; number <= 300; number++) {
        add_scattered_shot(&damage, &random, number);
        if (number == replayed_number) first_replay = encode_records(replay);
        treb_compute_ruin_states(&live, &states);
        int returned_count = 0;
        bool has_loosened = false;
        for (int i = 0; i < world->ruins.piece_count; i++) {
            const treb_motion *motion = previous.pieces[i].motion;
            returned_count +=
                motion && motion->style != TREB_MOTION_BUILD && states.pieces[i].motion != motion;
            has_loosened = has_loosened || (damage.doses && damage.doses[i].log_number == number);
        }
        ck_assert_int_eq(returned_count, 0);
        loosening_count += has_loosened;
        previous = states;
    }
    ck_assert_int_gt(loosening_count, 64);
    ck_assert_int_eq(damage.mark_count, 600);
    assert_same_records(encode_records(replay), first_replay);

    treb_buffer text = {0};
    treb_json_write(treb_make_damage_document(&damage), &text);
    treb_damage restored = restore_text(text.data);
    // Partial doses are stored too, so further shots have the same effect on both.
    treb_random restored_random = random;
    for (int number = 301; number <= 320; number++) {
        add_scattered_shot(&damage, &random, number);
        add_scattered_shot(&restored, &restored_random, number);
    }
    assert_same_records(encode_records((treb_damage_view){.damage = &restored}),
                        encode_records(live));
    treb_buffer_free(&text);
    treb_damage_clear(&restored);
    treb_damage_clear(&damage);
}
END_TEST

START_TEST(marks_are_limited_where_they_coincide_and_in_total) {
    treb_damage damage = {0};
    treb_recording *shot = simulate_shot(0.0, 3400.0);
    for (int number = 1; number <= 20; number++) {
        add_shot(&damage, shot, number);
    }
    int crater_count = 0;
    for (int i = 0; i < damage.mark_count; i++) {
        crater_count += damage.marks[i].kind == TREB_DECAL_CITY;
    }
    ck_assert_int_eq(crater_count, 8);
    ck_assert_int_eq(damage.mark_count, 8 + 20);

    for (int number = 21; number <= 2000; number++) {
        treb_damage_append_mark(&damage, (treb_decal){0}, number);
    }
    ck_assert_int_eq(damage.mark_count, 1024);
    ck_assert_int_eq(damage.mark_log_numbers[0], 2000 - 1023);
    treb_damage_clear(&damage);
    treb_recording_release(shot);
}
END_TEST

START_TEST(a_document_with_only_fractions_and_marks_gives_ruins) {
    // As version 0.1.0 stores a broken gate, three sevenths of the shields, and one hit on the
    // wall.
    treb_damage damage = restore_text("{\"gate\":1,\"wall\":0.065,\"tower\":0,\"shields\":0.45,"
                                      "\"marks\":[[220,10,39,2.07,-1,0,0,3,8,0.065,0,0]]}");
    ck_assert_uint_eq(treb_damage_get_breaches(&damage), TREB_BREACHES_REAL | 0x39U);
    const double expected_fractions[] = {1.0, 0.065, 0.0, 0.45};
    for (int i = 0; i < TREB_TARGET_COUNT; i++) {
        ck_assert_double_eq_tol(damage.fractions[i], expected_fractions[i], 1e-12);
    }
    treb_ruin_states states;
    treb_compute_ruin_states(&(treb_damage_view){&damage, .ruins = &world->ruins}, &states);
    ck_assert(states.is_in_pieces[TREB_STRUCTURE_WALL] &&
              !states.is_in_pieces[TREB_STRUCTURE_TOWER]);
    treb_damage_clear(&damage);
}
END_TEST

START_TEST(pieces_keep_the_indices_that_stores_have) {
    uint64_t hash = 0;
    for (int i = 0; i < world->ruins.piece_count; i++) {
        const treb_vec3 centre = treb_get_piece_centre(&world->ruins.pieces[i]);
        hash = treb_mix64(hash + (uint64_t)lround(1000.3 + centre.x + centre.y + centre.z));
    }
    ck_assert_uint_eq(hash, 3312088162572877065U);
}
END_TEST

/// Returns the fallen pieces of `damage`, posed from the records of MARKS as scenery.glsl does.
static triangle_list pose_rubble(const treb_damage *damage) {
    treb_buffer records = encode_records((treb_damage_view){.damage = damage});
    const treb_wire_message marks = {
        .sections = {{records.data, (uint32_t)(records.size / sizeof(treb_decal))}}};
    const treb_wire_section section = treb_wire_get_assemblies(&marks);
    const treb_assembly_record *assemblies = section.records;
    triangle_list list = {calloc(world->mesh.index_count / 3, sizeof(triangle)), 0};
    for (uint32_t i = 0; i < section.count; i++) {
        const treb_index_range indices =
            world->ruins.assemblies[(int)assemblies[i].group - TREB_FIRST_RUIN_GROUP].indices;
        const treb_piece_record *pieces =
            (const treb_piece_record *)assemblies + (int)assemblies[i].first_row;
        for (uint32_t j = indices.first; j < indices.first + indices.count; j += 3) {
            const treb_vertex *vertex = &world->mesh.vertices[world->mesh.indices[j]];
            const treb_piece_record *piece = &pieces[lroundf(vertex->uv[0] / TREB_PIECE_U_STRIDE)];
            const int style = (int)piece->kind - TREB_RECORD_PIECE;
            if ((style != TREB_MOTION_FALL && style != TREB_MOTION_TOPPLE) ||
                vertex->surface.material == TREB_TEXTURE_BANNER)
                continue;
            const treb_motion motion = {.azimuth = piece->azimuth / TREB_RADIANS_PER_DEGREE,
                                        .tilt = piece->tilt / TREB_RADIANS_PER_DEGREE,
                                        .yaw = piece->yaw / TREB_RADIANS_PER_DEGREE};
            treb_vec3 corners[3];
            for (uint32_t k = 0; k < 3; k++) {
                const treb_vec3 offset = treb_sub(treb_mesh_get_position(&world->mesh, j + k),
                                                  treb_unpack_vec3(piece->pivot));
                corners[k] =
                    treb_add(treb_unpack_vec3(piece->rest), treb_rotate_to_rest(&motion, offset));
            }
            list.faces[list.count++] = (triangle){corners[0], corners[1], corners[2]};
        }
    }
    treb_buffer_free(&records);
    return list;
}

/// Returns whether a sample of `rebound` has its centre within `distance` of a face of `list`.
static bool is_ever_within(const treb_rebound *rebound, const triangle_list *list,
                           double distance) {
    for (int i = 0; i < list->count; i++) {
        const triangle face = list->faces[i];
        const treb_bounds bounds = treb_bounds_expand(
            treb_bounds_add_point(treb_bounds_add_point((treb_bounds){face.a, face.a}, face.b),
                                  face.c),
            distance);
        for (int j = 1; j < rebound->count; j++) {
            const treb_vec3 position = rebound->positions[j];
            if (treb_bounds_overlap(&bounds, &(treb_bounds){position, position}) &&
                get_triangle_distance(position, face) < distance)
                return true;
        }
    }
    return false;
}

START_TEST(a_rebound_enters_no_rubble_and_ends_at_its_mark) {
    static const double aims[][2] = {{0.0, 4000.0}, {10.0, 4120.0}, {-16.75, 4220.0}};
    treb_recording *shot = simulate_shot(aims[_i][0], aims[_i][1]);
    treb_damage damage = {0};
    for (int number = 1; number <= 4; number++) {
        add_shot(&damage, shot, number);
    }
    int unobstructed_entry_count = 0;
    for (int number = 5; number <= 12; number++) {
        const triangle_list rubble = pose_rubble(&damage);
        // A late join makes the frames after the shot's own damage has been added.
        add_shot(&damage, shot, number);
        const treb_rebound_request request = {world, &damage, &shot->machine, number,
                                              .broken_structure = TREB_STRUCTURE_NONE};
        treb_buffer obstacles = {0};
        treb_collision_query query = treb_make_rebound_query(request, &obstacles);
        const double min_distance = 0.45 * shot->machine.config.projectile_diameter;
        treb_rebound rebound;
        treb_simulate_rebound(&query, shot, (uint32_t)number, &rebound);
        EXPECT(!is_ever_within(&rebound, &rubble, min_distance), "shot %d", number);
        const treb_vec3 mark = treb_unpack_vec3(damage.marks[damage.mark_count - 1].position);
        ck_assert_double_lt(treb_length(treb_sub(rebound.positions[rebound.count - 1], mark)),
                            1e-4);

        query.obstacles.count = 0;
        treb_simulate_rebound(&query, shot, (uint32_t)number, &rebound);
        unobstructed_entry_count += is_ever_within(&rebound, &rubble, min_distance);
        treb_buffer_free(&obstacles);
        free(rubble.faces);
    }
    ck_assert_int_gt(unobstructed_entry_count, 0);
    treb_damage_clear(&damage);
    treb_recording_release(shot);
}
END_TEST

START_TEST(a_ball_rebounds_from_the_table_of_raised_cups) {
    treb_config config;
    ck_assert(treb_preset_config("desk", &config, &(treb_problem){0}));
    config.target_height = 0.3;
    treb_recording *shot = treb_world_simulate_shot(world, &config, &(treb_problem){0});
    // The ball drops vertically onto the table, 2 m beyond the terrace at its range.
    const double goal = shot->result.range + 2.0;
    shot->result.impact_point = (treb_vec3){goal + 0.3, 0.4, 0.0};
    shot->ticks[shot->tick_count - 1].velocity = (treb_vec3){.y = -1.0};
    treb_damage damage = {0};
    treb_damage_add_shot(&damage, world, shot, (treb_shot_key){1, 1}, false, goal);
    treb_damage_add_shot(&damage, world, shot, (treb_shot_key){2, 2}, false, goal + 5.0);

    const double radius = shot->machine.config.projectile_diameter / 2.0;
    EXPECT_NEAR(damage.marks[0].position[1], 0.3 + radius, 0.005);
    EXPECT_NEAR(damage.marks[1].position[1], radius, 0.005);
    treb_damage_clear(&damage);
    treb_recording_release(shot);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, create_world, destroy_world);
    tcase_add_test(tests, damage_of_300_shots_persists_in_the_room_the_store_and_a_replay);
    tcase_add_test(tests, marks_are_limited_where_they_coincide_and_in_total);
    tcase_add_test(tests, a_document_with_only_fractions_and_marks_gives_ruins);
    tcase_add_test(tests, pieces_keep_the_indices_that_stores_have);
    tcase_add_loop_test(tests, a_rebound_enters_no_rubble_and_ends_at_its_mark, 0, 3);
    tcase_add_test(tests, a_ball_rebounds_from_the_table_of_raised_cups);
}
