// The terrain: level around the machine, hilly to either side, with mountains behind the city.
#pragma once

#include "engine/text.h"
#include "world/mesh/primitives.h"

/// Beyond this radius [m], collision uses the plane y = 0, and the mesh is only drawn.
#define TREB_TERRAIN_RADIUS 3000.0

void treb_build_terrain(treb_mesh *mesh);

/// Adds the trees on the hills. A collision with a tree is reported as TREB_HIT_GROUND.
void treb_build_woods(treb_mesh *mesh);

/// Returns the exact height [m]. The mesh is an approximation, so foundations must start lower.
double treb_get_terrain_height(double x, double z);

/// Returns a builder with its origin on the terrain at (`x`, `z`), rotated by `degrees`.
treb_mesh_builder treb_place_builder(treb_mesh *mesh, double x, double z, double degrees,
                                     treb_hit hit);

/// Returns deterministic value noise in −1…1, with a lattice spacing of 1.
double treb_sample_noise(double x, double z);
