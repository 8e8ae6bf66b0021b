// The Aim page: the pin and traverse that hit a target or a typed distance.
#pragma once

#include "ui/pages/page_kind.h"

extern const treb_page_kind treb_aim_page;
