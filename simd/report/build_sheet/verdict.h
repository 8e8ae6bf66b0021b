// Says whether a design can be built: its verdict, its warnings, and the remedy of each failure.
#pragma once

#include "analysis/build/build_plan.h"
#include "document/page.h"

/// Adds the verdict and the warnings. `shot` is the design's own, on the flat field.
void treb_page_add_build_verdict(treb_page *page, const treb_build_plan *plan,
                                 const treb_recording *shot);

/// Fills `kinds`, which holds TREB_CHECK_COUNT, with the failed checks and then those that would
/// fail after their fixes. Returns the count.
int treb_list_remedies(const treb_check_results *results, treb_check_kind *kinds);

/// Adds a sentence that names check `kind` and its remedy.
void treb_page_add_check_remedy(treb_page *page, const treb_check_results *results,
                                treb_check_kind kind);
