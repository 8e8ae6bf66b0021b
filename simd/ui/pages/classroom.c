#include "ui/pages/classroom.h"

#include "classroom/rounds.h"
#include "ui/hud/dock.h"
#include "ui/hud/membership.h"
#include "ui/pages/controls.h"
#include "ui/pages/guesses.h"
#include "ui/pages/join_info.h"
#include "ui/pages/pupil_codes.h"
#include "ui/pages/teacher.h"

static const int max_listed_params = 4; // A task with more unlocked parameters lists none.

static void add_visitor_blocks(treb_page *page, const treb_room_group *group, treb_notice notice) {
    if (notice != TREB_NOTICE_NONE && !group->is_missing)
        treb_page_add_text(page, "warning", treb_get_notice_text(notice));
    if (group->is_missing) {
        const char *id = group->is_deleted
                             ? TREB_ID("The class {1} has been deleted, with all its shots.")
                             : TREB_ID("There is no class with the code {1}.");
        treb_page_add_message(page, "warning", TREB_MESSAGE(id, TREB_TEXT(group->name)));
    } else if (treb_get_classroom(group)->settings.is_closed) {
        treb_page_add_text(page, "warning", _("The teacher has closed this class to new pupils."));
        treb_page_add_code_box(page);
    } else {
        treb_page_add_message(page, "heading", TREB_MESSAGE("Join {1}", TREB_TEXT(group->name)));
        treb_page_add_text(
            page, "text",
            _("Pick a nickname that your teacher will know. Everyone in the class will see it."));
        treb_page_add_text_box(page, _("Nickname"), "", treb_json_make_message("join"), "nickname",
                               C_("button", "Join"));
        treb_page_add_code_box(page);
        return;
    }
    treb_page_add_local_button(page, _("Type another code"), "goes", "/join");
    treb_page_add_local_button(page, _("A trebuchet of my own"), "goes", "/");
}

static treb_message describe_task(const treb_room *room) {
    const treb_rules rules = treb_room_get_rules(room);
    const treb_target *target = treb_room_get_target(room, &room->config);
    treb_message task = TREB_MESSAGE("Throw as far as you can.");
    if (rules.goal > 0.0)
        task = TREB_MESSAGE("Hit the target, {1} away.", TREB_MEASURE(rules.goal, 3, "m"));
    if (target) task = TREB_MESSAGE("Your target: {1}.", TREB_LABEL(target->label));

    if (room->lesson && room->lesson->step_count > 0 && rules.goal == 0.0)
        task = TREB_MESSAGE("The Lessons tab has your task.");
    if (treb_room_get_level(room)) task = TREB_MESSAGE("The Campaign tab has your level.");

    treb_message labels = TREB_LIST(", ", ", ");
    int unlocked_count = 0;
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        if (!rules.is_locked[i] && ++unlocked_count <= max_listed_params)
            treb_message_append(&labels, TREB_LABEL(treb_params[i].label));
    }
    if (unlocked_count > 0 && unlocked_count <= max_listed_params)
        task = treb_join_messages(task, TREB_MESSAGE("You may change: {1}.", TREB_NESTED(labels)));
    return treb_append_shots_left(task, room);
}

static void add_pupil_blocks(treb_page *page, const treb_principal *principal) {
    const treb_argument nickname = TREB_TEXT(principal->pupil->nickname);
    if (principal->role == TREB_ROLE_LAB_PUPIL) {
        treb_page_add_message(page, "heading", TREB_MESSAGE("{1}'s machine", nickname));
        treb_page_add_message(page, "text", describe_task(principal->room));
        if (treb_pupil_is_late(treb_get_classroom(principal->room->group), principal->pupil))
            treb_page_add_text(
                page, "warning",
                _("You joined after this round began. Ask the teacher to let you in."));
    } else {
        treb_page_add_text(page, "heading", principal->pupil->nickname);
        treb_page_add_text(page, "text",
                           principal->role == TREB_ROLE_CONTROLLER
                               ? _("You have the controls, and everyone is watching.")
                               : _("You are watching the teacher's machine. The camera and replays "
                                   "are your own."));
    }
    treb_page_add_message(page, "text", treb_describe_own_code(principal->pupil));
    const treb_message confirmation = TREB_MESSAGE(
        "This device will stop being {1}. Only that pupil's personal code leads back. Go on?",
        nickname);
    cJSON *button = treb_page_add_local_button(
        page, TREB_FORMAT(page->units, "I am not {1}", nickname), "does", "forget");
    treb_json_put(button, "confirm", treb_make_message_json(confirmation, page->units));
}

static void prepare_page(treb_page_build *build, const treb_viewer *viewer) {
    const treb_principal *principal = viewer->principal;
    const treb_classroom *classroom = treb_get_classroom(principal->room->group);
    treb_page *page = &build->page;
    if (principal->role == TREB_ROLE_VISITOR) {
        add_visitor_blocks(page, classroom->group, viewer->notice);
    } else if (principal->role == TREB_ROLE_TEACHER) {
        treb_page_add_teacher_controls(page, viewer);
    } else if (classroom->guessing_phase != TREB_GUESSING_OFF) {
        treb_page_add_guesses(page, principal);
    } else if (principal->pupil) {
        add_pupil_blocks(page, principal);
    } else {
        treb_page_add_join_info(page, principal);
        treb_page_add_message(page, "text",
                              TREB_PLURAL("{1} joined so far.", "{1} joined so far.",
                                          TREB_INTEGER(classroom->pupil_count)));
    }
}

/// The teacher's table of progress in homework counts answers and shots.
static uint32_t get_version(const treb_viewer *viewer) {
    const treb_classroom *classroom = treb_get_classroom(viewer->principal->room->group);
    if (viewer->principal->role != TREB_ROLE_TEACHER ||
        classroom->settings.homework == TREB_HOMEWORK_OFF)
        return 0;
    return classroom->answer_registry.version + classroom->group->log_version;
}

const treb_page_kind treb_classroom_page = {"class",
                                            TREB_ID("Class"),
                                            TREB_ROLES_ALL & ~TREB_ROLE_USER,
                                            TREB_PAGE_USES_ROSTER,
                                            .prepare = prepare_page,
                                            .get_version = get_version};
