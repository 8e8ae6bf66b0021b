// The two rings of curtain wall, and their towers.
#pragma once

#include "world/mesh/mesh.h"

void treb_build_walls(treb_mesh *mesh);

/// Returns the distance from (`x`, `z`) to the nearest wall [m]; negative outside the city.
double treb_get_wall_distance(double x, double z);
