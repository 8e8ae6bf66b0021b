#include "ui/widgets/pinch.h"

#include <math.h>

static const float min_distance = 12.0F; // Bounds the factor when the fingers meet [window units].

static float get_distance(SDL_FPoint a, SDL_FPoint b) {
    return fmaxf(hypotf(a.x - b.x, a.y - b.y), min_distance);
}

void view_pinch_handle_event(view_pinch *pinch, const SDL_Event *event, float width, float height) {
    const Uint32 type = event ? event->type : 0;
    pinch->factor = 1.0F;
    if (type != SDL_FINGERDOWN && type != SDL_FINGERMOTION && type != SDL_FINGERUP) return;

    int index = 0;
    while (index < pinch->finger_count && pinch->fingers[index].id != event->tfinger.fingerId) {
        index++;
    }
    if (type == SDL_FINGERDOWN && index == pinch->finger_count && !view_pinch_is_active(pinch))
        pinch->finger_count++;
    if (index == pinch->finger_count) return;
    if (type == SDL_FINGERUP) {
        pinch->fingers[index] = pinch->fingers[--pinch->finger_count];
        return;
    }
    const SDL_FPoint position = {event->tfinger.x * width, event->tfinger.y * height};
    if (type == SDL_FINGERMOTION && view_pinch_is_active(pinch)) {
        pinch->anchor = pinch->fingers[1 - index].position;
        pinch->factor = get_distance(position, pinch->anchor) /
                        get_distance(pinch->fingers[index].position, pinch->anchor);
    }
    pinch->fingers[index].id = event->tfinger.fingerId;
    pinch->fingers[index].position = position;
}
