#include "daemon/transport/message_compression.h"

#include "daemon/transport/gzip.h"

enum {
    MIN_MESSAGE_SIZE = 1024,
    MAX_MESSAGE_SIZE = 65536, ///< Bounds the main thread's time for one message.
};

treb_payload_type treb_compress_message(treb_transport *transport, treb_payload_type type) {
    const treb_buffer *output = &transport->output;
    const size_t size = output->size - LWS_PRE;
    if (output->failed || size < MIN_MESSAGE_SIZE || size > MAX_MESSAGE_SIZE) return type;
    treb_buffer gzip = {0};
    treb_append_gzip(&output->data[LWS_PRE], size, &gzip);
    if (!gzip.failed) {
        treb_buffer_append(treb_transport_begin_write(transport), gzip.data, gzip.size);
        type = TREB_PAYLOAD_BINARY;
    }
    treb_buffer_free(&gzip);
    return type;
}
