// Fuzzes links and design files. A parsed design must survive a round trip through both formats.
#include "format/design_url.h"
#include "fuzz/fuzz.h"

#include <stdlib.h>

typedef void design_writer(const treb_design *design, treb_buffer *out);

static void require_round_trip(const treb_design *design, design_writer *write) {
    treb_problem problem = {0};
    treb_design reparsed;
    treb_buffer text = {0};
    write(design, &text);
    require_true(treb_design_parse(&reparsed, text.data, text.size, &problem),
                 "a written design can be parsed", problem.message);
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        const double before = treb_param_get(param, &design->config);
        const double after = treb_param_get(param, &reparsed.config);
        require_true(before == after, "no value changes", param->key);
    }
    treb_buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    treb_problem problem = {0};
    treb_design design;
    char *text = copy_to_exact_buffer(data, size);
    if (treb_design_parse(&design, text, size, &problem)) {
        require_round_trip(&design, treb_design_write_url);
        require_round_trip(&design, treb_design_write_file);
    } else {
        require_error_message(&problem);
    }
    free(text);
    return 0;
}
