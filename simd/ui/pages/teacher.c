#include "ui/pages/teacher.h"

#include "classroom/guessing.h"
#include "classroom/rounds.h"
#include "engine/config/applicability.h"
#include "format/design_diff.h"
#include "ui/pages/controls.h"
#include "ui/pages/guesses.h"
#include "ui/pages/homework.h"
#include "ui/pages/join_info.h"
#include "ui/pages/pupil_codes.h"

#include <string.h>

static const int locks_per_row = 4;

/// Adds a button that sends the `class` command with the flag `field`.
static cJSON *add_flag_button(treb_page *page, const char *label, const char *field, bool value) {
    return treb_page_add_button(page, label, treb_make_flag_command("class", field, value));
}

static void add_joining_controls(treb_page *page, const treb_principal *teacher) {
    const treb_room_group *group = teacher->room->group;
    const bool is_closed = treb_get_classroom(group)->settings.is_closed;
    treb_page_add_join_info(page, teacher);
    treb_page_add_local_button(page, _("Open the projector"), "opens",
                               treb_format_string("/r/%s/projector", group->name).text);
    if (group->platform.origin[0] && !is_closed)
        treb_page_add_local_button(page, _("Copy the link"), "copies",
                                   treb_make_join_url(group).text);
    add_flag_button(page, is_closed ? _("Open joining") : _("Close joining"), "joining", is_closed);
}

/// Makes `button` require confirmation if `classroom` has unranked guesses, which it would discard.
static void confirm_discarding_guesses(const treb_classroom *classroom, cJSON *button) {
    if (!treb_classroom_has_unranked_guesses(classroom)) return;
    treb_json_put(button, "confirm",
                  treb_json_make_string(_("This discards the pupils' guesses. Go on?")));
}

static void add_demo_controls(treb_page *page, const treb_principal *teacher) {
    const treb_classroom *classroom = treb_get_classroom(teacher->room->group);
    const treb_pupil *controller =
        treb_classroom_find_pupil(classroom, classroom->settings.controller_id);
    const treb_guessing_phase phase = classroom->guessing_phase;
    treb_page_add_guesses(page, teacher);
    if (phase == TREB_GUESSING_OFF) {
        treb_page_add_text(page, "note",
                           _("Everyone watches your machine. To hand it to a pupil, click them on "
                             "the Board. For guessing, hide the prediction before you tune it."));
    }
    if (phase == TREB_GUESSING_OFF || phase == TREB_GUESSING_REVEALED)
        add_flag_button(page, _("Start a guessing round"), "guessing", true);
    if (phase != TREB_GUESSING_OFF)
        confirm_discarding_guesses(classroom,
                                   add_flag_button(page, _("End the round"), "guessing", false));
    if (!controller) return;
    treb_page_add_message(page, "text",
                          TREB_MESSAGE("{1} has the controls.", TREB_TEXT(controller->nickname)));
    treb_page_add_button(page, _("Take them back"),
                         treb_make_number_command("class", "controls", 0));
}

/// Adds one button that locks or unlocks the parameters from index `first` up to `end`.
static void add_lock_button(treb_page *page, const treb_rules *rules, const char *label, int first,
                            int end) {
    bool has_unlocked = false;
    cJSON *keys = cJSON_CreateArray();
    for (int i = first; i < end; i++) {
        treb_json_append(keys, treb_json_make_string(treb_params[i].key));
        has_unlocked = has_unlocked || !rules->is_locked[i];
    }
    treb_page_add_toggle(page, label,
                         treb_make_command("class", has_unlocked ? "lock" : "unlock", keys),
                         has_unlocked);
}

static bool is_closed_group(const char *group) {
    for (int i = 0; i < TREB_CLOSED_GROUP_COUNT; i++) {
        if (strcmp(group, treb_closed_groups[i]) == 0) return true;
    }
    return false;
}

/// Returns whether `param` is in an open group, or is a setting of this machine's own mechanism.
static bool has_own_button(const treb_param *param, const treb_config *config) {
    if (param->offset == offsetof(treb_config, field) || !treb_param_applies(param, config))
        return false;
    const bool is_mechanism_setting = strcmp(param->group, "Mechanism") == 0 &&
                                      param->kind == TREB_PARAM_NUMBER &&
                                      treb_param_get(param, config) != 0.0;
    return is_mechanism_setting || !is_closed_group(param->group);
}

