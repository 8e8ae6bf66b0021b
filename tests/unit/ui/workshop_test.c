// The workshop's pages, unit systems and the built-in lessons, as one session receives them.
#include "format/design.h"
#include "room/lesson/lesson_file.h"
#include "support/page_queries.h"
#include "ui/hud/readouts.h"

#include <string.h>

START_TEST(page_jobs_run_only_for_an_open_page_and_the_newest_config) {
    send_command(&session, "{'type':'config','preset':'loose'}");
    ck_assert_int_eq(run_pending_jobs(0.0), 0);

    send_command(&session, "{'type':'view','page':'dial'}");
    for (int step = 0; step < 20; step++) {
        send_command(&session, treb_format_string("{'type':'config','values':{'sling_length':%g}}",
                                                  3.9 - 0.1 * step)
                                   .text);
    }
    ck_assert_int_eq(run_pending_jobs(0.0), 1);
    const cJSON *page = receive_messages(&session, "page", NULL);
    ck_assert(contains_text(find_block(page, "table"), "-36.8")); // The 2 m sling's cliff.
    ck_assert(contains_text(find_block(page, "plot"), "backward"));

    send_command(&session, "{'type':'fire'}");
    ck_assert_ptr_null(receive_messages(&session, "page", NULL));
}
END_TEST

START_TEST(a_newer_analysis_replaces_an_older_one) {
    send_command(&session, "{'type':'analyse','analysis':'survey','id':1}");
    ck_assert(!treb_session_has_pending_reply(&session));
    send_command(&session, "{'type':'analyse','analysis':'ledger','id':2}");
    treb_buffer transcript = {0};
    const cJSON *answer = receive_messages(&session, "analysis", &transcript);
    ck_assert(treb_json_member_equals(answer, "analysis", "ledger") &&
              treb_json_get_number(answer, "id") == 2);
    ck_assert(strstr(transcript.data, "\"replaced\"") && !strstr(transcript.data, "\"survey\""));
    treb_buffer_free(&transcript);
}
END_TEST

START_TEST(a_cancelled_analysis_gets_a_reply_even_if_another_follows_at_once) {
    send_command(&session, "{'type':'analyse','analysis':'survey','id':1}");
    send_command(&session, "{'type':'cancel'}");
    send_command(&session, "{'type':'analyse','analysis':'ledger','id':2}");
    ck_assert_double_eq(treb_json_get_number(receive_messages(&session, "error", NULL), "id"), 1);
}
END_TEST

START_TEST(best_pin_fails_if_the_config_changes_during_its_job) {
    send_command(&session, "{'type':'best_pin'}");
    ck_assert(treb_session_has_pending_reply(&session));
    expect_accepted(0.0, "{'type':'config','preset':'desk'}");
    ck_assert(contains_text(receive_messages(&session, "error", NULL), "changed the machine"));
    expect_accepted(0.0, "{'type':'config'}");
    ck_assert_double_eq(treb_json_get_number(treb_json_get_member(reply, "config"), "pin_angle"),
                        -42.25);
}
END_TEST

static void expect_shapes_in_bounds(const cJSON *plot) {
    const cJSON *shape = NULL;
    cJSON_ArrayForEach (shape, treb_json_get_member(plot, "shapes")) {
        int index = 0;
        const cJSON *number = NULL;
        cJSON_ArrayForEach (number, treb_json_get_member(shape, "points")) {
            const double max_size = treb_json_get_number(plot, index++ % 2 ? "height" : "width");
            EXPECT(cJSON_IsNumber(number) && number->valuedouble >= 0 &&
                       number->valuedouble <= max_size,
                   "%s", cJSON_PrintUnformatted(shape));
        }
    }
}

