// The besiegers' tents and stores, all below the orbit camera and outside the throwing plane.
#pragma once

#include "world/mesh/mesh.h"

void treb_build_camp(treb_mesh *mesh);
