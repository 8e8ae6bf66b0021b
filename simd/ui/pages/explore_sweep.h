// The Explore page's sweep tool, which reruns whenever the config changes.
#pragma once

#include "ui/pages/explore_controls.h"

extern const treb_tool_page treb_sweep_tool;
