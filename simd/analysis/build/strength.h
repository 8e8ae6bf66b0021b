// Allowable stresses for a load that lasts under a second, and sections that have a hole.
#pragma once

#include "engine/config/materials.h"

/// The NDS load duration factor for impact, which multiplies a wood's ten-year design values.
#define TREB_LOAD_DURATION_FACTOR 2.0

/// Divides a metal's yield stress: AISC's safety factor for flexure.
#define TREB_METAL_SAFETY_FACTOR 1.67

/// Divides a plastic's tensile strength. Assumed, since PVC shatters under impact.
#define TREB_PLASTIC_SAFETY_FACTOR 4.0

/// Divides a cord's breaking strength: the Cordage Institute's lowest design factor.
#define TREB_CORD_SAFETY_FACTOR 5.0

/// Returns the allowable tension of a sling of two cords, each of `cord_strength` [N].
static inline double treb_get_max_sling_tension(double cord_strength) {
    return 2.0 * cord_strength / TREB_CORD_SAFETY_FACTOR;
}

typedef struct treb_allowable_stresses {
    double bending, tension, shear; ///< [Pa]
} treb_allowable_stresses;

/// `material` must not be TREB_MATERIAL_UNKNOWN.
treb_allowable_stresses treb_get_allowable_stresses(treb_material material);

/// Returns the distance from a hole's centre to the end of a part of `thickness` [m], at which a
/// pin's `force` [N] does not tear out the material between them [m].
double treb_get_tear_out_distance(treb_material material, double thickness, double force);

/// The material that remains where a hole crosses a section's width, on its neutral axis.
typedef struct treb_net_section {
    double modulus;   ///< [m³]
    double area;      ///< [m²]
    double thickness; ///< The mean length of the hole in the material [m].
} treb_net_section;

/// `modulus` and `area` are 0 if `hole_diameter` [m] is at least the section's depth.
treb_net_section treb_get_net_section(treb_section section, double hole_diameter);
