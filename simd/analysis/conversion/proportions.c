#include "analysis/conversion/proportions.h"

#include "analysis/build/clearance.h"
#include "analysis/build/rounding.h"
#include "engine/math/vec3.h"

static const double min_link_per_box = 0.85;     // Hanger over box size, to leave room for the arm.
static const double min_prop_gap_per_box = 0.65; // From the arm's line to the box's centre.
static const double arm_gap_per_box = 0.06;      // Between the box and the cocked arm.
static const double ground_gap_per_arm = 0.03;
static const double max_box_density = 6000.0;    // [kg/m³]
static const double min_unscaled_fraction = 0.8; // Of the long arm, down to which the box is kept.
static const double track_friction = 0.02;       // Assumed, for wheels on boards and for rollers.
static const int drop_iteration_count = 4;

/// Lengths are over the long arm, except that the hanger is over the short arm. Angles are in
/// degrees.
typedef struct kind_template {
    treb_mechanism_kind mechanism;
    bool is_hinged, is_wheeled;
    treb_interval short_arm, link_length, sling_length, axle_height, prop_angle, seat_angle;
    treb_interval cocked_angle; ///< {0, 0} for auto.
} kind_template;

// clang-format off
static const kind_template templates[TREB_KIND_COUNT] = {
    {TREB_MECHANISM_STANDARD,     true,  false, {0.22, 0.31}, {0.8, 1.4}, {0.7, 1.15},  {0.72, 0.86}, {0, 0},    {10, 10}, {0, 0}},
    {TREB_MECHANISM_STANDARD,     false, true,  {0.17, 0.27}, {0.3, 0.4}, {0.7, 1.15},  {0.72, 0.86}, {0, 0},    {10, 10}, {0, 0}},
    {TREB_MECHANISM_STANDARD,     true,  false, {0.22, 0.31}, {0.8, 1.4}, {0.7, 1.15},  {0.72, 0.86}, {60, 100}, {10, 10}, {0, 0}},
    {TREB_MECHANISM_FLOATING_ARM, true,  false, {0.26, 0.36}, {0.3, 0.5}, {0.85, 1.25}, {0.76, 0.88}, {0, 0},    {10, 10}, {0, 0}},
    {TREB_MECHANISM_WHIPPER,      true,  false, {0.2, 0.3},   {2.2, 3.1}, {0.96, 1.16}, {1.08, 1.24}, {12, 26},  {5, 15},  {-155, -125}},
};
// clang-format on

treb_proportions treb_make_typical_proportions(void) {
    treb_proportions proportions;
    for (int i = 0; i < TREB_PROPORTION_COUNT; i++) {
        proportions.fractions[i] = 0.5;
    }
    return proportions;
}

double treb_get_weight_drop(const treb_machine *machine) {
    return machine->reference_energy /
           (machine->config.counterweight_mass * machine->config.gravity);
}

static double interpolate(treb_interval interval, double fraction) {
    return interval.min + fraction * (interval.max - interval.min);
}

/// Sets `key` of `config` to `value`, rounded to three significant digits and within its limits.
static void set_rounded(treb_config *config, const char *key, double value) {
    const treb_param *param = treb_param_find(key);
    treb_param_set(
        param, config,
        treb_clamp(treb_round_to_digits(value, 3), param->limits.min, param->limits.max));
}

/// Resets the parameters that describe one particular built machine.
static void reset_measured_values(treb_config *config) {
    static const char *const keys[] = {"cocked_angle",     "arm_centre",      "arm_inertia",
                                       "drop_height",      "base_length",     "frame_ballast",
                                       "loss_factor",      "pin_offset",      "loss_uncertainty",
                                       "pin_uncertainty",  "fit_correlation", "range_scatter",
                                       "calibrated_weight"};
    for (int i = 0; i < TREB_COUNT(keys); i++) {
        const treb_param *param = treb_param_find(keys[i]);
        treb_param_set(param, config, param->default_value);
    }
}

/// Gives friction to the wheels and rails that `config` does not have yet, unless its axle is
/// ideal.
static void assume_track_friction(treb_config *config) {
    if (config->axle_friction == 0.0) return;
    if (config->wheeled == 0.0 && config->rolling_friction == 0.0)
        config->rolling_friction = track_friction;
    if (config->mechanism != TREB_MECHANISM_FLOATING_ARM && config->rail_friction == 0.0)
        config->rail_friction = track_friction;
}

/// Returns the least prop angle that keeps a box of `box_size` off the arm of `config` [°].
static double get_min_prop_angle(const treb_config *config, double box_size) {
    const double sine = fmin(min_prop_gap_per_box * box_size / config->link_length, 1.0);
    return treb_atan2(sine, sqrt(1.0 - sine * sine)) / TREB_RADIANS_PER_DEGREE;
}

