#include "storage/write_batch.h"

#include <stdlib.h>

void treb_write_batch_destroy(treb_write_batch *batch) {
    cJSON_Delete(batch->documents);
    treb_buffer_free(&batch->config);
    treb_buffer_free(&batch->result);
    free(batch);
}

const char *treb_get_write_warning(treb_write_error error) {
    static const char *const warnings[] = {
        [TREB_WRITE_OK] = "",
        [TREB_WRITE_IO_ERROR] = "Shots are not being saved: the server cannot write to its disk.",
        [TREB_WRITE_STORE_FULL] = "Shots are not being saved: the server's storage is full.",
        [TREB_WRITE_STORE_DAMAGED] = "Shots are not being saved: the server's database is damaged.",
        [TREB_WRITE_BROWSER_REFUSED] =
            ("Not saved: this browser cannot keep the machine and its shots. Save them from the "
             "workshop's Design and Shots tabs."),
    };
    return warnings[error];
}

double treb_read_stored_number(const cJSON *document, const char *key, double max) {
    return fmin(fmax(treb_json_get_number(document, key), 0.0), max);
}

int treb_read_stored_count(const cJSON *document, const char *key) {
    return (int)treb_read_stored_number(document, key, 1e9);
}
