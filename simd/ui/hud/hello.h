// The `hello` message: the tables that a viewer builds its controls and read-outs from.
#pragma once

#include "ui/viewer.h"

cJSON *treb_make_hello_json(const treb_viewer *viewer);

/// Returns the time of `platform` as a JSON number [s]; null if it has no clock.
cJSON *treb_make_clock_json(const treb_platform *platform);
