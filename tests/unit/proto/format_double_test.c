// Compares the formatting and rounding of doubles with the C library.
#include "proto/format_double.h"
#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect_matches_printf(double value) {
    char actual[TREB_DOUBLE_TEXT_SIZE];
    char expected[TREB_DOUBLE_TEXT_SIZE];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(expected, sizeof expected, "%.*g", digits, value + 0.0);
        if (strtod(expected, NULL) == value) break;
    }
    treb_format_double(value, actual);
    EXPECT(strcmp(actual, expected) == 0, "%s is not %s", actual, expected);

    static int digits;
    digits = digits % 15 + 1;
    snprintf(expected, sizeof expected, "%.*g", digits, value + 0.0);
    treb_format_digits(value, digits, actual);
    EXPECT(strcmp(actual, expected) == 0, "%s is not %s", actual, expected);
    EXPECT(treb_round_significant(value, digits) == strtod(expected, NULL),
           "%.17g does not round to %s", value, expected);
}

static void expect_with_neighbours(double value) {
    expect_matches_printf(nextafter(value, -INFINITY));
    expect_matches_printf(value);
    expect_matches_printf(nextafter(value, INFINITY));
}

START_TEST(output_matches_printf) {
    treb_random random = {3};
    for (int power = -60; power <= 60; power++) {
        expect_with_neighbours(ldexp(1.0, power));
        expect_with_neighbours(-pow(10.0, power));
    }
    expect_with_neighbours(-0.0);
    for (int i = 0; i < 20000; i++) {
        const double value = pow(10.0, treb_random_uniform(&random, -6.0, 17.0));
        expect_matches_printf(i % 2 == 0 ? value : -value);
        expect_with_neighbours(round(value) / 1000.0);
        expect_matches_printf(round(value) + 0.125); // Includes rounding ties.
    }
}
END_TEST

START_TEST(output_is_the_shortest_form_that_round_trips) {
    char text[TREB_DOUBLE_TEXT_SIZE];
    treb_format_double(0.35, text);
    ck_assert_str_eq(text, "0.35");
    treb_format_double(0.1 + 0.2, text);
    ck_assert_str_eq(text, "0.30000000000000004");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, output_is_the_shortest_form_that_round_trips);
    tcase_add_test(tests, output_matches_printf);
}
