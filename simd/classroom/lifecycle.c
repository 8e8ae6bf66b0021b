#include "classroom/lifecycle.h"

#include "classroom/classroom_document.h"
#include "classroom/principal.h"
#include "format/design_url.h"
#include "room/persistence.h"
#include "room/room_config.h"

#include <stdlib.h>
#include <string.h>

bool treb_classroom_open(treb_room_group *group, const cJSON *documents, treb_problem *problem) {
    treb_classroom *classroom = group->policy_data = calloc(1, sizeof *classroom);
    if (!classroom) return treb_fail_memory(problem);
    TAILQ_INIT(&classroom->pupils);
    TAILQ_INIT(&classroom->joining);
    classroom->group = group;
    classroom->version = 1;
    classroom->round_design = treb_make_design(treb_presets);
    classroom->plotted_param = treb_param_find("pin_angle");
    classroom->lobby = treb_room_create(group, &classroom->round_design, problem);
    group->is_missing = !treb_json_get_member(documents, "class");
    return classroom->lobby && treb_classroom_restore(classroom, documents, problem);
}

void treb_classroom_destroy(treb_classroom *classroom) {
    if (!classroom) return;
    treb_classroom_remove_all_pupils(classroom);
    treb_room_destroy(classroom->lobby);
    treb_buffer_free(&classroom->goals);
    treb_answer_registry_free(&classroom->answer_registry);
    free(classroom);
}

static void finish_creation(treb_transaction *transaction, bool is_committed) {
    transaction->group->is_missing = !is_committed;
}

treb_transaction *treb_classroom_begin_creation(treb_room_group *group,
                                                const treb_buffer *design_text,
                                                char secret[TREB_SECRET_SIZE],
                                                treb_problem *problem) {
    treb_classroom *classroom = treb_get_classroom(group);
    treb_design design = treb_make_design(treb_presets);
    const bool is_valid =
        (design_text->size == 0 ||
         treb_design_parse(&design, design_text->data, design_text->size, problem)) &&
        treb_room_configure(group->main_room, &design.config, problem) &&
        (group->platform.generate_secret(secret) || treb_fail_memory(problem));
    if (!is_valid) return NULL;
    treb_transaction *transaction =
        treb_transaction_begin(group, sizeof *transaction, finish_creation, problem);
    if (!transaction) return NULL;

    treb_room_set_preset(group->main_room, design.preset);
    treb_room_mark_changed(group->main_room, TREB_CHANGED_DOCUMENT);
    group->platform.compute_digest(secret, classroom->digest);
    treb_classroom_mark_changed(classroom);
    treb_room_group_add_changes(group, transaction->batch);
    return treb_transaction_submit(transaction);
}

typedef struct secret_transaction {
    treb_transaction base;
    char digest[TREB_DIGEST_SIZE];
} secret_transaction;

static void finish_secret_reset(treb_transaction *transaction, bool is_committed) {
    const secret_transaction *reset = (secret_transaction *)transaction;
    treb_classroom *classroom = treb_get_classroom(transaction->group);
    classroom->pending_secret_count--;
    if (is_committed) memcpy(classroom->digest, reset->digest, sizeof reset->digest);
}

treb_transaction *treb_classroom_begin_secret_reset(treb_room_group *group,
                                                    char secret[TREB_SECRET_SIZE],
                                                    treb_problem *problem) {
    treb_classroom *classroom = treb_get_classroom(group);
    const bool is_valid = treb_check_classroom_exists(group, problem) &&
                          (group->platform.generate_secret(secret) || treb_fail_memory(problem));
    if (!is_valid) return NULL;
    secret_transaction *reset =
        treb_transaction_begin(group, sizeof *reset, finish_secret_reset, problem);
    if (!reset) return NULL;

    group->platform.compute_digest(secret, reset->digest);
    memcpy(classroom->pending_digest, reset->digest, sizeof reset->digest);
    classroom->pending_secret_count++;
    treb_json_put(reset->base.batch->documents, "class", treb_make_classroom_document(classroom));
    return treb_transaction_submit(&reset->base);
}
