#include "daemon/transport/packed_scene.h"

#include "animation/scene.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORD_SIZE = sizeof(uint32_t),
    HEADER_SIZE = 7 * WORD_SIZE, ///< Four fields, and the sizes of three sections.
    VERTEX_WORD_COUNT = 7,
};
static_assert(sizeof(treb_vertex) == (size_t)VERTEX_WORD_COUNT * WORD_SIZE, "as in wire.js");

/// Returns false if allocation fails.
static bool transpose_vertices(char *section, size_t vertex_count) {
    treb_vertex *rows = malloc(vertex_count * sizeof *rows);
    if (!rows) return false;
    memcpy(rows, section, vertex_count * sizeof *rows);
    for (size_t column = 0; column < VERTEX_WORD_COUNT; column++) {
        for (size_t row = 0; row < vertex_count; row++) {
            memcpy(&section[WORD_SIZE * (column * vertex_count + row)],
                   (const char *)&rows[row] + WORD_SIZE * column, WORD_SIZE);
        }
    }
    free(rows);
    return true;
}

static void delta_encode_indices(char *section, size_t index_count) {
    uint32_t previous = 0;
    for (char *word = section; word < &section[WORD_SIZE * index_count]; word += WORD_SIZE) {
        uint32_t index = 0;
        memcpy(&index, word, WORD_SIZE);
        memcpy(word, &(uint32_t){index - previous}, WORD_SIZE);
        previous = index;
    }
}

void treb_encode_packed_scene(const treb_world *world, treb_buffer *out) {
    const treb_mesh *mesh = &world->mesh;
    const size_t offset = out->size + HEADER_SIZE;
    treb_encode_scene(world, out);
    if (out->failed) return;
    out->failed = !transpose_vertices(&out->data[offset], mesh->vertex_count);
    delta_encode_indices(&out->data[offset + mesh->vertex_count * sizeof(treb_vertex)],
                         mesh->index_count);
}