/// Each closed group, whose rows are consecutive in treb_params, also has one button for all of it.
static void add_lock_buttons(treb_page *page, const treb_rules *rules, const treb_config *config) {
    treb_page_add_text(page, "note", _("Pupils may change what is blue:"));
    for (int index = 0, count = 0; index < TREB_PARAM_COUNT; index++) {
        if (!has_own_button(&treb_params[index], config)) continue;
        if (count++ % locks_per_row == 0) treb_page_end_row(page);
        add_lock_button(page, rules, treb_translate(treb_params[index].label), index, index + 1);
    }
    treb_page_end_row(page);
    for (int first = 0, end = 1; end <= TREB_PARAM_COUNT; end++) {
        const char *group = treb_params[first].group;
        if (end < TREB_PARAM_COUNT && strcmp(treb_params[end].group, group) == 0) continue;
        if (is_closed_group(group)) add_lock_button(page, rules, treb_translate(group), first, end);
        first = end;
    }
    treb_page_end_row(page);
    treb_page_add_button(page, _("Unlock all"), treb_make_text_command("class", "unlock", "all"));
    treb_page_add_button(page, _("Lock all"), treb_make_text_command("class", "lock", "all"));
}

void treb_page_add_late_pupils(treb_page *page, int late_count) {
    if (late_count == 0) return;
    treb_page_add_message(
        page, "warning",
        TREB_PLURAL("{1} pupil joined after this round began, and cannot fire yet.",
                    "{1} pupils joined after this round began, and cannot fire yet.",
                    TREB_INTEGER(late_count)));
    treb_page_add_primary_button(page, _("Let them in"),
                                 treb_make_flag_command("class", "admit_late", true));
    treb_page_end_row(page);
}

static void add_lab_controls(treb_page *page, const treb_room *main_room) {
    const treb_classroom *classroom = treb_get_classroom(main_room->group);
    const treb_rules *rules = &classroom->settings.rules;
    const treb_unit unit = treb_get_display_unit(page->units, "m");
    const bool is_flat = classroom->round_design.config.field == TREB_FIELD_FLAT;
    int late_count = 0;
    TREB_FOREACH_PUPIL (pupil, classroom) {
        late_count += treb_pupil_is_late(classroom, pupil);
    }
    treb_page_add_late_pupils(page, late_count);
    if (treb_room_get_level(main_room)) {
        treb_page_add_text(page, "note",
                           _("The level sets the locks, the stones and the targets."));
        add_flag_button(page, _("New round: everyone starts the level again"), "new_round", true);
        return;
    }
    add_lock_buttons(page, rules, &main_room->config);
    treb_page_add_text_box(page, _("Shot limit"),
                           rules->shot_limit > 0 ? treb_format_string("%d", rules->shot_limit).text
                                                 : C_("no limit or target", "none"),
                           treb_json_make_message("class"), "shot_limit", NULL);
    if (is_flat && !main_room->lesson) {
        treb_page_add_text_box(
            page, TREB_FORMAT(page->units, "Target distance, in {1}", TREB_TEXT(unit.symbol)),
            rules->goal > 0.0 ? treb_format_setting_number(unit, rules->goal).text
                              : C_("no limit or target", "none"),
            treb_json_make_message("class"), "goal", NULL);
    }
    for (int i = 0; !is_flat && i < TREB_TARGET_COUNT; i++) {
        cJSON *command = treb_make_text_command("target", "target", treb_targets[i].key);
        treb_page_add_toggle(page, treb_translate(treb_targets[i].label), command,
                             i == main_room->target_index);
    }
    if (!treb_config_equals(&main_room->config, &classroom->round_design.config))
        treb_page_add_text(page, "warning",
                           _("You have changed your machine. Pupils get it with a new round."));
    treb_page_end_row(page);
    add_flag_button(page, _("New round: everyone starts from my machine"), "new_round", true);
}

