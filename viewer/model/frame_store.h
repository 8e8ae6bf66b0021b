// Stores binary messages, and the frames of the current shot as they are received.
#pragma once

#include "model/util.h"
#include "proto/wire.h"

/// A decoded message and the buffer that it points into. Initialise with {0}.
typedef struct view_packet {
    treb_buffer bytes;
    treb_wire_message message;
    unsigned serial; ///< Unique in a session; 0 if the packet is empty.
} view_packet;

void view_packet_free(view_packet *packet);

// `render_model` is a DESIGN or SHOT packet.
const treb_shot_constants *view_packet_get_constants(const view_packet *render_model);
const treb_frame *view_packet_get_frames(const view_packet *render_model);
int view_packet_count_frames(const view_packet *render_model);

/// Returns the float of `frame` at the index `channel`, which is clamped to the valid range.
float view_get_frame_channel(const treb_frame *frame, double channel);

/// Interpolates `frames` at the fractional index `position`, which must be in range.
treb_frame view_interpolate_frame(const treb_frame *frames, double position);

/// Initialise with {0}. `count` is 0 before the first shot.
typedef struct view_frame_store {
    view_packet render_model;
    unsigned serial; ///< Serial of this shot's first SHOT packet.
    treb_frame *frames;
    unsigned char *is_received;
    int count;
    int newest_index; ///< Highest index of a received frame.
} view_frame_store;

/// Takes ownership of the SHOT packet `render_model`, and keeps the frames if the shot is the same.
/// Returns false and changes nothing if the packet has no frames or allocation fails.
bool view_frame_store_set_shot(view_frame_store *store, view_packet render_model);

/// Copies `frames` to index `first`. Returns false if the range is empty or out of bounds.
bool view_frame_store_add(view_frame_store *store, uint32_t first, treb_wire_section frames);

void view_frame_store_free(view_frame_store *store);

/// Returns −1 if all frames have been received.
int view_find_first_missing_frame(const view_frame_store *store);

/// Returns the highest index up to which all frames have been received.
int view_find_last_contiguous_frame(const view_frame_store *store);

/// Returns `position` (at most `newest_index`), or the next received index if it is in a gap.
double view_find_available_position(const view_frame_store *store, double position);
