// The trenches, stakes and practice shields between the camp and the city.
#pragma once

#include "world/mesh/mesh.h"

void treb_build_siege_lines(treb_mesh *mesh);
