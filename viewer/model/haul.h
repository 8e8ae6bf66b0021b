// Hauls a wheeled frame back during the reload animation. The daemon's reload frames have the frame
// at the origin, because only the viewer knows which frame of the shot it last displayed.
#pragma once

#include "proto/wire.h"

static inline bool view_has_rolling_frame(treb_linkage linkage) {
    return linkage.motion == 1.0F;
}

/// Returns how far the wheeled frame has rolled in `frame` [m]; 0 if `linkage` has no such frame.
double view_get_frame_travel(treb_linkage linkage, const treb_frame *frame);

/// Returns the fraction of a haul that is left when `reload_remaining` (0…1) of the reload is.
double view_get_haul_remaining(double reload_remaining);

/// Translates the machine and the stone in `frame` by `distance` [m] along the aim of `constants`.
void view_translate_machine(treb_frame *frame, const treb_shot_constants *constants,
                            float distance);
