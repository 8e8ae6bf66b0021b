// The meshes that the machine's parts instantiate. Each spans −1…1, with y as its axis.
#pragma once

#include "world/machine/part.h"

void treb_build_unit_shape(treb_mesh *mesh, treb_part_shape shape);
