// Tests the thread pool with jobs that count their slices.
#include "engine/idle_workers.h"
#include "pool/thread_pool.h"
#include "support/suite.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct counting_job {
    treb_job job;
    int remaining_slices; ///< Negative for an infinite job.
} counting_job;

static atomic_int live_job_count;
static sem_t finished_semaphore;
static treb_flow flows[2];

static bool advance_job(treb_job *job, treb_work_units *budget) {
    counting_job *self = (counting_job *)job;
    *budget = 0;
    return self->remaining_slices > 0 && --self->remaining_slices == 0;
}

static void destroy_job(treb_job *job) {
    live_job_count--;
    free(job);
}

static treb_job *submit_job(treb_pool *pool, int slice_count, void *user_data) {
    counting_job *job = malloc(sizeof *job);
    *job = (counting_job){{.advance = advance_job, .destroy = destroy_job}, slice_count};
    live_job_count++;
    ck_assert(treb_pool_submit(pool, &job->job, user_data, &flows[0]));
    return &job->job;
}

static void post_semaphore(void *context) {
    sem_post(context);
}

START_TEST(infinite_jobs_block_no_other_and_each_job_is_destroyed_once) {
    sem_init(&finished_semaphore, 0, 0);
    treb_pool *pool = treb_pool_create(2, post_semaphore, &finished_semaphore);
    for (int i = 0; i < 4; i++) {
        submit_job(pool, -1, NULL);
    }
    for (int round = 0; round < 300; round++) {
        treb_job *cancelled = submit_job(pool, -1, NULL);
        treb_job *expected = submit_job(pool, 1 + round % 5, &finished_semaphore);
        sem_wait(&finished_semaphore);
        treb_pool_cancel(pool, cancelled);

        void *user_data = NULL;
        EXPECT(treb_pool_collect(pool, &user_data) == expected && user_data == &finished_semaphore,
               "round %d", round);
        EXPECT(!treb_pool_collect(pool, &user_data), "round %d", round);
        destroy_job(expected);
    }
    treb_pool_destroy(pool);
    ck_assert_int_eq(live_job_count, 0);
}
END_TEST

START_TEST(a_job_cancelled_after_finishing_is_never_collected) {
    treb_pool *pool = treb_pool_create(0, NULL, NULL);
    treb_job *job = submit_job(pool, 1, NULL);
    ck_assert(treb_pool_run_slice(pool) && !treb_pool_run_slice(pool));
    treb_pool_cancel(pool, job);
    ck_assert_ptr_null(treb_pool_collect(pool, &(void *){NULL}));
    ck_assert_int_eq(live_job_count, 0);
    treb_pool_destroy(pool);
}
END_TEST

START_TEST(flows_get_equal_slices_whatever_their_job_counts) {
    treb_pool *pool = treb_pool_create(0, NULL, NULL);
    for (int i = 0; i < 50; i++) {
        submit_job(pool, -1, NULL);
    }
    counting_job single_job = {{.advance = advance_job}, 10};
    ck_assert(treb_pool_submit(pool, &single_job.job, NULL, &flows[1]));
    int slice_count = 0;
    for (; !treb_pool_collect(pool, &(void *){NULL}); slice_count++) {
        treb_pool_run_slice(pool);
    }
    ck_assert_int_eq(slice_count, 20);
    treb_pool_destroy(pool);
}
END_TEST

enum {
    TASK_COUNT = 3
};

typedef struct offering_job {
    treb_job job;
    int awaited_count; ///< The number of other tasks that must start before task 0 returns.
    int idle_worker_count;
    int run_counts[TASK_COUNT];
    sem_t task_started;
} offering_job;

static void run_task(void *context, int index) {
    offering_job *job = context;
    if (index > 0) sem_post(&job->task_started);
    for (int i = 0; index == 0 && i < job->awaited_count; i++) {
        sem_wait(&job->task_started);
    }
    job->run_counts[index]++;
}

static bool offer_tasks(treb_job *job, treb_work_units *budget) {
    *budget = 0;
    ((offering_job *)job)->idle_worker_count = treb_count_idle_workers();
    treb_offer_tasks(run_task, job, TASK_COUNT);
    return true;
}

/// `_i` of the three workers are busy with other jobs.
START_TEST(only_idle_workers_take_offered_tasks) {
    const int idle_count = TASK_COUNT - 1 - _i;
    sem_init(&finished_semaphore, 0, 0);
    treb_pool *pool = treb_pool_create(TASK_COUNT, post_semaphore, &finished_semaphore);
    for (int i = 0; i < _i; i++) {
        submit_job(pool, -1, NULL);
    }
    offering_job job = {{.advance = offer_tasks}, .awaited_count = idle_count};
    sem_init(&job.task_started, 0, 0);
    ck_assert(treb_pool_submit(pool, &job.job, NULL, &flows[1]));
    sem_wait(&finished_semaphore);
    ck_assert_ptr_eq(treb_pool_collect(pool, &(void *){NULL}), &job.job);
    ck_assert_int_eq(job.idle_worker_count, idle_count);
    ck_assert_int_eq(job.run_counts[0], 1);
    ck_assert_int_eq(job.run_counts[1], idle_count > 0);
    if (idle_count != 1) ck_assert_int_eq(job.run_counts[2], idle_count > 0); // One may take both.
    treb_pool_destroy(pool);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, only_idle_workers_take_offered_tasks, 0, TASK_COUNT);
    tcase_add_test(tests, flows_get_equal_slices_whatever_their_job_counts);
    tcase_add_test(tests, infinite_jobs_block_no_other_and_each_job_is_destroyed_once);
    tcase_add_test(tests, a_job_cancelled_after_finishing_is_never_collected);
}
