// Checks the functions of trig.h against libm's in extended precision.
#include "support/suite.h"

enum {
    SAMPLE_COUNT = 20000
};

START_TEST(sine_and_cosine_match_libm) {
    treb_random random = {1};
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        const double degrees = treb_random_uniform(&random, -720.0, 720.0);
        const long double radians = degrees * (acosl(-1.0L) / 180.0L);
        EXPECT_NEAR(treb_sincos_degrees(degrees).sin, (double)sinl(radians), 3e-16);
        EXPECT_NEAR(treb_sincos_degrees(degrees).cos, (double)cosl(radians), 3e-16);
    }
    ck_assert_double_eq(treb_sincos_degrees(90.0).cos, 0.0);
    ck_assert_double_eq(treb_sincos_degrees(-180.0).sin, 0.0);
}
END_TEST

START_TEST(arc_tangent_and_cube_root_match_libm) {
    treb_random random = {2};
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        const double x = treb_random_uniform(&random, -1.0, 1.0);
        const double y = treb_random_uniform(&random, -1.0, 1.0);
        const double value = pow(10.0, 12.0 * x);
        EXPECT_NEAR(treb_atan2(y, x), atan2(y, x), 1e-15);
        EXPECT_NEAR(treb_cbrt(value) / cbrt(value), 1.0, 1e-15);
    }
    EXPECT_NEAR(treb_atan2_near(0.0, 1.0, 12.0), 4.0 * acos(-1.0), 1e-14);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, sine_and_cosine_match_libm);
    tcase_add_test(tests, arc_tangent_and_cube_root_match_libm);
}
