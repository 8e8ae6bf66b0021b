#include "pool/thread_pool.h"

#include "engine/idle_workers.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

typedef struct job_entry {
    treb_queue_entry base; ///< `base.owner` is the user data. Not queued while the job runs.
    treb_job *job;
    treb_flow *flow;
    bool is_cancelled;
} job_entry;

/// The tasks of one call of treb_offer_tasks().
typedef struct task_offer {
    treb_task_fn *task;
    void *context;
    int next_index, task_count;
    int running_count; ///< Excludes index 0.
    LIST_ENTRY(task_offer) link;
} task_offer;

struct treb_pool {
    treb_worker_set workers;
    pthread_mutex_t lock;
    pthread_cond_t has_work, has_finished_task;
    LIST_HEAD(, task_offer) offers;
    treb_fair_queue waiting, finished;
    treb_flow finished_flow; ///< The only flow of `finished`.
    treb_wake_fn *wake;
    void *context;
    bool is_closing;
    int max_threads, thread_count;
    int unfinished_count; ///< Jobs that are waiting or running.
    int offered_count;    ///< Tasks, other than index 0, of the unfinished calls of run_tasks().
    pthread_t threads[];
};

static int count_idle_workers(treb_worker_set *workers);
static void run_tasks(treb_worker_set *workers, treb_task_fn *task, void *context, int task_count);

treb_pool *treb_pool_create(int max_threads, treb_wake_fn *wake, void *context) {
    treb_pool *pool = calloc(1, sizeof *pool + (size_t)max_threads * sizeof(pthread_t));
    if (!pool) return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_work, NULL);
    pthread_cond_init(&pool->has_finished_task, NULL);
    pool->workers = (treb_worker_set){max_threads, count_idle_workers, run_tasks};
    TAILQ_INIT(&pool->waiting);
    TAILQ_INIT(&pool->finished);
    pool->wake = wake;
    pool->context = context;
    pool->max_threads = max_threads;
    return pool;
}

static job_entry *pop_entry(treb_fair_queue *queue) {
    return (job_entry *)treb_fair_queue_pop(queue);
}

static void destroy_entry(job_entry *entry) {
    entry->job->destroy(entry->job);
    free(entry);
}

/// Runs one slice of the next job, or returns false if none is waiting. Requires `pool->lock`, and
/// releases the lock during the slice.
static bool run_next_slice(treb_pool *pool) {
    job_entry *entry = pop_entry(&pool->waiting);
    if (!entry) return false;
    pthread_mutex_unlock(&pool->lock);
    const bool is_finished = entry->job->advance(entry->job, &(treb_work_units){TREB_SLICE_WORK});
    pthread_mutex_lock(&pool->lock);

    if (is_finished || entry->is_cancelled) pool->unfinished_count--;
    if (entry->is_cancelled) {
        destroy_entry(entry);
    } else if (is_finished) {
        treb_fair_queue_push(&pool->finished, &pool->finished_flow, &entry->base);
        if (pool->wake) pool->wake(pool->context);
    } else {
        treb_fair_queue_push(&pool->waiting, entry->flow, &entry->base);
    }
    return true;
}

/// As run_next_slice(), for the next offered task.
static bool run_next_task(treb_pool *pool) {
    task_offer *offer = LIST_FIRST(&pool->offers);
    while (offer && offer->next_index == offer->task_count) {
        offer = LIST_NEXT(offer, link);
    }
    if (!offer) return false;
    const int index = offer->next_index++;
    offer->running_count++;
    pthread_mutex_unlock(&pool->lock);
    offer->task(offer->context, index);
    pthread_mutex_lock(&pool->lock);
    if (--offer->running_count == 0) pthread_cond_broadcast(&pool->has_finished_task);
    return true;
}

