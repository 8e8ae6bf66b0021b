// Numbers, unit words and tables of throws in the shipped languages.
#include "format/design_url.h"
#include "format/quantity.h"
#include "format/throws/throws_file.h"
#include "proto/catalogues.h"
#include "support/suite.h"

#include <string.h>

static treb_problem problem;

/// Returns NaN if `text` is refused.
static double parse_value(const char *key, const char *text) {
    const treb_param *param = treb_param_find(key);
    double value = NAN;
    return treb_parse_quantity(param, text, treb_get_unit(param->unit), &value, &problem) ? value
                                                                                          : NAN;
}

#define MASS "counterweight_mass"

static const struct {
    const char *tag, *key, *text;
    double expected;
} typed_values[] = {
    {"de", MASS, "8,125", 8.125},
    {"de", MASS, "8.125", NAN},
    {"de", MASS, "8.5", 8.5},
    {"de", MASS, "0.125", 0.125},
    {"de", MASS, "1.250,5", 1250.5},
    {"de", MASS, "1,250.5", 1250.5},
    {"de-AT", MASS, "4,000", 4},
    {"de", MASS, "2,5 Tonnen", 2500},
    {"de", "long_arm", "2 Meter 5 cm", 2.05},
    {"de", "pin_angle", "-52,25 Grad", -52.25},
    {"de", "cocked_angle", "auto", TREB_AUTO},
    {"de", "wheeled", "Ja", 1},
    {"de", MASS, "3 Pfund", NAN},
    {"de-CH", MASS, "8.125", 8.125},
    {"de-CH", MASS, "1’250.5", 1250.5},
    {"es", MASS, "8,125 kilogramos", 8.125},
    {"es-AR", MASS, "4.000", NAN},
    {"es", "long_arm", "8'5", NAN},
    {"es", "long_arm", "6'9\"", 2.0574},
    {"es-MX", MASS, "8.125", 8.125},
    {"es-419", MASS, "4,000", NAN},
    {"fr", MASS, "1\u202f250,5", 1250.5},
    {"fr", MASS, "8.125", 8.125},
    {"fr_CA.UTF-8", "long_arm", "2,125 mètres", 2.125},
};

START_TEST(typed_values_follow_the_language) {
    treb_use_language(treb_find_language(typed_values[_i].tag));
    const double value = parse_value(typed_values[_i].key, typed_values[_i].text);
    EXPECT(is_same_value(value, typed_values[_i].expected), "%s in %s is %g", typed_values[_i].text,
           typed_values[_i].tag, value);
}
END_TEST

START_TEST(an_ambiguous_number_is_refused_with_a_spelling_for_each_reading) {
    treb_use_language(treb_find_language("de"));
    ck_assert(isnan(parse_value(MASS, "1.125 t")));
    ck_assert_ptr_nonnull(
        strstr(problem.message, "Write \"1,125 t\" for the first, or \"1125 t\""));
}
END_TEST

START_TEST(a_displayed_value_parses_as_the_same_value) {
    static const char *const tags[] = {"en", "de", "de-CH", "es", "es-MX", "fr", "en-XA"};
    static const double values[] = {0.125, 1.125, 12.375, 125.125, 4000, 1250.5};
    const treb_param *cocked_angle = treb_param_find("cocked_angle");
    for (int i = 0; i < TREB_COUNT(tags); i++) {
        treb_use_language(treb_find_language(tags[i]));
        for (int j = 0; j < TREB_COUNT(values); j++) {
            const treb_short_string text = treb_format_setting_in(treb_get_unit("kg"), values[j]);
            EXPECT(parse_value(MASS, text.text) == values[j], "%s in %s", text.text, tags[i]);
        }
        const treb_short_string word = treb_format_param_value(cocked_angle, TREB_AUTO);
        EXPECT(parse_value("cocked_angle", word.text) == TREB_AUTO, "%s in %s", word.text, tags[i]);
    }
}
END_TEST

