#include "daemon/transport/gzip.h"

#include <zlib.h>

void treb_append_gzip(const char *data, size_t size, treb_buffer *out) {
    const int gzip_window_bits = MAX_WBITS + 16;
    const int level = 5;
    const int memory_level = 8;
    z_stream stream = {.next_in = (Bytef *)data, .avail_in = (uInt)size};
    if (deflateInit2(&stream, level, Z_DEFLATED, gzip_window_bits, memory_level,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        out->failed = true;
        return;
    }
    stream.avail_out = (uInt)deflateBound(&stream, size);
    stream.next_out = treb_buffer_extend(out, stream.avail_out);
    if (stream.next_out && deflate(&stream, Z_FINISH) == Z_STREAM_END) {
        out->size -= stream.avail_out;
        out->data[out->size] = '\0';
    } else {
        out->failed = true;
    }
    deflateEnd(&stream);
}
