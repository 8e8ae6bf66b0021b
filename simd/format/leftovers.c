#include "format/leftovers.h"

#include "engine/config/applicability.h"
#include "engine/config/new_machine.h"
#include "engine/machine.h"

#include <math.h>
#include <string.h>

#define OFFSET(field) offsetof(treb_config, field)

static const double rounding_ratio = 1.005; // Values this close are one measurement in two units.

/// A config, and the source that it inherits values from.
typedef struct comparison {
    const treb_config *config, *source;
    bool is_other_machine; ///< As opposed to an adjustment of the source.
} comparison;

/// Returns whether the positive values `a` and `b` differ by more than the factor `ratio`.
static bool differs_by(double a, double b, double ratio) {
    return a > ratio * b || b > ratio * a;
}

static bool is_outside_slider(const char *key, const treb_config *config,
                              const treb_config *source) {
    const treb_param *param = treb_param_find(key);
    const double scaled =
        param->default_value * treb_param_get(param, config) / treb_param_get(param, source);
    return scaled > rounding_ratio * param->slider.max ||
           rounding_ratio * scaled < param->slider.min;
}

/// Returns whether `config` has another long arm, another weight and enough other measurements.
/// Any use of the sliders on the siege field is an adjustment.
static bool is_other_machine(const treb_config *config, const treb_config *source) {
    if (!differs_by(config->long_arm, source->long_arm, rounding_ratio) ||
        !differs_by(config->counterweight_mass, source->counterweight_mass, rounding_ratio))
        return false;
    const int change_count =
        differs_by(config->short_arm, source->short_arm, rounding_ratio) +
        differs_by(config->link_length, source->link_length, rounding_ratio) +
        differs_by(config->sling_length, source->sling_length, rounding_ratio) +
        differs_by(config->axle_height, source->axle_height, rounding_ratio) +
        differs_by(config->projectile_mass, source->projectile_mass, rounding_ratio) +
        (config->arm_mass != source->arm_mass);
    if (is_outside_slider("long_arm", config, source) ||
        is_outside_slider("counterweight_mass", config, source))
        return change_count >= 2;
    return change_count >= 4 && config->field == TREB_FIELD_FLAT;
}

static double get_beam_length(const treb_config *config) {
    return config->long_arm + config->short_arm;
}

/// Returns a multiple of the inertia of a uniform beam with the length and mass of `config`.
static double get_beam_inertia(const treb_config *config) {
    const double length = get_beam_length(config);
    return treb_machine_assemble(config).config.arm_mass * length * length;
}

static bool has_unsuitable_beam_inertia(const comparison *pair) {
    return differs_by(get_beam_inertia(pair->config), get_beam_inertia(pair->source),
                      pair->is_other_machine ? rounding_ratio : 2.0);
}

/// Returns whether a mass was given for the arm that its section cannot have.
static bool has_unsuitable_section(const comparison *pair) {
    if (pair->config->arm_mass == TREB_AUTO || pair->config->arm_mass == pair->source->arm_mass)
        return false;
    treb_config from_section = *pair->config;
    from_section.arm_mass = TREB_AUTO;
    return differs_by(pair->config->arm_mass, treb_machine_assemble(&from_section).config.arm_mass,
                      1.4);
}

static treb_leftover_kind classify_wall(double wall, double diameter, double source_diameter) {
    const bool has_other_diameter = diameter != TREB_AUTO && source_diameter != TREB_AUTO &&
                                    differs_by(diameter, source_diameter, 1.1);
    return wall > 0.0 && has_other_diameter ? TREB_LEFTOVER_SHAFT_WALL : TREB_LEFTOVER_NONE;
}

static bool has_unsuitable_projectile_size(const comparison *pair) {
    return differs_by(pair->config->projectile_mass, pair->source->projectile_mass,
                      pair->is_other_machine ? 1.25 : 8.0);
}

static bool has_unsuitable_box(const comparison *pair) {
    return differs_by(pair->config->counterweight_mass, pair->source->counterweight_mass,
                      pair->is_other_machine ? 1.25 : 8.0);
}

static bool has_unsuitable_shafts(const comparison *pair) {
    return differs_by(pair->config->counterweight_mass, pair->source->counterweight_mass,
                      pair->is_other_machine ? 3.0 : 30.0);
}

