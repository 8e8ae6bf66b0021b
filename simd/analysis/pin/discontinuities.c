#include "analysis/pin/discontinuities.h"

#include <string.h>

static bool brackets_discontinuity(const void *context, const treb_dial_shot *pair) {
    (void)context;
    return treb_pin_shot_has_landed(&pair[0]) && treb_pin_shot_has_landed(&pair[1]) &&
           pair[0].passage != pair[1].passage;
}

void treb_discontinuity_search_start(treb_discontinuity_search *job, const treb_pin_scan *scan) {
    *job = (treb_discontinuity_search){.scan = scan};
    job->search = (treb_pin_search){.is_bracket = brackets_discontinuity, .tolerance = 1e-5};
}

/// Returns whether `cliffs` has capacity for the one between `pair[0]` and `pair[1]`. If it is
/// full, a pair of clean throws evicts the last entry that has a slack side.
static bool reserve_cliff(treb_cliffs *cliffs, const treb_dial_shot *pair) {
    if (cliffs->count < TREB_MAX_CLIFFS) return true;
    if (treb_cliff_has_slack(&(treb_cliff){pair[0], pair[1]})) return false;
    for (int i = cliffs->count - 1; i >= 0; i--) {
        if (!treb_cliff_has_slack(&cliffs->at[i])) continue;
        cliffs->count--;
        memmove(&cliffs->at[i], &cliffs->at[i + 1],
                (size_t)(cliffs->count - i) * sizeof *cliffs->at);
        return true;
    }
    return false;
}

bool treb_discontinuity_search_advance(treb_discontinuity_search *job, treb_work_units *budget) {
    treb_pin_search *search = &job->search;
    treb_cliffs *cliffs = &job->cliffs;
    for (; job->next_index + 1 < job->scan->pins.count; job->next_index++) {
        const treb_dial_shot *pair = &job->scan->shots[job->next_index];
        if (!brackets_discontinuity(NULL, pair) || !reserve_cliff(cliffs, pair)) continue;

        if (!job->is_searching) treb_pin_search_start(search, job->scan, pair);
        job->is_searching = !treb_pin_search_advance(search, budget);
        if (job->is_searching) return false;
        if (!search->has_failed)
            cliffs->at[cliffs->count++] = (treb_cliff){search->below, search->above};
    }
    return true;
}
