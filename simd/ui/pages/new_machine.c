#include "ui/pages/new_machine.h"

#include "format/design_diff.h"
#include "report/assumptions.h"
#include "report/pin_solver.h"
#include "ui/pages/controls.h"
#include "ui/pages/new_machine_drawing.h"
#include "ui/pages/new_machine_fields.h"

typedef struct page_payload {
    treb_form_draft draft;
    treb_config present;
    bool has_form, edits_present;
    bool is_problem_shown; ///< Beside the field at fault.
} page_payload;

static bool check_access(const treb_viewer *viewer, treb_problem *problem) {
    const treb_rules rules = treb_room_get_rules(viewer->principal->room);
    if (!(viewer->principal->role & TREB_ROLES_CONTROLLING))
        return TREB_FAIL(problem, TREB_ERR_FORBIDDEN, "Someone else has the controls.");
    return treb_viewer_get_workshop(viewer)->machine_form.edits_present ||
           (treb_rules_check_new_machine(&rules, problem) &&
            treb_principal_check_prediction(viewer->principal, problem));
}

static treb_unit_system get_form_units(const treb_viewer *viewer) {
    const treb_machine_form *form = &treb_viewer_get_workshop(viewer)->machine_form;
    const bool follows_room = form->edits_present || form->scale == TREB_FORM_SCALE_OF_ROOM;
    return treb_get_fitted_system(viewer->view.units,
                                  follows_room ? viewer->principal->room->sliders.is_desk_sized
                                               : form->scale == TREB_FORM_SCALE_DESK);
}

static void add_scale_choice(treb_page *page) {
    const bool is_imperial = treb_is_imperial(page->units);
    const bool is_desk = page->units == treb_get_fitted_system(page->units, true);
    cJSON *choice = treb_page_add_choice(page, _("Measured in"), is_desk ? "desk" : "large",
                                         treb_json_make_message("new_machine"), "scale");
    treb_json_put(choice, "narrow", cJSON_CreateTrue());
    treb_choice_add_option(choice, "large", is_imperial ? _("Feet, pounds") : _("Metres, kg"));
    treb_choice_add_option(choice, "desk", is_imperial ? _("Inches, ounces") : _("Centimetres, g"));
    treb_page_add_local_button(page, is_imperial ? _("Use metric units") : _("Use feet and pounds"),
                               "does", "toggle_units");
}

static void enqueue_preview(treb_page_build *build, const treb_design *design) {
    treb_config on_level_ground = design->config;
    on_level_ground.field = TREB_FIELD_FLAT;
    treb_queue_add_analysis(
        build->analyses, treb_design_needs_pin(design)
                             ? treb_make_pin_request(design)
                             : treb_make_analysis_request(&treb_shoot_analysis, &on_level_ground));
}

static void prepare_page(treb_page_build *build, const treb_viewer *viewer) {
    const treb_machine_form *form = &treb_viewer_get_workshop(viewer)->machine_form;
    const treb_room *room = viewer->principal->room;
    page_payload *payload = build->payload;
    treb_page *page = &build->page;
    page->units = get_form_units(viewer);
    payload->present = room->config;
    payload->edits_present = form->edits_present;
    if (viewer->principal->role & TREB_ROLES_CONTROLLING) {
        treb_page_add_toggle(page, _("Start from nothing"),
                             treb_make_text_command("new_machine", "mode", "new"),
                             !form->edits_present);
        treb_page_add_toggle(page, _("Edit this machine"),
                             treb_make_text_command("new_machine", "mode", "present"),
                             form->edits_present);
    }
    if (!check_access(viewer, &payload->draft.problem)) {
        treb_page_add_message(page, "text", payload->draft.problem.detail);
        return;
    }
    payload->draft = treb_form_make_draft(form, &room->config);
    if (form->edits_present && payload->draft.problem.status == TREB_OK) {
        const treb_rules rules = treb_room_get_rules(room);
        treb_rules_check_change(&rules, &room->config, &payload->draft.design.config,
                                &payload->draft.problem);
    }
    payload->has_form = true;
    treb_page_add_form_drawing(page, &payload->draft);
    if (!form->edits_present) add_scale_choice(page);
    payload->is_problem_shown = treb_page_add_form_fields(page, form, &payload->draft);
    if (payload->draft.problem.status == TREB_OK &&
        treb_principal_check_prediction(viewer->principal, &(treb_problem){0}))
        enqueue_preview(build, &payload->draft.design);
}

/// Gives `draft` the error of the finished `run`, or else the pin if it needs one.
static void update_draft(treb_form_draft *draft, const treb_analysis_run *run) {
    draft->problem = run->problem;
    if (treb_design_needs_pin(&draft->design))
        treb_design_apply_pin_run(&draft->design, run, &draft->problem);
}

static void add_actions(treb_page *page, const page_payload *payload) {
    const treb_form_draft *draft = &payload->draft;
    const bool is_valid = draft->problem.status == TREB_OK;
    const bool is_applied =
        is_valid && treb_config_equals(&draft->design.config, &payload->present);
    cJSON *apply = treb_page_add_button(
        page, payload->edits_present ? _("Apply the changes") : _("Use this machine"),
        treb_make_flag_command("new_machine", "apply", true));
    if (is_valid) treb_json_put(apply, is_applied ? "pressed" : "offered", cJSON_CreateTrue());
    cJSON *clear =
        treb_page_add_button(page, payload->edits_present ? _("Discard them") : _("Clear"),
                             treb_make_flag_command("new_machine", "clear", true));
    if (!payload->edits_present)
        treb_json_put(clear, "confirm",
                      treb_json_make_string(_("Clear every entry of this form?")));
    if (is_applied) {
        treb_page_add_primary_button(page, _("Next: build sheet"),
                                     treb_make_text_command("view", "page", "build_sheet"));
    }
}

static void compose_page(treb_page_build *build) {
    page_payload *payload = build->payload;
    treb_form_draft *draft = &payload->draft;
    treb_page *page = &build->page;
    if (!payload->has_form) return;

    const treb_analysis_run *run = build->analyses->count > 0 ? build->analyses->runs : NULL;
    if (run) update_draft(draft, run);
    // The buttons come first, so that the last entry cannot move them as they are being pressed.
    add_actions(page, payload);
    if (draft->is_incomplete) {
        treb_page_add_message(page, "text", draft->problem.detail);
    } else if (payload->is_problem_shown) {
        treb_page_add_text(page, "text", _("Correct the marked entry above."));
    } else if (draft->problem.status != TREB_OK) {
        treb_page_add_problem(page, &draft->problem);
    } else if (run) {
        treb_page_add_message(page, "text", treb_describe_new_throw(run->shot));
        treb_page_add_message(page, "warning", draft->design.import_note);
    }
    if (payload->edits_present || draft->problem.status != TREB_OK) return;
    treb_page_add_assumptions(page, &draft->entered, &draft->design.config);
    treb_page_add_text(page, "note",
                       _("Nothing comes from the previous machine. Once this one is in use, the "
                         "setup panel can change any assumed value."));
}

const treb_page_kind treb_new_machine_page = {"new_machine",
                                              TREB_ID("New machine"),
                                              TREB_ROLES_MEMBER,
                                              TREB_PAGE_USES_DESIGN | TREB_PAGE_RUNS_ANALYSES,
                                              prepare_page,
                                              compose_page,
                                              .payload_size = sizeof(page_payload)};
