// The Build sheet page, as one session receives it.
#include "support/page_queries.h"

/// Returns, as text, the command of the button on `page` whose label starts with `label`; or "".
static treb_string find_button_command(const cJSON *page, const char *label) {
    treb_string command = {""};
    const cJSON *block = NULL;
    const cJSON *button = NULL;
    cJSON_ArrayForEach (block, treb_json_get_member(page, "blocks")) {
        cJSON_ArrayForEach (button, treb_json_get_member(block, "buttons")) {
            if (strncmp(treb_json_get_string(button, "label"), label, strlen(label)) != 0) continue;
            char *text = cJSON_PrintUnformatted(treb_json_get_member(button, "command"));
            command = treb_format_string("%s", text);
            free(text);
        }
    }
    return command;
}

/// Sends the command of the button `label` on `page`, and returns the next page.
static const cJSON *press_button(const cJSON *page, const char *label) {
    const treb_string command = find_button_command(page, label);
    ck_assert_msg(command.text[0], "no button %s", label);
    send_command(&session, command.text);
    return receive_messages(&session, "page", NULL);
}

START_TEST(its_buttons_turn_a_failing_design_into_one_that_passes) {
    send_command(&session, "{'type':'config','preset':'garden','values':{'pin_angle':-130,"
                           "'axle_diameter':0.008,'hinge_diameter':0.003,'gust_speed':1}}");
    send_command(&session, "{'type':'view','page':'build_sheet'}");
    const cJSON *page = receive_messages(&session, "page", NULL);
    ck_assert(contains_text(page, "This design misfires"));

    page = press_button(page, "Set the pin to");
    ck_assert(!contains_text(page, "This design misfires") && contains_text(page, "Do not build"));
    ck_assert(strstr(find_button_command(page, "Fix: Axle").text, "axle_diameter"));
    ck_assert(!strstr(find_button_command(page, "Apply every fix").text, "gust_speed"));

    page = press_button(page, "Apply every fix");
    ck_assert(contains_text(page, "passes every check") && !contains_text(page, "Fix: "));
    const treb_string search_command = find_button_command(page, "Search for a longer throw");
    send_command(&session, find_button_command(page, "Print").text);
    const cJSON *file = receive_messages(&session, "file", NULL);
    ck_assert(contains_text(file, "<svg") && contains_text(file, "passes every check"));

    // The design gives no material, so by default the optimiser would ignore its strength.
    send_command(&session, search_command.text);
    ck_assert_int_eq(session.viewer.workshop->explore.options.checks, TREB_CHECKS_ALL);
}
END_TEST

START_TEST(a_lesson_hides_the_sheet_until_its_reveal_and_keeps_its_locks) {
    expect_accepted(0.0, "{'type':'lesson','lesson':'pin'}");
    receive_messages(&session, "page", NULL); // The lesson's page opens itself.
    send_command(&session, "{'type':'view','page':'build_sheet'}");
    const cJSON *page = receive_messages(&session, "page", NULL);
    ck_assert(treb_json_member_equals(page, "page", "build_sheet"));
    ck_assert(!find_block(page, "plot") && !contains_text(page, "Print"));

    // Only the pin is unlocked.
    expect_accepted(0.0, "{'type':'reveal'}");
    receive_messages(&session, "page", NULL); // The lesson's page opens itself.
    send_command(&session, "{'type':'view','page':'build_sheet'}");
    page = receive_messages(&session, "page", NULL);
    ck_assert(contains_text(page, "Do not build") && !contains_text(page, "Fix: "));
    ck_assert(find_button_command(page, "Set the pin to").text[0]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_session, close_session);
    tcase_add_test(tests, its_buttons_turn_a_failing_design_into_one_that_passes);
    tcase_add_test(tests, a_lesson_hides_the_sheet_until_its_reveal_and_keeps_its_locks);
}