static bool is_calibration_param(const treb_param *param) {
    return strcmp(param->group, "Calibration") == 0;
}

/// Returns the kind of `param`, whose value is inherited and is not a new machine's, if a single
/// change can make it unsuitable.
static treb_leftover_kind classify_dependent(const treb_param *param, const comparison *pair) {
    const double length = get_beam_length(pair->config);
    const double source_length = get_beam_length(pair->source);
    if (is_calibration_param(param)) {
        return pair->is_other_machine || differs_by(length, source_length, 1.25)
                   ? TREB_LEFTOVER_CALIBRATION
                   : TREB_LEFTOVER_NONE;
    }
    switch (param->offset) {
    case OFFSET(arm_mass):
        return differs_by(length, source_length, pair->is_other_machine ? 1.15 : 2.0)
                   ? TREB_LEFTOVER_ARM_MASS
                   : TREB_LEFTOVER_NONE;
    case OFFSET(arm_centre):
    case OFFSET(arm_inertia):
        return has_unsuitable_beam_inertia(pair) ? TREB_LEFTOVER_ARM_INERTIA : TREB_LEFTOVER_NONE;
    case OFFSET(arm_width):
    case OFFSET(arm_depth):
        return has_unsuitable_section(pair) ? TREB_LEFTOVER_ARM_SECTION : TREB_LEFTOVER_NONE;
    case OFFSET(axle_wall_thickness):
        return classify_wall(pair->config->axle_wall_thickness, pair->config->axle_diameter,
                             pair->source->axle_diameter);
    case OFFSET(hinge_wall_thickness):
        return classify_wall(pair->config->hinge_wall_thickness, pair->config->hinge_diameter,
                             pair->source->hinge_diameter);
    case OFFSET(projectile_diameter):
        return has_unsuitable_projectile_size(pair) ? TREB_LEFTOVER_PROJECTILE_SIZE
                                                    : TREB_LEFTOVER_NONE;
    case OFFSET(counterweight_size):
        return has_unsuitable_box(pair) ? TREB_LEFTOVER_BOX_SIZE : TREB_LEFTOVER_NONE;
    case OFFSET(axle_diameter):
    case OFFSET(hinge_diameter):
        return has_unsuitable_shafts(pair) ? TREB_LEFTOVER_SHAFT_SIZE : TREB_LEFTOVER_NONE;
    default:
        return TREB_LEFTOVER_NONE;
    }
}

/// As classify_dependent(), for a `config` that is another machine than its source.
static treb_leftover_kind classify_inherited(const treb_param *param, const treb_config *config) {
    const bool is_zero = treb_param_get(param, config) == 0.0;
    switch (param->offset) {
    case OFFSET(link_length):
    case OFFSET(prop_angle):
    case OFFSET(drop_height):
        return is_zero ? TREB_LEFTOVER_NONE : TREB_LEFTOVER_MEASUREMENT;
    case OFFSET(projectile_mass):
    case OFFSET(short_arm):
    case OFFSET(sling_length):
    case OFFSET(axle_height):
    case OFFSET(arm_mass):
    case OFFSET(frame_mass):
    case OFFSET(seat_angle):
        return TREB_LEFTOVER_MEASUREMENT;
    case OFFSET(air_density):
        return is_zero ? TREB_LEFTOVER_VACUUM : TREB_LEFTOVER_OTHER;
    case OFFSET(axle_friction):
    case OFFSET(hinge_friction):
    case OFFSET(trough_friction):
    case OFFSET(rolling_friction):
    case OFFSET(rail_friction):
        return is_zero ? TREB_LEFTOVER_NO_FRICTION : TREB_LEFTOVER_OTHER;
    case OFFSET(field):
        return TREB_LEFTOVER_FIELD;
    case OFFSET(cocked_angle):
        return config->mechanism == TREB_MECHANISM_WHIPPER ? TREB_LEFTOVER_MEASUREMENT
                                                           : TREB_LEFTOVER_COCKED_ANGLE;
    case OFFSET(pin_angle):
        return TREB_LEFTOVER_PIN;
    case OFFSET(hinged): // The kind is visible, and changes the meaning of the measurements.
    case OFFSET(mechanism):
    case OFFSET(wheeled):
    case OFFSET(seed):
        return TREB_LEFTOVER_NONE;
    default:
        return TREB_LEFTOVER_OTHER;
    }
}

