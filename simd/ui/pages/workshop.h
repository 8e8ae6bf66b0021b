// The workshop's pages of plots: Dial, Energy and Loads.
#pragma once

#include "ui/pages/page_kind.h"

extern const treb_page_kind treb_dial_page, treb_energy_page, treb_loads_page;
