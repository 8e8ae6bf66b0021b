#include "analysis/build/checks.h"

#include "analysis/build/frame.h"
#include "analysis/build/prong.h"
#include "analysis/build/rounding.h"
#include "analysis/build/strength.h"
#include "engine/math/vec3.h"

#include <string.h>

// Assumed allowances for sag, wear and a builder's errors.
static const double ground_gap_fraction = 0.02; // Of `axle_height`.
static const double box_gap_fraction = 0.05;    // Of `counterweight_size`.

// The least distance from the hinge hole's centre to the beam's end, in diameters of the hole.
static const double wood_end_distance = 3.5;
static const double metal_end_distance = 1.5;

static const double fold_tolerance = 1e-6; // A closed prop keeps its angle to within this.

typedef struct check_context {
    const treb_config *config; ///< With its autos.
    const treb_machine *machine;
    treb_check_results *results;
} check_context;

static bool is_floating(const treb_config *config) {
    return config->mechanism == TREB_MECHANISM_FLOATING_ARM;
}

static treb_check *begin_check(const check_context *context, treb_check_kind kind, const char *name,
                               const char *unit, const char *formula) {
    treb_check *check = &context->results->checks[kind];
    *check = (treb_check){.name = name, .unit = unit, .formula = formula, .is_applicable = true};
    return check;
}

static double add_input(treb_check *check, treb_check_input input) {
    check->inputs[check->input_count++] = input;
    check->is_assumed = check->is_assumed || input.is_assumed;
    return input.value;
}

/// Adds a length of the design as an input, and returns its resolved value.
#define ADD_LENGTH(context, check, symbol, field)                                             \
    add_input(check,                                                                          \
              (treb_check_input){symbol, #field, "m", (context)->results->sized_config.field, \
                                 (context)->config->field == TREB_AUTO})

static double add_load(const check_context *context, treb_check *check, treb_load_kind kind,
                       treb_check_input input) {
    check->has_load = true;
    check->load = context->results->loads[kind];
    input.value = check->load.load;
    return add_input(check, input);
}

static void finish_maximum(treb_check *check, double value, double limit) {
    check->value = value;
    check->limit = limit;
    check->margin = value > 0.0 ? limit / value - 1.0 : INFINITY;
    check->passed = value <= limit;
}

static void finish_minimum(treb_check *check, double value, double limit) {
    check->is_minimum = true;
    check->value = value;
    check->limit = limit;
    check->margin = value / limit - 1.0;
    check->passed = value >= limit;
}

static double get_stress(double load, double section_property) {
    return section_property > 0.0 ? load / section_property : INFINITY;
}

static treb_allowable_stresses get_arm_allowables(const check_context *context, treb_check *check) {
    check->is_assumed = check->is_assumed || context->config->arm_material == TREB_MATERIAL_UNKNOWN;
    return treb_get_allowable_stresses(treb_get_arm_material(context->config));
}

/// Adds the arm's sizes as inputs, and returns its section.
static treb_section add_arm_section(const check_context *context, treb_check *check) {
    const treb_section section = treb_get_arm_section(&context->machine->config);
    if (!section.is_round) ADD_LENGTH(context, check, "w", arm_width);
    ADD_LENGTH(context, check, "h", arm_depth);
    if (section.wall > 0.0) ADD_LENGTH(context, check, "t", arm_wall_thickness);
    return section;
}

static bool has_solid_rectangular_arm(const check_context *context) {
    const treb_config *config = context->config;
    return config->arm_shape == TREB_ARM_RECTANGULAR && config->arm_wall_thickness == 0.0;
}

static void check_arm(const check_context *context) {
    treb_check *check = begin_check(
        context, TREB_CHECK_ARM, "arm", "Pa",
        has_solid_rectangular_arm(context) ? "σ = M / Z, Z = w (h³ − d³) / (6 h)" : "σ = M / Z");
    const double moment = add_load(context, check, TREB_LOAD_BENDING_MOMENT,
                                   (treb_check_input){"M", "bending_moment", .unit = "N·m"});
    const treb_section section = add_arm_section(context, check);
    const double hole = ADD_LENGTH(context, check, "d", axle_diameter);
    const double modulus = treb_get_net_section(section, hole).modulus;
    add_input(check, (treb_check_input){"Z", "section_modulus", "m³", modulus, false});
    finish_maximum(check, get_stress(moment, modulus), get_arm_allowables(context, check).bending);
}

