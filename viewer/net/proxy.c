#include "net/proxy.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <strings.h>

#define ENTRY_SEPARATORS ", \t"

enum {
    IPV4_BITS = 32,
    IPV6_BITS = 128
};

/// Parses an IP literal. An IPv4 address is stored in its IPv4-mapped IPv6 form.
static bool parse_ip_address(const char *text, struct in6_addr *address) {
    if (inet_pton(AF_INET6, text, address) == 1) return true;
    struct in_addr ipv4;
    if (!inet_aton(text, &ipv4)) return false;
    *address = (struct in6_addr){.s6_addr = {[10] = 0xff, [11] = 0xff}};
    memcpy(&address->s6_addr[12], &ipv4, sizeof ipv4);
    return true;
}

/// Whether `host` is an IP literal inside `block`, an IP literal with an optional "/length".
static bool matches_ip_block(const char *host, const char *block) {
    const char *slash = strchr(block, '/');
    const view_string base = view_sprintf("%.*s", (int)strcspn(block, "/"), block);
    struct in6_addr address;
    struct in6_addr network;
    if (!parse_ip_address(host, &address) || !parse_ip_address(base.text, &network)) return false;

    const long family_bits = strchr(block, ':') ? IPV6_BITS : IPV4_BITS;
    char *end = NULL;
    const long prefix_length = slash ? strtol(&slash[1], &end, 10) : family_bits;
    if (slash && (end == &slash[1] || *end != '\0')) return false;
    if (prefix_length < 0 || prefix_length > family_bits) return false;

    for (long bit = 0; bit < IPV6_BITS - family_bits + prefix_length; bit++) {
        const unsigned difference = address.s6_addr[bit / 8] ^ network.s6_addr[bit / 8];
        if (difference & (0x80U >> (bit % 8))) return false;
    }
    return true;
}

static size_t get_length_without_root_dot(const char *name) {
    const size_t length = strlen(name);
    return length > 0 && name[length - 1] == '.' ? length - 1 : length;
}

/// Whether `host` is `domain` or one of its subdomains. Ignores a leading "." or "*." in `domain`.
static bool matches_domain(const char *host, const char *domain) {
    domain += strspn(domain, "*.");
    const size_t host_length = get_length_without_root_dot(host);
    const size_t domain_length = get_length_without_root_dot(domain);
    if (domain_length == 0 || domain_length > host_length) return false;
    const char *suffix = &host[host_length - domain_length];
    return strncasecmp(suffix, domain, domain_length) == 0 && (suffix == host || suffix[-1] == '.');
}

static bool matches_host(const char *host, const char *pattern) {
    const bool is_ip_literal = parse_ip_address(host, &(struct in6_addr){0});
    return is_ip_literal ? matches_ip_block(host, pattern) : matches_domain(host, pattern);
}

bool view_is_loopback_host(const char *host) {
    static const char *const patterns[] = {"localhost", "127.0.0.0/8", "::1", "0.0.0.0", "::"};
    for (int i = 0; i < VIEW_COUNT(patterns); i++) {
        if (matches_host(host, patterns[i])) return true;
    }
    return false;
}

/// Whether one `no_proxy` entry matches `url`. Modifies `entry`.
static bool matches_no_proxy_entry(const view_url *url, char *entry) {
    if (strcmp(entry, "*") == 0) return true;
    // In an IPv6 literal without brackets, the last colon does not start a port.
    char *colon = strrchr(entry, ':');
    if (colon && colon > entry && (colon == strchr(entry, ':') || colon[-1] == ']')) {
        if (strtol(&colon[1], NULL, 10) != url->port) return false;
        *colon = '\0';
    }
    entry[strcspn(entry, "]")] = '\0';
    return matches_host(url->host, &entry[entry[0] == '[']);
}

static bool matches_no_proxy_list(const view_url *url) {
    const char *list = getenv("no_proxy");
    if (!list || !list[0]) list = getenv("NO_PROXY");
    while (list && *list) {
        const size_t length = strcspn(list, ENTRY_SEPARATORS);
        view_string entry = view_sprintf("%.*s", (int)length, list);
        if (matches_no_proxy_entry(url, entry.text)) return true;
        list += length + strspn(&list[length], ENTRY_SEPARATORS);
    }
    return false;
}

const char *view_select_proxy(const view_url *url) {
    const char *proxy = getenv("http_proxy");
    return !proxy || view_is_loopback_host(url->host) || matches_no_proxy_list(url) ? "" : proxy;
}

view_string view_format_proxy(const char *proxy) {
    const char *scheme_end = strstr(proxy, "://");
    const char *credentials_end = strrchr(proxy, '@');
    if (scheme_end) proxy = &scheme_end[3];
    if (credentials_end) proxy = &credentials_end[1];
    return view_sprintf("%.*s", (int)strcspn(proxy, "/"), proxy);
}
