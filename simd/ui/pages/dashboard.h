// The Board page: the roster, a plot of every pupil's shots, and the leaderboard.
#pragma once

#include "ui/pages/page_kind.h"

extern const treb_page_kind treb_dashboard_page;
