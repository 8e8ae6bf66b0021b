// The LRU room cache and its eviction policy, on a fake clock.
#include "daemon/rooms/eviction.h"
#include "daemon/rooms/platform_services.h"
#include "daemon/rooms/room_access.h"
#include "room/persistence.h"
#include "session/session.h"
#include "unit/store/fixture.h"

static treb_settings settings = {.data_directory = data_directory,
                                 .max_rooms = 3,
                                 .max_per_address = 2,
                                 .max_megabytes = 10,
                                 .idle_seconds = 600};
static treb_world *world;
static treb_room_cache cache;
static treb_client clients[3];
static treb_problem problem;
static double now = 1000.0;

static void open_cache(void) {
    world = treb_world_create();
    treb_platform platform = treb_make_daemon_platform(world);
    platform.get_date = get_fake_date;
    EXPECT(treb_room_cache_open(&cache, &settings, platform, post_wake_semaphore, NULL, &problem),
           "%s", problem.message);
}

static void close_cache(void) {
    treb_room_cache_stop(&cache, now);
    treb_room_cache_close(&cache);
    treb_world_destroy(world);
}

/// Flushes dirty entries, as the event loop does, until no write is pending.
static void flush_cache(void) {
    for (treb_room_entry *entry = NULL; (entry = treb_room_cache_pop_dirty(&cache));) {
        if (entry->group->has_unsaved_changes) treb_room_group_save_now(entry->group);
        while (entry->group->pending_write_count > 0) {
            sem_wait(&wake_semaphore);
            treb_room_cache_collect_results(&cache, now);
        }
        treb_room_entry_flush(entry, now);
    }
}

/// Opens the room `name` for `client`, and sends it `command_text`, or no command if that is NULL.
static treb_room_entry *open_room(const char *name, treb_client *client, const char *command_text) {
    treb_room_entry *entry = treb_open_room(&cache, name, client, &problem);
    EXPECT(entry, "%s", problem.message);
    if (!command_text) return entry;
    treb_requester requester = {0};
    treb_buffer command = {0};
    treb_buffer_printf(&command, "%s", command_text);
    ck_assert(treb_requester_open(&requester, entry->group, NULL));
    treb_execute_command(entry, client, &requester, &command, now);
    ck_assert_int_eq(requester.reply_status, TREB_OK);
    treb_requester_close(&requester, entry->group);
    treb_buffer_free(&command);
    return entry;
}

/// Leaves the room `name` modified, stored, idle and the most recently used.
static treb_room_entry *modify_room(const char *name, treb_client *client) {
    treb_room_entry *entry =
        open_room(name, client, "{\"type\":\"config\",\"values\":{\"projectile_mass\":77}}");
    flush_cache();
    return entry;
}

/// `expected_names` has the one-letter names of the idle entries, the least recently used first.
static void expect_entries(const char *expected_names) {
    treb_buffer names = {0};
    const treb_room_entry *entry = NULL;
    TAILQ_FOREACH(entry, &cache.lru, lru_link) {
        treb_buffer_printf(&names, "%s", entry->name);
    }
    ck_assert_str_eq(treb_buffer_get_text(&names), expected_names);
    treb_buffer_free(&names);
}

START_TEST(an_unmodified_new_room_is_evicted_at_once_and_never_stored) {
    open_room("a", &clients[0], NULL);
    flush_cache();
    expect_entries("");
    ck_assert(!treb_store_has_room(cache.store, "a"));
    ck_assert_int_eq(clients[0].room_count, 0);
    ck_assert_uint_eq(clients[0].room_memory, 0);
}
END_TEST

START_TEST(a_full_cache_evicts_the_least_recently_used_room) {
    modify_room("a", &clients[0]);
    modify_room("b", &clients[1]);
    modify_room("c", &clients[2]);
    open_room("a", &clients[0], NULL);
    flush_cache();
    modify_room("d", &clients[2]);
    expect_entries("cad");
    ck_assert(open_room("b", &clients[1], NULL)->was_stored);
}
END_TEST

START_TEST(a_client_at_its_limit_evicts_its_own_room) {
    modify_room("a", &clients[0]);
    modify_room("b", &clients[1]);
    modify_room("c", &clients[1]);
    modify_room("d", &clients[1]);
    expect_entries("acd");
}
END_TEST