static void check_hinge_hole(const check_context *context) {
    treb_check *check = begin_check(
        context, TREB_CHECK_HINGE_HOLE, "hinge_hole", "Pa",
        has_solid_rectangular_arm(context) ? "σ = F / A, A = w min(h − d, d)" : "σ = F / A");
    const double force = add_load(context, check, TREB_LOAD_HINGE_FORCE,
                                  (treb_check_input){"F", "hinge_force", .unit = "N"});
    const treb_section section = add_arm_section(context, check);
    const double hole = ADD_LENGTH(context, check, "d", hinge_diameter);
    const treb_net_section net = treb_get_net_section(section, hole);
    const double area = treb_min(net.area, net.thickness * hole);
    add_input(check, (treb_check_input){"A", "area", "m²", area, false});
    finish_maximum(check, get_stress(force, area), get_arm_allowables(context, check).tension);

    const treb_material material = treb_get_arm_material(context->config);
    const bool is_wood = treb_materials[material].is_wood;
    context->results->hinge_overhang =
        treb_max(hole * (is_wood ? wood_end_distance : metal_end_distance),
                 treb_get_tear_out_distance(material, net.thickness, force));
}

/// Finishes the check of a shaft of `section` under a bending `moment` [N·m].
static void finish_shaft(const check_context *context, treb_check *check, double moment,
                         treb_section section) {
    const double modulus = treb_get_section_modulus(section);
    add_input(check, (treb_check_input){"Z", "section_modulus", "m³", modulus, false});
    check->is_assumed =
        check->is_assumed || context->config->axle_material == TREB_MATERIAL_UNKNOWN;
    finish_maximum(check, get_stress(moment, modulus),
                   treb_get_allowable_stresses(treb_get_axle_material(context->config)).bending);
}

static void check_axle(const check_context *context) {
    treb_check *check = begin_check(context, TREB_CHECK_AXLE, "axle", "Pa", "σ = F L / (4 Z)");
    const double force = add_load(context, check, TREB_LOAD_AXLE_FORCE,
                                  (treb_check_input){"F", "axle_force", .unit = "N"});
    const double span = ADD_LENGTH(context, check, "L", axle_span);
    const double diameter = ADD_LENGTH(context, check, "d", axle_diameter);
    const double wall = ADD_LENGTH(context, check, "t", axle_wall_thickness);
    finish_shaft(context, check, force * span / 4.0, treb_make_round_section(diameter, wall));
}

static void check_hinge_pin(const check_context *context) {
    treb_check *check =
        begin_check(context, TREB_CHECK_HINGE_PIN, "hinge_pin", "Pa", "σ = F (2 L − w) / (8 Z)");
    const double force = add_load(context, check, TREB_LOAD_HINGE_FORCE,
                                  (treb_check_input){"F", "hinge_force", .unit = "N"});
    const double span = ADD_LENGTH(context, check, "L", hinge_span);
    const double diameter = ADD_LENGTH(context, check, "d", hinge_diameter);
    const double wall = ADD_LENGTH(context, check, "t", hinge_wall_thickness);
    const double width = treb_min(treb_get_arm_section(&context->machine->config).width, span);
    add_input(check, (treb_check_input){"w", "arm_width", "m", width,
                                        context->config->arm_width == TREB_AUTO});
    double moment = force * (2.0 * span - width) / 8.0;
    if (is_floating(context->config)) {
        // The pin continues to the channel on each side, which pushes it horizontally.
        const double channel_force = context->results->loads[TREB_LOAD_CHANNEL_FORCE].load;
        add_input(check, (treb_check_input){"C", "channel_force", "N", channel_force, false});
        const double channel_moment =
            channel_force * ADD_LENGTH(context, check, "S", axle_span) / 4.0;
        moment = treb_planar_length((treb_vec2){moment, channel_moment});
        check->formula = "σ = √((F (2 L − w) / 8)² + (C S / 4)²) / Z";
    }
    finish_shaft(context, check, moment, treb_make_round_section(diameter, wall));
}

/// Raises `*size`, the resolved value of an auto parameter `key`, to cover `required`.
static void size_part(treb_check *check, const char *key, double *size, double required) {
    // The factor keeps a rounding error from failing the check.
    const double rounded = treb_round_up_to_digits(treb_max(*size, required * (1.0 + 1e-9)), 2);
    *size = treb_min(rounded, treb_param_find(key)->limits.max);
    check->is_sized = true;
}

static void check_sling(const check_context *context) {
    treb_check *check = begin_check(context, TREB_CHECK_SLING, "sling", "N", "T / 2 ≤ S / 5");
    const double tension = add_load(context, check, TREB_LOAD_TENSION,
                                    (treb_check_input){"T", "tension", .unit = "N"});
    double *strength = &context->results->sized_config.cord_strength;
    if (context->config->cord_strength == TREB_AUTO)
        size_part(check, "cord_strength", strength, TREB_CORD_SAFETY_FACTOR * tension / 2.0);
    add_input(check, (treb_check_input){"S", "cord_strength", "N", *strength, false});
    finish_maximum(check, tension / 2.0, *strength / TREB_CORD_SAFETY_FACTOR);
}

