// Tables of measured throws, as spreadsheets save them.
#include "format/messages.h"
#include "format/throws/throws_file.h"
#include "support/suite.h"

#include <string.h>

static treb_throws_file file;
static treb_problem problem;

/// Parses `text` for the garden machine, whose pin is at −45.25° and whose stone is 0.16 kg.
static bool parse_text(const char *text, treb_unit_system units) {
    treb_config design;
    ck_assert(treb_preset_config("garden", &design, &problem));
    const treb_throws_defaults defaults = {.design = &design, .units = units};
    return treb_parse_throws_file(text, defaults, &file, &problem);
}

static void expect_parsed(const char *text) {
    EXPECT(parse_text(text, TREB_METRIC), "%s\n%s", text, problem.message);
}

static bool has_note(const char *expected) {
    for (int i = 0; i < TREB_MAX_THROWS_FILE_NOTES; i++) {
        if (strcmp(treb_format_message(file.notes[i], TREB_METRIC).text, expected) == 0)
            return true;
    }
    return false;
}

// In each, the pin at −55° threw 30.48 m in 2.5 s, and the pin at −42.5° threw 45.72 m.
static const char *const equivalent_tables[] = {
    "pin_angle,range,flight_time\n-55,30.48,2.5\n-42.5,45.72,\n",
    "pin_angle;range;flight_time\r\n-55;30,48;2,5\r\n-42,5;45,72;\r\n",
    "pin_angle\trange\tflight_time\r-55\t30,480\t2,5\r-42,5\t45,720",
    "\ufeffsep=|\npin_angle|range|flight_time\n-55|30.48|2.5\n-42.5|45.72\n",
    "\"pin\",\"range\",\"time\"\n\"-55\",\"30,48\",\"2,5\"\n\"-42,5\",\"45,72\",\"\"\n",
    "Release pin (°),Range (ft),Flight time [ms]\n−55,100,2500\n'-42.5,150,n/a\n",
    "PinAngle, Distance in yards, Hang time\n-55, 33 1/3, 0:02.5\n-42.5, 50, -\n",
    "pin_deg,range_ft,time_s\n-55,100,2.5\n-42.5,150\n",
    "pin,range,time\n-55°,100',2.5 s\n-42.5 deg,149' 12\"\n",
    "pin,range,flight_time\n°,cm,s\n-55,3048,2.5\n-42.5,\"4,572\"\n",
    "Prong angle,Range,Flight time\n20,30.48,2.5\n32.5,45.72\n",
    "Range, 9 May;;;\n;;;\n;RANGE;;Pin;Time\n;;;\n;30,48;;-55;2,5\n\n;45,72;;-42,5;\n;;;\n",
    "pin,range,flight_time,notes\n-55,30.48,2.5,\"a, \"\"b\"\"\nc\"\n-42.5,45.72,,max\n",
    "pin,range,flight_time\n-55,30.48,2.5\npin,range,flight_time\n-42.5,45.72\nAverage,38.1\n",
    "range,pin,flight_time\n30.48,-55,2.5\n45.72,-42.5\n76.2,,\nMeasured with a tape\n",
    "range,pin,flight_time,notes\n30.48,-55,2.5,best\n45.72,-42.5\n38.1,,,Mean of both\n",
    "Time,pin,range,flight_time\n14:05,-55,30.48,2.5\n14:20,-42.5,45.72\n14:30,-30,\n",
    "distance,pin,predicted_range,Measured,time\n30,-55,30,30.48,2.5\n45,-42.5,45,45.72\n200,,,\n",
};

START_TEST(every_spelling_of_a_table_gives_the_same_throws) {
    expect_parsed(equivalent_tables[_i]);
    ck_assert_int_eq(file.throw_count, 2);
    EXPECT_NEAR(file.throws[0].config.pin_angle, -55.0, 0.0);
    EXPECT_NEAR(file.throws[0].range, 30.48, 1e-12);
    EXPECT_NEAR(file.throws[0].flight_time, 2.5, 0.0);
    EXPECT_NEAR(file.throws[1].config.pin_angle, -42.5, 0.0);
    EXPECT_NEAR(file.throws[1].range, 45.72, 1e-12);
    ck_assert(isnan(file.throws[1].flight_time));
    EXPECT_NEAR(file.throws[1].config.projectile_mass, 0.16, 0.0);
}
END_TEST

