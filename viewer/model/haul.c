#include "model/haul.h"

#include <math.h>

double view_get_frame_travel(treb_linkage linkage, const treb_frame *frame) {
    if (!view_has_rolling_frame(linkage)) return 0.0;
    return frame->weight[0] + linkage.link_length * sinf(frame->weight[2]) -
           linkage.short_arm * sinf(frame->beam_angle);
}

double view_get_haul_remaining(double reload_remaining) {
    return reload_remaining * reload_remaining * (3.0 - 2.0 * reload_remaining);
}

void view_translate_machine(treb_frame *frame, const treb_shot_constants *constants,
                            float distance) {
    frame->weight[0] += distance;
    frame->pouch[0] += distance;
    frame->ring[0] += distance;
    frame->stone[0] += distance * constants->aim_cos;
    frame->stone[2] += distance * constants->aim_sin;
}
