#include "session/commands/range_card.h"

#include "ui/pages/range_card.h"

bool treb_handle_range_card(treb_command_context *context) {
    treb_viewer *viewer = &context->requester->session->viewer;
    if (!treb_viewer_allocate_workshop(viewer, &context->problem)) return false;
    treb_card_state state =
        treb_card_resolve_state(&viewer->workshop->range_card, context->room->preset);
    const bool is_applied = treb_card_apply_fields(
        &state, context->json, treb_command_get_units(context), &context->problem);
    if (!is_applied && viewer->view.page != &treb_range_card_page) return false;
    viewer->workshop->range_card = state;
    viewer->view.page = &treb_range_card_page;
    viewer->page_version = 0;
    return is_applied;
}
