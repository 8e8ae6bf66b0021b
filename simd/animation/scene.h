// Encodes the world's mesh as the SCENE message. The triangles are sorted into patches with
// bounding boxes for frustum culling, which saves most of a software renderer's vertex work.
#pragma once

#include "proto/wire.h"
#include "world/world.h"

/// Appends the message to `out`. Sets `out->failed` if allocation fails.
void treb_encode_scene(const treb_world *world, treb_buffer *out);
