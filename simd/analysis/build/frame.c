#include "analysis/build/frame.h"

#include "engine/math/trig.h"
#include "engine/math/vec3.h"

static const double timber_density = 420.0; // Spruce-pine-fir: a light frame tips sooner [kg/m³].
static const double dynamic_factor = 10.0;  // Peak load over static load.

double treb_get_brace_length(treb_brace brace) {
    return sqrt(brace.run * brace.run + brace.rise * brace.rise);
}

double treb_estimate_peak_force(const treb_config *config, double mass) {
    return dynamic_factor * mass * config->gravity;
}

double treb_get_required_timber_area(double force) {
    return force / 2.0 / TREB_TIMBER_AXIAL_STRESS;
}

static treb_timber choose_post_stock(const treb_config *config) {
    const double min_depth = treb_max(config->axle_height / 22.0, 1.5 * config->axle_diameter);
    const double carried_mass = config->counterweight_mass + config->arm_mass;
    return treb_choose_timber((treb_timber_requirement){
        .min_thickness = treb_max(config->axle_height / 36.0, min_depth / 2.4),
        .min_depth = min_depth,
        .hole_diameter = config->axle_diameter,
        .min_net_area =
            treb_get_required_timber_area(treb_estimate_peak_force(config, carried_mass)),
    });
}

static double compute_mass(const treb_frame_plan *frame) {
    const treb_timber post = frame->post_stock;
    const treb_timber brace = frame->brace_stock;
    const double post_length = frame->post_top - frame->rail_top;
    double post_stock_length = 2.0 * (frame->base_length + post_length);
    if (treb_frame_has_tracks(frame)) {
        post_stock_length +=
            2.0 * post_length + 4.0 * (frame->track.end + frame->track.top - frame->rail_top);
    }
    const double brace_stock_length = 4.0 * treb_get_brace_length(frame->main_brace) +
                                      2.0 * treb_get_brace_length(frame->side_brace) +
                                      2.0 * frame->width + frame->outrigger_length;
    const double wheel_area = 4.0 * TREB_PI * frame->wheels.radius * frame->wheels.radius;
    return timber_density * ((post_stock_length * post.depth + wheel_area) * post.thickness +
                             brace_stock_length * brace.thickness * brace.depth);
}

/// Raises `frame` on wheels that turn about the rails' centre line.
static void add_wheels(const treb_config *config, treb_frame_plan *frame) {
    const treb_timber rail = frame->post_stock;
    const double drop_to_ties = rail.depth / 2.0 + frame->brace_stock.thickness;
    frame->wheels = (treb_wheel_plan){
        .radius = treb_max(0.1 * config->axle_height, 1.4 * drop_to_ties),
        .x = treb_max(frame->base_length / 2.0 - rail.depth, rail.depth),
        .y = frame->tie_top + rail.depth / 2.0,
    };
    frame->ground_depth = frame->wheels.radius - frame->wheels.y;
}

/// The hinge pin passes down through the tracks, so a roller must be able to bridge the slot.
static void add_tracks(const treb_config *config, treb_frame_plan *frame) {
    const treb_timber post = frame->post_stock;
    const double slot_width = 1.1 * config->hinge_diameter;
    const double roller_radius = treb_max(2.0 * slot_width, 1.25 * config->axle_diameter);
    frame->track = (treb_track_plan){
        .slot_width = slot_width,
        .roller_radius = roller_radius,
        .top = treb_max(config->axle_height - roller_radius, frame->rail_top + post.depth),
        .end =
            treb_max(config->short_arm + roller_radius, slot_width / 2.0 + post.depth) + post.depth,
    };
    frame->post_top += config->short_arm + config->drop_height;
    frame->width += 2.0 * post.thickness;
    frame->main_brace_x = frame->track.end;
}

/// The main braces end below the axle's hole or the track, and the side braces below their gusset.
static void add_braces(const treb_config *config, treb_frame_plan *frame) {
    const double depth = frame->post_stock.depth;
    const double top = treb_frame_has_tracks(frame) ? frame->track.top : config->axle_height;
    const double post_height = treb_max(top - frame->rail_top, 0.0);
    frame->main_brace =
        (treb_brace){.run = treb_max(frame->base_length / 2.0 - frame->main_brace_x - depth, depth),
                     .rise = treb_max(post_height - depth, depth)};
    frame->side_brace.rise = 0.65 * (post_height + depth);
    frame->side_brace.run = 0.5 * frame->side_brace.rise;
    frame->outrigger_length = frame->width + 2.0 * frame->side_brace.run + frame->brace_stock.depth;
}

treb_frame_plan treb_plan_frame(const treb_config *config) {
    const treb_timber post = choose_post_stock(config);
    const treb_timber brace = treb_choose_timber((treb_timber_requirement){
        .min_thickness = 0.4 * post.thickness, .min_depth = 0.6 * post.depth});
    treb_frame_plan frame = {
        .post_stock = post,
        .brace_stock = brace,
        .panel_thickness = treb_choose_panel_thickness(post.thickness / 8.0),
        .base_length = config->base_length,
        .width = config->axle_span + 2.0 * post.thickness,
        .main_brace_x = post.depth / 2.0,
        .gusset_size = 3.0 * post.depth,
    };
    frame.tie_top = -config->projectile_diameter / 2.0 - frame.panel_thickness;
    frame.ground_depth = brace.thickness - frame.tie_top;
    frame.rail_top = frame.tie_top + post.depth;
    frame.post_top = treb_max(config->axle_height, frame.rail_top) + 1.5 * post.depth;
    if (config->wheeled != 0.0) add_wheels(config, &frame);
    if (config->mechanism == TREB_MECHANISM_FLOATING_ARM) add_tracks(config, &frame);
    add_braces(config, &frame);
    frame.mass = compute_mass(&frame);
    return frame;
}
