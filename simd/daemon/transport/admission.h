// Admission control: assigns each connection to a client, and enforces the limits on connections.
#pragma once

#include "daemon/transport/transport.h"

/// Returns whether to accept a TCP connection. A few beyond a limit are accepted, so that they can
/// be sent an error.
bool treb_filter_connection(treb_transport *transport, int descriptor);
bool treb_register_connection(treb_transport *transport, struct lws *wsi);
void treb_unregister_connection(treb_transport *transport, struct lws *wsi);

/// Call once the headers have arrived. Applies a trusted proxy's X-Forwarded-For, and the limits.
bool treb_admit_connection(treb_transport *transport, struct lws *wsi, treb_problem *problem);

/// Stops counting `wsi` against the limits, while it remains open only to close.
void treb_release_admission(treb_transport *transport, struct lws *wsi);

/// Returns NULL if `wsi` is not registered.
treb_client *treb_get_client(struct lws *wsi);
