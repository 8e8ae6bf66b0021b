#include "session/group_loader.h"

#include "classroom/lifecycle.h"
#include "proto/join_code.h"
#include "room/room_config.h"
#include "room/room_document.h"

#include "classroom/room_policy.h"
#include <stdio.h>
#include <stdlib.h>

static bool load_rooms(treb_room_group *group, const cJSON *documents, treb_problem *problem) {
    const treb_design default_design = treb_make_design(treb_presets);
    const cJSON *room_document = treb_json_get_member(documents, "room");
    group->shot_count = treb_read_stored_count(treb_json_get_member(documents, "log"), "shots");
    group->main_room = room_document ? treb_room_restore(group, room_document, problem)
                                     : treb_room_create(group, &default_design, problem);
    if (!group->main_room) return false;
    TAILQ_INSERT_HEAD(&group->rooms, group->main_room, group_link);
    return !group->policy || treb_classroom_open(group, documents, problem);
}

treb_room_group *treb_room_group_open(const treb_platform *platform, const char *name,
                                      const cJSON *documents, treb_problem *problem) {
    treb_room_group *group = calloc(1, sizeof *group);
    if (!group) {
        treb_fail_memory(problem);
        return NULL;
    }
    group->platform = *platform;
    group->policy = treb_is_join_code(name) ? &treb_classroom_policy : NULL;
    snprintf(group->name, sizeof group->name, "%s", name);
    TAILQ_INIT(&group->rooms);
    TAILQ_INIT(&group->transactions);
    if (load_rooms(group, documents, problem)) return group;
    treb_room_group_destroy(group);
    return NULL;
}

void treb_room_group_destroy(treb_room_group *group) {
    if (!group) return;
    treb_transaction_abort_all(group);
    treb_classroom_destroy(treb_get_classroom(group));
    treb_room_destroy(group->main_room);
    free(group);
}

int treb_room_group_count_records(const treb_room_group *group) {
    const treb_classroom *classroom = treb_get_classroom(group);
    return group->is_modified + group->shot_count +
           (classroom ? classroom->last_pupil_id + classroom->answer_registry.last_serial : 0);
}
