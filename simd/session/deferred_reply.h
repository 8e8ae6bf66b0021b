// Defers the reply to a command until a job, a transaction or the write of a shot has completed.
// The requester may send no other command meanwhile.
#pragma once

#include "session/command_context.h"
#include "session/room_job.h"

/// The first member of the payload of a job that a command waits for.
typedef struct treb_continuation {
    /// Continues the command on the main thread, as a treb_command_handler does.
    bool (*resume)(treb_command_context *context, void *payload);
    treb_role role; ///< Set by treb_command_await_job().
} treb_continuation;

/// Submits `job`, whose payload starts with a treb_continuation.
bool treb_command_await_job(treb_command_context *context, treb_room_job *job);

/// Submits a read-only `job` whose output is the reply. A session may send other commands
/// meanwhile, but a newer such job replaces this one.
bool treb_command_await_answer(treb_command_context *context, treb_room_job *job);

/// Replies once `transaction` has completed. Returns false if `transaction` is NULL, so that a
/// handler can pass on the result of a function that begins one.
bool treb_command_await_commit(treb_command_context *context, treb_transaction *transaction);

/// Writes the unsaved changes at once, and replies once that has succeeded or failed. The changes
/// stay in memory either way.
void treb_command_await_write(treb_command_context *context);

/// Publishes the action now, and replies once the room's shot has been written.
void treb_command_await_shot_save(treb_command_context *context);

/// Returns whether `requester` has stopped waiting, so that any reply is in `requester->reply`.
bool treb_requester_poll_reply(treb_requester *requester);

/// Replaces any unfinished `session->answer_job` by a `cancelled` error. Returns false if
/// allocation fails; the job is then cancelled without a reply.
bool treb_session_cancel_answer(treb_session *session);