static void add_projector_controls(treb_page *page, const treb_classroom *classroom) {
    static const char *const labels[TREB_PROJECTOR_VIEW_COUNT] = {
        TREB_ID("Join code"), TREB_ID("Board"), TREB_ID("Lesson"), TREB_ID("Only the scene"),
        TREB_ID("Measure")};
    treb_page_add_text(page, "heading", _("The projector shows"));
    for (treb_projector_view view = 0; view < TREB_PROJECTOR_VIEW_COUNT; view++) {
        if (view == TREB_PROJECTOR_LESSON && !classroom->group->main_room->lesson) continue;
        cJSON *command =
            treb_make_text_command("class", "projector", treb_projector_view_names[view]);
        treb_page_add_toggle(page, treb_translate(labels[view]), command,
                             view == classroom->settings.projector_view);
    }
}

static void add_link_buttons(treb_page *page, bool is_urgent) {
    cJSON *save = treb_page_add_local_button(page, _("Save my teacher's link as a file"), "does",
                                             "save_secret");
    if (is_urgent) treb_json_put(save, "offered", cJSON_CreateTrue());
    treb_page_add_local_button(page, _("Copy my teacher's link"), "does", "copy_secret");
    treb_json_put(
        treb_page_add_local_button(page, _("Show the link"), "does", "show_secret"), "confirm",
        treb_json_make_string(
            _("Whoever sees the link can run this class. Is this screen hidden from pupils?")));
}

/// Safari deletes a site's storage after seven days of use with no visit to it.
static void add_link_reminder(treb_page *page) {
    treb_page_add_text(page, "warning",
                       _("Save your teacher's link. It is the only way back into this class if "
                         "this browser forgets it, as Safari can after a week."));
    add_link_buttons(page, true);
    add_flag_button(page, _("I have saved it"), "link_saved", true);
    treb_page_end_row(page);
}

static void add_mode_controls(treb_page *page, const treb_principal *teacher) {
    const treb_classroom *classroom = treb_get_classroom(teacher->room->group);
    const bool is_lab = classroom->settings.is_lab;
    const bool is_hidden = classroom->settings.rules.hides_prediction;
    treb_page_add_toggle(page, C_("class mode", "Demo"),
                         treb_make_text_command("class", "mode", "demo"), !is_lab);
    confirm_discarding_guesses(
        classroom, treb_page_add_toggle(page, C_("class mode", "Lab"),
                                        treb_make_text_command("class", "mode", "lab"), is_lab));
    if (!treb_room_get_level(teacher->room)) {
        treb_page_add_toggle(page, _("Hide the prediction"),
                             treb_make_flag_command("class", "hide", !is_hidden), is_hidden);
    }
    if (is_lab) {
        add_lab_controls(page, teacher->room);
    } else {
        add_demo_controls(page, teacher);
    }
}

void treb_page_add_teacher_controls(treb_page *page, const treb_viewer *viewer) {
    const treb_principal *teacher = viewer->principal;
    const treb_classroom *classroom = treb_get_classroom(teacher->room->group);
    const treb_message *retention = classroom->group->platform.retention_message;
    if (!classroom->settings.is_link_saved) add_link_reminder(page);
    add_joining_controls(page, teacher);

    treb_page_add_message(page, "heading",
                          TREB_PLURAL("{1} pupil has joined", "{1} pupils have joined",
                                      TREB_INTEGER(classroom->pupil_count)));
    if (classroom->settings.homework != TREB_HOMEWORK_OPEN) add_mode_controls(page, teacher);
    treb_page_add_homework_controls(page, classroom);
    treb_page_add_code_lookup(page, classroom, viewer->view.selected_pupil_id);
    add_projector_controls(page, classroom);

    treb_page_add_text(page, "heading", _("Keep or delete"));
    if (retention) treb_page_add_message(page, "warning", *retention);
    if (classroom->settings.is_link_saved) {
        treb_page_add_text(page, "note",
                           _("Your teacher's link is the only way back in from another browser. "
                             "Keep it from pupils."));
        add_link_buttons(page, false);
    }
    treb_page_add_text_box(page, _("Type the code to delete everything"), "",
                           treb_json_make_message("delete_class"), "code", _("Delete"));
}
