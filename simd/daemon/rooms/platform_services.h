// The daemon's implementation of a platform's clocks, secrets, digests, QR codes and nicknames.
#pragma once

#include "room/platform.h"

/// Returns a platform with no executor, store or origin.
treb_platform treb_make_daemon_platform(const treb_world *world);
