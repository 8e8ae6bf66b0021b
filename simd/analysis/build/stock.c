#include "analysis/build/stock.h"

#include "engine/config/catalogue.h"
#include "engine/math/trig.h"
#include "engine/math/vec3.h"
#include "engine/text.h"

static const double steel_yield_stress = 250e6; // [Pa]
static const double sawn_step = 0.0508;         // 2 in [m].
static const double size_tolerance = 1e-9; // Admits a stock size that has a rounding error [m].

static const treb_timber hobby_strips[] = {
    {0.003, 0.006}, {0.003, 0.012}, {0.006, 0.006}, {0.006, 0.012},
    {0.006, 0.019}, {0.012, 0.012}, {0.012, 0.019}, {0.012, 0.025},
};

static double round_up_to_step(double size, double step) {
    return step * ceil((size - size_tolerance) / step);
}

/// Replaces `*best` if `candidate` meets `requirement` with a smaller area.
static void update_best_timber(treb_timber candidate, treb_timber_requirement requirement,
                               treb_timber *best) {
    const double net_area = candidate.thickness * (candidate.depth - requirement.hole_diameter);
    if (candidate.thickness >= requirement.min_thickness - size_tolerance &&
        candidate.depth >= requirement.min_depth - size_tolerance &&
        net_area >= requirement.min_net_area &&
        candidate.thickness * candidate.depth < best->thickness * best->depth) {
        *best = candidate;
    }
}

treb_timber treb_choose_timber(treb_timber_requirement requirement) {
    const treb_catalogue *catalogue = &treb_catalogues[TREB_CATALOGUE_ARM];
    treb_timber best = {INFINITY, INFINITY};
    for (int i = 0; i < TREB_COUNT(hobby_strips); i++) {
        update_best_timber(hobby_strips[i], requirement, &best);
    }
    for (int i = 0; i < catalogue->item_count; i++) {
        const treb_section section = catalogue->items[i].section;
        if (!section.is_round)
            update_best_timber((treb_timber){section.width, section.depth}, requirement, &best);
    }
    if (isfinite(best.depth)) return best;

    const double area = requirement.min_net_area;
    const double thickness = round_up_to_step(
        treb_max(treb_max(requirement.min_thickness, sqrt(area / 2.0)), sawn_step), sawn_step);
    const double depth =
        treb_max(requirement.min_depth, requirement.hole_diameter + area / thickness);
    return (treb_timber){thickness, round_up_to_step(treb_max(depth, thickness), sawn_step)};
}

/// Returns the first of the ascending `sizes` that is at least `min_size`; above them, a multiple
/// of `step`.
static double choose_size(const double *sizes, int count, double step, double min_size) {
    for (int i = 0; i < count; i++) {
        if (sizes[i] >= min_size - size_tolerance) return sizes[i];
    }
    return round_up_to_step(min_size, step);
}

double treb_choose_panel_thickness(double min_thickness) {
    static const double sizes[] = {0.003, 0.006, 0.012, 0.019, 0.025, 0.038};
    return choose_size(sizes, TREB_COUNT(sizes), sawn_step / 2.0, min_thickness);
}

double treb_choose_rod_diameter(double min_diameter) {
    static const double sizes[] = {0.0015, 0.003, 0.005, 0.006, 0.008, 0.01,
                                   0.012,  0.016, 0.019, 0.025, 0.032, 0.038};
    return choose_size(sizes, TREB_COUNT(sizes), sawn_step / 4.0, min_diameter);
}

static double round_to_sixteenth_inch(double size) {
    const double sixteenths_per_metre = 16.0 / 0.0254;
    return round(size * sixteenths_per_metre) / sixteenths_per_metre;
}

double treb_choose_bar_diameter(double min_diameter) {
    const double diameter = treb_choose_rod_diameter(min_diameter);
    return treb_min(diameter, round_to_sixteenth_inch(diameter));
}

double treb_get_nominal_bar_diameter(double diameter, bool is_imperial) {
    if (fabs(treb_choose_bar_diameter(diameter) - diameter) > size_tolerance) return diameter;
    const double metric_diameter = treb_choose_rod_diameter(diameter);
    return is_imperial ? round_to_sixteenth_inch(metric_diameter) : metric_diameter;
}

double treb_choose_rod_for_moment(double moment) {
    const double min_cube = 32.0 * moment / (TREB_PI * steel_yield_stress);
    return treb_choose_rod_diameter(min_cube > 0.0 ? treb_cbrt(min_cube) : 0.0);
}
