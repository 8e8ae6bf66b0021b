#include "analysis/build/fix_candidates.h"

#include "analysis/build/arm_scaling.h"
#include "analysis/build/layout.h"
#include "analysis/build/rounding.h"
#include "analysis/build/stock.h"
#include "analysis/build/strength.h"
#include "engine/config/catalogue.h"
#include "engine/math/vec3.h"

// The ranks form consecutive series, each of which tries one kind of change.
enum {
    SERIES_LENGTH = TREB_FIX_RANK_COUNT / 4
};

static const double max_sand_fraction = 0.9;  // Leaves space for a later fix's thicker hangers.
static const double max_box_density = 7850.0; // Solid steel [kg/m³].
static const double max_beam_aspect = 2.0;    // Depth over width, above which both are scaled.
static const double max_stock_aspect = 4.0;   // A deeper board may buckle sideways.
static const double cocked_angle_step = 2.0;  // [°]

/// Returns (1 + `rate`) to the power `step` + 1.
static double get_growth(double rate, int step) {
    double growth = 1.0 + rate;
    for (int i = 0; i < step; i++) {
        growth *= 1.0 + rate;
    }
    return growth;
}

static double scale_length(double length, double rate, int step) {
    return treb_round_to_digits(length * get_growth(rate, step), 3);
}

/// Returns whether `stock` is a plausible replacement for the arm's present `section`.
static bool can_replace_arm(const treb_config *config, treb_section section, treb_section stock) {
    const bool is_wood = treb_materials[treb_get_arm_material(config)].is_wood;
    const bool is_lumber = is_wood && !section.is_round && section.wall == 0.0;
    const bool is_pipe = !is_wood && section.is_round && section.wall > 0.0;
    if (stock.is_round ? !is_pipe : !is_lumber) return false;

    const double area_ratio = treb_get_section_area(stock) / treb_get_section_area(section);
    const bool has_min_width = config->arm_width == TREB_AUTO || stock.width > 0.95 * section.width;
    // The smallest lumber is no replacement for the arm of a desk model.
    return area_ratio > 1.0 && area_ratio < 5.0 && has_min_width &&
           stock.depth > 0.95 * section.depth && stock.depth < max_stock_aspect * stock.width;
}

static bool enlarge_arm(treb_config *config, const treb_config *resolved, int series, int step) {
    const treb_catalogue *catalogue = &treb_catalogues[TREB_CATALOGUE_ARM];
    const treb_section section = treb_get_arm_section(resolved);
    if (series == 0) {
        if (step >= catalogue->item_count ||
            !can_replace_arm(config, section, catalogue->items[step].section)) {
            return false;
        }
        catalogue->apply(&catalogue->items[step], config);
        return true;
    }
    config->arm_depth = scale_length(section.depth, 0.05, step);
    const double aspect = treb_max(section.depth / section.width, max_beam_aspect);
    if (!section.is_round)
        config->arm_width =
            treb_round_to_digits(treb_max(section.width, config->arm_depth / aspect), 3);
    return series == 1;
}

/// Tries each larger pipe if the shaft is hollow, and then solid bars.
static bool enlarge_shaft(treb_config *config, const treb_config *resolved,
                          treb_catalogue_index shaft, int series, int step) {
    const treb_catalogue *catalogue = &treb_catalogues[shaft];
    const bool is_axle = shaft == TREB_CATALOGUE_AXLE;
    const double diameter = is_axle ? resolved->axle_diameter : resolved->hinge_diameter;
    const double wall = is_axle ? resolved->axle_wall_thickness : resolved->hinge_wall_thickness;
    if (series == 0) {
        if (wall == 0.0 || treb_materials[treb_get_axle_material(config)].is_wood ||
            step >= catalogue->item_count || catalogue->items[step].section.depth < diameter) {
            return false;
        }
        catalogue->apply(&catalogue->items[step], config);
        return true;
    }
    *(is_axle ? &config->axle_diameter : &config->hinge_diameter) =
        treb_choose_bar_diameter(diameter * get_growth(0.04, step - 1));
    *(is_axle ? &config->axle_wall_thickness : &config->hinge_wall_thickness) = 0.0;
    return series == 1;
}

/// Returns whether the smaller box can still hold its mass, as solid steel.
static bool shrink_box(treb_config *config, const treb_config *resolved, int step) {
    const double size = scale_length(resolved->counterweight_size, -0.02, step);
    config->counterweight_size = size;
    return config->counterweight_mass <= max_box_density * size * size * size;
}

/// Returns whether the box that the cut list gives `config` holds its weight in sand.
static bool can_hold_sand(const treb_config *config, const treb_check_results *results) {
    const treb_machine machine = treb_machine_assemble(config);
    const treb_layout_options options = {.hinge_force = results->loads[TREB_LOAD_HINGE_FORCE].load};
    return treb_lay_out_machine(&machine.config, options).box.ballast_density <=
           max_sand_fraction * TREB_SAND_DENSITY;
}

