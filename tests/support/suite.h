// Helpers for the Check suites. Each suite defines add_tests(); suite.c defines main().
#pragma once

#include "report/queue.h"
#include "support/machines.h"

#include <check.h>

void add_tests(TCase *tests);

/// Both functions simulate `config` on level ground, and fail the test on an error.
treb_recording *record_shot(const treb_config *config);
treb_result simulate_result(const treb_config *config);

treb_dial_shot find_best_pin_shot(const treb_config *config);
void scan_pins(const treb_config *config, treb_pins pins, treb_dial_shot *shots);

/// Returns the JSON output of `analysis` for `config`. Release it with cJSON_Delete().
cJSON *run_analysis_json(const treb_analysis *analysis, const treb_config *config);

/// Returns the error from simulating `config`. Fails the test if there is none.
treb_problem get_shot_error(const treb_config *config);

/// Returns the NUL-terminated contents of tests/data/`name`. Release the result with free().
char *read_test_data(const char *name);

/// Returns whether `a` equals `b`, or both are NaN.
static inline bool is_same_value(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

/// Unlike Check's assertions, these macros log nothing on success, so they are cheap in loops.
#define EXPECT(condition, ...)                       \
    do {                                             \
        if (!(condition)) ck_abort_msg(__VA_ARGS__); \
    } while (0)

#define EXPECT_NEAR(actual, expected, tolerance) \
    expect_near(actual, expected, tolerance, #actual, __LINE__)

void expect_near(double actual, double expected, double tolerance, const char *expression,
                 int line);
