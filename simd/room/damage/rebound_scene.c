#include "room/damage/rebound_scene.h"

#include "format/marker_spacing.h"
#include "room/damage/ruin_state.h"

treb_table_boards treb_make_prop_tables(const treb_machine *machine, double goal) {
    if (goal > 0.0) return treb_make_table_boards(&machine->config, goal, goal);
    const double metric = treb_get_default_aim_distance(machine, TREB_METRIC);
    const double imperial = treb_get_default_aim_distance(machine, TREB_IMPERIAL);
    return treb_make_table_boards(&machine->config, treb_min(metric, imperial),
                                  treb_max(metric, imperial));
}

static void append_tables(const treb_rebound_request *request, treb_buffer *obstacles) {
    const treb_table_boards boards = treb_make_prop_tables(request->machine, request->goal);
    for (int i = 0; i < boards.count; i++) {
        const treb_bounds board = boards.items[i];
        const treb_vec3 half_size = treb_scale(treb_sub(board.max, board.min), 0.5);
        const treb_obstacle obstacle = {
            .indices = request->world->groups[TREB_GROUP_BOX],
            .origin = treb_add(board.min, half_size),
            .axes = {{.x = half_size.x}, {.y = half_size.y}, {.z = half_size.z}},
            .bounds = board,
        };
        treb_buffer_append(obstacles, &obstacle, sizeof obstacle);
    }
}

static bool is_rubble(const treb_ruin_piece *piece, treb_piece_state state) {
    // Built timber stands for intact solids, a shattered piece is hidden, and cloth stops nothing.
    return state.time == TREB_EVENT_PAST && state.motion->style != TREB_MOTION_BUILD &&
           state.motion->style != TREB_MOTION_SHATTER &&
           piece->surface.material != TREB_TEXTURE_BANNER;
}

static void append_rubble(const treb_rebound_request *request, treb_buffer *obstacles) {
    const treb_ruins *ruins = &request->world->ruins;
    const treb_damage_view view = {request->damage, ruins, .shot.log_number = request->log_number,
                                   .is_replay = true, .breaches = request->breaches};
    treb_ruin_states states;
    treb_compute_ruin_states(&view, &states);
    for (int i = 0; i < ruins->piece_count; i++) {
        const treb_ruin_piece *piece = &ruins->pieces[i];
        if (!is_rubble(piece, states.pieces[i])) continue;
        const treb_motion *motion = states.pieces[i].motion;
        treb_obstacle obstacle = {
            .indices = piece->indices,
            .origin = treb_sub(treb_get_rest_position(&view, motion),
                               treb_rotate_to_rest(motion, motion->pivot)),
            .axes = {treb_rotate_to_rest(motion, (treb_vec3){.x = 1.0}),
                     treb_rotate_to_rest(motion, (treb_vec3){.y = 1.0}),
                     treb_rotate_to_rest(motion, (treb_vec3){.z = 1.0})},
        };
        treb_set_obstacle_bounds(&obstacle, piece->bounds);
        treb_buffer_append(obstacles, &obstacle, sizeof obstacle);
    }
}

treb_collision_query treb_make_rebound_query(treb_rebound_request request, treb_buffer *storage) {
    const treb_config *config = &request.machine->config;
    treb_collision_query query =
        treb_apply_breaches(treb_make_floor_query(request.world, config), request.breaches);
    if (request.breaches != 0 && request.broken_structure != TREB_STRUCTURE_NONE)
        query.breaches |= treb_get_breach_bit(request.broken_structure);
    if (config->field == TREB_FIELD_FLAT) {
        append_tables(&request, storage);
    } else {
        append_rubble(&request, storage);
    }
    query.obstacles = (treb_obstacles){&request.world->mesh, (const treb_obstacle *)storage->data,
                                       (int)(storage->size / sizeof(treb_obstacle))};
    return query;
}
