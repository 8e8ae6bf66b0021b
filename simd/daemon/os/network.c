#include "daemon/os/network.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int ipv4_offset = 12; // In an IPv4-mapped address [bytes].
static const treb_address any_ipv4 = {{[10] = 0xff, 0xff}};

bool treb_address_is_ipv4(treb_address address) {
    return memcmp(&address, &any_ipv4, ipv4_offset) == 0;
}

bool treb_parse_address(const char *text, treb_address *address) {
    *address = any_ipv4;
    return inet_pton(AF_INET, text, &address->bytes[ipv4_offset]) == 1 ||
           inet_pton(AF_INET6, text, address->bytes) == 1;
}

bool treb_parse_subnet(const char *text, treb_subnet *subnet) {
    char address[INET6_ADDRSTRLEN];
    const size_t length = strcspn(text, "/");
    snprintf(address, sizeof address, "%.*s", (int)length, text);
    subnet->prefix_length = 128;
    if (length >= sizeof address || !treb_parse_address(address, &subnet->address)) return false;
    if (!text[length]) return true;

    char *end = NULL;
    const long parsed_bits = strtol(&text[length + 1], &end, 10);
    const int implied_bits = strchr(address, ':') ? 0 : 8 * ipv4_offset;
    if (end == &text[length + 1] || *end || parsed_bits < 0 || parsed_bits > 128 - implied_bits)
        return false;
    subnet->prefix_length = implied_bits + (int)parsed_bits;
    return true;
}

bool treb_subnet_contains(treb_subnet subnet, treb_address address) {
    const int byte_count = subnet.prefix_length / 8;
    const int bit_count = subnet.prefix_length % 8;
    return memcmp(&subnet.address, &address, (size_t)byte_count) == 0 &&
           (bit_count == 0 ||
            (subnet.address.bytes[byte_count] ^ address.bytes[byte_count]) >> (8 - bit_count) == 0);
}

treb_address treb_os_get_peer_address(int descriptor) {
    union {
        struct sockaddr any;
        struct sockaddr_in ipv4;
        struct sockaddr_in6 ipv6;
    } peer = {0};
    treb_address address = any_ipv4;
    getpeername(descriptor, &peer.any, &(socklen_t){sizeof peer});
    if (peer.any.sa_family == AF_INET) memcpy(&address.bytes[ipv4_offset], &peer.ipv4.sin_addr, 4);
    if (peer.any.sa_family == AF_INET6) memcpy(address.bytes, &peer.ipv6.sin6_addr, 16);
    return address;
}

// By default the kernel would buffer five minutes of frames for a stalled viewer. This limits only
// unsent data, so a fast connection with high latency loses no throughput.
void treb_os_limit_send_buffer(int descriptor) {
    setsockopt(descriptor, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){32768}, sizeof(int));
}

/// Returns whether `interface` is an active IPv4 broadcast interface, and not a virtual one.
static bool is_lan_interface(const struct ifaddrs *interface) {
    static const char *const virtual_prefixes[] = {"docker", "br-",    "veth", "virbr", "vmnet",
                                                   "vbox",   "podman", "cni",  "lxc",   "lxd"};
    const unsigned required_flags = IFF_UP | IFF_RUNNING | IFF_BROADCAST;
    if (!interface->ifa_addr || interface->ifa_addr->sa_family != AF_INET ||
        (interface->ifa_flags & required_flags) != required_flags)
        return false;
    for (size_t i = 0; i < sizeof virtual_prefixes / sizeof *virtual_prefixes; i++) {
        if (strncmp(interface->ifa_name, virtual_prefixes[i], strlen(virtual_prefixes[i])) == 0)
            return false;
    }
    return true;
}

const char *treb_os_get_lan_address(void) {
    static char text[INET_ADDRSTRLEN] = "127.0.0.1";
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0) return text;
    const struct ifaddrs *interface = interfaces;
    while (interface && !is_lan_interface(interface)) {
        interface = interface->ifa_next;
    }
    if (interface)
        getnameinfo(interface->ifa_addr, sizeof(struct sockaddr_in), text, sizeof text, NULL, 0,
                    NI_NUMERICHOST);
    freeifaddrs(interfaces);
    return text;
}

int treb_get_ip_version(const char *text) {
    if (!treb_parse_address(text, &(treb_address){0})) return 0;
    return strchr(text, ':') ? 6 : 4;
}

/// Returns NULL unless `address` is numeric.
static struct addrinfo *resolve_address(const char *address, int port) {
    const struct addrinfo hints = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
    struct addrinfo *info = NULL;
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    return getaddrinfo(address, service, &hints, &info) == 0 ? info : NULL;
}

bool treb_os_send_tcp_request(const char *address, int port, const char *request, char *response,
                              size_t capacity) {
    const struct timeval timeout = {.tv_sec = 4};
    struct addrinfo *info = resolve_address(address, port);
    if (!info) return false;
    const int descriptor = socket(info->ai_family, SOCK_STREAM, 0);
    memset(response, 0, capacity);
    const bool has_response =
        descriptor >= 0 &&
        setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout) == 0 &&
        connect(descriptor, info->ai_addr, info->ai_addrlen) == 0 &&
        send(descriptor, request, strlen(request), MSG_NOSIGNAL) > 0 &&
        recv(descriptor, response, capacity - 1, 0) > 0;
    if (descriptor >= 0) close(descriptor);
    freeaddrinfo(info);
    return has_response;
}

int treb_os_probe_bind(const char *address, int port) {
    struct addrinfo *info = resolve_address(address, port);
    if (!info) return EINVAL;

    const int descriptor = socket(info->ai_family, SOCK_STREAM, 0);
    const bool is_bound =
        descriptor >= 0 &&
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(descriptor, info->ai_addr, info->ai_addrlen) == 0;
    const int error = errno;
    if (descriptor >= 0) close(descriptor);
    freeaddrinfo(info);
    return is_bound ? 0 : error;
}

const char *treb_os_get_host_name(void) {
    static char name[256];
    if (!name[0]) gethostname(name, sizeof name - 1);
    return name;
}
