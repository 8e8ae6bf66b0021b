// Admin requests, "delete NAME" and "new-link CODE", and their protocol on the admin socket.
#pragma once

#include "daemon/rooms/room_cache.h"

/// Starts the transaction of `request`, or returns NULL. `*response` is valid only if it commits.
treb_transaction *treb_admin_begin_request(treb_room_cache *cache, const char *request,
                                           treb_string *response, treb_problem *problem);

/// Reads any request that has arrived on `admin_socket`, and responds after its commit.
void treb_admin_receive_request(treb_room_cache *cache, int admin_socket);

/// Sends `request` to the daemon that is using `data_directory`, and waits for `*response`.
bool treb_admin_send_request(const char *data_directory, const char *request, treb_string *response,
                             treb_problem *problem);
