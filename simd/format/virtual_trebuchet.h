// Import of designs from VirtualTrebuchet URLs.
#pragma once

#include "format/design.h"

/// Returns whether `pairs`, the decoded query of a URL, has any VirtualTrebuchet key.
bool treb_is_virtual_trebuchet(const cJSON *pairs);

/// Sets `design->launch_angle`, because VirtualTrebuchet specifies that and not a pin angle.
bool treb_import_virtual_trebuchet(treb_design *design, const cJSON *pairs, treb_problem *problem);