START_TEST(every_page_of_a_random_config_has_a_plot_in_bounds_or_a_warning) {
    static const char *const pages[] = {"dial", "aim", "energy", "loads"};
    treb_random random = {(uint64_t)_i};
    for (int machine = 0; machine < 8; machine++) {
        const treb_config config =
            machine % 2 ? sample_buildable_config(&random) : sample_any_config(&random, true);
        treb_buffer command = {0};
        treb_buffer_printf(&command, "{'type':'config','values':");
        treb_json_write(treb_make_config_json(&config), &command);
        treb_buffer_printf(&command, "}");
        post_command(0.0, command.data);
        treb_buffer_free(&command);
        for (int i = 0; i < TREB_COUNT(pages); i++) {
            send_command(&session,
                         treb_format_string("{'type':'view','page':'%s','units':'%s'}", pages[i],
                                            treb_get_unit_system_name((treb_unit_system)(_i % 2)))
                             .text);
            const cJSON *page = receive_messages(&session, "page", NULL);
            EXPECT(find_block(page, "plot") || find_block(page, "warning"), "%s", pages[i]);
            for (const cJSON *block = find_block(page, "plot"); block; block = block->next) {
                expect_shapes_in_bounds(block);
            }
        }
    }
}
END_TEST

static const cJSON *get_slider(const cJSON *state, const char *key) {
    return treb_json_get_member(treb_json_get_member(state, "sliders"), key);
}

START_TEST(imperial_units_change_only_the_display_of_one_session) {
    expect_accepted(0.0, "{'type':'config','preset':'loose'}");
    send_command(&session, "{'type':'view','units':'imperial'}");
    const cJSON *state = receive_messages(&session, "state", NULL);
    ck_assert(cJSON_Compare(treb_json_get_member(state, "config"),
                            treb_json_get_member(reply, "config"), true));
    ck_assert_str_eq(treb_json_get_string(get_slider(state, "long_arm"), "text"), "9.84252");
    ck_assert_str_eq(treb_json_get_string(get_slider(state, "counterweight_mass"), "unit"), "lb");
    ck_assert(contains_text(treb_json_get_member(state, "panels"), "659.7 ft")); // 201.08 m.
    ck_assert(!contains_text(treb_json_get_member(state, "panels"), " m\""));

    send_command(
        &session,
        "{'type':'config','units':'imperial','values':{'sling_length':'10.35','wind_speed':10}}");
    state = receive_messages(&session, "state", NULL);
    ck_assert_str_eq(treb_json_get_string(get_slider(state, "sling_length"), "text"), "10.35");
    expect_accepted(0.0, "{'type':'config'}");
    ck_assert_str_eq(treb_json_get_string(get_slider(reply, "sling_length"), "text"), "3.15468");
    ck_assert_str_eq(treb_json_get_string(get_slider(reply, "wind_speed"), "text"), "4.4704");

    send_command(&session, "{'type':'config','units':'imperial','values':{'axle_height':5}}");
    ck_assert(contains_text(receive_messages(&session, "error", NULL), "5 ft (1.524 m)"));
}
END_TEST

START_TEST(imperial_slider_units_are_the_same_for_every_preset) {
    send_command(&session, "{'type':'view','units':'imperial'}");
    expect_accepted(
        0.0, treb_format_string("{'type':'config','preset':'%s'}", treb_presets[_i].name).text);
    const cJSON *state = receive_messages(&session, "state", NULL);
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        const cJSON *slider = get_slider(state, param->key);
        if (strcmp(param->unit, "m") == 0) ck_assert(treb_json_member_equals(slider, "unit", "ft"));
        if (strcmp(param->unit, "kg") == 0)
            ck_assert(treb_json_member_equals(slider, "unit", "lb"));
    }
}
END_TEST

/// Formats `joules` with the number formats of `system`, as a viewer does.
static treb_string format_energy(const char *system, double joules) {
    treb_buffer text = {0};
    treb_json_write(treb_make_number_formats_json(), &text);
    cJSON *formats = cJSON_Parse(text.data);
    treb_buffer_free(&text);
    const cJSON *format = treb_json_get_member(treb_json_get_member(formats, system), "J")->child;
    while (format->child->valuedouble <= joules) {
        format = format->next;
    }
    const treb_string string =
        treb_format_string("%.*f%s", cJSON_GetArrayItem(format, 2)->valueint,
                           joules * cJSON_GetArrayItem(format, 1)->valuedouble,
                           cJSON_GetArrayItem(format, 3)->valuestring);
    cJSON_Delete(formats);
    return string;
}

