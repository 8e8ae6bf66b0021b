// Sets up libwebsockets, and dispatches its callbacks to the HTTP and WebSocket modules.
#pragma once

#include "daemon/transport/transport.h"

/// Sets `transport->context`, and returns the listening vhost; or fails and returns NULL.
struct lws_vhost *treb_listener_open(treb_transport *transport, treb_problem *problem);

/// Dispatches the events that are ready, first waiting for one for up to `timeout` [s].
void treb_listener_poll(treb_transport *transport, double timeout);

/// Adds `descriptor` to the poll set. Returns false on failure, or if `descriptor` is negative.
bool treb_listener_watch(struct lws_vhost *listener, int descriptor);
