// The daemon's event loop, and the 30 Hz broadcast timer that advances the rooms that are playing.
#pragma once

#include "daemon/transport/transport.h"

typedef struct treb_server {
    treb_transport transport; ///< Must be the first member.
    treb_room_cache rooms;
    int port;         ///< The bound port, even if the requested one was 0.
    int admin_socket; ///< −1 if the data directory cannot hold a socket.
    int timer;
    unsigned long expiration_count; ///< Of `timer`, since the last broadcast.
    double broadcast_time; ///< When the last broadcast was due; 0 while no room is playing [s].
    double queue_reservation_end; ///< Until then, queued work delays the next broadcast [s].
    double maintenance_time;      ///< When stale rooms are next evicted [s].
    double maintenance_interval;  ///< [s]
} treb_server;

/// `settings` and `world` must outlive `server`. Call treb_server_close() even on failure.
bool treb_server_open(treb_server *server, const treb_settings *settings, const treb_world *world,
                      treb_problem *problem);

/// Runs one iteration of the event loop. Blocks for an event unless work is queued.
void treb_server_poll(treb_server *server);

/// Unblocks treb_server_poll() of the treb_server `context`, from any thread or a signal handler.
void treb_server_wake(void *context);

/// Sends a close frame to every session, saves every room, and frees everything.
void treb_server_close(treb_server *server);
