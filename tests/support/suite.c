#include "support/suite.h"

#include "report/output.h"

#include <stdio.h>
#include <stdlib.h>

treb_recording *record_shot(const treb_config *config) {
    treb_problem problem;
    treb_recording *shot = treb_simulate_shot(config, &treb_level_ground, &problem);
    EXPECT(shot, "rejected: %s", problem.message);
    return shot;
}

treb_result simulate_result(const treb_config *config) {
    treb_recording *shot = record_shot(config);
    const treb_result result = shot->result;
    treb_recording_release(shot);
    return result;
}

treb_dial_shot find_best_pin_shot(const treb_config *config) {
    treb_dial_shot best;
    treb_problem problem;
    EXPECT(treb_find_best_pin(config, &best, &problem), "%s", problem.message);
    return best;
}

void scan_pins(const treb_config *config, treb_pins pins, treb_dial_shot *shots) {
    treb_problem problem;
    EXPECT(treb_survey(config, pins, shots, &problem), "%s", problem.message);
}

cJSON *run_analysis_json(const treb_analysis *analysis, const treb_config *config) {
    treb_analysis_queue queue = {0};
    treb_buffer text = {0};
    treb_queue_add_analysis(&queue, treb_make_analysis_request(analysis, config));
    treb_queue_advance(&queue, &(treb_work_units){TREB_UNLIMITED_WORK});
    EXPECT(!treb_queue_get_problem(&queue), "%s", queue.runs->problem.message);
    treb_output_write(&queue, (treb_output_options){.format = TREB_OUTPUT_JSON}, &text);
    cJSON *output = cJSON_Parse(text.data);
    treb_buffer_free(&text);
    treb_queue_free(&queue);
    return output;
}

treb_problem get_shot_error(const treb_config *config) {
    treb_problem problem;
    ck_assert_ptr_null(treb_simulate_shot(config, &treb_level_ground, &problem));
    return problem;
}

char *read_test_data(const char *name) {
    enum {
        MAX_FILE_SIZE = 65536
    };
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", TREB_TEST_DATA, name);
    FILE *file = fopen(path, "rb");
    char *text = calloc(MAX_FILE_SIZE, 1);
    EXPECT(file && text && fread(text, 1, MAX_FILE_SIZE - 1, file) > 0, "cannot read %s", path);
    fclose(file);
    return text;
}

void expect_near(double actual, double expected, double tolerance, const char *expression,
                 int line) {
    EXPECT(fabs(actual - expected) <= tolerance, "line %d: %s is %.12g, not within %g of %.12g",
           line, expression, actual, tolerance, expected);
}

int main(int argc, char **argv) {
    (void)argc;
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 300); // Seconds; reached only by a hang.
    add_tests(tests);
    Suite *suite = suite_create(argv[0]);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