static void check_box_clearance(const check_context *context) {
    treb_check *check =
        begin_check(context, TREB_CHECK_BOX_CLEARANCE, "box_clearance", "m",
                    treb_is_bolted(context->config) ? "H − √((b + c + s/2)² + (s/2)²)"
                                                    : "H − b − √((c + s/2)² + (s/2)²)");
    if (is_floating(context->config)) check->formula = "H − b − c − s/2";
    const double height = ADD_LENGTH(context, check, "H", axle_height);
    ADD_LENGTH(context, check, "b", short_arm);
    ADD_LENGTH(context, check, "c", link_length);
    ADD_LENGTH(context, check, "s", counterweight_size);
    finish_minimum(check, treb_get_box_clearance(context->machine), ground_gap_fraction * height);
}

static void check_frame_clearance(const check_context *context) {
    treb_check *check =
        begin_check(context, TREB_CHECK_FRAME_CLEARANCE, "frame_clearance", "m", "(L − s) / 2");
    ADD_LENGTH(context, check, "L", axle_span);
    const double size = ADD_LENGTH(context, check, "s", counterweight_size);
    finish_minimum(check, treb_get_frame_clearance(context->machine), box_gap_fraction * size);
}

/// A whipper's weight is two boxes, one on each side of the arm, so only the axle is in their way.
static void check_axle_clearance(const check_context *context) {
    treb_check *check =
        begin_check(context, TREB_CHECK_ARM_CLEARANCE, "arm_clearance", "m", "c − s/2 − b − d/2");
    const double link_length = ADD_LENGTH(context, check, "c", link_length);
    const double size = ADD_LENGTH(context, check, "s", counterweight_size);
    const double short_arm = ADD_LENGTH(context, check, "b", short_arm);
    const double diameter = ADD_LENGTH(context, check, "d", axle_diameter);
    finish_minimum(check, link_length - size / 2.0 - short_arm - diameter / 2.0,
                   box_gap_fraction * size);
}

static void check_arm_clearance(const check_context *context) {
    treb_check_results *results = context->results;
    treb_check *check =
        begin_check(context, TREB_CHECK_ARM_CLEARANCE, "arm_clearance", "m",
                    "min((c − s/2) sin α − (s/2) cos α − h/2, c − s/2 − √(e² + h²/4))");
    ADD_LENGTH(context, check, "c", link_length);
    const double size = ADD_LENGTH(context, check, "s", counterweight_size);
    ADD_LENGTH(context, check, "h", arm_depth);
    const double cocked_fold = treb_get_cocked_fold(context->machine);
    check->load = results->loads[TREB_LOAD_LINK_FOLD];
    check->has_load = check->load.load > cocked_fold + fold_tolerance;
    const double fold = check->has_load ? check->load.load : cocked_fold;
    const double cosine = treb_clamp(fold - 1.0, 0.0, 1.0);
    const double angle = treb_atan2(sqrt(1.0 - cosine * cosine), cosine) / TREB_RADIANS_PER_DEGREE;
    add_input(check, (treb_check_input){"α", "link_angle", "°", angle, false});
    add_input(check,
              (treb_check_input){"e", "hinge_overhang", "m", results->hinge_overhang, false});
    finish_minimum(check, treb_get_arm_clearance(context->machine, fold, results->hinge_overhang),
                   box_gap_fraction * size);
}

static void check_tip_clearance(const check_context *context) {
    treb_check *check =
        begin_check(context, TREB_CHECK_TIP_CLEARANCE, "tip_clearance", "m", "H + a − D ≥ p + h/2");
    const double height = ADD_LENGTH(context, check, "H", axle_height);
    const double long_arm = ADD_LENGTH(context, check, "a", long_arm);
    const double drop = add_load(context, check, TREB_LOAD_TIP_DROP,
                                 (treb_check_input){"D", "tip_drop", .unit = "m"});
    const double prong = treb_get_prong_length(context->config);
    add_input(check, (treb_check_input){"p", "prong_length", "m", prong, false});
    const double depth = ADD_LENGTH(context, check, "h", arm_depth);
    finish_minimum(check, height + long_arm - drop, prong + depth / 2.0);
}

static double get_axle_elevation(const treb_config *config, const treb_frame_plan *frame) {
    return config->axle_height + frame->ground_depth;
}

/// Returns the distance between the lines about which `frame` can tip [m].
static double get_support_length(const treb_frame_plan *frame) {
    return treb_frame_has_wheels(frame) ? 2.0 * frame->wheels.x : frame->base_length;
}

