// Downsamples the stone's trajectory to a fixed number of points for drawing.
#pragma once

#include "engine/recording.h"
#include "proto/wire.h"

enum {
    TREB_LAUNCH_POINTS = 40,
    TREB_FLIGHT_POINTS = 64
};

typedef struct treb_path {
    treb_path_point points[TREB_LAUNCH_POINTS + TREB_FLIGHT_POINTS];
    int count;
    int release_index; ///< Index of the release in `points`; `count` if there is none.
} treb_path;

/// Appends `position` at `time` [s] to `path`, which must not be full.
void treb_path_add_point(treb_path *path, treb_vec3 position, double time);

treb_path treb_make_path(const treb_recording *shot);

/// Returns the apex and end of a 45° vacuum trajectory of `range` [m] along the aim of `machine`.
treb_path treb_make_nominal_path(const treb_machine *machine, double range);
