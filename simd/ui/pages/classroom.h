// The Class page, whose contents depend on the viewer's role.
#pragma once

#include "ui/pages/page_kind.h"

extern const treb_page_kind treb_classroom_page;
