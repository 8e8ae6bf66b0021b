// Checks that a machine can be built and simulated, and suggests the nearest valid value if not.
#pragma once

#include "engine/machine.h"

/// Assembles and validates `config`. Fails with TREB_ERR_RANGE, TREB_ERR_UNBUILDABLE or
/// TREB_ERR_TOO_FAST. The last two set `problem->keys` and, if one parameter suffices, `fix_key`.
bool treb_machine_build(const treb_config *config, treb_machine *machine, treb_problem *problem);

/// Returns the status that treb_machine_build() would give for `machine`, without a message.
treb_status treb_machine_get_status(const treb_machine *machine);
