// Composes the build sheet below its verdict, for paper, a viewer's panel or a terminal.
#pragma once

#include "analysis/build/build_plan.h"
#include "document/page.h"

/// As treb_page_add_build_details(), for paper. Drawings take the height that each page's text
/// leaves.
void treb_page_add_paper_details(treb_page *page, const treb_build_plan *plan,
                                 const treb_recording *shot);

/// Adds the drawings, cut list, prong, safety zone, checks, and what is not modelled.
void treb_page_add_build_details(treb_page *page, const treb_build_plan *plan,
                                 const treb_recording *shot);
