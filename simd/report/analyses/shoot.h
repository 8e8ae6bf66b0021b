// The analysis shoot: the result of one shot, and its state at every tick.
#pragma once

#include "report/run.h"

extern const treb_analysis treb_shoot_analysis;
