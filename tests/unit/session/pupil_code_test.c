// What a class confirms, shows and stores while a pupil's personal code is being replaced.
#include "classroom/lifecycle.h"
#include "classroom/pupil_code.h"
#include "room/persistence.h"
#include "session/group_loader.h"
#include "support/fake_platform.h"
#include "support/room_fixture.h"

static treb_session teacher, pupil;
static treb_string old_code;

static void open_classroom(void) {
    group = open_fake_classroom();
    treb_session_open(&teacher, group);
    treb_session_open(&pupil, group);
    send_command(&teacher, "{'type':'enter','token':'secret1'}");
    send_command(&pupil, "{'type':'join','nickname':'Ada'}");
    complete_pending_writes(group, 0.0);
    old_code = treb_format_string("%s", pupil.requester.principal.pupil->code);
}

static void close_classroom(void) {
    treb_session_close(&teacher);
    treb_session_close(&pupil);
    treb_room_group_destroy(group);
    close_fake_platform();
}

static const char *get_current_code(void) {
    return treb_classroom_find_pupil(treb_get_classroom(group), 1)->code;
}

static const char *get_stored_digest(void) {
    return treb_json_get_string(treb_json_get_member(get_stored_documents(), "pupil 0000000001"),
                                "digest");
}

static treb_role get_role(treb_session *session) {
    treb_session_reassign_room(session);
    return session->requester.principal.role;
}

START_TEST(a_new_code_takes_effect_only_with_its_commit) {
    send_command(&teacher, "{'type':'pupil','pupil':1,'new_code':true,'id':1}");
    ck_assert_uint_eq(teacher.requester.reply.size, 0);
    ck_assert_str_eq(get_current_code(), old_code.text);
    ck_assert_int_eq(get_role(&pupil), TREB_ROLE_SPECTATOR);

    // A later write of the pupil's document must not bring the old digest back.
    treb_classroom_mark_pupil_changed(treb_get_classroom(group), pupil.requester.principal.pupil);
    treb_room_group_flush(group, true);
    ck_assert_int_eq(complete_pending_writes(group, 0.0), 2);
    ck_assert_ptr_nonnull(receive_messages(&teacher, "done", NULL));
    ck_assert_str_ne(get_current_code(), old_code.text);
    ck_assert_str_eq(get_stored_digest(), "of secret3");
    ck_assert_int_eq(get_role(&pupil), TREB_ROLE_VISITOR);
}
END_TEST

START_TEST(a_new_code_that_cannot_be_stored_changes_nothing) {
    toggle_store_failure();
    send_command(&teacher, "{'type':'pupil','pupil':1,'new_code':true,'id':1}");
    complete_pending_writes(group, 0.0);
    ck_assert_str_eq(treb_json_get_string(receive_messages(&teacher, "error", NULL), "code"),
                     "full");
    toggle_store_failure();
    treb_room_group_flush(group, true);
    complete_pending_writes(group, 0.0);
    ck_assert_str_eq(get_current_code(), old_code.text);
    ck_assert_str_eq(get_stored_digest(), "of secret2");
    ck_assert_int_eq(get_role(&pupil), TREB_ROLE_SPECTATOR);
}
END_TEST

START_TEST(the_list_of_pupils_escapes_a_nickname) {
    send_command(&teacher, "{'type':'pupil','pupil':1,'nickname':'A\\'d\\\\a'}");
    complete_pending_writes(group, 0.0);
    const cJSON *page = receive_messages(&teacher, "page", NULL);
    const cJSON *block = treb_json_get_member(page, "blocks")->child;
    while (!treb_json_member_equals(block, "field", "pupil")) {
        block = block->next;
    }
    const cJSON *option = treb_json_get_member(block, "options")->child;
    ck_assert_double_eq(treb_json_get_number(option, "value"), 1.0);
    ck_assert_str_eq(treb_json_get_string(option, "label"), "A\"d\\a");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_classroom, close_classroom);
    tcase_add_test(tests, a_new_code_takes_effect_only_with_its_commit);
    tcase_add_test(tests, a_new_code_that_cannot_be_stored_changes_nothing);
    tcase_add_test(tests, the_list_of_pupils_escapes_a_nickname);
}