START_TEST(rooms_in_use_are_never_evicted) {
    open_room("a", &clients[0], NULL); // Each stays dirty, since the cache is not flushed.
    open_room("b", &clients[0], NULL);
    ck_assert_ptr_null(treb_open_room(&cache, "c", &clients[0], &problem));
    ck_assert_int_eq(problem.status, TREB_ERR_TOO_MANY);
    open_room("c", &clients[1], NULL);
    ck_assert_ptr_null(treb_open_room(&cache, "d", &clients[1], &problem));
    ck_assert_int_eq(problem.status, TREB_ERR_FULL);
    treb_evict_stale_rooms(&cache, now + 1e6);
    expect_entries("");
    ck_assert_int_eq(cache.entry_count, 3);
}
END_TEST

START_TEST(a_room_whose_write_failed_is_evicted_last) {
    modify_room("a", &clients[0])->group->write_error = TREB_WRITE_STORE_FULL;
    modify_room("b", &clients[0]);
    ck_assert(treb_evict_for_capacity(&cache, &clients[0], &problem));
    expect_entries("a");
    modify_room("b", &clients[0])->group->write_error = TREB_WRITE_STORE_FULL;
    ck_assert(treb_evict_for_capacity(&cache, &clients[0], &problem));
    expect_entries("b");
}
END_TEST

START_TEST(an_idle_room_is_evicted_after_the_idle_timeout) {
    modify_room("a", &clients[0]);
    now += 100.0;
    modify_room("b", &clients[0]);
    treb_evict_stale_rooms(&cache, now + 499.0);
    expect_entries("ab");
    treb_evict_stale_rooms(&cache, now + 501.0);
    expect_entries("b");
    ck_assert(treb_store_has_room(cache.store, "a"));
}
END_TEST

START_TEST(an_expired_room_is_deleted_unless_it_is_in_memory) {
    settings.retention_days = 30;
    treb_room_entry_evict(modify_room("a", &clients[0]));
    modify_room("b", &clients[0]);
    fake_date += 30 * day_ms;
    treb_evict_stale_rooms(&cache, now);
    flush_cache();
    ck_assert(treb_store_has_room(cache.store, "a"));

    fake_date += 1000;
    treb_evict_stale_rooms(&cache, now);
    ck_assert_ptr_null(treb_open_room(&cache, "a", &clients[0], &problem));
    flush_cache();
    ck_assert(!treb_store_has_room(cache.store, "a"));
    ck_assert(treb_store_has_room(cache.store, "b"));
    expect_entries("b");
}
END_TEST

// Every idle viewer pings, so a broadcast for each would cost the square of a room's viewers.
START_TEST(a_ping_does_not_mark_its_room_dirty) {
    treb_room_entry *entry = modify_room("a", &clients[0]);
    treb_session session;
    treb_buffer command = {0};
    treb_session_open(&session, entry->group);
    treb_buffer_printf(&command, "{\"type\":\"ping\"}");
    treb_execute_command(entry, &clients[0], &session.requester, &command, now);
    ck_assert_int_eq(session.requester.reply_status, TREB_OK);
    ck_assert(!entry->is_dirty);

    treb_buffer_clear(&command);
    treb_buffer_printf(&command, "{\"type\":\"undo\"}");
    treb_execute_command(entry, &clients[0], &session.requester, &command, now);
    ck_assert(entry->is_dirty);
    treb_buffer_free(&command);
    treb_session_close(&session);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, create_data_directory, remove_data_directory);
    tcase_add_checked_fixture(tests, open_cache, close_cache);
    tcase_add_test(tests, an_unmodified_new_room_is_evicted_at_once_and_never_stored);
    tcase_add_test(tests, a_full_cache_evicts_the_least_recently_used_room);
    tcase_add_test(tests, a_client_at_its_limit_evicts_its_own_room);
    tcase_add_test(tests, rooms_in_use_are_never_evicted);
    tcase_add_test(tests, a_room_whose_write_failed_is_evicted_last);
    tcase_add_test(tests, an_idle_room_is_evicted_after_the_idle_timeout);
    tcase_add_test(tests, a_ping_does_not_mark_its_room_dirty);
    tcase_add_test(tests, an_expired_room_is_deleted_unless_it_is_in_memory);
}
