#include "classroom/classroom_document.h"

#include "classroom/pupil_code.h"
#include "classroom/rounds.h"
#include "format/result_json.h"
#include "room/room_document.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PUPIL_PREFIX "pupil "
#define ROUND_PREFIX "round "

void treb_put_pupil_document(cJSON *documents, const treb_pupil *pupil, cJSON *document) {
    // The zero padding makes the names sort in order of id.
    cJSON_AddItemToObject(documents, treb_format_string(PUPIL_PREFIX "%010d", pupil->id).text,
                          document);
}

cJSON *treb_make_pupil_document(const treb_pupil *pupil) {
    const char *digest = pupil->pending_digest[0] ? pupil->pending_digest : pupil->digest;
    cJSON *document = cJSON_CreateObject();
    treb_json_put(document, "id", treb_json_make_number(pupil->id));
    treb_json_put(document, "nickname", treb_json_make_string(pupil->nickname));
    treb_json_put(document, "digest", treb_json_make_string(digest));
    treb_json_put(document, "round", treb_json_make_number(pupil->round));
    treb_json_put(document, "shots_fired", treb_json_make_number(pupil->shot_count));
    if (pupil->late_round > 0)
        treb_json_put(document, "late_round", treb_json_make_number(pupil->late_round));
    if (pupil->has_guessed) treb_json_put(document, "guess", treb_make_vec3_json(pupil->guess));
    treb_json_put(document, "room",
                  pupil->room ? treb_make_room_document(pupil->room)
                              : cJSON_Duplicate(pupil->room_document, true));
    return document;
}

cJSON *treb_make_classroom_document(const treb_classroom *classroom) {
    const char *digest =
        classroom->pending_secret_count > 0 ? classroom->pending_digest : classroom->digest;
    const treb_classroom_settings *settings = &classroom->settings;
    const treb_design *design = &classroom->round_design;
    cJSON *document = cJSON_CreateObject();
    treb_json_put(document, "digest", treb_json_make_string(digest));
    treb_json_put(document, "last_id", treb_json_make_number(classroom->last_pupil_id));
    treb_json_put(document, "lab", cJSON_CreateBool(settings->is_lab));
    treb_json_put(document, "closed", cJSON_CreateBool(settings->is_closed));
    treb_json_put(document, "link_saved", cJSON_CreateBool(settings->is_link_saved));
    if (settings->homework != TREB_HOMEWORK_OFF)
        treb_json_put(document, "homework",
                      cJSON_CreateBool(settings->homework == TREB_HOMEWORK_OPEN));
    treb_json_put(document, "projector",
                  treb_json_make_string(treb_projector_view_names[settings->projector_view]));
    treb_json_put(document, "driver", treb_json_make_number(settings->controller_id));
    treb_json_put(document, "unlocked", treb_rules_make_unlocked_json(&settings->rules));
    treb_json_put(document, "hide", cJSON_CreateBool(settings->rules.hides_prediction));
    treb_json_put(document, "hid_before_lesson",
                  cJSON_CreateBool(classroom->was_hidden_before_lesson));
    treb_json_put(document, "goal", treb_json_make_number(settings->rules.goal));
    treb_json_put(document, "goal_radius", treb_json_make_number(settings->rules.goal_radius));
    treb_json_put(document, "shot_limit", treb_json_make_number(settings->rules.shot_limit));
    treb_json_put(document, "round", treb_json_make_number(classroom->round));
    treb_json_put(document, "round_start", treb_json_make_number(classroom->round_first_shot));
    treb_json_put(document, "round_is_stale", cJSON_CreateBool(classroom->is_round_stale));
    treb_json_put(document, "start", treb_make_design_file_json(design->preset, &design->config));
    treb_json_put(document, "plotted", treb_json_make_string(classroom->plotted_param->key));
    treb_json_put(document, "plotted_since", treb_json_make_number(classroom->plotted_since));
    treb_json_put(document, "guessing",
                  cJSON_CreateBool(classroom->guessing_phase == TREB_GUESSING_OPEN));
    // A restart ends the shot, so the phase restores as REVEALED; or as OFF, with no impact.
    if (classroom->guessing_phase >= TREB_GUESSING_CLOSED && classroom->has_impact) {
        treb_json_put(document, "landing", treb_make_vec3_json(classroom->impact_point));
        treb_json_put(document, "traverse", treb_json_make_number(classroom->traverse));
    }
    return document;
}

