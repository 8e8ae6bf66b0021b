// The analyses best-pin and pin-for: the pin angle for maximum range, and for a launch angle.
#pragma once

#include "format/design.h"
#include "report/run.h"

extern const treb_analysis treb_best_pin_analysis, treb_pin_for_analysis;

/// Sets the pin angle of `design` to the exact or nearest answer, if any, of a finished pin-for
/// `run`, and prepends any caveat to `design->import_note`. Fails if the config is invalid.
bool treb_design_apply_solved_pin(treb_design *design, const treb_analysis_run *run,
                                  treb_problem *problem);
