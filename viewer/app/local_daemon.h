// Finds or spawns a daemon on this machine, when the viewer is given no URL.
#pragma once

#include "model/util.h"

#include <SDL_thread.h>
#include <sys/types.h>

/// Must not be moved between view_local_daemon_start() and view_local_daemon_stop().
typedef struct view_local_daemon {
    pid_t process;          ///< 0 unless this viewer started the daemon.
    int log_pipe;           ///< Read end of the daemon's standard error.
    SDL_Thread *log_thread; ///< Copies `log_pipe` to the viewer's standard error.
    view_string error;      ///< The start-up error, or empty.
} view_local_daemon;

/// Initialises `*daemon`, spawns a daemon unless one is running, and returns its home room's URL.
view_string view_local_daemon_start(view_local_daemon *daemon);

/// Waits until a daemon that this viewer started has saved its rooms and exited. Accepts {0}.
void view_local_daemon_stop(view_local_daemon *daemon);
