// The analyses survey and cliffs: a scan of pin angles, and its discontinuities in range.
#pragma once

#include "report/run.h"

extern const treb_analysis treb_survey_analysis, treb_cliffs_analysis;
