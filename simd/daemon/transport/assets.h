// The static assets, which are the same for every room: the web viewer's files and the scene.
#pragma once

#include "proto/buffer.h"
#include "proto/language.h"
#include "world/world.h"

#include <sys/queue.h>

/// Set `world` and `web_root`, and zero the rest.
typedef struct treb_assets {
    const treb_world *world;
    const char *web_root; ///< If not NULL, the viewer's files are read from it at each request.
    char version[9];      ///< Empty until treb_get_asset_version() has computed it.
    SLIST_HEAD(, treb_compressed_asset) compressed_assets;
} treb_assets;

/// Returns NULL if the extension of `name` is one that the daemon does not serve.
const char *treb_get_mime_type(const char *name);

/// Appends asset `name`, which is a file of the viewer, scene.bin, packed-scene.bin or
/// shaders.json. Returns false if there is no such asset, or if `name` could traverse out of the
/// web root. An embedded page refers to the other assets as /app/v/VERSION/NAME.
bool treb_read_asset(treb_assets *assets, const char *name, treb_buffer *out);

/// Returns asset `name` gzipped, which `assets` owns and never reads again. Returns NULL if there
/// is no such asset, or if allocation fails.
const treb_buffer *treb_get_compressed_asset(treb_assets *assets, const char *name);

/// Returns a checksum of the embedded viewer, its catalogues and the scene, or NULL if allocation
/// fails. Daemons that are built from the same source have the same one.
const char *treb_get_asset_version(treb_assets *assets);

/// Appends the web viewer's catalogue for `language`, as JSON.
void treb_write_web_catalogue(const treb_language *language, treb_buffer *out);

void treb_assets_free(treb_assets *assets);
