// The main gate. Local x = 0 is the face of the doors.
#pragma once

#include "world/mesh/mesh.h"

void treb_build_gatehouse(treb_mesh *mesh);
