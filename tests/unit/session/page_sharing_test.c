// Sessions with equal inputs share one page job, and no session gets a page made from other inputs.
#include "classroom/lifecycle.h"
#include "session/group_loader.h"
#include "session/room_job.h"
#include "support/fake_platform.h"
#include "support/page_queries.h"
#include "ui/pages/page_build.h"

enum {
    PUPIL_COUNT = 6
};

static treb_session pupils[PUPIL_COUNT];
static treb_session *const teacher = &session;

static void poll_session(treb_session *polled) {
    treb_session_reassign_room(polled);
    treb_session_poll(polled);
}

/// Polls every session, as the daemon does after a change.
static void broadcast_changes(void) {
    complete_pending_writes(group, 0.0);
    poll_session(teacher);
    for (int i = 0; i < PUPIL_COUNT; i++) {
        poll_session(&pupils[i]);
    }
}

static void command_class(const char *command) {
    send_command(teacher, command);
    broadcast_changes();
}

static void receive_all_messages(void) {
    receive_messages(teacher, "", NULL);
    for (int i = 0; i < PUPIL_COUNT; i++) {
        receive_messages(&pupils[i], "", NULL);
    }
}

static void open_page_for_pupils(const char *name) {
    for (int i = 0; i < PUPIL_COUNT; i++) {
        send_command(&pupils[i], treb_format_string("{'type':'view','page':'%s'}", name).text);
    }
}

static void join_class(treb_session *pupil, int number) {
    treb_session_open(pupil, group);
    send_command(pupil, treb_format_string("{'type':'join','nickname':'Pupil %d'}", number).text);
    complete_pending_writes(group, 0.0);
    poll_session(pupil);
}

static void open_classroom(void) {
    group = open_fake_classroom();
    treb_session_open(teacher, group);
    send_command(teacher, "{'type':'enter','token':'secret1'}");
    for (int i = 0; i < PUPIL_COUNT; i++) {
        join_class(&pupils[i], i);
    }
    command_class("{'type':'config','preset':'loose'}");
    receive_all_messages();
}

static void close_classroom(void) {
    treb_session_close(teacher);
    for (int i = 0; i < PUPIL_COUNT; i++) {
        treb_session_close(&pupils[i]);
    }
    ck_assert_int_eq(group->shared_job_count, 0);
    ck_assert_int_eq(run_pending_jobs(0.0), 0);
    treb_room_group_destroy(group);
    close_fake_platform();
}

/// Returns the page of `viewer` from a build that uses no key and no job.
static cJSON *build_unshared_page(treb_viewer viewer, const treb_language *language) {
    const treb_language *previous_language = treb_use_language(language);
    treb_page_build build = {0};
    treb_buffer text = {0};
    viewer.page_version = 0;
    treb_page_build_prepare(&build, &viewer);
    if (build.analyses) treb_queue_advance(build.analyses, &(treb_work_units){TREB_UNLIMITED_WORK});
    treb_page_build_write(&build, &text);
    treb_use_language(previous_language);
    cJSON *page = cJSON_Parse(text.data);
    treb_page_build_free(&build);
    treb_buffer_free(&text);
    return page;
}

/// Fails unless the newest page for `receiver` equals its unshared page. Returns that page.
static const cJSON *expect_own_page(treb_session *receiver) {
    const cJSON *page = receive_messages(receiver, "page", NULL);
    cJSON *expected = build_unshared_page(receiver->viewer, receiver->requester.language);
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, expected) {
        char *expected_text = cJSON_PrintUnformatted(member);
        char *text = cJSON_PrintUnformatted(treb_json_get_member(page, member->string));
        EXPECT(text && strcmp(text, expected_text) == 0, "%s of page %s differs for viewer %d",
               member->string, treb_json_get_string(expected, "page"), receiver->viewer.number);
        free(expected_text);
        free(text);
    }
    cJSON_Delete(expected);
    return page;
}

/// Reads the messages for `receiver` without running any job, and returns the number of pages that
/// have a block of `kind`.
static int count_ready_pages(treb_session *receiver, const char *kind) {
    int count = 0;
    while (treb_session_poll(receiver)) {
        treb_buffer bytes = {0};
        const bool is_text = treb_session_write_next_message(receiver, &bytes) == TREB_PAYLOAD_TEXT;
        cJSON *message = is_text ? cJSON_Parse(bytes.data) : NULL;
        count += find_block(message, kind) != NULL;
        cJSON_Delete(message);
        treb_buffer_free(&bytes);
    }
    return count;
}

static const struct {
    const char *page;
    const char *command; ///< Makes the page of its sender differ from the others'.
} page_cases[] = {
    {"dial", "{'type':'view','units':'imperial'}"},
    {"energy", "{'type':'view','language':'de'}"},
    {"loads", "{'type':'view','language':'fr'}"},
    {"aim", "{'type':'view','distance':120}"},
    {"explore", "{'type':'explore','tool':'scatter'}"},
    {"measure", "{'type':'measure','size':[300,200]}"},
    {"range_card", "{'type':'range_card','distances':'100, 150'}"},
    {"build_sheet", "{'type':'view','units':'imperial'}"},
    {"design", "{'type':'view','language':'es'}"},
    {"calibrate", "{'type':'view','language':'de'}"},
    {"campaign", "{'type':'view','language':'de'}"},
};

START_TEST(one_job_serves_each_set_of_equal_inputs) {
    const char *name = page_cases[_i].page;
    command_class("{'type':'config','preset':'garden'}");
    command_class("{'type':'class','controls':1}");
    receive_all_messages();
    send_command(&pupils[1], page_cases[_i].command);
    open_page_for_pupils(name);
    // The controller, the pupil who differs, and the four others.
    ck_assert_int_eq(run_pending_jobs(0.0), 3);
    for (int i = 0; i < 3; i++) {
        expect_own_page(&pupils[i]);
    }
}
END_TEST

