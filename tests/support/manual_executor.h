// An executor with no threads, whose jobs run only when the test calls run_pending_jobs().
#pragma once

#include "room/platform.h"

/// Returns a platform that has this executor and no store.
treb_platform create_manual_platform(const treb_world *world);
void destroy_manual_platform(void);

/// Runs every job, passes each back to its room, and returns their count.
int run_pending_jobs(double now);
