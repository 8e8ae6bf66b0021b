#include "classroom/membership.h"

#include "classroom/classroom_document.h"
#include "classroom/pupil_code.h"
#include "classroom/rounds.h"
#include "room/persistence.h"

#include "classroom/answer_transaction.h"
#include <stdlib.h>

typedef struct pupil_transaction {
    treb_transaction base;
    treb_pupil *pupil;
    treb_principal *principal; ///< Of a join.
} pupil_transaction;

/// Searches a list from `pupil` for one other than `excluded` whose nickname has `hash`.
static const treb_pupil *find_nickname_owner(const treb_pupil *pupil, const treb_pupil *excluded,
                                             uint64_t hash) {
    while (pupil && (pupil == excluded || pupil->nickname_hash != hash)) {
        pupil = TAILQ_NEXT(pupil, link);
    }
    return pupil;
}

/// Returns whether `hash` is that of the teacher's name in any language.
static bool is_teacher_name(const treb_platform *platform, uint64_t hash) {
    const treb_language *previous = treb_get_language();
    bool is_equal = false;
    for (int i = 0; !is_equal && treb_get_offered_language(i); i++) {
        treb_use_language(treb_get_offered_language(i));
        is_equal = hash == platform->hash_nickname(treb_translate(TREB_TEACHER_NAME));
    }
    treb_use_language(previous);
    return is_equal;
}

/// `pupil` is the one being renamed, or NULL for a join.
static bool read_nickname(const treb_classroom *classroom, const treb_pupil *pupil,
                          const char *typed, char nickname[TREB_NICKNAME_SIZE],
                          treb_problem *problem) {
    const treb_platform *platform = &classroom->group->platform;
    if (!platform->read_nickname(typed, nickname, problem)) return false;
    const uint64_t hash = platform->hash_nickname(nickname);
    if (is_teacher_name(platform, hash)) {
        return TREB_FAIL(problem, TREB_ERR_VALUE,
                         "That is what the log calls the teacher. Pick another nickname.");
    }
    const treb_pupil *other = find_nickname_owner(TAILQ_FIRST(&classroom->pupils), pupil, hash);
    if (!other) other = find_nickname_owner(TAILQ_FIRST(&classroom->joining), pupil, hash);
    return !other ||
           TREB_FAIL(problem, TREB_ERR_VALUE, "Someone here is already called {1}. Add an initial.",
                     TREB_TEXT(other->nickname));
}

bool treb_classroom_rename_pupil(treb_classroom *classroom, treb_pupil *pupil,
                                 const char *typed_nickname, treb_problem *problem) {
    char nickname[TREB_NICKNAME_SIZE];
    if (!read_nickname(classroom, pupil, typed_nickname, nickname, problem)) return false;
    treb_pupil_set_nickname(pupil, &classroom->group->platform, nickname);
    treb_classroom_mark_pupil_changed(classroom, pupil);
    treb_classroom_mark_changed(classroom);
    classroom->group->needs_purge = true;
    return true;
}

static void finish_removal(treb_transaction *transaction, bool is_committed) {
    treb_classroom *classroom = treb_get_classroom(transaction->group);
    treb_pupil *pupil = ((pupil_transaction *)transaction)->pupil;
    pupil->is_leaving = false;
    if (!is_committed) return;
    if (classroom->settings.controller_id == pupil->id) classroom->settings.controller_id = 0;
    treb_answer_registry_remove_pupil(&classroom->answer_registry, pupil->id);
    treb_classroom_remove_pupil(classroom, pupil);
    treb_classroom_mark_changed(classroom);
}

