// Plays a streamed shot with an adaptive delay that hides network jitter.
#pragma once

#include "model/frame_store.h"
#include "model/json_access.h"

/// Both fields are in frames. Initialise with {0}.
typedef struct view_jitter_buffer {
    double position;
    double delay; ///< Target lag; increases on each underrun, and decays slowly.
} view_jitter_buffer;

/// `pause_tick` is the tick at which the room is paused, or infinity.
void view_jitter_buffer_advance(view_jitter_buffer *buffer, const view_frame_store *store,
                                const cJSON *tuning, double seconds, double pause_tick);
