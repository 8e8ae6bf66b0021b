// Checks independent reference results, whose sources are in tests/data/known-shots.json.
#include "format/design.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

enum {
    REFERENCE_SHOT_COUNT = 11
};

static double get_result_field(const treb_result *result, const char *key) {
    for (int i = 0; i < TREB_RESULT_FIELD_COUNT; i++) {
        if (strcmp(treb_result_fields[i].key, key) == 0)
            return treb_result_field_get(&treb_result_fields[i], result);
    }
    return NAN;
}

START_TEST(results_match_the_reference_shots) {
    char *text = read_test_data("known-shots.json");
    cJSON *file = cJSON_Parse(text);
    const cJSON *shots = treb_json_get_member(file, "shots");
    const cJSON *reference = cJSON_GetArrayItem(shots, _i);
    ck_assert_int_eq(cJSON_GetArraySize(shots), REFERENCE_SHOT_COUNT);

    treb_config config = make_loose_config();
    treb_problem problem;
    ck_assert(
        treb_design_apply(&config, treb_json_get_member(reference, "design"), NULL, &problem));
    if (treb_json_get_member(reference, "scan_for_pin"))
        config.pin_angle = find_best_pin_shot(&config).pin_angle;
    const treb_result result = simulate_result(&config);

    const cJSON *expected = NULL;
    cJSON_ArrayForEach (expected, treb_json_get_member(reference, "expected")) {
        const double actual = get_result_field(&result, expected->string);
        ck_assert_msg(fabs(actual / expected->valuedouble - 1.0) <=
                          treb_json_get_number(reference, "allowed_error"),
                      "%s: %s is %.9g, not %.9g", treb_json_get_string(reference, "name"),
                      expected->string, actual, expected->valuedouble);
    }
    ck_assert_int_eq(result.outcome, result.range < 0.0 ? TREB_OUTCOME_BACKWARD : TREB_OUTCOME_OK);
    cJSON_Delete(file);
    free(text);
}
END_TEST

START_TEST(the_siege_engine_needs_one_step_a_tick) {
    treb_config config = treb_default_config();
    config.wind_speed = 30.0;
    ck_assert_int_eq(treb_machine_assemble(&config).launch_steps_per_tick, 1);
    ck_assert_int_eq(treb_machine_assemble(&config).flight_steps_per_tick, 1);

    config = make_ideal_siege_config();
    EXPECT_NEAR(simulate_result(&config).range, 229.0, 1.0);
    config.counterweight_mass *= 2.0;
    EXPECT_NEAR(simulate_result(&config).range, 451.0, 1.0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, results_match_the_reference_shots, 0, REFERENCE_SHOT_COUNT);
    tcase_add_test(tests, the_siege_engine_needs_one_step_a_tick);
}