START_TEST(a_german_percentage_has_a_no_break_space) {
    const treb_message message = TREB_MESSAGE("{1}", TREB_FIXED(87.25, 2, "%"));
    ck_assert_str_eq(treb_format_message(message, TREB_METRIC).text, "87.25%");
    treb_use_language(treb_find_language("de"));
    ck_assert_str_eq(treb_format_message(message, TREB_METRIC).text, "87,25\u00a0%");
    ck_assert_str_eq(treb_format_measure(87.25, 4, "%").text, "87,25\u00a0%");
}
END_TEST

START_TEST(a_link_has_decimal_points_in_any_language) {
    static const char url[] = "/#preset=garden&sling_length=1.375&cocked_angle=auto";
    treb_design design;
    treb_buffer written = {0};
    treb_use_language(treb_find_language("en-XA"));
    ck_assert(treb_design_parse(&design, url, strlen(url), &problem));
    treb_design_write_url(&design, &written);
    ck_assert_ptr_nonnull(strstr(written.data, "&sling_length=1.375&"));
    ck_assert_ptr_nonnull(strstr(written.data, "&cocked_angle=auto&"));
    treb_buffer_free(&written);
}
END_TEST

static const struct {
    const char *text;
    double expected_range;
} german_tables[] = {
    {"pin_angle;range\n-55;30,125\n", 30.125},
    {"pin_angle,range\n-55,30.125\n", 30.125},
    {"pin_angle\trange\n-55\t30,125\n", 30.125},
    {"pin_angle\trange\n-55\t30.125\n", NAN},
    {"pin_angle\trange\n-55.5\t30.125\n", 30.125},
    {"Weite (Meter)\n30,125\n", 30.125},
    {"Weite\n30.125\n", NAN},
    {"Dornwinkel;Wurfweite in cm\n-55;3012,5\n", 30.125},
};

START_TEST(a_table_of_throws_is_read_in_german) {
    static treb_throws_file file;
    treb_config design;
    ck_assert(treb_preset_config("garden", &design, &problem));
    treb_use_language(treb_find_language("de"));
    const bool is_parsed = treb_parse_throws_file(
        german_tables[_i].text, (treb_throws_defaults){.design = &design}, &file, &problem);
    EXPECT(is_same_value(is_parsed ? file.throws[0].range : NAN, german_tables[_i].expected_range),
           "%s", german_tables[_i].text);
}
END_TEST

/// The lookup is a binary search, so this fails if gettext sorts in another order.
START_TEST(every_entry_of_every_catalogue_is_found) {
    for (int i = 1; treb_get_offered_language(i); i++) {
        treb_use_language(treb_get_offered_language(i));
        const treb_translations *table = treb_get_language()->translations;
        for (const treb_translation *entry = table->entries;
             entry < &table->entries[table->entry_count]; entry++) {
            treb_buffer id = {0};
            if (entry->context) treb_buffer_printf(&id, "%s\004", entry->context);
            treb_buffer_printf(&id, "%s", entry->id);
            EXPECT(!entry->forms[0] || treb_translate(id.data) == entry->forms, "%s", id.data);
            treb_buffer_free(&id);
        }
    }
}
END_TEST

static void use_english(void) {
    treb_use_language(NULL);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, use_english);
    tcase_add_loop_test(tests, typed_values_follow_the_language, 0, TREB_COUNT(typed_values));
    tcase_add_test(tests, an_ambiguous_number_is_refused_with_a_spelling_for_each_reading);
    tcase_add_test(tests, a_displayed_value_parses_as_the_same_value);
    tcase_add_test(tests, a_german_percentage_has_a_no_break_space);
    tcase_add_test(tests, a_link_has_decimal_points_in_any_language);
    tcase_add_loop_test(tests, a_table_of_throws_is_read_in_german, 0, TREB_COUNT(german_tables));
    tcase_add_test(tests, every_entry_of_every_catalogue_is_found);
}