/// A machine that shrinks gets a box to scale, but no denser than steel plates. Returns its size
/// [m].
static double fit_box(treb_config *config, const treb_machine *base_machine, double arm) {
    const double size = base_machine->config.counterweight_size;
    const double scale = arm / base_machine->config.long_arm;
    const double min_size = treb_cbrt(config->counterweight_mass / max_box_density);
    if (scale > min_unscaled_fraction || size <= min_size) return size;
    set_rounded(config, "counterweight_size", fmax(scale * size / min_unscaled_fraction, min_size));
    return config->counterweight_size;
}

double treb_get_cocked_arm_clearance(const treb_machine *machine) {
    const treb_config *config = &machine->config;
    if (treb_is_bolted(config) || config->mechanism == TREB_MECHANISM_WHIPPER) return INFINITY;
    return treb_get_arm_clearance(machine, treb_get_cocked_fold(machine), 0.0);
}

/// Lengthens the hanger of `config`, up to `max_link` [m], until the box clears the cocked arm.
static void lengthen_link(treb_config *config, double max_link) {
    const treb_machine machine = treb_machine_assemble(config);
    const double shortfall = arm_gap_per_box * machine.config.counterweight_size -
                             treb_get_cocked_arm_clearance(&machine);
    if (shortfall <= 0.0 || config->link_length >= max_link) return;
    const double cosine = treb_max(treb_get_cocked_fold(&machine) - 1.0, 0.0);
    const double sine = sqrt(treb_max(1.0 - cosine * cosine, 1e-6));
    set_rounded(config, "link_length", fmin(config->link_length + shortfall / sine, max_link));
}

static treb_config make_config(const treb_machine *base_machine, const treb_config *base,
                               const kind_template *kind, const double *fractions, double arm) {
    treb_config config = *base;
    const double box_size = fit_box(&config, base_machine, arm);
    reset_measured_values(&config);
    assume_track_friction(&config);
    config.mechanism = kind->mechanism;
    config.hinged = kind->is_hinged;
    config.wheeled = kind->is_wheeled;
    config.long_arm = arm;
    set_rounded(&config, "short_arm",
                arm * interpolate(kind->short_arm, fractions[TREB_PROPORTION_SHORT_ARM]));
    set_rounded(&config, "sling_length",
                arm * interpolate(kind->sling_length, fractions[TREB_PROPORTION_SLING]));
    set_rounded(&config, "axle_height",
                arm * interpolate(kind->axle_height, fractions[TREB_PROPORTION_AXLE_HEIGHT]));
    const double max_link =
        config.axle_height - config.short_arm - 0.6 * box_size - ground_gap_per_arm * arm;
    const double min_link = kind->is_hinged ? min_link_per_box * box_size : 0.0;
    const double link =
        config.short_arm * interpolate(kind->link_length, fractions[TREB_PROPORTION_LINK]);
    set_rounded(&config, "link_length", fmax(fmin(link, max_link), min_link));
    if (kind->cocked_angle.min != 0.0)
        config.cocked_angle =
            round(interpolate(kind->cocked_angle, fractions[TREB_PROPORTION_COCKED_ANGLE]));
    const double prop_angle = interpolate(kind->prop_angle, fractions[TREB_PROPORTION_PROP_ANGLE]);
    config.prop_angle =
        prop_angle > 0.0 ? ceil(fmax(prop_angle, get_min_prop_angle(&config, box_size))) : 0.0;
    config.seat_angle =
        round(2.0 * interpolate(kind->seat_angle, fractions[TREB_PROPORTION_SEAT_ANGLE])) / 2.0;
    if (config.arm_mass != TREB_AUTO) { // The beam keeps its section.
        set_rounded(&config, "arm_mass",
                    base->arm_mass * treb_get_beam_length(&config) / treb_get_beam_length(base));
    }
    lengthen_link(&config, max_link);
    const treb_machine machine = treb_machine_assemble(&config);
    const double shortfall = ground_gap_per_arm * arm - treb_get_box_clearance(&machine);
    if (shortfall > 0.0) set_rounded(&config, "axle_height", config.axle_height + shortfall);
    return config;
}

treb_config treb_make_proportioned_config(const treb_config *base, treb_machine_kind kind,
                                          treb_proportions proportions, double drop) {
    const treb_machine base_machine = treb_machine_assemble(base);
    treb_config config =
        make_config(&base_machine, base, &templates[kind], proportions.fractions, base->long_arm);
    for (int i = 0; drop > 0.0 && i < drop_iteration_count; i++) {
        const treb_machine machine = treb_machine_assemble(&config);
        set_rounded(&config, "long_arm", config.long_arm * drop / treb_get_weight_drop(&machine));
        config = make_config(&base_machine, base, &templates[kind], proportions.fractions,
                             config.long_arm);
    }
    return config;
}
