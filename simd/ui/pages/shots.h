// The Shots page, which lists the shot log.
#pragma once

#include "ui/pages/page_kind.h"

extern const treb_page_kind treb_shots_page;
