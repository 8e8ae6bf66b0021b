#include "world/world.h"

#include "world/machine/unit_shapes.h"
#include "world/ruins/ruins.h"
#include "world/scenery/camp.h"
#include "world/scenery/gatehouse.h"
#include "world/scenery/siege_lines.h"
#include "world/scenery/terrain.h"
#include "world/scenery/town.h"
#include "world/scenery/walls.h"

#include <limits.h>
#include <stdlib.h>

static void build_group(treb_mesh *mesh, treb_mesh_group group) {
    if (group == TREB_GROUP_TERRAIN) {
        treb_build_terrain(mesh);
    } else if (group == TREB_GROUP_CITY) {
        // Front to back, so that the depth test rejects hidden fragments early.
        treb_build_siege_lines(mesh);
        treb_build_gatehouse(mesh);
        treb_build_walls(mesh);
        treb_build_town(mesh);
        treb_build_woods(mesh);
    } else if (group == TREB_GROUP_CAMP) {
        treb_build_camp(mesh);
    } else {
        treb_build_unit_shape(mesh, (treb_part_shape)(group - TREB_GROUP_BOX));
    }
}

static treb_world *create_world(bool is_collision_only) {
    treb_world *world = calloc(1, sizeof *world);
    if (!world) return NULL;

    treb_mesh *mesh = &world->mesh;
    mesh->is_collision_only = is_collision_only;
    for (treb_mesh_group group = 0; group < TREB_GROUP_COUNT; group++) {
        treb_mesh_align_vertices(mesh);
        const uint32_t first_index = mesh->index_count;
        build_group(mesh, group);
        world->groups[group] = (treb_index_range){first_index, mesh->index_count - first_index};
    }
    // The other assemblies add no solids.
    if (is_collision_only) mesh->assembly_count = 0;
    mesh->is_collision_only = false;
    treb_build_ruins(mesh, &world->ruins);
    if (!mesh->has_failed) world->bvh = treb_bvh_build(mesh);
    if (world->bvh.nodes) return world;

    treb_world_destroy(world);
    return NULL;
}

treb_world *treb_world_create(void) {
    return create_world(false);
}

treb_world *treb_world_create_for_collision(void) {
    return create_world(true);
}

void treb_world_destroy(treb_world *world) {
    if (!world) return;
    treb_mesh_free(&world->mesh);
    free(world->bvh.nodes);
    free(world);
}

treb_collision_query treb_make_collision_query(const treb_world *world, treb_field field) {
    if (field == TREB_FIELD_FLAT || !world) return (treb_collision_query){0};
    return (treb_collision_query){&world->mesh, &world->bvh, .terrain_radius = TREB_TERRAIN_RADIUS};
}

treb_collision_query treb_make_floor_query(const treb_world *world, const treb_config *config) {
    treb_collision_query query = treb_make_target_query(world, config);
    query.plane_height = treb_get_floor_height(config);
    return query;
}

treb_collision_query treb_make_target_query(const treb_world *world, const treb_config *config) {
    treb_collision_query query = treb_make_collision_query(world, (treb_field)config->field);
    if (config->field == TREB_FIELD_FLAT) query.plane_height = config->target_height;
    return query;
}

treb_recording *treb_world_simulate_breached_shot(const treb_world *world,
                                                  const treb_config *config, treb_breaches breaches,
                                                  int max_steps, treb_problem *problem) {
    if (config->field == TREB_FIELD_FLAT)
        return treb_simulate_bounded_shot(config, &treb_level_ground, max_steps, problem);
    treb_collision_query query =
        treb_apply_breaches(treb_make_collision_query(world, TREB_FIELD_STORMWIND), breaches);
    const treb_ground ground = {treb_collision_query_sweep, &query};
    return treb_simulate_bounded_shot(config, &ground, max_steps, problem);
}

treb_recording *treb_world_simulate_shot(const treb_world *world, const treb_config *config,
                                         treb_problem *problem) {
    return treb_world_simulate_breached_shot(world, config, 0, INT_MAX, problem);
}
