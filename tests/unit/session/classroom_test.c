// What a classroom confirms and stores while its teacher's secret is being replaced.
#include "classroom/lifecycle.h"
#include "room/persistence.h"
#include "room/recording_cache.h"
#include "session/group_loader.h"
#include "support/fake_platform.h"
#include "support/room_fixture.h"

static treb_session teacher;
static treb_problem problem;
static char secret[TREB_SECRET_SIZE];

static void open_classroom(void) {
    group = open_fake_classroom();
    treb_session_open(&teacher, group);
    send_command(&teacher, "{'type':'enter','token':'secret1'}");
}

static void close_classroom(void) {
    treb_session_close(&teacher);
    treb_room_group_destroy(group);
    close_fake_platform();
}

static const cJSON *get_stored_room(void) {
    return treb_json_get_member(get_stored_documents(), "room");
}

static const cJSON *get_stored_class(void) {
    return treb_json_get_member(get_stored_documents(), "class");
}

START_TEST(a_setting_is_stored_with_the_pending_secret_before_it_is_confirmed) {
    ck_assert(treb_classroom_begin_secret_reset(group, secret, &problem));
    send_command(&teacher, "{'type':'class','shot_limit':7,'id':1}");
    ck_assert_uint_eq(teacher.requester.reply.size, 0);
    ck_assert_int_eq(complete_pending_writes(group, 0.0), 2);
    ck_assert_ptr_nonnull(receive_messages(&teacher, "done", NULL));
    ck_assert_double_eq(treb_json_get_number(get_stored_class(), "shot_limit"), 7.0);
    ck_assert_str_eq(treb_json_get_string(get_stored_class(), "digest"), "of secret2");
}
END_TEST

/// A treb_commit_fn that makes the failing store work for the next batch.
static void repair_store(void *context, const treb_problem *error) {
    (void)context;
    ck_assert_ptr_nonnull(error);
    toggle_store_failure();
}

START_TEST(a_secret_that_fails_to_commit_does_not_stay_in_the_store) {
    toggle_store_failure();
    treb_classroom_begin_secret_reset(group, secret, &problem)->observer = repair_store;
    send_command(&teacher, "{'type':'class','shot_limit':7}");
    complete_pending_writes(group, 0.0);
    treb_room_group_flush(group, false);
    complete_pending_writes(group, 0.0);
    ck_assert_double_eq(treb_json_get_number(get_stored_class(), "shot_limit"), 7.0);
    ck_assert_str_eq(treb_json_get_string(get_stored_class(), "digest"), "of secret1");
}
END_TEST

START_TEST(answers_count_towards_the_memory_of_their_class) {
    static const char text[] = "Drag grows with speed.";
    const size_t empty_size = treb_room_group_update_memory(group);
    ck_assert(treb_answer_registry_put(&treb_get_classroom(group)->answer_registry,
                                       (treb_answer){.text = strdup(text)}));
    ck_assert_uint_ge(treb_room_group_update_memory(group), empty_size + sizeof text);
}
END_TEST

START_TEST(leaving_a_lab_stores_the_removal_of_kept_shots) {
    treb_room *room = group->main_room;
    send_command(&teacher, "{'type':'class','mode':'lab'}");
    treb_kept_list_add(&room->kept.list, &room->config, 0);
    treb_room_mark_changed(room, TREB_CHANGED_DOCUMENT);
    treb_room_group_flush(group, true);
    complete_pending_writes(group, 0.0);
    ck_assert_ptr_nonnull(treb_json_get_member(get_stored_room(), "kept_shots"));
    send_command(&teacher, "{'type':'class','mode':'demo'}");
    treb_room_group_flush(group, true);
    complete_pending_writes(group, 0.0);
    ck_assert_ptr_null(treb_json_get_member(get_stored_room(), "kept_shots"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_classroom, close_classroom);
    tcase_add_test(tests, a_setting_is_stored_with_the_pending_secret_before_it_is_confirmed);
    tcase_add_test(tests, a_secret_that_fails_to_commit_does_not_stay_in_the_store);
    tcase_add_test(tests, answers_count_towards_the_memory_of_their_class);
    tcase_add_test(tests, leaving_a_lab_stores_the_removal_of_kept_shots);
}
