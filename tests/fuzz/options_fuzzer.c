// Fuzzes a JSON object as the options of every analysis. No analysis is run, so this tries far more
// inputs than the commands fuzzer does.
#include "fuzz/fuzz.h"
#include "report/options.h"
#include "report/registry.h"

#include <math.h>
#include <stdlib.h>

static void read_options(const treb_analysis *analysis, const cJSON *options,
                         treb_unit_system units) {
    const treb_config config = treb_default_config();
    treb_analysis_request request = treb_make_analysis_request(analysis, &config);
    treb_problem problem = {0};
    if (!treb_request_parse_options(&request, options, units, &problem)) {
        require_error_message(&problem);
        return;
    }
    const double shot_count = treb_request_count_shots(&request);
    require_true(isfinite(shot_count) && shot_count >= 0.0, "a request has a count of shots",
                 analysis->name);
    require_true(request.pins.count >= 1 && request.pins.count <= TREB_MAX_PINS,
                 "the pins are within their limit", analysis->name);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = copy_to_exact_buffer(data, size);
    cJSON *options = treb_json_parse(text, size, NULL);
    for (int i = 0; cJSON_IsObject(options) && treb_analyses[i]; i++) {
        read_options(treb_analyses[i], options, (treb_unit_system)(size % TREB_UNIT_SYSTEM_COUNT));
    }
    cJSON_Delete(options);
    free(text);
    return 0;
}
