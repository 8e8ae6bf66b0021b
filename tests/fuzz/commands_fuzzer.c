// Fuzzes commands, as a script for scenario_runner.h. A script that starts with # runs in a class.
#include "fuzz/fuzz.h"
#include "fuzz/scenario_runner.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *script = copy_to_exact_buffer(data, size);
    require_true(open_scenario(script[0] == '#', NULL), "a new room group opens", script);
    run_script(script);
    close_scenario();
    free(script);
    return 0;
}