static const struct {
    const char *text, *expected;
} invalid_tables[] = {
    {"", "no column headed range"},
    {"pin,rnage\n-55,30\n", "Is \"rnage\" in row 1 misspelt?"},
    {"PK\3\4", "workbook"},
    {"pin,range\n", "no range of a throw"},
    {"Title\n\npin,range\n-55,3O.5\n", "Row 4, column B (range): range is \"3O.5\""},
    {"pin,range\n-55,abc\n", "Row 2, column B"},
    {"pin,range\n-555,30\n", "Row 2, column A (pin): pin_angle is -555°"},
    {"pin_angel,range\n-55,30\n", "\"pin_angel\" is not a parameter. Did you mean pin_angle?"},
    {"new sling length,range\n1.2,30\n", "Did you mean sling_length?"},
    {"Weight (lb),range\n50,30\n", "could be counterweight_mass or projectile_mass"},
    {"pin,range (kg)\n-55,30\n", "has \"(kg)\" where its unit"},
    {"pin,pin_angle,range\n-55,-55,30\n", "both give pin_angle"},
    {"pin,range\n-55,30,48\n", "Row 2 has \"48\" after the last heading"},
    {"pin,range\n-55,\"1,250\"\n", "could be 1.25 or 1250"},
    {"pin;range\n-55;1.250\n", "could mark decimals or thousands"},
    {"pin,range\n-55,100 ft\n-45,110\n", "Row 3, column B (range): \"110\" has no unit"},
    {"pin,range\n-55,30\n,31\n", "could mean -55° as above or -45.25° as in the design"},
    {"pin,prong,range\n-55,30,30\n", "a prong at 30° is a pin_angle of -45°"},
    {"pin,range,notes\n-55,30,\"open\n-45,31,\n", "Row 2 of the throws opens a quotation mark"},
    {"distance,pin_angle,predicted_range\n30,-55,30.01\n", "This is a range card"},
    {"link_length,range\n9,30\n", "Row 2: The counterweight"},
};

START_TEST(a_faulty_table_is_refused_with_its_cause) {
    EXPECT(!parse_text(invalid_tables[_i].text, TREB_METRIC), "%s", invalid_tables[_i].text);
    EXPECT(strstr(problem.message, invalid_tables[_i].expected), "%s", problem.message);
}
END_TEST

START_TEST(whatever_is_ignored_is_reported) {
    expect_parsed("Date,pin,range,,loss_factor,#sling,hit\n"
                  "9 May,-55,30,windy,2,1.2,ground\n"
                  "9 May,-45,,,,,\n"
                  "9 May,-45,20,,,,wall\n"
                  "9 May,-35,misfire\n"
                  "Total,,50\n");
    ck_assert_int_eq(file.throw_count, 2);
    ck_assert(file.row_numbers[1] == 5 && file.throws[1].range == 0.0);
    ck_assert(file.throws[0].config.loss_factor == 1.0);
    ck_assert(file.throws[0].config.sling_length == 1.35);
    ck_assert(has_note("4 columns are ignored: \"Date\", D, \"#sling\", \"loss_factor\"."));
    ck_assert(has_note("Row 3 of the sheet has no range, and is ignored."));
    ck_assert(has_note("Row 4 of the sheet did not land on the ground, and is ignored."));
    ck_assert(has_note("Row 6 of the sheet is a total or an average, and is ignored."));
}
END_TEST

START_TEST(settings_take_units_words_and_names) {
    expect_parsed("Counterweight;Stone (g);hinged;range\n1.000;1.011;no;20,5\n");
    ck_assert(file.throws[0].config.counterweight_mass == 1000.0);
    ck_assert(file.throws[0].config.projectile_mass == 1.011);
    ck_assert(file.throws[0].config.hinged == 0.0);

    expect_parsed("projectile,range\nGolf ball,40\n");
    ck_assert(file.throws[0].config.drag_model == TREB_DRAG_DIMPLED);
    expect_parsed("projectile,range\nthe green one,40\n");
    ck_assert(has_note("1 column is ignored: \"projectile\"."));

    ck_assert(parse_text("sling_length,range\n4,100\n", TREB_IMPERIAL));
    ck_assert(file.throws[0].config.sling_length == 1.2192 && file.throws[0].range == 30.48);
    ck_assert(has_note("Ranges with no unit are read in ft."));
    ck_assert(parse_text("range\n3\n", TREB_METRIC_DESK) && file.throws[0].range == 3.0);
    expect_parsed("range\n54,8\n");
    ck_assert(file.throws[0].range == 54.8);
}
END_TEST

START_TEST(the_number_of_throws_is_limited) {
    treb_buffer text = {0};
    treb_buffer_printf(&text, "range\n");
    for (int i = 0; i < TREB_MAX_THROWS; i++) {
        treb_buffer_printf(&text, "50\n");
    }
    expect_parsed(text.data);
    ck_assert_int_eq(file.throw_count, 200);
    treb_buffer_printf(&text, "50\n");
    ck_assert(!parse_text(text.data, TREB_METRIC));
    ck_assert_str_eq(problem.message,
                     "There are more than 200 throws. Remove row 202 and those below it.");
    treb_buffer_free(&text);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_spelling_of_a_table_gives_the_same_throws, 0,
                        TREB_COUNT(equivalent_tables));
    tcase_add_loop_test(tests, a_faulty_table_is_refused_with_its_cause, 0,
                        TREB_COUNT(invalid_tables));
    tcase_add_test(tests, whatever_is_ignored_is_reported);
    tcase_add_test(tests, settings_take_units_words_and_names);
    tcase_add_test(tests, the_number_of_throws_is_limited);
}
