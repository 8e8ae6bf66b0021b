// Chooses the sizes of timber, sheet and rod that can be bought, from hobby strips to sawn beams.
#pragma once

#include <stdbool.h>

/// The cross-section of a piece of timber [m]. `thickness` is at most `depth`.
typedef struct treb_timber {
    double thickness, depth;
} treb_timber;

typedef struct treb_timber_requirement {
    double min_thickness, min_depth; ///< [m]
    double hole_diameter;            ///< Of a hole through the thickness [m].
    double min_net_area;             ///< Of the section at that hole [m²].
} treb_timber_requirement;

/// Returns the stock section with the smallest area that meets `requirement`. Above the largest
/// dressed lumber, returns a sawn section in steps of 2 in.
treb_timber treb_choose_timber(treb_timber_requirement requirement);

// Each rounds up to a size [m] that is common in both millimetres and fractions of an inch.
double treb_choose_panel_thickness(double min_thickness);
double treb_choose_rod_diameter(double min_diameter);

/// Returns the smaller of a stock bar's metric and inch sizes, such as 32 mm and 1¼ in, so that a
/// check with it holds for either.
double treb_choose_bar_diameter(double min_diameter);

/// Returns the size [m] in which a stock bar of `diameter` is sold, in inches or else in
/// millimetres. Returns `diameter` if treb_choose_bar_diameter() cannot give it.
double treb_get_nominal_bar_diameter(double diameter, bool is_imperial);

/// Returns the thinnest stock rod of mild steel that `moment` [N·m] does not bend [m].
double treb_choose_rod_for_moment(double moment);
