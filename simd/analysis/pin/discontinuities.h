// Locates the discontinuities of a pin scan. When the whip angle crests, a pin just above the crest
// releases only on the next rise; a slack sling skips pins likewise. A discontinuity is therefore
// a change of `passage`, and a steep slope is never mistaken for one.
#pragma once

#include "analysis/pin/pin_search.h"

static inline bool treb_cliff_has_slack(const treb_cliff *cliff) {
    return cliff->below.outcome == TREB_OUTCOME_SLACK || cliff->above.outcome == TREB_OUTCOME_SLACK;
}

/// Self-referential: do not copy or move after treb_discontinuity_search_start().
typedef struct treb_discontinuity_search {
    treb_cliffs cliffs;
    const treb_pin_scan *scan;
    int next_index; ///< Index in `scan->shots` of the lower shot of the next pair to test.
    bool is_searching;
    treb_pin_search search;
} treb_discontinuity_search;

/// `scan` must be finished, and must outlive `job`.
void treb_discontinuity_search_start(treb_discontinuity_search *job, const treb_pin_scan *scan);

bool treb_discontinuity_search_advance(treb_discontinuity_search *job, treb_work_units *budget);
