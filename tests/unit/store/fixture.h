// What the suites that open a store share: a temporary directory, a fake date, and a semaphore that
// the writer thread posts.
#pragma once

#include "store/files.h"
#include "support/suite.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static const int64_t day_ms = 86400000;
static char data_directory[] = "/tmp/trebuchet-store-XXXXXX";
static _Atomic int64_t fake_date = 1700000000000; // Since 1970 [ms].
static sem_t wake_semaphore;

static inline int64_t get_fake_date(void) {
    return fake_date;
}

static inline void post_wake_semaphore(void *context) {
    (void)context;
    sem_post(&wake_semaphore);
}

static inline void create_data_directory(void) {
    ck_assert_ptr_nonnull(mkdtemp(data_directory));
    sem_init(&wake_semaphore, 0, 0);
}

static inline void remove_data_directory(void) {
    treb_remove_database(treb_get_database_path(data_directory).text);
    ck_assert_int_eq(rmdir(data_directory), 0);
}
