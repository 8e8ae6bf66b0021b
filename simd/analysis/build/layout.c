#include "analysis/build/layout.h"

#include "analysis/build/strength.h"
#include "engine/config/materials.h"
#include "engine/math/vec3.h"

static const double panel_density = 550.0;       // Plywood [kg/m³].
static const double panel_bearing_stress = 20e6; // Under a bolt [Pa].
static const double min_side_gap = 0.075;        // Beside a widened box, as a fraction of its size.

/// Returns the point at `distance` from `from` in the engine's direction `angle` [°].
static treb_vec3 move_along(treb_vec3 from, double angle, double distance) {
    const treb_sincos direction = treb_sincos_degrees(angle);
    return treb_add_scaled(from, (treb_vec3){-direction.sin, -direction.cos, 0.0}, distance);
}

static void place_cocked_parts(treb_machine_layout *layout) {
    const treb_config *config = &layout->config;
    const treb_machine machine = treb_machine_assemble(config);
    const treb_vec2 offset = treb_get_axle_offset(&machine.model.mechanism, &machine.start);
    const treb_vec2 weight = treb_get_weight_position(&machine.model.mechanism, &machine.start);
    layout->link = layout->is_hinged
                       ? (treb_sincos){machine.start.weight.sin, machine.start.weight.cos}
                       : layout->cocked;
    layout->axle = (treb_vec3){offset.x, config->axle_height + offset.y, 0.0};
    layout->tip = move_along(layout->axle, config->cocked_angle, config->long_arm);
    layout->hinge = move_along(layout->axle, config->cocked_angle, -layout->lever);
    layout->box_centre = (treb_vec3){weight.x, weight.y, 0.0};
    if (layout->has_seat) {
        const double angle = config->cocked_angle - 180.0 + config->seat_angle;
        layout->stone = move_along(layout->tip, angle, config->sling_length);
        return;
    }
    const double squared_reach =
        config->sling_length * config->sling_length - layout->tip.y * layout->tip.y;
    layout->stone.x = layout->tip.x + sqrt(treb_max(squared_reach, 0.0));
}

static double get_panel_thickness(double box_size) {
    return treb_min(treb_choose_panel_thickness(box_size / 30.0), box_size / 10.0);
}

/// Returns how far the carrier extends beyond the centre of the box: to the inside of its floor.
static double get_carrier_extension(double box_size) {
    return box_size / 2.0 - get_panel_thickness(box_size);
}

/// Returns the force for which a part that carries `mass` [kg] is sized: the `simulated_force`, or
/// the rule of proportion's if that is greater [N].
static double get_design_force(const treb_config *config, double mass, double simulated_force) {
    return treb_max(simulated_force, treb_estimate_peak_force(config, mass));
}

static treb_hanger_layout lay_out_hanger(const treb_config *config, const treb_frame_plan *frame,
                                         double hinge_force) {
    const double size = config->counterweight_size;
    const double min_depth = treb_max(2.5 * config->hinge_diameter, size / 8.0);
    const double force = hinge_force / 2.0; // On each hanger.
    const double bearing_thickness = force / (TREB_TIMBER_AXIAL_STRESS * config->hinge_diameter);
    const double design_force = get_design_force(config, config->counterweight_mass, hinge_force);
    treb_hanger_layout hanger = {.stock = treb_choose_timber((treb_timber_requirement){
                                     .min_thickness = treb_max(min_depth / 5.0, bearing_thickness),
                                     .min_depth = min_depth,
                                     .hole_diameter = config->hinge_diameter,
                                     .min_net_area = treb_get_required_timber_area(design_force)})};
    const double tear_out_distance =
        treb_get_tear_out_distance(TREB_MATERIAL_SPRUCE_PINE_FIR, hanger.stock.thickness, force);
    hanger.hinge_position =
        treb_max(treb_max(4.0 * config->hinge_diameter, hanger.stock.depth), tear_out_distance);
    hanger.box_position = hanger.hinge_position + config->link_length;
    hanger.length = hanger.box_position + get_carrier_extension(size);
    hanger.pin_length =
        config->hinge_span + 2.0 * (hanger.stock.thickness + config->hinge_diameter);
    // A floating arm's pin reaches into the channel.
    if (treb_frame_has_tracks(frame)) hanger.pin_length = frame->width;
    return hanger;
}

/// Returns the volume that the panels of `box` enclose, less that of its partitions [m³].
static double get_inner_volume(const treb_box_layout *box) {
    const double inner_size = box->size - 2.0 * box->panel_thickness;
    const double panel_count = box->has_partitions ? 4.0 : 2.0;
    return inner_size * inner_size * (box->width - panel_count * box->panel_thickness);
}

