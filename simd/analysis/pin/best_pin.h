// Finds the pin angle, to a quarter degree, with the longest range on level ground.
#pragma once

#include "analysis/pin/pin_scan.h"

/// Run with treb_pin_scan_advance() on `scan`. Self-referential: do not copy or move once started.
typedef struct treb_best_pin_search {
    treb_pin_scan scan;
    treb_dial_shot shots[TREB_ALL_PINS_COUNT];
} treb_best_pin_search;

void treb_best_pin_start(treb_best_pin_search *search, const treb_machine *machine);

/// Requires a finished `search->scan`. Fails with TREB_ERR_NO_ANSWER if no pin throws forward.
const treb_dial_shot *treb_best_pin_get_result(const treb_best_pin_search *search,
                                               treb_problem *problem);
