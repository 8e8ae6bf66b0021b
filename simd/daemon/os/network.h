// IP addresses, and the TCP calls that the daemon makes outside libwebsockets.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// An IPv6 or IPv4-mapped address.
typedef struct treb_address {
    unsigned char bytes[16];
} treb_address;

typedef struct treb_subnet {
    treb_address address;
    int prefix_length; ///< Of the 128-bit form [bits].
} treb_subnet;

bool treb_parse_address(const char *text, treb_address *address);
bool treb_address_is_ipv4(treb_address address);

/// Returns 4 or 6 if `text` is a numeric address of that IP version; otherwise 0.
int treb_get_ip_version(const char *text);

/// Parses an address with an optional prefix length, such as "10.0.0.0/8".
bool treb_parse_subnet(const char *text, treb_subnet *subnet);
bool treb_subnet_contains(treb_subnet subnet, treb_address address);

treb_address treb_os_get_peer_address(int descriptor);
void treb_os_limit_send_buffer(int descriptor);

/// Returns this machine's IPv4 address on the local network, or 127.0.0.1 if it has none.
const char *treb_os_get_lan_address(void);

/// Returns "" if the host name is unknown.
const char *treb_os_get_host_name(void);

/// Binds a temporary socket to `address` and `port`. Returns 0 or the errno.
int treb_os_probe_bind(const char *address, int port);

/// Sends `request` over TCP, and waits up to 4 s for the start of the response.
bool treb_os_send_tcp_request(const char *address, int port, const char *request, char *response,
                              size_t capacity);