START_TEST(foot_pounds_have_no_prefix_below_100000) {
    const double foot_pound = 1.3558179483; // [J]
    ck_assert_str_eq(format_energy("imperial", 6900.0 * foot_pound).text, "6900 ft·lbf");
    ck_assert_str_eq(format_energy("imperial", 133000.0 * foot_pound).text, "133k ft·lbf");
    ck_assert_str_eq(format_energy("metric", 9350.0).text, "9.35 kJ");
}
END_TEST

static const char *const open_virtual_trebuchet =
    "{'type':'open','id':1,'text':'?inertiaArm=64.76&pivotToArmCG=2.52&releaseAngle=45'}";

// At 45° this machine throws 266 ft, and at its best pin 280 ft.
START_TEST(advice_reports_the_best_angle_only_near_maximum_range) {
    send_command(&session, open_virtual_trebuchet);
    ck_assert(contains_text(receive_messages(&session, "state", NULL),
                            "early, at 45°, so raise the pin"));
    send_command(&session, "{'type':'best_pin'}");
    ck_assert(contains_text(receive_messages(&session, "state", NULL), "34°, near the best angle"));
}
END_TEST

START_TEST(the_import_note_is_sent_once_and_not_as_a_warning) {
    send_command(&session, open_virtual_trebuchet);
    ck_assert(contains_text(receive_messages(&session, "done", NULL), "no friction"));

    send_command(&session, "{'type':'view','page':'design'}");
    receive_messages(&session, "", NULL);
    send_command(&session, open_virtual_trebuchet);
    treb_buffer transcript = {0};
    ck_assert_ptr_null(find_block(receive_messages(&session, "page", &transcript), "warning"));
    const char *const phrase = "no friction";
    int count = 0;
    for (size_t offset = 0; offset + strlen(phrase) <= transcript.size; offset++) {
        count += memcmp(&transcript.data[offset], phrase, strlen(phrase)) == 0;
    }
    ck_assert_int_eq(count, 1);
    treb_buffer_free(&transcript);
}
END_TEST

START_TEST(every_lesson_reveals_a_plot_and_expands_all_placeholders) {
    int count = 0;
    for (const treb_embedded_file *file = treb_lesson_files; file->name; file++, count++) {
        expect_accepted(0.0, treb_format_string("{'type':'lesson','lesson':'%s'}",
                                                treb_get_lesson_key(file).text)
                                 .text);
        ck_assert_ptr_null(find_block(receive_messages(&session, "page", NULL), "plot"));
        expect_accepted(0.0, "{'type':'reveal'}");
        const cJSON *page = receive_messages(&session, "page", NULL);
        ck_assert_msg(find_block(page, "plot") && !find_block(page, "warning"), "%s", file->name);
        ck_assert_msg(!contains_text(page, " ?") && !contains_text(page, " –"),
                      "%s has an unexpanded placeholder", file->name);
    }
    ck_assert_int_eq(count, 10);
}
END_TEST

static const char *const forbidden_commands[] = {
    "{'type':'config','values':{'counterweight_mass':600}}",
    "{'type':'config','values':{'pin_angle':-40,'traverse':1},'fit':true}",
    "{'type':'config','preset':'loose'}",
    "{'type':'open','text':'#preset=loose'}",
    "{'type':'best_pin'}",
    "{'type':'analyse','analysis':'shoot'}",
};

START_TEST(a_lesson_rejects_commands_that_its_rules_forbid) {
    expect_accepted(0.0, "{'type':'lesson','lesson':'pin'}");
    ck_assert_int_eq(post_command(0.0, forbidden_commands[_i]), TREB_ERR_LOCKED);
    expect_accepted(0.0, "{'type':'config'}");
    ck_assert_double_eq(treb_json_get_number(treb_json_get_member(reply, "config"), "pin_angle"),
                        -15);
}
END_TEST

