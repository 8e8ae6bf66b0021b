// The table of live read-outs, and the number formats that viewers display them in.
#pragma once

#include "engine/recording.h"
#include "proto/json.h"

cJSON *treb_make_readouts_json(void);

/// Returns the formats by unit system and base unit, each list in order of magnitude.
cJSON *treb_make_number_formats_json(void);

/// Returns the energy read-outs of `shot` at `tick`, with the float32 values of that frame.
cJSON *treb_make_energy_readings_json(const treb_recording *shot, int tick);