static void *run_worker(void *context) {
    treb_pool *pool = context;
    treb_join_worker_set(&pool->workers);
    sigset_t all_signals;
    sigfillset(&all_signals);
    pthread_sigmask(SIG_BLOCK, &all_signals, NULL); // The owner thread handles signals.
#ifdef __linux__
    const int worker_niceness = 10;
    setpriority(PRIO_PROCESS, 0, worker_niceness); // On Linux, this affects only this thread.
#endif
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_closing) {
        if (!run_next_slice(pool) && !run_next_task(pool))
            pthread_cond_wait(&pool->has_work, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

bool treb_pool_run_slice(treb_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    const bool has_run = run_next_slice(pool);
    pthread_mutex_unlock(&pool->lock);
    return has_run;
}

/// Starts a thread if one more job or task would need it. Returns whether that can run. Requires
/// `pool->lock`.
static bool ensure_worker(treb_pool *pool) {
    const bool needs_thread = pool->thread_count <= pool->unfinished_count + pool->offered_count;
    if (needs_thread && !pool->is_closing && pool->thread_count < pool->max_threads &&
        pthread_create(&pool->threads[pool->thread_count], NULL, run_worker, pool) == 0) {
        pool->thread_count++;
    }
    return pool->thread_count > 0 || pool->max_threads == 0;
}

static int count_idle_workers(treb_worker_set *workers) {
    treb_pool *pool = (treb_pool *)workers;
    pthread_mutex_lock(&pool->lock);
    const int idle_count = pool->max_threads - pool->unfinished_count - pool->offered_count;
    pthread_mutex_unlock(&pool->lock);
    return idle_count > 0 ? idle_count : 0;
}

static void run_tasks(treb_worker_set *workers, treb_task_fn *task, void *context, int task_count) {
    treb_pool *pool = (treb_pool *)workers;
    task_offer offer = {task, context, .next_index = 1, .task_count = task_count};
    pthread_mutex_lock(&pool->lock);
    LIST_INSERT_HEAD(&pool->offers, &offer, link);
    for (int index = 1; index < task_count; index++) {
        ensure_worker(pool);
        pool->offered_count++;
        pthread_cond_signal(&pool->has_work);
    }
    pthread_mutex_unlock(&pool->lock);

    task(context, 0);

    pthread_mutex_lock(&pool->lock);
    LIST_REMOVE(&offer, link);
    while (offer.running_count > 0) {
        pthread_cond_wait(&pool->has_finished_task, &pool->lock);
    }
    pool->offered_count -= task_count - 1;
    pthread_mutex_unlock(&pool->lock);
}

bool treb_pool_submit(treb_pool *pool, treb_job *job, void *user_data, treb_flow *flow) {
    pthread_mutex_lock(&pool->lock);
    job_entry *entry = ensure_worker(pool) ? malloc(sizeof *entry) : NULL;
    if (entry) {
        *entry = (job_entry){.base.owner = user_data, .job = job, .flow = flow};
        job->executor_data = entry;
        pool->unfinished_count++;
        treb_fair_queue_push(&pool->waiting, flow, &entry->base);
        pthread_cond_signal(&pool->has_work);
    }
    pthread_mutex_unlock(&pool->lock);
    return entry != NULL;
}

void treb_pool_cancel(treb_pool *pool, treb_job *job) {
    job_entry *entry = job->executor_data;
    pthread_mutex_lock(&pool->lock);
    entry->is_cancelled = true;
    if (entry->base.flow) {
        const bool is_waiting = entry->base.flow == entry->flow;
        pool->unfinished_count -= is_waiting;
        treb_fair_queue_remove(is_waiting ? &pool->waiting : &pool->finished, &entry->base);
        destroy_entry(entry);
    }
    pthread_mutex_unlock(&pool->lock);
}

treb_job *treb_pool_collect(treb_pool *pool, void **user_data) {
    pthread_mutex_lock(&pool->lock);
    job_entry *entry = pop_entry(&pool->finished);
    pthread_mutex_unlock(&pool->lock);
    if (!entry) return NULL;

    treb_job *job = entry->job;
    *user_data = entry->base.owner;
    free(entry);
    return job;
}

void treb_pool_stop(treb_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->is_closing = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->thread_count; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    pool->max_threads = pool->thread_count = 0;
}

void treb_pool_destroy(treb_pool *pool) {
    if (!pool) return;
    treb_pool_stop(pool);
    for (job_entry *entry = NULL;
         (entry = pop_entry(&pool->waiting)) || (entry = pop_entry(&pool->finished));) {
        destroy_entry(entry);
    }
    pthread_cond_destroy(&pool->has_work);
    pthread_cond_destroy(&pool->has_finished_task);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}
