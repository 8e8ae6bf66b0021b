// The Explore page's scatter tool: a plot on the page, and an ellipse in the scene.
#pragma once

#include "ui/pages/explore_controls.h"

extern const treb_tool_page treb_scatter_tool;