START_TEST(a_shared_page_restores_the_settings_of_each_viewer) {
    send_command(&pupils[0], "{'type':'view','distance':123}");
    open_page_for_pupils("dial");
    ck_assert_int_eq(run_pending_jobs(0.0), 1);
    for (int i = 0; i < 2; i++) {
        const cJSON *restore = treb_json_get_member(expect_own_page(&pupils[i]), "restore");
        ck_assert(contains_text(restore, "\"page\":\"dial\""));
        ck_assert_int_eq(contains_text(restore, "\"distance\":123"), i == 0);
    }
}
END_TEST

START_TEST(a_job_outlasts_the_sessions_that_leave_it) {
    open_page_for_pupils("dial");
    treb_session_close(&pupils[0]); // It started the job.
    join_class(&pupils[0], PUPIL_COUNT);
    send_command(&pupils[1], "{'type':'view','units':'imperial'}");
    send_command(&pupils[2], "{'type':'view','language':'de'}");
    send_command(&pupils[3], "{'type':'view','page':'loads'}");
    ck_assert(contains_text(expect_own_page(&pupils[4]), "Shaded pins misfire"));
    for (int i = 1; i < 4; i++) {
        expect_own_page(&pupils[i]);
    }
}
END_TEST

START_TEST(a_viewer_who_opens_a_page_later_needs_no_job) {
    send_command(&pupils[0], "{'type':'view','page':'dial'}");
    expect_own_page(&pupils[0]);
    send_command(&pupils[1], "{'type':'view','page':'dial'}");
    ck_assert_int_eq(run_pending_jobs(0.0), 0);
    expect_own_page(&pupils[1]);

    command_class("{'type':'config','values':{'sling_length':2}}");
    ck_assert(contains_text(expect_own_page(&pupils[1]), "-36.8")); // The 2 m sling's cliff.
}
END_TEST

START_TEST(a_hidden_prediction_reaches_only_the_teacher) {
    const char *name = _i == 0 ? "dial" : "aim";
    open_page_for_pupils(name);
    send_command(teacher, treb_format_string("{'type':'view','page':'%s'}", name).text);
    run_pending_jobs(0.0); // The pupils' page is complete, and not yet sent.
    command_class("{'type':'class','hide':true}");
    ck_assert_ptr_nonnull(find_block(expect_own_page(teacher), "plot"));
    ck_assert_int_eq(count_ready_pages(&pupils[0], "plot"), 0);
    ck_assert_ptr_null(find_block(expect_own_page(&pupils[1]), "plot"));

    command_class("{'type':'class','hide':false}");
    ck_assert_ptr_nonnull(find_block(expect_own_page(&pupils[0]), "plot"));
}
END_TEST

START_TEST(lab_pupils_share_a_dial_only_with_an_equal_design) {
    command_class("{'type':'class','mode':'lab'}");
    receive_all_messages();
    send_command(&pupils[1], "{'type':'config','values':{'sling_length':2}}");
    open_page_for_pupils("dial");
    command_class("{'type':'pupil','pupil':1,'remove':true}"); // Frees the first pupil's room.
    ck_assert(contains_text(expect_own_page(&pupils[1]), "-36.8"));
    ck_assert(!contains_text(expect_own_page(&pupils[2]), "-36.8"));
    ck_assert_int_eq(group->shared_job_count, 2);
}
END_TEST

START_TEST(every_sharer_gets_each_progress_message_once) {
    open_page_for_pupils("compare");
    ck_assert_int_eq(run_pending_jobs(0.0), 1); // The job returns with its first progress.
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(count_ready_pages(&pupils[i], "plot"), 1);
    }
}
END_TEST

START_TEST(a_reveal_runs_its_studies_once_and_keeps_each_page_personal) {
    command_class("{'type':'class','mode':'lab'}");
    command_class("{'type':'lesson','lesson':'pin'}");
    send_command(&pupils[1], "{'type':'view','units':'imperial'}");
    receive_all_messages();
    command_class("{'type':'reveal'}");
    send_command(&pupils[0], "{'type':'view','page':'class'}");
    ck_assert_int_eq(group->shared_job_count, 1);
    for (int i = 1; i < 3; i++) {
        const cJSON *page = expect_own_page(&pupils[i]);
        ck_assert_ptr_nonnull(find_block(page, "plot"));
        ck_assert(contains_text(page, pupils[i].requester.principal.pupil->code));
    }
    command_class("{'type':'lesson','lesson':'angle'}");
    command_class("{'type':'reveal'}");
    expect_own_page(&pupils[1]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_classroom, close_classroom);
    tcase_add_loop_test(tests, one_job_serves_each_set_of_equal_inputs, 0, TREB_COUNT(page_cases));
    tcase_add_test(tests, a_shared_page_restores_the_settings_of_each_viewer);
    tcase_add_test(tests, a_job_outlasts_the_sessions_that_leave_it);
    tcase_add_test(tests, a_viewer_who_opens_a_page_later_needs_no_job);
    tcase_add_loop_test(tests, a_hidden_prediction_reaches_only_the_teacher, 0, 2);
    tcase_add_test(tests, lab_pupils_share_a_dial_only_with_an_equal_design);
    tcase_add_test(tests, every_sharer_gets_each_progress_message_once);
    tcase_add_test(tests, a_reveal_runs_its_studies_once_and_keeps_each_page_personal);
}
