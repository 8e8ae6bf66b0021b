// The buildings within the walls: keep, cathedral, spires, and houses on concentric streets.
#pragma once

#include "world/mesh/mesh.h"

void treb_build_town(treb_mesh *mesh);
