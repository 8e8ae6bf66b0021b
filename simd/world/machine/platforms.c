#include "world/machine/platforms.h"

#include "world/enclosure.h"

/// Adds a block from `min` to `max`, whose top is a thin layer of `top_surface`.
static void add_block(const treb_part_builder *frame, treb_vec3 min, treb_vec3 max,
                      treb_surface side_surface, treb_surface top_surface) {
    const treb_vec3 centre = treb_lerp(min, max, 0.5);
    const treb_vec3 half_size = treb_sub(max, centre);
    const double half_layer = treb_min(0.25 * frame->sizes.timber, 0.25 * half_size.y);
    treb_add_upright_part(frame, TREB_PART_BOX, side_surface,
                          (treb_vec3){centre.x, centre.y - half_layer, centre.z},
                          (treb_vec3){half_size.x, half_size.y - half_layer, half_size.z});
    treb_add_upright_part(frame, TREB_PART_BOX, top_surface,
                          (treb_vec3){centre.x, max.y - half_layer, centre.z},
                          (treb_vec3){half_size.x, half_layer, half_size.z});
}

/// Adds a top, an apron and four legs that fill the box from `min` to `max`.
static void add_table(const treb_part_builder *frame, treb_vec3 min, treb_vec3 max,
                      treb_surface top_surface, treb_surface leg_surface) {
    const treb_vec3 centre = treb_lerp(min, max, 0.5);
    const treb_vec3 half_size = treb_sub(max, centre);
    const double half_leg =
        0.07 * treb_min(treb_min(half_size.x, half_size.z), 0.3 + 0.3 * half_size.y);
    const double half_top = treb_min(0.6 * half_leg, 0.2 * half_size.y);
    const double underside = max.y - 2.0 * half_top;
    const double leg_x = half_size.x - 2.5 * half_leg;
    const double leg_z = half_size.z - 2.5 * half_leg;
    treb_add_upright_part(frame, TREB_PART_BOX, top_surface,
                          (treb_vec3){centre.x, max.y - half_top, centre.z},
                          (treb_vec3){half_size.x, half_top, half_size.z});
    treb_add_upright_part(frame, TREB_PART_BOX, leg_surface,
                          (treb_vec3){centre.x, underside - 2.0 * half_top, centre.z},
                          (treb_vec3){leg_x, 2.0 * half_top, leg_z});
    for (int corner = 0; corner < 4; corner++) {
        const double x = centre.x + (corner % 2 ? leg_x : -leg_x);
        const double z = centre.z + (corner / 2 ? leg_z : -leg_z);
        treb_add_bar_part(frame, leg_surface, (treb_vec3){x, min.y, z},
                          (treb_vec3){x, underside, z}, 2.0 * half_leg);
        if (frame->setting.site == TREB_SITE_INDOOR) continue;

        // Outdoors the table is a scaffold, with a pair of crossed braces on each face.
        const treb_vec3 foot = {x, min.y + half_leg, z};
        const double thickness = (corner % 3 ? 1.0 : 1.1) * half_leg;
        treb_add_bar_part(frame, leg_surface, foot,
                          (treb_vec3){2.0 * centre.x - x, underside - half_leg, z}, thickness);
        treb_add_bar_part(frame, leg_surface, foot,
                          (treb_vec3){x, underside - half_leg, 2.0 * centre.z - z}, thickness);
    }
}

static void add_indoor_table(const treb_part_builder *frame, treb_vec3 min, treb_vec3 max) {
    add_table(frame, min, max, TREB_SURFACE(168, 116, 72, WOOD), TREB_SURFACE(122, 74, 46, WOOD));
}

static void add_tower(const treb_part_builder *frame) {
    const treb_config *config = &frame->machine->config;
    const double margin = 5.0 * frame->sizes.timber;
    const double tip_x = frame->sizes.cocked_tip.x;
    const double rear = treb_min(tip_x, frame->sizes.winch_pivot.x) - margin;
    const double front = treb_max(frame->sizes.half_length, tip_x + config->sling_length) + margin;
    const double side = frame->sizes.half_track + 0.27 * config->axle_height + margin;
    const treb_vec3 min = {rear, config->target_height, -side};
    const treb_vec3 max = {front, 0.0, side};
    if (frame->setting.site == TREB_SITE_INDOOR) {
        add_indoor_table(frame, min, max);
    } else if (frame->setting.site == TREB_SITE_GARDEN) {
        add_table(frame, min, max, TREB_SURFACE(186, 156, 116, PLANKS),
                  TREB_SURFACE(150, 140, 100, WOOD));
    } else {
        add_block(frame, min, max, TREB_GREY_STONE, TREB_PLANKS);
    }
}

static void add_terrace(const treb_part_builder *frame, const treb_result *result) {
    const treb_config *config = &frame->machine->config;
    const double half_size = treb_max(0.12 * fabs(result->range), config->long_arm);
    const bool is_too_low = result->impact_point.y < config->target_height / 2.0;
    const double near = result->range + (is_too_low ? 0.5 : -0.5) * half_size;
    if (near < 2.0 * config->long_arm) return; // The terrace would enclose the machine.
    const double fence_distance = treb_get_enclosure(frame->machine).left_clearance;
    const double half_width =
        fence_distance > 0.0 ? treb_min(half_size, 0.6 * fence_distance) : half_size;
    const treb_vec3 min = {near, 0.0, result->drift - half_width};
    const treb_vec3 max = {near + 3.0 * half_size, config->target_height,
                           result->drift + half_width};
    if (frame->setting.site == TREB_SITE_INDOOR) {
        add_indoor_table(frame, min, max);
    } else if (frame->setting.site == TREB_SITE_GARDEN) {
        add_block(frame, min, max, TREB_PLANKS, TREB_SURFACE(92, 140, 52, ROCK));
    } else {
        add_block(frame, min, max, TREB_GREY_STONE, TREB_SURFACE(122, 146, 76, PLAIN));
    }
}

void treb_build_platforms(const treb_part_builder *frame, const treb_result *result) {
    const treb_config *config = &frame->machine->config;
    if (config->field != TREB_FIELD_FLAT) return;
    if (config->target_height < 0.0) add_tower(frame);
    if (config->target_height > 0.0 && !isnan(result->range)) add_terrace(frame, result);
}
