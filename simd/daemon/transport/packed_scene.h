// The form of the SCENE message that the web viewer downloads. It has the same words in an order
// that gzip compresses to little more than half the size; web-viewer/js/proto/wire.js restores it.
#pragma once

#include "proto/buffer.h"
#include "world/world.h"

/// Appends the SCENE message with two sections rewritten. The vertices are transposed: the first
/// word of every vertex, then the second, and so on. Each index is less the one before it, mod 2³².
void treb_encode_packed_scene(const treb_world *world, treb_buffer *out);
