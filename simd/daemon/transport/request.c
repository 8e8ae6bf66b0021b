#include "daemon/transport/request.h"

#include <ctype.h>
#include <strings.h>

enum {
    MAX_HEADER_SIZE = 300
};

static const treb_language *read_language(struct lws *wsi) {
    char argument[MAX_HEADER_SIZE];
    const char *tags = lws_get_urlarg_by_name(wsi, "language=", argument, sizeof argument);
    const treb_language *language = tags ? treb_find_language(tags) : NULL;
    return language ? language : &treb_english;
}

static treb_unit_system read_units(struct lws *wsi) {
    char argument[MAX_HEADER_SIZE];
    const char *name = lws_get_urlarg_by_name(wsi, "units=", argument, sizeof argument);
    treb_unit_system units = TREB_METRIC;
    if (name) treb_parse_unit_system(name, &units, &(treb_problem){0});
    return units;
}

static bool read_flag(struct lws *wsi, const char *prefix) {
    char argument[MAX_HEADER_SIZE];
    const char *value = lws_get_urlarg_by_name(wsi, prefix, argument, sizeof argument);
    return value && strcmp(value, "1") == 0;
}

treb_http_request treb_parse_http_request(struct lws *wsi) {
    static const char bearer[] = "Bearer ";
    char *uri = NULL;
    int length = 0;
    treb_http_request request = {.method = lws_http_get_uri_and_method(wsi, &uri, &length),
                                 .language = read_language(wsi),
                                 .units = read_units(wsi),
                                 .accepts_gzip_messages = read_flag(wsi, "gzip="),
                                 .awaits_command = read_flag(wsi, "wait=")};
    char credentials[sizeof bearer + TREB_SECRET_SIZE - 1] = "";
    lws_hdr_copy(wsi, credentials, sizeof credentials, WSI_TOKEN_HTTP_AUTHORIZATION);
    if (strncasecmp(credentials, bearer, strlen(bearer)) == 0)
        memcpy(request.token, &credentials[strlen(bearer)], sizeof request.token);
    if (!uri || length >= (int)sizeof request.path) return request;

    if (strncmp(uri, "/r/", 3) == 0) {
        const int name_length = (int)strcspn(&uri[3], "/");
        treb_room_name name;
        snprintf(name.text, sizeof name.text, "%.*s", name_length, &uri[3]);
        request.room = treb_resolve_room_name(treb_get_transport(wsi)->rooms, name.text);
        request.is_room_alias = strcmp(request.room.text, name.text) != 0;
        uri += 3 + name_length;
        if (*uri == '\0') uri = "/";
        if (name_length == 0) return request;
    }
    snprintf(request.path, sizeof request.path, "%s", uri);
    return request;
}

/// libwebsockets has decoded `argument`, so only its first "=" is a separator.
static void append_encoded_argument(const char *argument, int length, treb_buffer *url) {
    const char *separator = memchr(argument, '=', (size_t)length);
    for (const char *next = argument; next < &argument[length]; next++) {
        const unsigned char byte = (unsigned char)*next;
        const bool is_literal =
            isalnum(byte) || next == separator || (byte && strchr("-._~", byte));
        treb_buffer_printf(url, is_literal ? "%c" : "%%%02X", byte);
    }
}

void treb_append_query(struct lws *wsi, const char *omitted_prefix, treb_buffer *url) {
    char argument[TREB_MAX_HEADERS_SIZE];
    const char *separator = "?";
    for (int index = 0;; index++) {
        const int length =
            lws_hdr_copy_fragment(wsi, argument, sizeof argument, WSI_TOKEN_HTTP_URI_ARGS, index);
        if (length < 0) return;
        if (length == 0 ||
            (omitted_prefix && strncmp(argument, omitted_prefix, strlen(omitted_prefix)) == 0))
            continue;
        treb_buffer_append(url, separator, 1);
        append_encoded_argument(argument, length, url);
        separator = "&";
    }
}

/// Removes the port, and the brackets of an IPv6 address, from `authority` in place.
static const char *extract_host_name(char *authority) {
    const bool is_bracketed = authority[0] == '[';
    authority[strcspn(authority, is_bracketed ? "]" : ":")] = '\0';
    return is_bracketed ? &authority[1] : authority;
}

static bool is_machine_name(const char *name) {
    const char *host_name = treb_os_get_host_name();
    const size_t length = strlen(host_name);
    return length > 0 && strncasecmp(name, host_name, length) == 0 &&
           (name[length] == '\0' || strcasecmp(&name[length], ".local") == 0);
}

bool treb_is_host_allowed(struct lws *wsi, const treb_settings *settings) {
    char host[MAX_HEADER_SIZE];
    if (lws_hdr_copy(wsi, host, sizeof host, WSI_TOKEN_HOST) <= 0) return false;

    const char *name = extract_host_name(host);
    if (treb_get_ip_version(name) != 0 || strcasecmp(name, "localhost") == 0 ||
        is_machine_name(name))
        return true;
    if (!settings->public_url) return false;
    treb_string authority = treb_format_string("%s", strstr(settings->public_url, "//") + 2);
    return strcasecmp(name, extract_host_name(authority.text)) == 0;
}

bool treb_is_origin_allowed(struct lws *wsi, const treb_settings *settings) {
    char origin[MAX_HEADER_SIZE];
    char host[MAX_HEADER_SIZE];
    const int length = lws_hdr_copy(wsi, origin, sizeof origin, WSI_TOKEN_ORIGIN);
    if (length == 0) return true;
    if (length < 0 || lws_hdr_copy(wsi, host, sizeof host, WSI_TOKEN_HOST) <= 0) return false;
    if (settings->public_url && strcasecmp(origin, settings->public_url) == 0) return true;

    const char *authority = strstr(origin, "://");
    return authority && strcasecmp(authority + 3, host) == 0;
}
