// Lesson files that users write: every analysis with every plot and placeholder, and their limits.
#include "room/lesson/lesson_file.h"
#include "support/page_queries.h"
#include "support/sample_options.h"

static treb_status send_lesson(const char *file) {
    treb_buffer command = {0};
    cJSON *json = treb_json_make_message("lesson");
    treb_json_put(json, "text", treb_json_make_string(file));
    treb_json_write(json, &command);
    const treb_status status = post_command(0.0, command.data);
    treb_buffer_free(&command);
    return status;
}

/// `study` holds the members of the study named s, and `reveal` the items of the reveal.
static treb_buffer make_lesson_file(const char *study, const char *reveal) {
    treb_buffer file = {0};
    treb_buffer_printf(&file,
                       "{\"title\":\"t\",\"question\":\"q\",\"setup\":{\"preset\":\"loose\"},"
                       "\"unlocked\":[],\"studies\":{\"s\":{%s}},\"reveal\":[%s]}",
                       study, reveal);
    return file;
}

/// Starts the lesson of make_lesson_file(), reveals it, and returns its page.
static const cJSON *reveal_lesson(const char *study, const char *reveal) {
    treb_buffer file = make_lesson_file(study, reveal);
    ck_assert_msg(send_lesson(file.data) == TREB_OK, "%s", treb_json_get_string(reply, "message"));
    treb_buffer_free(&file);
    expect_accepted(0.0, "{'type':'reveal'}");
    return receive_messages(&session, "page", NULL);
}

static treb_string make_study(const treb_analysis *analysis) {
    return treb_format_string("\"analysis\":\"%s\"%s", analysis->name,
                              make_sample_options(analysis).text);
}

/// Returns the block after the heading "The reveal".
static const cJSON *get_first_reveal_block(const cJSON *page) {
    return cJSON_GetArrayItem(treb_json_get_member(page, "blocks"), 3);
}

/// Returns the plots of `analysis` that are listed in docs/lessons.md.
static const char *get_documented_plots(const char *analysis) {
    static const char *const plots[][2] = {
        {"survey", " range speed angle range_by_angle speed_by_angle "},
        {"ledger", " energy whip "},
        {"loads", " axle bending tension "},
        {"shoot", " path plan "},
        {"sweep", " range "},
        {"scatter", " landings face "},
    };
    for (int i = 0; i < TREB_COUNT(plots); i++) {
        if (strcmp(plots[i][0], analysis) == 0) return plots[i][1];
    }
    return "";
}

START_TEST(every_plot_of_every_analysis_is_drawn_or_replaced_by_a_warning) {
    const treb_analysis *analysis = treb_analyses[_i];
    treb_buffer reveal = {0};
    for (int i = 0; treb_get_plot_kind(i); i++) {
        treb_buffer_printf(&reveal, "{\"plot\":\"%s\",\"of\":[\"s\",\"shots\"]},",
                           treb_get_plot_kind(i)->name);
    }
    treb_buffer_printf(&reveal, "{\"table\":\"s\"}");
    const cJSON *block =
        get_first_reveal_block(reveal_lesson(make_study(analysis).text, reveal.data));
    treb_buffer_free(&reveal);

    for (int i = 0; treb_get_plot_kind(i); i++, block = block->next) {
        const char *name = treb_get_plot_kind(i)->name;
        const bool is_documented =
            strstr(get_documented_plots(analysis->name), treb_format_string(" %s ", name).text);
        const bool has_warning =
            treb_json_member_equals(block, "kind", "warning") && contains_text(block, name);
        EXPECT(treb_json_member_equals(block, "kind", "plot") || (has_warning && !is_documented),
               "%s of %s", name, analysis->name);
    }
    const cJSON *first_row = cJSON_GetArrayItem(treb_json_get_member(block, "rows"), 0);
    EXPECT(cJSON_GetArraySize(first_row) > 1 || analysis == &treb_cliffs_analysis, // No cliffs.
           "%s has an empty table", analysis->name);
}
END_TEST

START_TEST(every_number_in_the_json_of_an_analysis_is_a_placeholder) {
    const treb_string study = make_study(treb_analyses[_i]);
    expect_accepted(0.0, "{'type':'config','preset':'loose'}");
    expect_accepted(0.0, treb_format_string("{'type':'analyse',%s}", study.text).text);
    treb_buffer paragraph = {0};
    const cJSON *member = NULL;
    treb_buffer_printf(&paragraph, "\"{s.missing} {missing.range} {} {.};");
    cJSON_ArrayForEach (member, reply) {
        if (cJSON_IsNumber(member))
            treb_buffer_printf(&paragraph, " %s={s.%s}", member->string, member->string);
    }
    treb_buffer_printf(&paragraph, "\"");
    const char *text = treb_json_get_string(
        get_first_reveal_block(reveal_lesson(study.text, paragraph.data)), "text");
    treb_buffer_free(&paragraph);
    ck_assert_msg(strncmp(text, "? ? ? ?; ", 9) == 0, "%s", text);
    ck_assert_msg(!strstr(text, "=?") && !strstr(text, "=–"), "%s", text);
}
END_TEST

