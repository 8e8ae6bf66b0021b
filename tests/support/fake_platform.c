#include "support/fake_platform.h"

#include "classroom/lifecycle.h"
#include "classroom/nickname.h"
#include "room/recording_cache.h"
#include "room/transaction.h"
#include "session/group_loader.h"
#include "session/room_job.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_ROWS = 32,
    WORK_LIMIT = 10 * TREB_SLICE_WORK, ///< Enough for any lesson, but not for seconds of physics.
};

static struct fake_state {
    treb_executor executor;
    treb_recording_cache recording_cache;
    cJSON *documents;
    treb_write_batch *pending_batches;
    treb_write_batch rows[MAX_ROWS];
    int row_count;
    int secret_count;
    bool is_failing;
} state;

static bool submit_limited_job(void *context, treb_job *job) {
    ((treb_room_job *)job)->work_limit = WORK_LIMIT;
    return state.executor.start(context, job);
}

static void queue_batch(void *context, treb_write_batch *batch) {
    (void)context;
    treb_write_batch **last = &state.pending_batches;
    while (*last) {
        last = &(*last)->next;
    }
    *last = batch;
}

static bool read_log(void *store, const treb_log_query *query, treb_log_fn *visit, void *context) {
    (void)store;
    for (int i = 0; i < state.row_count; i++) {
        treb_log_row row = state.rows[query->is_newest_first ? state.row_count - 1 - i : i].shot;
        if (!query->includes_details) row.config = NULL;
        if (row.number >= query->first && row.number <= query->last && !visit(context, &row)) break;
    }
    return !state.is_failing;
}

static bool generate_secret(char secret[TREB_SECRET_SIZE]) {
    return snprintf(secret, TREB_SECRET_SIZE, "secret%d", ++state.secret_count) > 0;
}

static void compute_digest(const char *secret, char text[TREB_DIGEST_SIZE]) {
    snprintf(text, TREB_DIGEST_SIZE, "of %.32s", secret);
}

static void encode_qr(const char *text, treb_qr *qr) {
    (void)text;
    *qr = (treb_qr){.width = 2, .is_dark = {{true}}};
}

treb_platform open_fake_platform(cJSON *documents) {
    static const treb_world *world;
    if (!world) world = treb_world_create();
    treb_platform platform = create_manual_platform(world);
    state = (struct fake_state){.executor = platform.executor, .documents = documents};
    platform.executor.start = submit_limited_job;
    platform.save = queue_batch;
    // With no capacity, using one room evicts every other.
    treb_recording_cache_init(&state.recording_cache, 0);
    platform.recording_cache = &state.recording_cache;
    platform.read_log = read_log;
    platform.origin = "http://192.0.2.1:8080";
    platform.generate_secret = generate_secret;
    platform.compute_digest = compute_digest;
    platform.encode_qr = encode_qr;
    platform.read_nickname = treb_nickname_read;
    platform.hash_nickname = treb_nickname_hash;
    return platform;
}

static void clear_store(void) {
    cJSON_Delete(state.documents);
    state.documents = NULL;
    while (state.row_count > 0) {
        treb_write_batch *row = &state.rows[--state.row_count];
        treb_buffer_free(&row->config);
        treb_buffer_free(&row->result);
    }
}

void close_fake_platform(void) {
    clear_store();
    destroy_manual_platform();
}

const cJSON *get_stored_documents(void) {
    return state.documents;
}

void toggle_store_failure(void) {
    state.is_failing = !state.is_failing;
}

/// Converts `document` to text and back, as the real store does.
static void store_document(const cJSON *document) {
    if (!state.documents) state.documents = cJSON_CreateObject();
    cJSON_DeleteItemFromObjectCaseSensitive(state.documents, document->string);
    if (cJSON_IsNull(document)) return;
    treb_buffer text = {0};
    treb_json_write(cJSON_Duplicate(document, true), &text);
    cJSON_AddItemToObject(state.documents, document->string, cJSON_Parse(text.data));
    treb_buffer_free(&text);
}

static void commit_batch(treb_write_batch *batch) {
    if (batch->deletes_all) clear_store();
    const cJSON *document = NULL;
    cJSON_ArrayForEach (document, batch->documents) {
        store_document(document);
    }
    if (batch->shot.number == 0) return;
    treb_write_batch *row = &state.rows[state.row_count++];
    *row = *batch;
    row->shot.who = row->who;
    batch->config = batch->result = (treb_buffer){0};
}

int complete_pending_writes(treb_room_group *group, double now) {
    int count = 0;
    for (; state.pending_batches; count++) {
        treb_write_batch *batch = state.pending_batches;
        state.pending_batches = batch->next;
        if (state.is_failing || state.row_count == MAX_ROWS) {
            batch->error = TREB_WRITE_STORE_FULL;
        } else {
            commit_batch(batch);
        }
        treb_room_group_complete_write(group, batch, now);
    }
    return count;
}

treb_room_group *open_fake_classroom(void) {
    const treb_platform platform = open_fake_platform(NULL);
    treb_problem problem;
    char secret[TREB_SECRET_SIZE];
    treb_room_group *group = treb_room_group_open(&platform, "KQ7-M3X", NULL, &problem);
    if (!group || !treb_classroom_begin_creation(group, &(treb_buffer){0}, secret, &problem))
        abort();
    complete_pending_writes(group, 0.0);
    return group;
}
