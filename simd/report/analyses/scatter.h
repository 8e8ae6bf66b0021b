// The analysis scatter: the impact points of many seeded shots, and the probability of a hit.
#pragma once

#include "report/run.h"

extern const treb_analysis treb_scatter_analysis;