static double get_panel_mass(const treb_box_layout *box) {
    return panel_density * (box->size * box->size * box->width - get_inner_volume(box));
}

/// Returns the width at which `box`, filled with ballast of `density` [kg/m³], has `mass` [kg].
static double solve_box_width(treb_box_layout box, double carrier_volume, double density,
                              double mass) {
    double masses[2];
    for (int i = 0; i < 2; i++) {
        box.width = (1 + i) * box.size;
        masses[i] = get_panel_mass(&box) + density * (get_inner_volume(&box) - carrier_volume);
    }
    return box.size * (1.0 + (mass - masses[0]) / (masses[1] - masses[0]));
}

static treb_box_layout lay_out_box(const treb_machine_layout *layout, double hinge_force) {
    const treb_config *config = &layout->config;
    const treb_timber hanger = layout->hanger.stock;
    const double mass = config->counterweight_mass;
    const double size = config->counterweight_size;
    const double thickness = get_panel_thickness(size);
    const double carrier_width =
        layout->is_hinged ? config->hinge_span + 2.0 * hanger.thickness : layout->arm.width;
    const double carrier_area = layout->is_hinged ? 2.0 * hanger.thickness * hanger.depth
                                                  : layout->arm.width * layout->arm.depth;
    const double inner_size = size - 2.0 * thickness;
    double carrier_volume =
        inner_size * (layout->has_seat ? carrier_width * inner_size : carrier_area);
    treb_box_layout box = {.size = size,
                           .panel_thickness = thickness,
                           .carrier_width = carrier_width,
                           .has_partitions = true,
                           .bolt_offset = size / 4.0};
    const double density = treb_max(mass / (size * size * size), TREB_SAND_DENSITY);
    const double full_width = solve_box_width(box, carrier_volume, density, mass);
    box.width = treb_max(treb_min(full_width, config->axle_span - 2.0 * min_side_gap * size), size);
    if (layout->is_hinged && config->hinge_span >= size) {
        box.width = config->hinge_span;
        box.carrier_width = carrier_volume = 0.0;
        box.has_partitions = false;
    } else if (box.width < carrier_width + 4.0 * thickness) {
        box.width = carrier_width + 2.0 * thickness;
        box.has_partitions = false;
    }

    box.is_split = layout->has_seat && box.has_partitions;

    box.peak_force = get_design_force(config, mass, hinge_force);
    const double bolt_force = box.peak_force / 4.0; // Of each bolt on each panel.
    const double bearing_length =
        layout->is_hinged ? treb_min(thickness, hanger.thickness) : thickness;
    box.bolt_diameter = treb_choose_rod_diameter(
        treb_max(bolt_force / panel_bearing_stress / bearing_length, thickness / 2.0));
    const double through_length = carrier_width + (box.carrier_width > 0.0 ? 2.0 * thickness : 0.0);
    box.bolt_length =
        (box.is_split ? hanger.thickness + thickness : through_length) + 2.0 * box.bolt_diameter;
    box.ballast_mass = treb_max(mass - get_panel_mass(&box), 0.0);
    const double ballast_volume = get_inner_volume(&box) - carrier_volume;
    box.ballast_density = ballast_volume > 0.0 ? box.ballast_mass / ballast_volume : INFINITY;
    return box;
}

static treb_arm_layout lay_out_arm(const treb_machine_layout *layout, double min_hinge_overhang) {
    const treb_config *config = &layout->config;
    double overhang = layout->is_hinged ? treb_max(min_hinge_overhang, 2.0 * config->hinge_diameter)
                                        : get_carrier_extension(config->counterweight_size);
    if (layout->has_seat) {
        const double seat_end = layout->seat.distance + config->arm_depth;
        overhang = treb_max(overhang, seat_end - config->long_arm - layout->lever);
    }
    return (treb_arm_layout){
        .length = overhang + layout->lever + config->long_arm,
        .width = treb_get_arm_section(config).width,
        .depth = config->arm_depth,
        .axle_position = overhang + layout->lever,
        .weight_position = overhang,
    };
}

static treb_seat_layout lay_out_seat(const treb_config *config) {
    const treb_sincos angle = treb_sincos_degrees(config->seat_angle);
    const double gap =
        config->sling_length * angle.sin - (config->arm_depth + config->projectile_diameter) / 2.0;
    return (treb_seat_layout){config->sling_length * angle.cos, treb_max(gap, 0.0)};
}

