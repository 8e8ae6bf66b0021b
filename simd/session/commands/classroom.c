#include "session/commands/classroom.h"

#include "classroom/code_reissue.h"
#include "classroom/guessing.h"
#include "classroom/homework.h"
#include "classroom/membership.h"
#include "classroom/rounds.h"
#include "proto/join_code.h"
#include "room/lesson/step_progress.h"
#include "room/playback.h"
#include "room/transaction.h"
#include "session/deferred_reply.h"

#include <string.h>

static const double goal_radius_fraction = 0.02; // Of the goal's distance.

/// Reads `field` as an index into `names`, or leaves `*choice` unchanged if it is absent.
static bool read_choice(treb_command_context *context, const char *field, const char *const *names,
                        int count, int *choice) {
    const treb_param param = {.key = field,
                              .unit = "",
                              .kind = TREB_PARAM_CHOICE,
                              .choices = names,
                              .limits = {0, count - 1}};
    double index = *choice;
    const bool is_valid = !treb_json_get_member(context->json, field) ||
                          treb_command_read_quantity(context, &param, &index);
    *choice = (int)index;
    return is_valid;
}

/// Reads blank text and "none" as 0, and leaves `*value` unchanged if the field is absent.
static bool read_optional_quantity(treb_command_context *context, const treb_param *param,
                                   double *value) {
    const cJSON *member = treb_json_get_member(context->json, param->key);
    if (treb_json_is_empty_string(member) ||
        treb_json_member_equals(context->json, param->key, "none") ||
        treb_json_member_equals(context->json, param->key, C_("no limit or target", "none"))) {
        *value = 0.0;
        return true;
    }
    return !member || treb_command_read_quantity(context, param, value);
}

static bool read_locks(treb_command_context *context, treb_rules *rules) {
    const cJSON *unlocked = treb_json_get_member(context->json, "unlocked");
    const cJSON *lock = treb_json_get_member(context->json, "lock");
    const cJSON *unlock = treb_json_get_member(context->json, "unlock");
    return (!unlocked || treb_rules_read_unlocked(unlocked, rules, &context->problem)) &&
           (!lock || treb_rules_read_locks(lock, true, rules, &context->problem)) &&
           (!unlock || treb_rules_read_locks(unlock, false, rules, &context->problem));
}

static bool check_level_rules_kept(treb_command_context *context) {
    static const char *const fields[] = {"hide",   "unlocked",   "lock",
                                         "unlock", "shot_limit", "goal"};
    for (int i = 0; treb_room_get_level(context->room) && i < TREB_COUNT(fields); i++) {
        if (treb_json_get_member(context->json, fields[i]))
            return TREB_FAIL(&context->problem, TREB_ERR_LOCKED,
                             "A level has its own rules. Leave the level to set others.");
    }
    return true;
}

static bool read_rules(treb_command_context *context, treb_rules *rules) {
    static const treb_param limit_param = {
        .key = "shot_limit", .unit = "", .kind = TREB_PARAM_INTEGER, .limits = {0, 1000}};
    static const treb_param goal_param = {
        .key = "goal", .unit = "m", .limits = {0, TREB_MAX_GOAL_DISTANCE}};
    const double previous_goal = rules->goal;
    double shot_limit = rules->shot_limit;
    if (!treb_command_read_flag(context, "hide", &rules->hides_prediction) ||
        !read_optional_quantity(context, &limit_param, &shot_limit) ||
        !read_optional_quantity(context, &goal_param, &rules->goal)) {
        return false;
    }
    if (rules->goal != previous_goal && context->room->lesson) {
        return TREB_FAIL(
            &context->problem, TREB_ERR_LOCKED,
            "A lesson's answer is worked out for its own target. Leave the lesson to set another.");
    }
    rules->shot_limit = (int)shot_limit;
    if (rules->goal != previous_goal) rules->goal_radius = goal_radius_fraction * rules->goal;
    return read_locks(context, rules);
}

static bool read_controller(treb_command_context *context, treb_classroom_settings *settings) {
    const double id = treb_json_get_number(context->json, "controls");
    if (!treb_json_get_member(context->json, "controls")) return true;
    if (id != 0.0 && !treb_classroom_find_pupil(treb_get_classroom(context->room->group), id))
        return TREB_FAIL(&context->problem, TREB_ERR_VALUE,
                         "controls must be a pupil's number, or 0.");
    if (id != 0.0 && settings->is_lab)
        return TREB_FAIL(&context->problem, TREB_ERR_VALUE,
                         "In a lab, each pupil has controls already.");
    settings->controller_id = (int)id;
    return true;
}

static bool read_settings(treb_command_context *context, treb_classroom_settings *settings) {
    static const char *const mode_names[] = {"demo", "lab"};
    int mode = settings->is_lab;
    int projector_view = (int)settings->projector_view;
    bool is_open = !settings->is_closed;
    if (!read_choice(context, "mode", mode_names, TREB_COUNT(mode_names), &mode) ||
        !read_choice(context, "projector", treb_projector_view_names, TREB_PROJECTOR_VIEW_COUNT,
                     &projector_view) ||
        !treb_command_read_flag(context, "joining", &is_open) ||
        !treb_command_read_flag(context, "link_saved", &settings->is_link_saved)) {
        return false;
    }
    settings->is_lab = mode == 1;
    settings->projector_view = (treb_projector_view)projector_view;
    settings->is_closed = !is_open;
    if (settings->is_lab) settings->controller_id = 0;
    return check_level_rules_kept(context) && read_rules(context, &settings->rules) &&
           read_controller(context, settings);
}

