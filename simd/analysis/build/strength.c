#include "analysis/build/strength.h"

#include "engine/math/trig.h"
#include "engine/math/vec3.h"

static const double pascals_per_psi = 6894.757293168361;
static const double shear_fraction = 0.6; // Of a metal's or plastic's allowable tension.

// Ten-year design values of No. 2 lumber [psi], second-hand from NDS Supplement table 4A. They
// allow for knots, which is why they are under a tenth of the strength of clear wood.
static const treb_allowable_stresses douglas_fir_psi = {900.0, 575.0, 180.0};
static const treb_allowable_stresses spruce_pine_fir_psi = {875.0, 450.0, 135.0};

treb_allowable_stresses treb_get_allowable_stresses(treb_material material) {
    if (treb_materials[material].is_wood) {
        // Ungraded hardwood is assumed to be no stronger than spruce-pine-fir.
        const treb_allowable_stresses psi =
            material == TREB_MATERIAL_DOUGLAS_FIR ? douglas_fir_psi : spruce_pine_fir_psi;
        const double scale = TREB_LOAD_DURATION_FACTOR * pascals_per_psi;
        return (treb_allowable_stresses){scale * psi.bending, scale * psi.tension,
                                         scale * psi.shear};
    }
    const double stress =
        treb_materials[material].strength /
        (material == TREB_MATERIAL_PVC ? TREB_PLASTIC_SAFETY_FACTOR : TREB_METAL_SAFETY_FACTOR);
    return (treb_allowable_stresses){stress, stress, shear_fraction * stress};
}

double treb_get_tear_out_distance(treb_material material, double thickness, double force) {
    // The plug would shear along two planes, whose mean stress is half of the peak.
    return force / (thickness * treb_get_allowable_stresses(material).shear);
}

typedef struct strip {
    double area, moment; ///< [m²], and the second moment about the neutral axis [m⁴].
} strip;

/// Returns the part of a solid section that is within `half_height` of its neutral axis.
static strip get_central_strip(bool is_round, double width, double depth, double half_height) {
    if (width <= 0.0 || depth <= 0.0) return (strip){0.0, 0.0};
    const double radius = depth / 2.0;
    const double y = treb_min(half_height, radius);
    if (!is_round) return (strip){2.0 * width * y, 2.0 * width * y * y * y / 3.0};

    const double x = sqrt(radius * radius - y * y);
    const double sector = radius * radius * treb_atan2(y, x);
    return (strip){2.0 * (sector + x * y),
                   0.5 * (radius * radius * sector + x * y * (y * y - x * x))};
}

treb_net_section treb_get_net_section(treb_section section, double hole_diameter) {
    const double radius = hole_diameter / 2.0;
    const strip outer = get_central_strip(section.is_round, section.width, section.depth, radius);
    const double wall = section.wall > 0.0 ? section.wall : section.depth; // Solid: no bore.
    const strip bore = get_central_strip(section.is_round, section.width - 2.0 * wall,
                                         section.depth - 2.0 * wall, radius);
    const double removed_area = outer.area - bore.area;
    treb_net_section net = {.thickness = removed_area / treb_min(hole_diameter, section.depth)};
    if (hole_diameter >= section.depth) return net;

    const double moment = treb_get_section_moment(section) - (outer.moment - bore.moment);
    net.modulus = treb_max(moment, 0.0) / (section.depth / 2.0);
    net.area = treb_max(treb_get_section_area(section) - removed_area, 0.0);
    return net;
}
