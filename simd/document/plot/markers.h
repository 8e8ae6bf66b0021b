// Draws the annotations of a plot: misfire bands, markers, rules and their labels.
#pragma once

#include "document/plot/layout.h"

/// Draws the labels of the misfire bands if `draws_labels`, and otherwise their shading. Does
/// nothing unless the plot has exactly one line and its kind has `shades_misfires`.
void treb_draw_misfires(treb_plot_layout *layout, bool draws_labels);

/// Draws the rules and markers of every series that is neither a line nor a scatter.
void treb_draw_markers(treb_plot_layout *layout);