void treb_classroom_add_documents(treb_room_group *group, cJSON *documents) {
    treb_classroom *classroom = treb_get_classroom(group);
    if (classroom->is_unsaved) {
        treb_json_put(documents, "class", treb_make_classroom_document(classroom));
        classroom->is_unsaved = false;
    }
    treb_answer_registry_add_documents(&classroom->answer_registry, documents);
    const treb_round_goal *goals = (const treb_round_goal *)classroom->goals.data;
    for (; classroom->saved_goal_count < classroom->goals.size / sizeof *goals;
         classroom->saved_goal_count++) {
        const treb_round_goal *goal = &goals[classroom->saved_goal_count];
        cJSON_AddItemToObject(documents, treb_format_string(ROUND_PREFIX "%010d", goal->round).text,
                              treb_goal_encode_json(goal));
    }
    TREB_FOREACH_PUPIL (pupil, classroom) {
        const bool is_unsaved = pupil->is_unsaved || (pupil->room && pupil->room->is_unsaved);
        if (!is_unsaved || pupil->is_leaving) continue;
        treb_put_pupil_document(documents, pupil, treb_make_pupil_document(pupil));
        pupil->is_unsaved = false;
        if (pupil->room) pupil->room->is_unsaved = false;
    }
}

void treb_classroom_mark_all_unsaved(treb_room_group *group) {
    treb_classroom *classroom = treb_get_classroom(group);
    classroom->is_unsaved = true;
    classroom->saved_goal_count = 0;
    treb_answer_registry_mark_unsaved(&classroom->answer_registry);
    classroom->version++;
    TREB_FOREACH_PUPIL (pupil, classroom) {
        pupil->is_unsaved = true;
    }
}

static bool read_flag(const cJSON *document, const char *key) {
    return cJSON_IsTrue(treb_json_get_member(document, key));
}

static bool restore_pupil(treb_classroom *classroom, const cJSON *document) {
    treb_pupil *pupil = classroom->pupil_count < TREB_MAX_PUPILS ? calloc(1, sizeof *pupil) : NULL;
    if (!pupil) return false;
    pupil->id = treb_read_stored_count(document, "id");
    // A store can hold a pupil who is newer than its class's document.
    if (pupil->id > classroom->last_pupil_id) classroom->last_pupil_id = pupil->id;
    treb_classroom_add_pupil(classroom, pupil);
    treb_pupil_set_nickname(pupil, &classroom->group->platform,
                            treb_json_get_string(document, "nickname"));
    treb_pupil_set_digest(pupil, &classroom->group->platform,
                          treb_json_get_string(document, "digest"));
    pupil->round = treb_read_stored_count(document, "round");
    pupil->shot_count = treb_read_stored_count(document, "shots_fired");
    pupil->late_round = treb_read_stored_count(document, "late_round");
    pupil->has_guessed = treb_parse_vec3(treb_json_get_member(document, "guess"), &pupil->guess);
    pupil->room_document = cJSON_Duplicate(treb_json_get_member(document, "room"), true);
    return pupil->id > 0;
}

