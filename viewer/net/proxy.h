// Decides whether a connection uses the HTTP proxy that the environment names.
#pragma once

#include "net/url.h"

/// Whether `host` is a loopback or unspecified address, `localhost` or a name under `localhost`.
/// Performs no DNS look-up.
bool view_is_loopback_host(const char *host);

/// Returns the value of `http_proxy`, or "" for a direct connection: the variable is unset, the
/// host is loopback, or an entry of `no_proxy` (else `NO_PROXY`) matches. An entry is `*`, a domain
/// or IP address with an optional port, or a CIDR block.
const char *view_select_proxy(const view_url *url);

/// Returns the host and port of `proxy` for messages, without the scheme or the credentials.
view_string view_format_proxy(const char *proxy);