START_TEST(no_message_depends_on_a_hidden_prediction) {
    treb_buffer transcript[2] = {{0}};
    for (int i = 0; i < 2; i++) {
        expect_accepted(0.0, "{'type':'lesson','lesson':'pin'}");
        expect_accepted(0.0, i == 0 ? "{'type':'config','values':{'pin_angle':-88}}"
                                    : "{'type':'config','values':{'pin_angle':-33}}");
        receive_messages(&session, "", &transcript[i]);
        send_command(&session, "{'type':'view','page':'aim'}");
        receive_messages(&session, "", &transcript[i]);
        close_session();
        open_session();
    }
    ck_assert_uint_eq(transcript[0].size, transcript[1].size);
    for (size_t offset = 0; offset < transcript[0].size; offset++) {
        const bool is_pin = transcript[0].data[offset] == '8' && transcript[1].data[offset] == '3';
        EXPECT(is_pin || transcript[0].data[offset] == transcript[1].data[offset],
               "byte %zu differs", offset);
    }
    treb_buffer_free(&transcript[0]);
    treb_buffer_free(&transcript[1]);
}
END_TEST

static bool fire_and_check_revealed(double pin) {
    expect_accepted(0.0,
                    treb_format_string("{'type':'config','values':{'pin_angle':%g}}", pin).text);
    expect_accepted(0.0, "{'type':'reset'}");
    expect_accepted(0.0, "{'type':'fire'}");
    expect_accepted(0.0, "{'type':'step','seconds':60}");
    return cJSON_IsTrue(treb_json_get_member(treb_json_get_member(reply, "lesson"), "revealed"));
}

START_TEST(a_hit_reveals_the_lesson_and_leaving_restores_the_saved_design) {
    expect_accepted(0.0, "{'type':'config','preset':'garden','values':{'long_arm':1.6}}");
    expect_accepted(0.0, "{'type':'lesson','lesson':'hinge'}");
    expect_accepted(0.0, "{'type':'lesson','lesson':'pin'}");
    for (int shot = 0; shot < 45; shot++) {
        ck_assert(!fire_and_check_revealed(-52.25));
    }
    ck_assert(fire_and_check_revealed(-65.0));
    ck_assert(cJSON_IsObject(treb_json_get_member(reply, "prediction")));
    const cJSON *rows =
        treb_json_get_member(find_block(receive_messages(&session, "page", NULL), "table"), "rows");
    ck_assert_int_eq(cJSON_GetArraySize(rows), 1 + 40);
    ck_assert(contains_text(cJSON_GetArrayItem(rows, 40), "\"46\",\"-65°\""));

    expect_accepted(0.0, "{'type':'lesson','lesson':'none'}");
    ck_assert_double_eq(treb_json_get_number(treb_json_get_member(reply, "config"), "long_arm"),
                        1.6);
    ck_assert(treb_json_member_equals(reply, "preset", "garden"));
}
END_TEST

static int count_dots(const cJSON *plot, const char *colour) {
    int count = 0;
    const cJSON *shape = NULL;
    cJSON_ArrayForEach (shape, treb_json_get_member(plot, "shapes")) {
        count += treb_json_member_equals(shape, "shape", "dot") &&
                 treb_json_member_equals(shape, "colour", colour);
    }
    return count;
}

// The target is at 180 m. The dial starts at −90°, and its maximum is 201 m at −52.25°.
START_TEST(a_reveal_plots_every_shot_and_the_table_gives_each_miss_direction) {
    expect_accepted(0.0, "{'type':'lesson','lesson':'pin'}");
    ck_assert(!fire_and_check_revealed(-95.0) && !fire_and_check_revealed(-52.25) &&
              fire_and_check_revealed(-39.25));
    const cJSON *page = receive_messages(&session, "page", NULL);
    ck_assert_int_eq(count_dots(find_block(page, "plot"), "#b4430c"), 3);
    expect_shapes_in_bounds(find_block(page, "plot"));

    const cJSON *rows = treb_json_get_member(find_block(page, "table"), "rows");
    ck_assert(contains_text(cJSON_GetArrayItem(rows, 1), "short"));
    ck_assert(contains_text(cJSON_GetArrayItem(rows, 2), "\"21 m\",\"long\""));
    ck_assert(contains_text(cJSON_GetArrayItem(rows, 3), "on target"));
}
END_TEST