static bool restore_settings(treb_classroom_settings *settings, const cJSON *document,
                             treb_problem *problem) {
    settings->is_lab = read_flag(document, "lab");
    settings->is_closed = read_flag(document, "closed");
    settings->is_link_saved = read_flag(document, "link_saved");
    if (settings->is_lab && treb_json_get_member(document, "homework"))
        settings->homework =
            read_flag(document, "homework") ? TREB_HOMEWORK_OPEN : TREB_HOMEWORK_CLOSED;
    settings->controller_id = treb_read_stored_count(document, "driver");
    for (treb_projector_view view = 0; view < TREB_PROJECTOR_VIEW_COUNT; view++) {
        if (treb_json_member_equals(document, "projector", treb_projector_view_names[view]))
            settings->projector_view = view;
    }
    settings->rules = (treb_rules){
        .hides_prediction = read_flag(document, "hide"),
        .goal = fmax(treb_json_get_number(document, "goal"), 0.0),
        .goal_radius = fmax(treb_json_get_number(document, "goal_radius"), 0.0),
        .shot_limit = treb_read_stored_count(document, "shot_limit"),
    };
    return treb_rules_read_unlocked(treb_json_get_member(document, "unlocked"), &settings->rules,
                                    problem);
}

static bool restore_classroom(treb_classroom *classroom, const cJSON *document,
                              treb_problem *problem) {
    snprintf(classroom->digest, sizeof classroom->digest, "%s",
             treb_json_get_string(document, "digest"));
    classroom->last_pupil_id = treb_read_stored_count(document, "last_id");
    classroom->round = treb_read_stored_count(document, "round");
    classroom->round_first_shot = treb_read_stored_count(document, "round_start");
    classroom->is_round_stale = read_flag(document, "round_is_stale");
    classroom->plotted_param = treb_param_find(treb_json_get_string(document, "plotted"));
    classroom->plotted_since = treb_read_stored_count(document, "plotted_since");
    if (read_flag(document, "guessing")) classroom->guessing_phase = TREB_GUESSING_OPEN;
    classroom->was_hidden_before_lesson = read_flag(document, "hid_before_lesson");
    classroom->has_impact =
        treb_parse_vec3(treb_json_get_member(document, "landing"), &classroom->impact_point);
    classroom->traverse = fmin(fmax(treb_json_get_number(document, "traverse"), -180.0), 180.0);
    if (classroom->has_impact) classroom->guessing_phase = TREB_GUESSING_REVEALED;
    return classroom->plotted_param && restore_settings(&classroom->settings, document, problem) &&
           treb_design_parse_json(&classroom->round_design, treb_json_get_member(document, "start"),
                                  problem);
}

static bool restore_goal(treb_classroom *classroom, const cJSON *document, treb_problem *problem) {
    treb_round_goal goal;
    if (!treb_goal_decode_json(&goal, document, problem)) return false;
    treb_buffer_append(&classroom->goals, &goal, sizeof goal);
    classroom->saved_goal_count++;
    return !classroom->goals.failed;
}

static bool restore_document(treb_classroom *classroom, const cJSON *document,
                             treb_problem *problem) {
    const char *name = document->string;
    if (strstr(name, PUPIL_PREFIX) == name) return restore_pupil(classroom, document);
    if (strstr(name, ROUND_PREFIX) == name) return restore_goal(classroom, document, problem);
    if (strcmp(name, "class") == 0) return restore_classroom(classroom, document, problem);
    return treb_answer_registry_restore(&classroom->answer_registry, document, problem);
}

/// Release 0.1.0 stored no goals. If its current round has shots, the configured goal is frozen.
static void migrate_current_round(treb_classroom *classroom) {
    if (treb_classroom_find_frozen_goal(classroom)) return;
    TREB_FOREACH_PUPIL (pupil, classroom) {
        if (pupil->round != classroom->round || pupil->shot_count == 0) continue;
        treb_classroom_freeze_goal(classroom);
        classroom->plotted_since = classroom->round_first_shot;
    }
}

bool treb_classroom_restore(treb_classroom *classroom, const cJSON *documents,
                            treb_problem *problem) {
    const cJSON *document = NULL;
    cJSON_ArrayForEach (document, documents) {
        if (!restore_document(classroom, document, problem)) {
            return TREB_FAIL(problem, TREB_ERR_STORE,
                             "The stored class cannot be read, and is left as it is.");
        }
    }
    migrate_current_round(classroom);
    return true;
}
