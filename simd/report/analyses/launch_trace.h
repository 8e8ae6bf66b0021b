// The analyses ledger and loads: the energy balance of a launch, and the peak loads on the axle,
// beam and sling.
#pragma once

#include "report/run.h"

extern const treb_analysis treb_ledger_analysis, treb_loads_analysis;