double treb_get_tipping_ratio(const treb_machine *machine) {
    const treb_frame_plan frame = treb_plan_frame(&machine->config);
    return get_axle_elevation(&machine->config, &frame) / (get_support_length(&frame) / 2.0);
}

static void check_tipping(const check_context *context) {
    const treb_config *resolved = &context->machine->config;
    const treb_frame_plan frame = treb_plan_frame(resolved);
    treb_check *check = begin_check(context, TREB_CHECK_TIPPING, "tipping", "N",
                                    "U = 2 |Fx| E / B + Fy ≤ (m + q) g");
    const double uplift =
        add_load(context, check, TREB_LOAD_UPLIFT, (treb_check_input){"U", "uplift", .unit = "N"});
    add_input(check, (treb_check_input){"E", "axle_elevation", "m",
                                        get_axle_elevation(resolved, &frame), false});
    add_input(check, (treb_check_input){"B", "base_length", "m", get_support_length(&frame),
                                        context->config->base_length == TREB_AUTO});
    if (is_floating(resolved)) check->formula = "U = 2 |M| / B + Fy ≤ (m + q) g";
    if (resolved->wheeled != 0.0) {
        // Ballast would change how the frame rolls, so it must be part of `frame_mass`.
        check->formula = "U = 2 |Fx| E / B + Fy ≤ m g";
        add_input(check, (treb_check_input){"m", "frame_mass", "kg", resolved->frame_mass,
                                            context->config->frame_mass == TREB_AUTO});
        finish_maximum(check, uplift, resolved->frame_mass * resolved->gravity);
        return;
    }
    add_input(check, (treb_check_input){"m", "frame_mass", "kg", frame.mass, true});
    double *ballast = &context->results->sized_config.frame_ballast;
    if (context->config->frame_ballast == TREB_AUTO)
        size_part(check, "frame_ballast", ballast, uplift / resolved->gravity - frame.mass);
    add_input(check, (treb_check_input){"q", "frame_ballast", "kg", *ballast, false});
    finish_maximum(check, uplift, (frame.mass + *ballast) * resolved->gravity);
}

static void skip_hinge_checks(treb_check_results *results) {
    static const treb_check_kind kinds[] = {TREB_CHECK_HINGE_HOLE, TREB_CHECK_HINGE_PIN,
                                            TREB_CHECK_ARM_CLEARANCE};
    for (int i = 0; i < TREB_COUNT(kinds); i++) {
        treb_check *check = &results->checks[kinds[i]];
        *check = (treb_check){.name = check->name,
                              .unit = check->unit,
                              .formula = check->formula,
                              .margin = INFINITY,
                              .passed = true};
    }
    results->hinge_overhang = 0.0;
}

/// Gives each solid shaft whose diameter is auto in `config` a size that can be bought.
static void size_shafts(const treb_config *config, treb_config *sized) {
    if (config->axle_diameter == TREB_AUTO && sized->axle_wall_thickness == 0.0)
        sized->axle_diameter = treb_choose_bar_diameter(sized->axle_diameter);
    if (config->hinge_diameter == TREB_AUTO && sized->hinge_wall_thickness == 0.0)
        sized->hinge_diameter = treb_choose_bar_diameter(sized->hinge_diameter);
}

void treb_evaluate_checks(const treb_config *config, const treb_machine *machine,
                          const treb_peak *loads, treb_check_results *results) {
    const check_context context = {config, machine, results};
    memmove(results->loads, loads, sizeof results->loads);
    results->sized_config = machine->config;
    size_shafts(config, &results->sized_config);
    check_arm(&context);
    check_hinge_hole(&context);
    check_axle(&context);
    check_hinge_pin(&context);
    check_sling(&context);
    check_box_clearance(&context);
    check_frame_clearance(&context);
    if (config->mechanism == TREB_MECHANISM_WHIPPER) {
        check_axle_clearance(&context);
    } else {
        check_arm_clearance(&context);
    }
    check_tip_clearance(&context);
    check_tipping(&context);
    if (treb_is_bolted(config)) skip_hinge_checks(results);

    results->failed_count = 0;
    for (int kind = 0; kind < TREB_CHECK_COUNT; kind++) {
        results->failed_count += !results->checks[kind].passed;
    }
}

const treb_param_change *treb_fix_find_change(const treb_check_fix *fix, const char *key) {
    for (int i = 0; i < fix->change_count; i++) {
        if (strcmp(fix->changes[i].key, key) == 0) return &fix->changes[i];
    }
    return NULL;
}

void treb_apply_fix(const treb_check_fix *fix, treb_config *config) {
    for (int i = 0; i < fix->change_count; i++) {
        treb_param_set(treb_param_find(fix->changes[i].key), config, fix->changes[i].value);
    }
}
