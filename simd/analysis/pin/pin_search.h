// Narrows a bracket of pin angles around a change in the shot, by a factor of ten per pass.
#pragma once

#include "analysis/pin/pin_scan.h"

enum {
    TREB_SEARCH_PIN_COUNT = 11
};

/// Returns whether the change being sought lies between `pair[0]` and `pair[1]`.
typedef bool treb_bracket_fn(const void *context, const treb_dial_shot *pair);

/// Set `is_bracket`, `context` and `tolerance` before starting. Do not copy or move once started.
typedef struct treb_pin_search {
    treb_bracket_fn *is_bracket;
    const void *context;
    double tolerance; ///< The search ends when the bracket is at most this wide [°].

    treb_dial_shot below, above; ///< The current bracket.
    bool has_failed;             ///< No pair of a finer pass satisfied `is_bracket`.
    treb_pin_scan scan;
    treb_dial_shot shots[TREB_SEARCH_PIN_COUNT];
} treb_pin_search;

/// Starts from `pair`, two shots of the finished `scan`, with the same machine and ground height.
void treb_pin_search_start(treb_pin_search *search, const treb_pin_scan *scan,
                           const treb_dial_shot *pair);

bool treb_pin_search_advance(treb_pin_search *search, treb_work_units *budget);
