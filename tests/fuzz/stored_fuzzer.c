// Fuzzes a room group's stored documents, as one object. A group that opens must also run a script.
#include "fuzz/fuzz.h"
#include "fuzz/scenario_runner.h"

#include <stdlib.h>

static const char script[] = "a{\"type\":\"view\",\"door\":\"class\"}\n"
                             "b{\"type\":\"view\",\"page\":\"lessons\"}\n"
                             "c{\"type\":\"join\",\"nickname\":\"c\"}\n"
                             "b{\"type\":\"fire\"}\n"
                             "b{\"type\":\"step\",\"seconds\":3600}\n"
                             "b{\"type\":\"redo\"}\n"
                             "a{\"type\":\"lesson\",\"lesson\":\"none\"}\n"
                             "a{\"type\":\"undo\"}\n"
                             "a{\"type\":\"class\",\"new_round\":true}\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = copy_to_exact_buffer(data, size);
    cJSON *documents = treb_json_parse(text, size, NULL);
    free(text);
    if (!documents) return 0;
    if (open_scenario(treb_json_get_member(documents, "class") != NULL, documents))
        run_script(script);
    close_scenario();
    return 0;
}
