// The responses for static assets: content coding, validators and cache lifetimes.
//
// A page is never cached, and names every other asset by a URL that has the assets' version. Those
// URLs are cached for a year, and are not found in another version. So a second visit requests only
// the page, and no page can load the files of two versions.
#pragma once

#include "daemon/transport/request.h"
#include "daemon/transport/response.h"

/// Returns index.html or join.html, as `name` says.
treb_http_response treb_serve_page(struct lws *wsi, const char *name);

/// `path` is the name of an asset or language.json, after an optional v/VERSION/.
treb_http_response treb_serve_asset(struct lws *wsi, const treb_http_request *request,
                                    const char *path);