static const struct {
    const char *options, *expected_text;
} sweeps[] = {
    {"\"counterweight_mass=100:400:7\"", "against Counterweight (kg)"},
    {"\"pin_angle=-60:-20:5\"", "against Release pin"},
    {"[\"long_arm=2.5:3:2\",\"sling_length=3:4:3\"]", "against Long arm (m) and Sling (m)"},
    {"\"long_arm=3:3:1\"", "cannot give"},
    {"[\"long_arm=2.5:3:2\",\"sling_length=3:4:3\"],\"top\":2", "cannot give"},
    {"[\"long_arm=2.5:3:2\",\"sling_length=3:4:2\",\"arm_mass=5:6:2\"]", "cannot give"},
};

START_TEST(the_range_plot_of_a_sweep_has_its_varied_parameters_as_axes) {
    const cJSON *page = reveal_lesson(
        treb_format_string("\"analysis\":\"sweep\",\"vary\":%s", sweeps[_i].options).text,
        "{\"plot\":\"range\",\"of\":[\"s\",\"s\"]}");
    const cJSON *block = get_first_reveal_block(page);
    ck_assert_msg(strstr(treb_json_get_string(block, "text"), sweeps[_i].expected_text), "%s",
                  treb_json_get_string(block, "text"));
    ck_assert(treb_json_member_equals(block->next, "kind", "buttons"));
}
END_TEST

START_TEST(a_long_table_is_truncated_with_a_note) {
    const cJSON *table = get_first_reveal_block(reveal_lesson(
        "\"analysis\":\"sweep\",\"vary\":\"pin_angle=-60:-20:1500\"", "{\"table\":\"s\"}"));
    ck_assert_int_eq(cJSON_GetArraySize(treb_json_get_member(table, "rows")), 1 + 1441);
    ck_assert(contains_text(table->next, "first 1441 of 1500 rows"));
}
END_TEST

START_TEST(an_oversized_study_is_rejected_unless_it_is_loaded_from_the_store) {
    treb_buffer file =
        make_lesson_file("\"analysis\":\"sweep\",\"vary\":\"pin_angle=-60:-20:1000000\"", "\"p\"");
    ck_assert_int_eq(send_lesson(file.data), TREB_ERR_RANGE);
    ck_assert(contains_text(reply, "1000000 shots, but may have at most 40401"));

    treb_lesson *lesson = treb_lesson_create_unchecked(cJSON_Parse(file.data), &(treb_problem){0});
    ck_assert_ptr_nonnull(lesson);
    treb_lesson_destroy(lesson);
    treb_buffer_free(&file);
}
END_TEST

/// Invalid UTF-8, as it appears in a JSON string of a command.
static const char *const invalid_encodings[] = {
    "caf\xe9",    // Latin-1, sent raw.
    "c\\u0000a",  // UTF-16, decoded as UTF-8 and escaped.
    "caf\\udce9", // Latin-1, as Python's surrogateescape decodes it.
    "\xed\xa0\x80",
};

START_TEST(a_file_that_is_not_utf8_gets_the_message_of_the_command_line) {
    post_command(0.0,
                 treb_format_string(
                     "{'type':'lesson','id':7,'text':'{\\'title\\':\\'%s\\',\\'question\\':\\'\\',"
                     "\\'setup\\':{},\\'unlocked\\':[],\\'reveal\\':[]}'}",
                     invalid_encodings[_i])
                     .text);
    ck_assert_str_eq(treb_json_get_string(reply, "message"), "The lesson is not UTF-8 text.");
    ck_assert_double_eq(treb_json_get_number(reply, "id"), 7);
    post_command(
        0.0,
        treb_format_string("{'type':'open','text':'{\\'%s\\':1}'}", invalid_encodings[_i]).text);
    ck_assert_str_eq(treb_json_get_string(reply, "message"), "The design is not UTF-8 text.");
}
END_TEST

START_TEST(a_surrogate_pair_and_an_escaped_backslash_are_valid_text) {
    expect_accepted(0.0,
                    "{'type':'lesson','text':'{\\'title\\':\\'\\ud83c\\udff0 \\\\\\\\u0000\\',"
                    "\\'question\\':\\'\\',\\'setup\\':{},\\'unlocked\\':[],\\'reveal\\':[]}'}");
    ck_assert_str_eq(treb_json_get_string(treb_json_get_member(reply, "lesson"), "title"),
                     "🏰 \\u0000");
}
END_TEST

void add_tests(TCase *tests) {
    int analysis_count = 0;
    while (treb_analyses[analysis_count]) {
        analysis_count++;
    }
    tcase_add_checked_fixture(tests, open_session, close_session);
    tcase_add_loop_test(tests, every_plot_of_every_analysis_is_drawn_or_replaced_by_a_warning, 0,
                        analysis_count);
    tcase_add_loop_test(tests, every_number_in_the_json_of_an_analysis_is_a_placeholder, 0,
                        analysis_count);
    tcase_add_loop_test(tests, the_range_plot_of_a_sweep_has_its_varied_parameters_as_axes, 0,
                        TREB_COUNT(sweeps));
    tcase_add_test(tests, a_long_table_is_truncated_with_a_note);
    tcase_add_test(tests, an_oversized_study_is_rejected_unless_it_is_loaded_from_the_store);
    tcase_add_loop_test(tests, a_file_that_is_not_utf8_gets_the_message_of_the_command_line, 0,
                        TREB_COUNT(invalid_encodings));
    tcase_add_test(tests, a_surrogate_pair_and_an_escaped_backslash_are_valid_text);
}
