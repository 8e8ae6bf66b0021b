// The `feel` field of `hello`: the camera and playback constants that all viewers share.
#pragma once

#include "proto/json.h"

cJSON *treb_make_viewer_tuning_json(void);
