// Recognises a two-finger pinch in SDL's touch events.
#pragma once

#include <SDL_events.h>
#include <SDL_rect.h>
#include <stdbool.h>

/// Initialise with {0}.
typedef struct view_pinch {
    struct {
        SDL_FingerID id;
        SDL_FPoint position; ///< In window units.
    } fingers[2];
    int finger_count;  ///< Any further finger is ignored.
    float factor;      ///< By which the last event multiplied the distance between `fingers`.
    SDL_FPoint anchor; ///< The position of the finger that did not move in that event.
} view_pinch;

/// Updates `*pinch` for `event`, which may be NULL, in a window of `width` × `height` units.
/// `pinch->factor` becomes 1 unless `event` moves one of two fingers.
void view_pinch_handle_event(view_pinch *pinch, const SDL_Event *event, float width, float height);

static inline bool view_pinch_is_active(const view_pinch *pinch) {
    return pinch->finger_count == 2;
}