/// Raises the axle; failing that, shortens the hanger; failing that, shrinks the box.
static bool lift_box(treb_config *config, const treb_config *resolved, int series, int step) {
    if (series == 0) config->axle_height = scale_length(resolved->axle_height, 0.008, step);
    if (series == 1) config->link_length = scale_length(resolved->link_length, -0.02, step);
    if (series == 2) return shrink_box(config, resolved, step);
    return series < 2;
}

/// Shrinks an auto box until it is full of sand; failing that, lengthens the hanger, and raises the
/// axle if the box needs it; failing that, widens the hanger's angle; failing that, shrinks any
/// box.
static bool separate_box_from_arm(treb_config *config, const treb_check_results *results,
                                  int series, int step) {
    const treb_config *resolved = &results->sized_config;
    if (series == 1) {
        const double min_link = treb_max(resolved->link_length, resolved->counterweight_size / 2.0);
        const treb_check *ground = &results->checks[TREB_CHECK_BOX_CLEARANCE];
        config->link_length = scale_length(min_link, 0.025, step);
        const double rise =
            config->link_length - resolved->link_length - (ground->value - 2.0 * ground->limit);
        if (rise > 0.0)
            config->axle_height = treb_round_up_to_digits(config->axle_height + rise, 3);
        return true;
    }
    if (series == 2) {
        double *angle = config->prop_angle > 0.0 ? &config->prop_angle : &config->cocked_angle;
        const double link_angle = treb_max(resolved->prop_angle, resolved->cocked_angle);
        *angle = floor(link_angle) + step + 1.0;
        return true;
    }
    if (series == 3) return shrink_box(config, resolved, step);
    return config->counterweight_size == TREB_AUTO && shrink_box(config, resolved, step) &&
           can_hold_sand(config, results);
}

static bool apply_change(treb_config *config, const treb_check_results *results,
                         treb_check_kind kind, int series, int step) {
    const treb_config *resolved = &results->sized_config;
    const treb_check *check = &results->checks[kind];
    switch (kind) {
    case TREB_CHECK_ARM:
        return enlarge_arm(config, resolved, series, step);
    case TREB_CHECK_HINGE_HOLE: // A thicker pin spreads its force over more of the arm.
        return series < 2 ? enlarge_shaft(config, resolved, TREB_CATALOGUE_HINGE, series, step)
                          : enlarge_arm(config, resolved, series - 2, step);
    case TREB_CHECK_AXLE:
        return enlarge_shaft(config, resolved, TREB_CATALOGUE_AXLE, series, step);
    case TREB_CHECK_HINGE_PIN:
        return enlarge_shaft(config, resolved, TREB_CATALOGUE_HINGE, series, step);
    case TREB_CHECK_BOX_CLEARANCE:
        return lift_box(config, resolved, series, step);
    case TREB_CHECK_ARM_CLEARANCE:
        return separate_box_from_arm(config, results, series, step);
    case TREB_CHECK_FRAME_CLEARANCE:
        config->axle_span = scale_length(resolved->counterweight_size, 0.03, step);
        break;
    case TREB_CHECK_TIP_CLEARANCE:
        if (series == 1) return lift_box(config, resolved, 0, step);
        config->cocked_angle = floor(resolved->cocked_angle) + cocked_angle_step * (step + 1);
        return series == 0 && resolved->cocked_angle > 0.0; // A whipper's tip passes straight down.
    case TREB_CHECK_SLING:
        config->cord_strength = treb_round_up_to_digits(
            TREB_CORD_SAFETY_FACTOR * check->value * get_growth(0.04, step), 2);
        break;
    default:
        if (config->wheeled != 0.0) {
            config->frame_mass =
                treb_round_up_to_digits(resolved->frame_mass * get_growth(0.1, step), 2);
            break;
        }
        config->frame_ballast = treb_round_up_to_digits(
            resolved->frame_ballast +
                (check->value * get_growth(0.04, step) - check->limit) / resolved->gravity,
            2);
    }
    return series == 0;
}

bool treb_make_fix_candidate(const treb_config *config, const treb_check_results *results,
                             treb_check_kind kind, int rank, treb_config *candidate) {
    treb_problem problem;
    *candidate = *config;
    if (!apply_change(candidate, results, kind, rank / SERIES_LENGTH, rank % SERIES_LENGTH))
        return false;
    treb_scale_arm(config, candidate);
    return treb_config_check(candidate, &problem);
}

const char *treb_find_fix_stock_label(const treb_check_fix *fix, const treb_config *config) {
    static const struct {
        const char *key;
        treb_catalogue_index catalogue;
    } parts[] = {
        {"arm_depth", TREB_CATALOGUE_ARM},
        {"arm_width", TREB_CATALOGUE_ARM},
        {"axle_diameter", TREB_CATALOGUE_AXLE},
        {"hinge_diameter", TREB_CATALOGUE_HINGE},
    };
    for (int i = 0; i < TREB_COUNT(parts); i++) {
        if (!treb_fix_find_change(fix, parts[i].key)) continue;
        const treb_catalogue_item *item =
            treb_catalogue_get_selected(&treb_catalogues[parts[i].catalogue], config);
        return item ? item->label : NULL;
    }
    return NULL;
}
