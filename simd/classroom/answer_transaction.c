#include "classroom/answer_transaction.h"

#include "classroom/homework.h"
#include "room/persistence.h"

#include <stdlib.h>

typedef struct answer_transaction {
    treb_transaction base;
    treb_pupil *pupil;
    treb_answer answer;
} answer_transaction;

static void finish_answer(treb_transaction *transaction, bool is_committed) {
    answer_transaction *pending = (answer_transaction *)transaction;
    if (is_committed) {
        treb_answer_registry_put(&treb_get_classroom(transaction->group)->answer_registry,
                                 pending->answer);
        pending->pupil->version++;
    } else {
        free(pending->answer.text);
    }
    treb_pupil_release(pending->pupil);
}

/// Checks that `pupil` can store an answer to the lesson `lesson_number`, and opens its record.
static bool prepare_record(treb_classroom *classroom, const treb_pupil *pupil, int lesson_number,
                           treb_problem *problem) {
    treb_answer_registry *registry = &classroom->answer_registry;
    const treb_lesson *current = classroom->group->main_room->lesson;
    const bool has_record =
        treb_answer_registry_find_numbered_record(registry, lesson_number) != NULL;
    if (pupil->is_leaving || !(has_record || (current && current->number == lesson_number)))
        return TREB_FAIL(problem, TREB_ERR_FORBIDDEN, "The class has moved on.");
    if (!treb_answer_registry_has_capacity(registry))
        return TREB_FAIL(problem, TREB_ERR_FULL,
                         "This class can store no more answers. The teacher must start a new one.");
    return has_record || treb_answer_registry_open_record(registry, current) ||
           treb_fail_memory(problem);
}

/// Until one answer to the lesson is committed, the batch that held its documents may still fail.
/// Each answer's batch therefore includes them, so that no answer is stored without its lesson.
static void mark_lesson_unsaved_until_answered(treb_classroom *classroom, int lesson_number) {
    treb_answer_registry *registry = &classroom->answer_registry;
    if (treb_answer_registry_has_answers(registry, lesson_number)) return;
    treb_answer_registry_find_numbered_record(registry, lesson_number)->is_unsaved = true;
    treb_room_mark_changed(classroom->group->main_room, TREB_CHANGED_DOCUMENT);
}

treb_transaction *treb_classroom_begin_answer(treb_classroom *classroom, treb_pupil *pupil,
                                              treb_answer answer, treb_problem *problem) {
    answer_transaction *pending =
        prepare_record(classroom, pupil, answer.key.lesson_number, problem)
            ? treb_transaction_begin(classroom->group, sizeof *pending, finish_answer, problem)
            : NULL;
    if (!pending) {
        free(answer.text);
        return NULL;
    }
    answer.serial = ++classroom->answer_registry.last_serial;
    answer.homework_round = treb_get_homework_round(classroom);
    pending->answer = answer;
    pending->pupil = pupil;
    pupil->reference_count++;
    mark_lesson_unsaved_until_answered(classroom, answer.key.lesson_number);
    treb_room_group_add_changes(classroom->group, pending->base.batch);
    treb_put_answer_document(pending->base.batch->documents, answer.key,
                             treb_make_answer_document(&answer));
    return treb_transaction_submit(&pending->base);
}

void treb_classroom_put_answer_deletions(const treb_classroom *classroom, const treb_pupil *pupil,
                                         cJSON *documents) {
    const treb_answer_list *list = &classroom->answer_registry.answers;
    for (int i = 0; i < treb_answer_list_count(list); i++) {
        const treb_answer_key key = treb_answer_list_get_items(list)[i].key;
        if (key.pupil_id == pupil->id) treb_put_answer_document(documents, key, cJSON_CreateNull());
    }
    const treb_transaction *transaction = NULL;
    TAILQ_FOREACH(transaction, &classroom->group->transactions, link) {
        const answer_transaction *pending = (const answer_transaction *)transaction;
        if (transaction->finish == finish_answer && pending->pupil == pupil)
            treb_put_answer_document(documents, pending->answer.key, cJSON_CreateNull());
    }
}
