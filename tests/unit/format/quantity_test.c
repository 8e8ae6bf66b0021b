// Parsing and formatting of user-entered values.
#include "format/design.h"
#include "format/quantity.h"
#include "format/strings.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *key, *text;
    double value;
} valid_inputs[] = {
    {"long_arm", "6.792 ft", 2.0702016},
    {"long_arm", "6.792ft", 2.0702016},
    {"long_arm", "6.792 FT", 2.0702016},
    {"long_arm", "6.792 feet", 2.0702016},
    {"long_arm", "6 ft 9 in", 2.0574},
    {"long_arm", "6'9\"", 2.0574},
    {"long_arm", "6’ 9”", 2.0574},
    {"long_arm", "6'9", 2.0574},
    {"long_arm", "6'-9\"", 2.0574},
    {"long_arm", "6 ft .5 in", 1.8415},
    {"long_arm", "6'.5\"", 1.8415},
    {"long_arm", "6 ft. 9 in.", 2.0574},
    {"long_arm", "2 m 5 cm", 2.05},
    {"long_arm", "6 1/2 ft", 1.9812},
    {"long_arm", "6-1/2\"", 0.1651},
    {"long_arm", "6 ft 3½ in", 1.9177},
    {"long_arm", "6' 3/4\"", 1.84785},
    {"long_arm", "½", 0.5},
    {"axle_diameter", "3/4 in", 0.01905},
    {"pin_angle", "-52 1/4", -52.25},
    {"sling_length", "21 cm", 0.21},
    {"sling_length", "210mm", 0.21},
    {"sling_length", "0,21", 0.21},
    {"sling_length", "0,210", 0.21},
    {"sling_length", ",21", 0.21},
    {"sling_length", " .21 ", 0.21},
    {"counterweight_mass", "98.09 lb", 44.49287557},
    {"counterweight_mass", "98.09 lbs", 44.49287557},
    {"counterweight_mass", "4 t", 4000},
    {"counterweight_mass", "4 000", 4000},
    {"counterweight_mass", "4\u202f000\u00a0kg", 4000},
    {"counterweight_mass", "4e3", 4000},
    {"counterweight_mass", "4,000.0", 4000},
    {"counterweight_mass", "4.000,5", 4000.5},
    {"counterweight_mass", "+4000\r\n", 4000},
    {"projectile_mass", "46 g", 0.046},
    {"projectile_mass", "1.62 oz", 0.04592623},
    {"projectile_mass", "1 lb 8 oz", 0.680388555},
    {"pin_angle", "−52.25°", -52.25},
    {"pin_angle", "-52.25 deg", -52.25},
    {"wind_speed", "10 mph", 4.4704},
    {"wind_speed", "36 km/h", 10},
    {"gravity", "9.81 m/s²", 9.81},
    {"arm_inertia", "1,000,000 kg·m²", 1e6},
    {"arm_inertia", "100 lb ft^2", 4.21401101},
    {"drag_coefficient", "0", 0},
    {"cocked_angle", "Auto", TREB_AUTO},
    {"hinged", "No", 0},
    {"field", "FLAT", TREB_FIELD_FLAT},
};

START_TEST(valid_input_parses_to_its_base_unit_value) {
    treb_config config = treb_default_config();
    treb_problem problem;
    ck_assert_msg(treb_design_set(&config, valid_inputs[_i].key, valid_inputs[_i].text, &problem),
                  "%s", problem.message);
    EXPECT_NEAR(treb_param_get(treb_param_find(valid_inputs[_i].key), &config),
                valid_inputs[_i].value, 5e-9);
}
END_TEST

static const struct {
    const char *key, *text, *expected_message;
} invalid_inputs[] = {
    {"counterweight_mass", "4,000", "could be 4 or 4000"},
    {"counterweight_mass", "4,000 kg", "could be 4 or 4000"},
    {"long_arm", "8,125", "could be 8.125 or 8125. Write \"8.125\" for the first, or \"8125\" for"},
    {"long_arm", "6 ft 8,125 in", "\"6 ft 8.125 in\" for the first, or \"6 ft 8125 in\" for"},
    {"pin_angle", "-52,250°", "-52.25 or -52250. Write \"-52.25°\" for the first, or \"-52250°\""},
    {"counterweight_mass", "40,00,0", "\"40,00,0\""},
    {"counterweight_mass", "4 00", "\"4 00\""},
    {"long_arm", "3 kg", "long_arm is \"3 kg\", but must be a number from 0.05 m to 20 m"},
    {"long_arm", "", "long_arm is \"\""},
    {"long_arm", "nan", "\"nan\""},
    {"long_arm", "0x10", "\"0x10\""},
    {"long_arm", ".", "\".\""},
    {"long_arm", "auto", "\"auto\""},
    {"long_arm", "9 in 6 ft", "9 in 6 ft"},
    {"long_arm", "1/0", "\"1/0\""},
    {"long_arm", "6 3/2 ft", "6 3/2 ft"},
    {"long_arm", "1/2.5", "1/2.5"},
    {"long_arm", "1e999", "long_arm is inf m"},
    {"long_arm", "0", "long_arm is 0 m, but must be from 0.05 m to 20 m"},
    {"long_arm", "-3", "long_arm is -3 m"},
    {"long_arm", "a\nb\xff", "\"a?b?\""},
    {"hinged", "maybe", "true or false"},
    {"field", "moon", "stormwind or flat"},
    {"seed", "1.5", "whole number"},
    {"sling_lenght", "3", "Did you mean sling_length?"},
    {"sling", "3", "Did you mean sling_length?"},
};

