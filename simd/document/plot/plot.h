// Draws line and scatter plots, so that viewers and SVG files need only render basic shapes.
#pragma once

#include "document/page.h"
#include "document/plot/series.h"

/// Adds nothing and returns false if no line or scatter series has the columns of `plot->kind`.
bool treb_page_add_plot(treb_page *page, const treb_plot *plot);

/// Adds a progress bar. `fraction` is from 0 to 1.
void treb_page_add_progress(treb_page *page, double fraction);
