#include "session/shared_job.h"

#include <search.h>
#include <string.h>

static int compare_keys(const void *first, const void *second) {
    const treb_buffer *a = first;
    const treb_buffer *b = second;
    if (a->size != b->size) return a->size < b->size ? -1 : 1;
    return memcmp(a->data, b->data, a->size);
}

static bool is_valid_key(const treb_buffer *key) {
    return key->size > 0 && !key->failed;
}

static void subscribe(treb_subscription *subscription, treb_room_job *job) {
    if (subscription->job == job) return;
    treb_unsubscribe(subscription);
    subscription->job = job;
    LIST_INSERT_HEAD(&job->subscriptions, subscription, link);
}

bool treb_subscribe_by_key(treb_subscription *subscription, treb_room_group *group,
                           const treb_buffer *key) {
    char **node = is_valid_key(key) ? tfind(key, &group->shared_jobs, compare_keys) : NULL;
    if (node) subscribe(subscription, (treb_room_job *)(*node - offsetof(treb_room_job, key)));
    return node != NULL;
}

bool treb_subscribe_to_new_job(treb_subscription *subscription, treb_room_job *job) {
    treb_room_group *group = job->room->group;
    treb_unsubscribe(subscription);
    if (!job->is_complete && !treb_room_job_submit(job, &job, &(treb_problem){0})) return false;
    subscribe(subscription, job);
    job->is_shared =
        is_valid_key(&job->key) && tsearch(&job->key, &group->shared_jobs, compare_keys);
    group->shared_job_count += job->is_shared;
    return true;
}

void treb_unsubscribe(treb_subscription *subscription) {
    treb_room_job *job = subscription->job;
    if (!job) return;
    subscription->job = NULL;
    LIST_REMOVE(subscription, link);
    if (!LIST_EMPTY(&job->subscriptions)) return;

    treb_room_group *group = job->room->group;
    if (job->is_shared) tdelete(&job->key, &group->shared_jobs, compare_keys);
    group->shared_job_count -= job->is_shared;
    treb_room_job_discard(&job);
}