/// The strut is the base of an isosceles triangle, as far from the hinge as the box allows.
static treb_prop_layout lay_out_prop(const treb_machine_layout *layout, double moment) {
    const treb_config *config = &layout->config;
    const treb_sincos half_angle = treb_sincos_degrees(config->prop_angle / 2.0);
    const double width = layout->arm.width;
    const double hanger_depth = layout->hanger.stock.depth;
    const double free_length =
        config->link_length - (config->counterweight_size + hanger_depth) / 2.0;
    const double distance =
        treb_max(treb_min(free_length, layout->lever + config->long_arm / 2.0), hanger_depth);
    const double force = moment / (distance * half_angle.cos);
    const double bolt_diameter = treb_choose_rod_for_moment(force * config->hinge_span / 4.0);
    const double embedded_length = layout->arm.depth / 2.0 / half_angle.cos + bolt_diameter / 2.0;
    const treb_vec3 along_link = {-layout->link.sin, -layout->link.cos, 0.0};
    return (treb_prop_layout){
        .stock = treb_choose_timber(
            (treb_timber_requirement){.min_thickness = 0.4 * width,
                                      .min_depth = 0.8 * width,
                                      .min_net_area = force / TREB_TIMBER_AXIAL_STRESS}),
        .distance = distance,
        .length = treb_max(2.0 * distance * half_angle.sin - embedded_length, 0.0),
        .force = force,
        .bolt_diameter = bolt_diameter,
        .foot = move_along(layout->hinge, config->cocked_angle, distance),
        .bolt = treb_add_scaled(layout->hinge, along_link, distance),
    };
}

/// The sling is one loop from the tip, round the far side of the stone, and back.
static treb_sling_layout lay_out_sling(const treb_config *config) {
    const double radius = config->projectile_diameter / 2.0;
    const double length = config->sling_length;
    const double tangent = sqrt(treb_max(length * length - radius * radius, 0.0));
    const double half_loop = tangent + radius * (TREB_PI / 2.0 + treb_atan2(radius, tangent));
    const double half_pouch = treb_min(2.0 * radius, half_loop);
    return (treb_sling_layout){.pouch_length = 2.0 * half_pouch,
                               .pouch_width = 2.0 * radius,
                               .cord_length = half_loop - half_pouch};
}

static treb_trough_layout lay_out_trough(const treb_machine_layout *layout, double slide_length) {
    const double diameter = layout->config.projectile_diameter;
    const double liftoff_x = layout->stone.x - slide_length;
    return (treb_trough_layout){
        .rear = treb_min(layout->tip.x, liftoff_x - diameter),
        .front = layout->stone.x + diameter,
        .width = 1.25 * diameter + 2.0 * layout->frame.panel_thickness,
        .side_height = diameter / 4.0,
    };
}

/// Each wheel turns on a cantilever that is as long as the rail is thick.
static double choose_wheel_bolt(const treb_machine_layout *layout, double track_force) {
    const treb_config *config = &layout->config;
    const double force =
        get_design_force(config, config->counterweight_mass + config->arm_mass, track_force);
    return treb_choose_rod_for_moment(force / 4.0 * layout->frame.post_stock.thickness / 2.0);
}

treb_machine_layout treb_lay_out_machine(const treb_config *config, treb_layout_options options) {
    treb_machine_layout layout = {
        .config = *config,
        .cocked = treb_sincos_degrees(config->cocked_angle),
        .is_hinged = !treb_is_bolted(config),
        .has_prop = config->prop_angle > 0.0,
        .has_seat = config->mechanism == TREB_MECHANISM_WHIPPER,
        .frame = treb_plan_frame(config),
        .sling = lay_out_sling(config),
        .lever = treb_get_effective_short_arm(config),
    };
    const bool has_tracks = treb_frame_has_tracks(&layout.frame);
    layout.has_prop = layout.has_prop && layout.is_hinged && !has_tracks;
    place_cocked_parts(&layout);
    if (layout.has_seat) layout.seat = lay_out_seat(config);
    if (!layout.has_seat) layout.trough = lay_out_trough(&layout, options.slide_length);
    layout.arm = lay_out_arm(&layout, options.min_hinge_overhang);
    if (layout.is_hinged)
        layout.hanger = lay_out_hanger(config, &layout.frame, options.hinge_force);
    if (layout.has_prop) layout.prop = lay_out_prop(&layout, options.prop_moment);
    layout.box = lay_out_box(&layout, options.hinge_force);
    if (treb_frame_has_wheels(&layout.frame))
        layout.wheel_bolt_diameter = choose_wheel_bolt(&layout, options.track_force);

    // A floating arm's axle ends short of the channel's posts.
    layout.axle_length = has_tracks ? config->axle_span + 1.9 * layout.frame.post_stock.thickness
                                    : layout.frame.width + 2.0 * config->axle_diameter;
    layout.clear_width =
        treb_max(treb_max(layout.box.width, layout.box.bolt_length),
                 treb_max(has_tracks ? 0.0 : layout.hanger.pin_length, layout.trough.width));
    return layout;
}
