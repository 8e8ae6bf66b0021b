// The part of the Class page for a guessing round.
#pragma once

#include "ui/pages/page_kind.h"

/// Adds nothing outside a guessing round.
void treb_page_add_guesses(treb_page *page, const treb_principal *principal);