treb_transaction *treb_classroom_begin_removal(treb_classroom *classroom, treb_pupil *pupil,
                                               treb_problem *problem) {
    // The batch holds nothing else, so that it can succeed in a full store.
    pupil_transaction *removal =
        treb_transaction_begin(classroom->group, sizeof *removal, finish_removal, problem);
    if (!removal) return NULL;
    treb_put_pupil_document(removal->base.batch->documents, pupil, cJSON_CreateNull());
    treb_classroom_put_answer_deletions(classroom, pupil, removal->base.batch->documents);
    removal->base.batch->needs_purge = pupil->is_leaving = true;
    removal->pupil = pupil;
    return treb_transaction_submit(&removal->base);
}

static void finish_join(treb_transaction *transaction, bool is_committed) {
    const pupil_transaction *join = (pupil_transaction *)transaction;
    treb_classroom *classroom = treb_get_classroom(transaction->group);
    TAILQ_REMOVE(&classroom->joining, join->pupil, link);
    classroom->joining_count--;
    if (!is_committed) {
        free(join->pupil);
        return;
    }
    treb_classroom_add_pupil(classroom, join->pupil);
    if (transaction->observer) {
        treb_principal_attach_pupil(join->principal, classroom, join->pupil);
    } else {
        // Nobody receives the token, so release the nickname for the sender's next attempt.
        treb_classroom_begin_removal(classroom, join->pupil, &(treb_problem){0});
    }
}

static bool check_can_join(const treb_classroom *classroom, treb_problem *problem) {
    if (!treb_check_classroom_exists(classroom->group, problem)) return false;
    if (classroom->settings.is_closed)
        return TREB_FAIL(problem, TREB_ERR_LOCKED,
                         "The teacher has closed this class to new pupils.");
    return classroom->pupil_count + classroom->joining_count < TREB_MAX_PUPILS ||
           TREB_FAIL(problem, TREB_ERR_LOCKED, "The class is full: it has {1} pupils.",
                     TREB_INTEGER(TREB_MAX_PUPILS));
}

/// Nicknames are projected, so a personal code that is typed in the wrong box must not become one.
static bool check_not_pupil_code(const char *typed_nickname, treb_problem *problem) {
    char code[TREB_PUPIL_CODE_SIZE];
    return !treb_parse_pupil_code(typed_nickname, code) ||
           TREB_FAIL(
               problem, TREB_ERR_VALUE,
               "That looks like a personal code. Type it in the box for that, and keep it secret.");
}

treb_transaction *treb_classroom_begin_join(treb_classroom *classroom, treb_principal *principal,
                                            const char *typed_nickname,
                                            char token[TREB_SECRET_SIZE], treb_problem *problem) {
    treb_room_group *group = classroom->group;
    char nickname[TREB_NICKNAME_SIZE];
    if (!check_can_join(classroom, problem) || !check_not_pupil_code(typed_nickname, problem) ||
        !read_nickname(classroom, NULL, typed_nickname, nickname, problem))
        return NULL;
    treb_pupil *pupil = group->platform.generate_secret(token) ? calloc(1, sizeof *pupil) : NULL;
    if (!pupil) treb_fail_memory(problem);
    pupil_transaction *join =
        pupil ? treb_transaction_begin(group, sizeof *join, finish_join, problem) : NULL;
    if (!join) {
        free(pupil);
        return NULL;
    }
    pupil->id = ++classroom->last_pupil_id;
    treb_pupil_set_nickname(pupil, &group->platform, nickname);
    char digest[TREB_DIGEST_SIZE];
    group->platform.compute_digest(token, digest);
    treb_pupil_set_digest(pupil, &group->platform, digest);
    if (treb_classroom_is_join_late(classroom)) pupil->late_round = classroom->round;
    TAILQ_INSERT_TAIL(&classroom->joining, pupil, link);
    classroom->joining_count++;
    classroom->is_unsaved = true;
    treb_room_group_add_changes(group, join->base.batch);
    treb_put_pupil_document(join->base.batch->documents, pupil, treb_make_pupil_document(pupil));
    join->pupil = pupil;
    join->principal = principal;
    return treb_transaction_submit(&join->base);
}
