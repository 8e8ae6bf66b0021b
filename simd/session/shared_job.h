// Lets the sessions of a room group share a job. A job has a key that encodes all of its inputs,
// and lasts for as long as any session subscribes to it. Only for the main thread.
#pragma once

#include "session/room_job.h"
#include "session/session_state.h"

/// Subscribes to the job of `group` that has `key`, in place of any other job. Returns false, and
/// leaves `subscription` unchanged, if there is no such job or `key` is empty.
bool treb_subscribe_by_key(treb_subscription *subscription, treb_room_group *group,
                           const treb_buffer *key);

/// Submits `job` unless it is complete, and subscribes to it in place of any other job. If
/// `job->key` is not empty, other sessions may subscribe too, and no job of the group may have that
/// key. On failure, frees `job`.
bool treb_subscribe_to_new_job(treb_subscription *subscription, treb_room_job *job);

/// Ends `subscription`, if it has a job. A job with no other subscription is cancelled or freed.
void treb_unsubscribe(treb_subscription *subscription);

#define TREB_FOREACH_SUBSCRIPTION(subscription, job)                                             \
    for (treb_subscription * (subscription) = LIST_FIRST(&(job)->subscriptions); (subscription); \
         (subscription) = LIST_NEXT(subscription, link))
