#include "session/commands/new_machine.h"

#include "session/commands/config.h"

static bool apply_form(treb_command_context *context, treb_machine_form *form) {
    const treb_form_draft draft = treb_form_make_draft(form, &context->room->config);
    if (draft.problem.status != TREB_OK) {
        form->marks_missing = form->marks_missing || draft.is_incomplete;
        context->problem = draft.problem;
        return false;
    }
    if (!form->edits_present) return treb_command_open_design(context, &draft.design);
    if (!treb_command_apply_config(context, &draft.design.config)) return false;
    treb_form_clear_entries(form);
    return true;
}

bool treb_handle_new_machine(treb_command_context *context) {
    treb_viewer *viewer = &context->requester->session->viewer;
    if (!treb_viewer_allocate_workshop(viewer, &context->problem)) return false;
    treb_machine_form *form = &viewer->workshop->machine_form;
    bool should_apply = false;
    if (!treb_command_read_flag(context, "clear", &(bool){false}) ||
        !treb_command_read_flag(context, "apply", &should_apply) ||
        !treb_form_apply_fields(form, context->json, treb_command_get_units(context),
                                &context->problem))
        return false;
    if (viewer->view.page) viewer->page_version = 0;
    return !should_apply || apply_form(context, form);
}
