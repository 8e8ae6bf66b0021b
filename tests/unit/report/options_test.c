// Parsing of the options of an analysis request.
#include "report/queue.h"
#include "support/suite.h"

START_TEST(the_vary_example_shows_viewers_a_key_and_not_a_label) {
    const treb_config config = treb_default_config();
    treb_analysis_request request = treb_make_analysis_request(&treb_sweep_analysis, &config);
    treb_problem problem;
    ck_assert(!treb_request_parse_options(&request, NULL, TREB_METRIC, &problem));
    const treb_string labelled = treb_format_problem(&problem, TREB_IMPERIAL, true);
    ck_assert_str_eq(labelled.text,
                     "Give vary for 1 to 8 parameters, such as sling_length=6:10:41.");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_vary_example_shows_viewers_a_key_and_not_a_label);
}