START_TEST(invalid_input_fails_and_leaves_the_config_unchanged) {
    treb_config config = treb_default_config();
    const uint64_t initial_hash = simulate_result(&config).hash;
    treb_problem problem;
    ck_assert(!treb_design_set(&config, invalid_inputs[_i].key, invalid_inputs[_i].text, &problem));
    ck_assert_msg(strstr(problem.message, invalid_inputs[_i].expected_message), "%s",
                  problem.message);
    ck_assert_uint_eq(simulate_result(&config).hash, initial_hash);
}
END_TEST

START_TEST(random_text_is_rejected_or_within_limits) {
    static const char *const tokens[] = {"1",  "000", ",",  ".", " ",    "-", "e", "'",
                                         "\"", "ft",  "kg", "°", "\xe2", "9", "/", "½"};
    treb_random random = {3};
    int accepted_count = 0;
    for (int trial = 0; trial < 30000; trial++) {
        char text[64] = "";
        for (int i = 0; i <= trial % 7; i++) {
            const char *next = tokens[(int)treb_random_uniform(&random, 0, TREB_COUNT(tokens))];
            memcpy(&text[strlen(text)], next, strlen(next) + 1);
        }
        treb_config config = treb_default_config();
        treb_problem problem;
        accepted_count +=
            treb_design_set(&config, treb_params[trial % TREB_PARAM_COUNT].key, text, &problem);
        EXPECT(treb_config_check(&config, &problem), "\"%s\": %s", text, problem.message);
    }
    ck_assert_int_gt(accepted_count, 300);
}
END_TEST

/// Each unit is `factor` × 10^`exponent` of the base unit, by its definition.
static const struct {
    const char *symbol, *base;
    long long factor;
    int exponent;
} exact_units[] = {
    {"cm", "m", 1, -2},        {"mm", "m", 1, -3},         {"ft", "m", 3048, -4},
    {"in", "m", 254, -4},      {"yd", "m", 9144, -4},      {"g", "kg", 1, -3},
    {"t", "kg", 1, 3},         {"lb", "kg", 45359237, -8}, {"oz", "kg", 28349523125, -12},
    {"mph", "m/s", 44704, -5}, {"ft/s", "m/s", 3048, -4},  {"ft/s2", "m/s²", 3048, -4},
    {"kN", "N", 1, 3},         {"kgf", "N", 980665, -5},
};

// The expected value is an integer product, which strtod() rounds once.
START_TEST(a_converted_decimal_is_the_double_nearest_to_its_exact_value) {
    const treb_param param = {.key = "value", .unit = exact_units[_i].base, .limits = {0, 1e9}};
    for (int hundredths = 1; hundredths < 3000; hundredths++) {
        const treb_string text = treb_format_string("%d.%02d %s", hundredths / 100,
                                                    hundredths % 100, exact_units[_i].symbol);
        const treb_string expected = treb_format_string(
            "%llde%d", hundredths * exact_units[_i].factor, exact_units[_i].exponent - 2);
        double value = 0.0;
        treb_parse_quantity(&param, text.text, treb_get_unit(param.unit), &value,
                            &(treb_problem){0});
        EXPECT(value == strtod(expected.text, NULL), "%s is %.17g", text.text, value);
    }
}
END_TEST

START_TEST(a_design_file_has_no_conversion_rounding_error) {
    treb_design design = treb_make_design(treb_presets);
    treb_buffer file = {0};
    treb_problem problem;
    ck_assert(treb_design_set(&design.config, "long_arm", "5.2 ft", &problem) &&
              treb_design_set(&design.config, "sling_length", "1 m 14 cm", &problem) &&
              treb_design_set(&design.config, "short_arm", "1 7/50", &problem));
    treb_design_write_file(&design, &file);
    ck_assert_msg(strstr(file.data, "\"long_arm\": 1.58496,") &&
                      strstr(file.data, "\"sling_length\": 1.14,") &&
                      strstr(file.data, "\"short_arm\": 1.14,"),
                  "%s", file.data);
    treb_buffer_free(&file);
}
END_TEST

START_TEST(measurements_keep_their_digits_at_any_scale) {
    ck_assert_str_eq(treb_format_measure(215.678, 4, "m").text, "215.7 m");
    ck_assert_str_eq(treb_format_measure(0.0123456, 3, "m").text, "0.0123 m");
    ck_assert_str_eq(treb_format_measure(129116.4, 3, "N").text, "129116 N");
    ck_assert_str_eq(treb_format_measure(-1e-13, 3, "°").text, "0°");
    // A stored 1e999 parses to INFINITY.
    ck_assert_str_eq(treb_format_measure(INFINITY, 3, "m").text, "–");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, valid_input_parses_to_its_base_unit_value, 0,
                        TREB_COUNT(valid_inputs));
    tcase_add_loop_test(tests, invalid_input_fails_and_leaves_the_config_unchanged, 0,
                        TREB_COUNT(invalid_inputs));
    tcase_add_test(tests, random_text_is_rejected_or_within_limits);

    tcase_add_loop_test(tests, a_converted_decimal_is_the_double_nearest_to_its_exact_value, 0,
                        TREB_COUNT(exact_units));
    tcase_add_test(tests, a_design_file_has_no_conversion_rounding_error);
    tcase_add_test(tests, measurements_keep_their_digits_at_any_scale);
}