START_TEST(the_lesson_table_shows_every_varied_parameter) {
    expect_accepted(0.0, "{'type':'lesson','lesson':'hinge'}");
    fire_and_check_revealed(-52.25);
    expect_accepted(0.0, "{'type':'config','values':{'hinged':false}}");
    fire_and_check_revealed(-52.25);
    const cJSON *table = find_block(receive_messages(&session, "page", NULL), "table");
    const cJSON *rows = treb_json_get_member(table, "rows");
    ck_assert(contains_text(cJSON_GetArrayItem(rows, 1), "\"yes\",\"201.1 m\""));
    ck_assert(contains_text(cJSON_GetArrayItem(rows, 2), "\"no\",\"123.7 m\""));
}
END_TEST

// Text that the user typed is an argument of the message, and so is never converted as a quantity.
START_TEST(news_converts_quantities_but_not_a_lesson_title) {
    send_command(&session, "{'type':'view','units':'imperial'}");
    expect_accepted(0.0, "{'type':'config','values':{'sling_length':6.096}}");
    const cJSON *action =
        treb_json_get_member(receive_messages(&session, "state", NULL), "last_act");
    ck_assert_str_eq(treb_json_get_string(action, "text"), "set Sling to 6.096 m");
    ck_assert_str_eq(treb_json_get_string(action, "news"),
                     "A script set Sling to 20 ft (6.096 m).");

    expect_accepted(0.0, "{'type':'lesson','text':'{\\'title\\':\\'5 m\\',\\'question\\':\\'\\',"
                         "\\'setup\\':{},\\'unlocked\\':[],\\'reveal\\':[]}'}");
    action = treb_json_get_member(receive_messages(&session, "state", NULL), "last_act");
    ck_assert_str_eq(treb_json_get_string(action, "news"), "A script began the lesson \"5 m\".");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_session, close_session);
    tcase_add_test(tests, page_jobs_run_only_for_an_open_page_and_the_newest_config);
    tcase_add_test(tests, a_newer_analysis_replaces_an_older_one);
    tcase_add_test(tests, a_cancelled_analysis_gets_a_reply_even_if_another_follows_at_once);
    tcase_add_test(tests, best_pin_fails_if_the_config_changes_during_its_job);
    tcase_add_loop_test(tests, every_page_of_a_random_config_has_a_plot_in_bounds_or_a_warning, 0,
                        4);
    tcase_add_test(tests, imperial_units_change_only_the_display_of_one_session);
    tcase_add_loop_test(tests, imperial_slider_units_are_the_same_for_every_preset, 0,
                        TREB_PRESET_COUNT);
    tcase_add_test(tests, news_converts_quantities_but_not_a_lesson_title);
    tcase_add_test(tests, foot_pounds_have_no_prefix_below_100000);
    tcase_add_test(tests, advice_reports_the_best_angle_only_near_maximum_range);
    tcase_add_test(tests, the_import_note_is_sent_once_and_not_as_a_warning);
    tcase_add_test(tests, a_reveal_plots_every_shot_and_the_table_gives_each_miss_direction);
    tcase_add_test(tests, the_lesson_table_shows_every_varied_parameter);
    tcase_add_test(tests, every_lesson_reveals_a_plot_and_expands_all_placeholders);
    tcase_add_loop_test(tests, a_lesson_rejects_commands_that_its_rules_forbid, 0,
                        TREB_COUNT(forbidden_commands));
    tcase_add_test(tests, no_message_depends_on_a_hidden_prediction);
    tcase_add_test(tests, a_hit_reveals_the_lesson_and_leaving_restores_the_saved_design);
}