/// Sets `*opens_homework` if the command opens homework that is not open.
static bool read_homework(treb_command_context *context, bool begins_round,
                          treb_classroom_settings *settings, bool *opens_homework) {
    const treb_classroom *classroom = treb_get_classroom(context->room->group);
    const bool was_open = settings->homework == TREB_HOMEWORK_OPEN;
    bool is_open = was_open;
    if (!treb_command_read_flag(context, "homework", &is_open)) return false;
    *opens_homework = is_open && !was_open;
    if (was_open && !is_open) settings->homework = TREB_HOMEWORK_CLOSED;
    if (*opens_homework) {
        settings->is_lab = true;
        return treb_classroom_check_homework_lesson(classroom, &context->problem);
    }
    if (settings->is_lab && !begins_round) return true;
    settings->homework = TREB_HOMEWORK_OFF;
    return !is_open || treb_classroom_check_no_homework(classroom, &context->problem);
}

/// During homework the teacher's reveal is theirs alone. Afterwards it would be the whole class's.
static void forget_private_reveal(treb_room *main_room) {
    main_room->lesson->is_revealed = false;
    treb_room_mark_changed(main_room, TREB_CHANGED_RULES | TREB_CHANGED_DOCUMENT);
}

bool treb_handle_class(treb_command_context *context) {
    treb_classroom *classroom = treb_get_classroom(context->room->group);
    treb_classroom_settings settings = classroom->settings;
    bool opens_guessing = false;
    bool begins_round = false;
    bool admits_late = false;
    bool opens_homework = false;
    if (!read_settings(context, &settings) ||
        !treb_command_read_flag(context, "guessing", &opens_guessing) ||
        !treb_command_read_flag(context, "new_round", &begins_round) ||
        !treb_command_read_flag(context, "admit_late", &admits_late) ||
        !read_homework(context, begins_round, &settings, &opens_homework)) {
        return false;
    }
    if (settings.is_lab ? opens_guessing : begins_round)
        return TREB_FAIL(&context->problem, TREB_ERR_VALUE,
                         "Guessing is for a demo, and new rounds are for a lab.");

    // Pupils have not seen the shots that the teacher fired during their lab.
    if (classroom->settings.is_lab && !settings.is_lab) {
        context->room->kept.list.count = 0;
        treb_room_mark_changed(context->room, TREB_CHANGED_PAGES | TREB_CHANGED_DOCUMENT);
    }
    if (classroom->settings.homework == TREB_HOMEWORK_OPEN &&
        settings.homework != TREB_HOMEWORK_OPEN && context->room->lesson) {
        forget_private_reveal(context->room);
        treb_room_record_step_close(context->room);
    }
    classroom->settings = settings;
    if (opens_homework) treb_classroom_open_homework(classroom);
    if (opens_guessing) treb_room_reset_playback(context->room);
    if (treb_json_get_member(context->json, "guessing") || settings.is_lab)
        treb_classroom_set_guessing_phase(classroom,
                                          opens_guessing ? TREB_GUESSING_OPEN : TREB_GUESSING_OFF);
    // A return from a demo to a lab continues the current round, if there is a valid one.
    if (begins_round || (settings.is_lab && (classroom->round == 0 || classroom->is_round_stale)))
        treb_classroom_begin_round(classroom);
    if (admits_late) treb_classroom_admit_late_pupils(classroom);
    treb_classroom_handle_goal_change(classroom);
    treb_classroom_mark_changed(classroom);
    treb_command_await_write(context);
    return true;
}

bool treb_handle_pupil(treb_command_context *context) {
    treb_classroom *classroom = treb_get_classroom(context->room->group);
    treb_pupil *pupil =
        treb_classroom_find_pupil(classroom, treb_json_get_number(context->json, "pupil"));
    bool should_remove = false;
    bool should_reissue = false;
    if (!pupil || pupil->is_leaving)
        return TREB_FAIL(&context->problem, TREB_ERR_VALUE,
                         "pupil must be the number of one in the class.");
    if (!treb_command_read_flag(context, "remove", &should_remove) ||
        !treb_command_read_flag(context, "new_code", &should_reissue))
        return false;
    if (should_remove)
        return treb_command_await_commit(
            context, treb_classroom_begin_removal(classroom, pupil, &context->problem));
    if (should_reissue)
        return treb_command_await_commit(
            context, treb_classroom_begin_code_reissue(classroom, pupil, &context->problem));
    if (!treb_classroom_rename_pupil(
            classroom, pupil, treb_json_get_string(context->json, "nickname"), &context->problem))
        return false;
    treb_command_await_write(context);
    return true;
}

bool treb_handle_delete_class(treb_command_context *context) {
    treb_room_group *group = context->room->group;
    treb_join_code code;
    if (!treb_parse_join_code(treb_json_get_string(context->json, "code"), &code) ||
        strcmp(code.text, group->name) != 0) {
        return TREB_FAIL(&context->problem, TREB_ERR_VALUE,
                         "To delete the class and all its shots, type its code, {1}.",
                         TREB_TEXT(group->name));
    }
    return treb_command_await_commit(context,
                                     treb_room_group_begin_deletion(group, &context->problem));
}