static void mark_inherited(treb_leftovers *leftovers, const treb_leftover_source *source) {
    const treb_config *config = &leftovers->config;
    const treb_config new_machine = treb_new_preset.make();
    const comparison pair = {config, &source->config, is_other_machine(config, &source->config)};
    // A calibration can be newer than the source, but it records the weight that it was made with.
    const bool has_other_calibration =
        config->calibrated_weight > 0.0 &&
        config->counterweight_mass != source->config.counterweight_mass &&
        differs_by(config->counterweight_mass, config->calibrated_weight, 3.0);
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const treb_param *param = &treb_params[i];
        const double value = treb_param_get(param, config);
        treb_leftover_kind *kind = &leftovers->kinds[i];
        if (*kind != TREB_LEFTOVER_NONE || source->is_given[i] || value == TREB_AUTO ||
            value == treb_param_get(param, &new_machine) || !treb_param_applies(param, config))
            continue;
        if (has_other_calibration && is_calibration_param(param)) {
            *kind = TREB_LEFTOVER_CALIBRATION;
        } else if (value == treb_param_get(param, &source->config)) {
            *kind = classify_dependent(param, &pair);
            if (*kind == TREB_LEFTOVER_NONE && pair.is_other_machine)
                *kind = classify_inherited(param, config);
        }
    }
}

static void update_summary(treb_leftovers *leftovers) {
    memset(leftovers->has_kind, 0, sizeof leftovers->has_kind);
    leftovers->has_any = false;
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        if (leftovers->kinds[i] == TREB_LEFTOVER_NONE) continue;
        leftovers->has_kind[leftovers->kinds[i]] = leftovers->has_any = true;
    }
}

/// Unmarks the minor leftovers that equal their fix, or that a valid calibration was fitted with.
static void unmark_ineffective_leftovers(treb_leftovers *leftovers) {
    const treb_config *config = &leftovers->config;
    const treb_config fixed = treb_fix_leftovers(leftovers, TREB_LEFTOVER_NONE);
    const bool is_calibrated =
        config->range_scatter > 0.0 && !leftovers->has_kind[TREB_LEFTOVER_CALIBRATION];
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const treb_leftover_kind kind = leftovers->kinds[i];
        const bool is_minor = kind == TREB_LEFTOVER_OTHER || kind == TREB_LEFTOVER_PIN;
        const bool equals_fix =
            treb_param_get(&treb_params[i], config) == treb_param_get(&treb_params[i], &fixed);
        if ((is_minor && is_calibrated) || (kind == TREB_LEFTOVER_OTHER && equals_fix))
            leftovers->kinds[i] = TREB_LEFTOVER_NONE;
    }
}

treb_leftovers treb_find_leftovers(const treb_config *config, const treb_leftover_source *sources,
                                   int source_count) {
    treb_leftovers leftovers = {.config = *config};
    for (int i = 0; i < source_count; i++) {
        if (!isnan(sources[i].config.long_arm)) mark_inherited(&leftovers, &sources[i]);
    }
    update_summary(&leftovers);
    if (!leftovers.has_any) return leftovers;
    unmark_ineffective_leftovers(&leftovers);
    update_summary(&leftovers);
    return leftovers;
}

treb_config treb_fix_leftovers(const treb_leftovers *leftovers, treb_leftover_kind kind) {
    const treb_config new_machine = treb_new_preset.make();
    treb_config fixed = leftovers->config;
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const treb_leftover_kind found = leftovers->kinds[i];
        const bool is_selected = kind == TREB_LEFTOVER_NONE || found == kind;
        if (!is_selected || found == TREB_LEFTOVER_NONE || found == TREB_LEFTOVER_MEASUREMENT ||
            found == TREB_LEFTOVER_PIN)
            continue;
        treb_param_set(&treb_params[i], &fixed,
                       found == TREB_LEFTOVER_ARM_MASS
                           ? TREB_AUTO
                           : treb_param_get(&treb_params[i], &new_machine));
    }
    treb_derive_unmeasured(&fixed, &(treb_problem){0}); // Only the sling's estimates are NaN.
    return fixed;
}
