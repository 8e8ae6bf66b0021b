#include "daemon/transport/asset_response.h"

#include "daemon/transport/gzip.h"

#define VARY_HEADER "Vary: Accept-Encoding\r\n"
#define GZIP_HEADER "Content-Encoding: gzip\r\n"

/// A request that gives gzip a weight, which may be 0, is treated as not accepting it.
static bool accepts_gzip(struct lws *wsi) {
    char encodings[128] = "";
    lws_hdr_copy(wsi, encodings, sizeof encodings, WSI_TOKEN_HTTP_ACCEPT_ENCODING);
    const char *gzip = strstr(encodings, "gzip");
    return gzip && (gzip[4] == ',' || gzip[4] == '\0');
}

/// A scene is the same under any web root, and is gzipped for every client.
static bool is_scene(const char *name) {
    return strcmp(name, "scene.bin") == 0 || strcmp(name, "packed-scene.bin") == 0;
}

/// Returns whether asset `name` is constant while the daemon runs.
static bool is_constant(const treb_assets *assets, const char *name) {
    return !assets->web_root || is_scene(name);
}

static treb_http_response make_asset_response(struct lws *wsi, const char *name) {
    treb_assets *assets = &treb_get_transport(wsi)->assets;
    const char *mime_type = treb_get_mime_type(name);
    const treb_buffer *gzip = is_scene(name) || (is_constant(assets, name) && accepts_gzip(wsi))
                                  ? treb_get_compressed_asset(assets, name)
                                  : NULL;
    if (gzip)
        return (treb_http_response){200, mime_type, VARY_HEADER GZIP_HEADER, .shared_body = gzip};
    treb_http_response response = {200, mime_type, .headers = VARY_HEADER};
    if (treb_read_asset(assets, name, &response.body)) return response;
    treb_buffer_free(&response.body);
    return treb_make_not_found_response();
}

static treb_http_response make_catalogue_response(struct lws *wsi, const treb_language *language) {
    treb_buffer json = {0};
    treb_write_web_catalogue(language, &json);
    if (json.failed || !accepts_gzip(wsi))
        return (treb_http_response){200, "application/json", VARY_HEADER, .body = json};
    treb_http_response response = {200, "application/json", .headers = VARY_HEADER GZIP_HEADER};
    treb_append_gzip(json.data, json.size, &response.body);
    treb_buffer_free(&json);
    return response;
}

/// Gives `response` an ETag of `version`, and status 304 if the request lists that. The ETag of a
/// gzipped body differs from the other's, as RFC 9110, section 8.8.3.3, requires.
static void add_validator(struct lws *wsi, const char *version, treb_http_response *response) {
    const bool is_gzipped = strstr(response->headers, GZIP_HEADER) != NULL;
    const treb_string etag = treb_format_string("\"%s%s\"", version, is_gzipped ? "-gzip" : "");
    char if_none_match[256] = "";
    lws_hdr_copy(wsi, if_none_match, sizeof if_none_match, WSI_TOKEN_HTTP_IF_NONE_MATCH);
    if (strstr(if_none_match, etag.text)) response->status = 304;
    const size_t length = strlen(response->headers);
    snprintf(&response->headers[length], sizeof response->headers - length, "ETag: %.16s\r\n",
             etag.text);
}

treb_http_response treb_serve_page(struct lws *wsi, const char *name) {
    treb_http_response response = make_asset_response(wsi, name);
    response.cache_control = "no-store"; // Back and a restored tab do not revalidate a stored page.
    return response;
}

treb_http_response treb_serve_asset(struct lws *wsi, const treb_http_request *request,
                                    const char *path) {
    treb_assets *assets = &treb_get_transport(wsi)->assets;
    const char *version = treb_get_asset_version(assets);
    if (!version) return (treb_http_response){.status = 503, .body.failed = true};

    const char *version_end = strncmp(path, "v/", 2) == 0 ? strchr(&path[2], '/') : NULL;
    const char *name = version_end ? &version_end[1] : path;
    const bool is_current_version =
        !assets->web_root && strcmp(path, treb_format_string("v/%s/%s", version, name).text) == 0;
    // A tab that is open across an upgrade may change language. The keys are the English texts, so
    // a catalogue of any version is valid.
    const bool is_catalogue = strcmp(name, "language.json") == 0;
    if (version_end && !is_current_version && !is_catalogue) return treb_make_not_found_response();

    treb_http_response response = is_catalogue ? make_catalogue_response(wsi, request->language)
                                               : make_asset_response(wsi, name);
    if (response.status != 200) return response;
    if (is_current_version) response.cache_control = "public, max-age=31536000, immutable";
    if (is_constant(assets, name)) add_validator(wsi, version, &response);
    return response;
}
