// The Explore page, which shows one tool: the sweep, the optimiser or scatter.
#pragma once

#include "ui/pages/page_kind.h"

extern const treb_page_kind treb_explore_page;
