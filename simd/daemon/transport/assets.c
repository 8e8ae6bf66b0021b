#include "daemon/transport/assets.h"

#include "animation/scene.h"
#include "daemon/transport/gzip.h"
#include "daemon/transport/packed_scene.h"
#include "format/language_json.h"
#include "proto/catalogues.h"
#include "proto/embedded.h"
#include "store/files.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

typedef struct treb_compressed_asset {
    SLIST_ENTRY(treb_compressed_asset) link;
    treb_buffer gzip;
    char name[];
} treb_compressed_asset;

static const char shader_prefix[] = "shaders/";

const char *treb_get_mime_type(const char *name) {
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},  {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},    {".json", "application/json"},
        {".glsl", "text/plain; charset=utf-8"}, {".svg", "image/svg+xml"},
        {".csv", "text/csv; charset=utf-8"},    {".txt", "text/plain; charset=utf-8"},
        {".bin", "application/octet-stream"},
    };
    const char *extension = strrchr(name, '.');
    for (int i = 0; extension && i < TREB_COUNT(types); i++) {
        if (strcmp(extension, types[i][0]) == 0) return types[i][1];
    }
    return NULL;
}

static bool is_safe_name(const char *name) {
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_./");
    return name[length] == '\0' && name[0] != '.' && !strstr(name, "/.");
}

static bool read_viewer_file(const char *web_root, const char *name, treb_buffer *out) {
    if (!is_safe_name(name) || !treb_get_mime_type(name)) return false;
    if (web_root)
        return treb_read_file(
            treb_append_to_path(web_root, treb_format_string("/%s", name).text).text, out);
    const treb_embedded_file *file = treb_find_embedded_file(name);
    if (file) treb_buffer_append(out, file->data, file->size);
    return file != NULL;
}

/// Adds file `name`, if it is one that is served. Returns false if allocation fails.
static bool put_shader(cJSON *shaders, const char *web_root, const char *name) {
    treb_buffer source = {0};
    const bool is_found =
        read_viewer_file(web_root, treb_format_string("%s%s", shader_prefix, name).text, &source);
    const bool is_complete =
        !source.failed &&
        (!is_found || cJSON_AddStringToObject(shaders, name, treb_buffer_get_text(&source)));
    treb_buffer_free(&source);
    return is_complete;
}

/// Appends one JSON object with the text of each file in the directory of shaders, by its name.
static void write_shaders(const char *web_root, treb_buffer *out) {
    cJSON *shaders = cJSON_CreateObject();
    DIR *directory = web_root ? opendir(treb_append_to_path(web_root, "/shaders").text) : NULL;
    for (const struct dirent *entry = NULL; directory && (entry = readdir(directory));) {
        out->failed |= !put_shader(shaders, web_root, entry->d_name);
    }
    if (directory) closedir(directory);
    for (const treb_embedded_file *file = treb_embedded_files; !web_root && file->name; file++) {
        if (strncmp(file->name, shader_prefix, strlen(shader_prefix)) == 0)
            out->failed |= !put_shader(shaders, NULL, &file->name[strlen(shader_prefix)]);
    }
    treb_json_write(shaders, out);
}

/// Appends the embedded page `name`, with the version in each attribute that starts with /app/.
static void write_versioned_page(treb_assets *assets, const char *name, treb_buffer *out) {
    static const char prefix[] = "=\"/app/";
    const char *version = treb_get_asset_version(assets);
    const char *text = treb_find_embedded_file(name)->data;
    out->failed |= !version;
    for (const char *match = NULL; version && (match = strstr(text, prefix));) {
        treb_buffer_printf(out, "%.*s%sv/%s/", (int)(match - text), text, prefix, version);
        text = match + strlen(prefix);
    }
    treb_buffer_append(out, text, strlen(text));
}

bool treb_read_asset(treb_assets *assets, const char *name, treb_buffer *out) {
    const bool is_page = strcmp(name, "index.html") == 0 || strcmp(name, "join.html") == 0;
    if (strcmp(name, "scene.bin") == 0) {
        treb_encode_scene(assets->world, out);
    } else if (strcmp(name, "packed-scene.bin") == 0) {
        treb_encode_packed_scene(assets->world, out);
    } else if (strcmp(name, "shaders.json") == 0) {
        write_shaders(assets->web_root, out);
    } else if (is_page && !assets->web_root) {
        write_versioned_page(assets, name, out);
    } else {
        return read_viewer_file(assets->web_root, name, out);
    }
    return true;
}

static treb_compressed_asset *compress_asset(const char *name, const treb_buffer *content) {
    treb_compressed_asset *asset = calloc(1, sizeof *asset + strlen(name) + 1);
    if (!asset) return NULL;
    memcpy(asset->name, name, strlen(name) + 1);
    treb_append_gzip(content->data, content->size, &asset->gzip);
    if (!asset->gzip.failed) return asset;
    treb_buffer_free(&asset->gzip);
    free(asset);
    return NULL;
}

const treb_buffer *treb_get_compressed_asset(treb_assets *assets, const char *name) {
    treb_compressed_asset *asset = NULL;
    SLIST_FOREACH(asset, &assets->compressed_assets, link) {
        if (strcmp(asset->name, name) == 0) return &asset->gzip;
    }
    treb_buffer content = {0};
    if (treb_read_asset(assets, name, &content) && !content.failed)
        asset = compress_asset(name, &content);
    treb_buffer_free(&content);
    if (!asset) return NULL;
    SLIST_INSERT_HEAD(&assets->compressed_assets, asset, link);
    return &asset->gzip;
}

void treb_write_web_catalogue(const treb_language *language, treb_buffer *out) {
    const treb_language *previous_language = treb_use_language(language);
    treb_json_write(treb_make_web_catalogue_json(), out);
    treb_use_language(previous_language);
}

const char *treb_get_asset_version(treb_assets *assets) {
    if (assets->version[0]) return assets->version;
    treb_buffer content = {0};
    treb_encode_scene(assets->world, &content);
    for (int i = 0; treb_get_offered_language(i); i++) {
        treb_write_web_catalogue(treb_get_offered_language(i), &content);
    }
    for (const treb_embedded_file *file = treb_embedded_files; file->name; file++) {
        if (strcmp(file->name, "offline.html") != 0) // Only some builds have it.
            treb_buffer_printf(&content, "%s\n%s", file->name, file->data);
    }
    if (!content.failed) {
        snprintf(assets->version, sizeof assets->version, "%08lx",
                 crc32(0, (const Bytef *)content.data, (uInt)content.size));
    }
    treb_buffer_free(&content);
    return assets->version[0] ? assets->version : NULL;
}

void treb_assets_free(treb_assets *assets) {
    while (!SLIST_EMPTY(&assets->compressed_assets)) {
        treb_compressed_asset *asset = SLIST_FIRST(&assets->compressed_assets);
        SLIST_REMOVE_HEAD(&assets->compressed_assets, link);
        treb_buffer_free(&asset->gzip);
        free(asset);
    }
}
