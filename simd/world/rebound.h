// Simulates the projectile's bounces and roll after impact. This affects only what is drawn.
#pragma once

#include "world/world.h"

enum {
    TREB_MAX_REBOUND_SAMPLES = 720
};

typedef struct treb_rebound {
    treb_vec3 positions[TREB_MAX_REBOUND_SAMPLES]; ///< Of the centre, from the impact point on.
    int count;                                     ///< At least 1.
    double interval;                               ///< Between two `positions` [s].
    /// The last contact was with a terrace, a table or the machine, which another config may move.
    bool rests_on_part;
} treb_rebound;

/// Fills `*rebound` for `shot`, which collides with `query` and with the static parts of its render
/// model. `seed` varies the direction. A pumpkin, or a shot that hit nothing, has one position.
void treb_simulate_rebound(treb_collision_query *query, const treb_recording *shot, uint32_t seed,
                           treb_rebound *rebound);

/// Returns the position at `time` [s] after impact. A rebound that is longer than `duration` [s] is
/// progressively accelerated, so that it ends at `duration`.
treb_vec3 treb_sample_rebound(const treb_rebound *rebound, double time, double duration);
