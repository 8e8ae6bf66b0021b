// The schedule in docs/protocol.md: a ping after 25 s, and a timeout if there is no pong by 60 s.
#include "daemon/transport/keepalive.h"
#include "support/suite.h"

#include <math.h>

static treb_keepalive keepalive;
static treb_keepalive_entry first = {.owner = &first};
static treb_keepalive_entry second = {.owner = &second};

static void schedule_entries(void) {
    treb_keepalive_init(&keepalive);
    treb_keepalive_restart(&keepalive, &first, 0.0);
    treb_keepalive_restart(&keepalive, &second, 10.0);
}

static void cancel_entries(void) {
    treb_keepalive_cancel(&first);
    treb_keepalive_cancel(&second);
    ck_assert(isinf(treb_keepalive_get_deadline(&keepalive)));
}

START_TEST(a_silent_connection_is_pinged_once_and_then_times_out) {
    ck_assert_double_eq(treb_keepalive_get_deadline(&keepalive), 25.0);
    ck_assert_ptr_null(treb_keepalive_pop_ping(&keepalive, 24.9));
    ck_assert_ptr_eq(treb_keepalive_pop_ping(&keepalive, 25.0), &first);
    ck_assert_ptr_null(treb_keepalive_pop_ping(&keepalive, 25.0));
    ck_assert_ptr_eq(treb_keepalive_pop_ping(&keepalive, 35.0), &second);
    ck_assert_double_eq(treb_keepalive_get_deadline(&keepalive), 60.0);
    ck_assert_ptr_null(treb_keepalive_pop_timeout(&keepalive, 59.9));
    ck_assert_ptr_eq(treb_keepalive_pop_timeout(&keepalive, 60.0), &first);
    ck_assert_ptr_null(treb_keepalive_pop_timeout(&keepalive, 60.0));
    ck_assert_ptr_null(treb_keepalive_pop_ping(&keepalive, 1000.0));
}
END_TEST

START_TEST(a_pong_cancels_the_timeout_and_schedules_the_next_ping) {
    treb_keepalive_cancel(&second);
    ck_assert_ptr_eq(treb_keepalive_pop_ping(&keepalive, 25.0), &first);
    treb_keepalive_restart(&keepalive, &first, 26.0);
    ck_assert_double_eq(treb_keepalive_get_deadline(&keepalive), 51.0);
    ck_assert_ptr_null(treb_keepalive_pop_timeout(&keepalive, 1000.0));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, schedule_entries, cancel_entries);
    tcase_add_test(tests, a_silent_connection_is_pinged_once_and_then_times_out);
    tcase_add_test(tests, a_pong_cancels_the_timeout_and_schedules_the_next_ping);
}
