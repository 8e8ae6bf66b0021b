// The Stormwind field: one immutable mesh for both rendering and collision.
#pragma once

#include "engine/shot.h"
#include "world/collision/query.h"
#include "world/ruins/pieces.h"

/// The index ranges that viewers draw separately. The values are part of the SCENE message.
typedef enum treb_mesh_group {
    TREB_GROUP_TERRAIN,
    TREB_GROUP_CITY,
    TREB_GROUP_CAMP, ///< Uses the machine's high-resolution shadow map.
    TREB_GROUP_BOX,  ///< This and the following groups are unit shapes, in treb_part_shape order.
    TREB_GROUP_CYLINDER,
    TREB_GROUP_BALL,
    TREB_GROUP_HOOP,
    TREB_GROUP_ROPE,
    TREB_GROUP_COUNT,
} treb_mesh_group;

typedef struct treb_world {
    treb_mesh mesh;
    treb_index_range groups[TREB_GROUP_COUNT];
    treb_bvh bvh;
    treb_ruins ruins; ///< Their triangles follow those of the last group.
} treb_world;

/// Returns NULL if allocation fails.
treb_world *treb_world_create(void);

/// As treb_world_create(), in about half the time. The solids are the same, but the world cannot be
/// drawn.
treb_world *treb_world_create_for_collision(void);

/// `world` may be NULL.
void treb_world_destroy(treb_world *world);

/// Returns `query` with `breaches` applied.
static inline treb_collision_query treb_apply_breaches(treb_collision_query query,
                                                       treb_breaches breaches) {
    query.breaches = breaches;
    return query;
}

/// Returns a query of the intact `field`. `world` may be NULL for TREB_FIELD_FLAT.
treb_collision_query treb_make_collision_query(const treb_world *world, treb_field field);

/// Returns the height of the lowest ground of the field of `config` [m].
static inline double treb_get_floor_height(const treb_config *config) {
    return config->field == TREB_FIELD_FLAT ? treb_min(config->target_height, 0.0) : 0.0;
}

/// Returns a query of the field of `config`, whose flat ground is at treb_get_floor_height().
treb_collision_query treb_make_floor_query(const treb_world *world, const treb_config *config);

/// Returns a query of the field of `config`, whose flat ground is at `target_height`.
treb_collision_query treb_make_target_query(const treb_world *world, const treb_config *config);

/// Calls treb_simulate_shot() with the ground of `config->field`.
treb_recording *treb_world_simulate_shot(const treb_world *world, const treb_config *config,
                                         treb_problem *problem);

/// Calls treb_simulate_bounded_shot() with the ground of `config->field`, less its `breaches`.
treb_recording *treb_world_simulate_breached_shot(const treb_world *world,
                                                  const treb_config *config, treb_breaches breaches,
                                                  int max_steps, treb_problem *problem);
