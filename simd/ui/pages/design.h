// The Design page, which exports and imports design files and links.
#pragma once

#include "ui/pages/page_kind.h"

extern const treb_page_kind treb_design_page;
