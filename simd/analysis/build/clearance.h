// The gaps around the counterweight's box: a cube of edge `counterweight_size`, centred on the
// weight and fixed to the link. A negative gap is an overlap.
#pragma once

#include "engine/machine.h"

/// Returns the height of the box's lowest corner above y = 0, in the worst position [m].
double treb_get_box_clearance(const treb_machine *machine);

/// Returns the gap between each side of the box and a post [m].
double treb_get_frame_clearance(const treb_machine *machine);

/// Returns TREB_LOAD_LINK_FOLD at the trigger.
double treb_get_cocked_fold(const treb_machine *machine);

/// Returns the least gap between a hinged box and the beam [m]. `fold` is the peak of
/// TREB_LOAD_LINK_FOLD, and `overhang` the beam's length beyond the hinge [m].
double treb_get_arm_clearance(const treb_machine *machine, double fold, double overhang);
