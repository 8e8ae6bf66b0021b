// The Explore page's optimiser tool, which runs on request and stores its result in the viewer.
#pragma once

#include "ui/pages/explore_controls.h"

extern const treb_tool_page treb_optimise_tool;

/// Stores the result of any optimiser run in `viewer`, and forces a rebuild of the page.
void treb_explore_store_optimum(const treb_page_build *build, treb_viewer *viewer);
