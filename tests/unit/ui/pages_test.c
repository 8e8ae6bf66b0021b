// Pages and their auto-open rules, as functions of a room and a viewer with no session.
#include "support/room_fixture.h"
#include "ui/pages/auto_open.h"
#include "ui/pages/classroom.h"
#include "ui/pages/page_build.h"
#include "ui/pages/shots.h"

#include <string.h>

/// Closes the side panel of `viewer`, and returns whether the auto-open rules reopen the Class
/// page.
static bool is_reopened(treb_viewer *viewer) {
    viewer->view.page = NULL;
    treb_viewer_auto_open_page(viewer);
    return viewer->view.page == &treb_classroom_page;
}

START_TEST(a_guessing_round_opens_the_class_page_once_at_its_start_and_once_at_its_reveal) {
    treb_classroom classroom = {0};
    treb_room room = {.group = &(treb_room_group){.policy_data = &classroom}};
    treb_viewer viewer = {.principal =
                              &(treb_principal){.room = &room, .role = TREB_ROLE_SPECTATOR}};
    for (classroom.guessing_round = 1; classroom.guessing_round <= 2; classroom.guessing_round++) {
        classroom.guessing_phase = TREB_GUESSING_OPEN;
        ck_assert(is_reopened(&viewer) && !is_reopened(&viewer));
        classroom.guessing_phase = TREB_GUESSING_CLOSED;
        ck_assert(!is_reopened(&viewer));
        classroom.guessing_phase = TREB_GUESSING_REVEALED;
        ck_assert(is_reopened(&viewer) && !is_reopened(&viewer));
    }
}
END_TEST

static const struct {
    const char *changed_config, *expected_header;
} shot_tables[] = {
    {"{\"sling_length\":9}", "[\"Shot\",\"Who\",\"When\",\"Sling\",\"Range\"]"},
    {"{\"sling_length\":9,\"long_arm\":11}", "[\"Shot\",\"Who\",\"Sling\",\"Long arm\",\"Range\"]"},
};

/// A treb_log_reader for two shots: the config that `store` points to, and the default config.
static bool read_two_shots(void *store, const treb_log_query *query, treb_log_fn *visit,
                           void *context) {
    (void)query;
    visit(context, &(treb_log_row){
                       .number = 2, .who = "A", .outcome = "ok", .config = *(const char **)store});
    visit(context, &(treb_log_row){.number = 1, .who = "A", .outcome = "ok", .config = "{}"});
    return true;
}

START_TEST(the_shots_page_omits_the_time_if_it_has_two_setting_columns) {
    const char *config = shot_tables[_i].changed_config;
    group->platform.read_log = read_two_shots;
    group->platform.store = (void *)&config;
    treb_viewer viewer = {.principal =
                              &(treb_principal){.room = group->main_room, .role = TREB_ROLE_USER},
                          .view.page = &treb_shots_page};
    treb_page_build build = {0};
    treb_buffer message = {0};
    treb_page_build_prepare(&build, &viewer);
    treb_page_build_write(&build, &message);
    ck_assert_msg(strstr(message.data, shot_tables[_i].expected_header), "%s", message.data);
    treb_page_build_free(&build);
    treb_buffer_free(&message);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_room, close_room);
    tcase_add_test(tests,
                   a_guessing_round_opens_the_class_page_once_at_its_start_and_once_at_its_reveal);
    tcase_add_loop_test(tests, the_shots_page_omits_the_time_if_it_has_two_setting_columns, 0,
                        TREB_COUNT(shot_tables));
}
