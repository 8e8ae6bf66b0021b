// The gzip format of RFC 1952, for HTTP bodies and WebSocket messages.
#pragma once

#include "proto/buffer.h"

/// Appends `size` bytes of `data` to `out`, compressed. Sets `out->failed` if allocation fails.
void treb_append_gzip(const char *data, size_t size, treb_buffer *out);
