#include "session/commands/view.h"

#include "format/language_json.h"
#include "format/quantity.h"
#include "room/room_config.h"
#include "session/session.h"
#include "ui/pages/explore.h"
#include "ui/pages/registry.h"
#include "ui/pages/view_settings.h"

#include <stdlib.h>

/// Leaves `*integer` unchanged if `field` is absent.
static bool read_integer(treb_command_context *context, const char *field, int *integer) {
    double value = *integer;
    if (treb_json_get_member(context->json, field) &&
        !treb_command_read_number(context, field, 2e9, &value))
        return false;
    *integer = (int)value;
    return true;
}

static bool read_navigation(treb_command_context *context, treb_view_state *view) {
    const cJSON *json = context->json;
    const treb_role role = context->requester->principal.role;
    const bool has_page = treb_json_get_member(json, "page") != NULL;
    const bool has_group = treb_json_get_member(json, "door") != NULL;
    const double utc_offset = treb_json_get_number(json, "zone");
    treb_problem *problem = &context->problem;
    if (fabs(utc_offset) <= 24 * 60) view->utc_offset = (int)utc_offset;
    if (has_page || has_group)
        view->selected_shot = view->log_page_end = view->selected_pupil_id = 0;
    if (has_page &&
        !treb_parse_page_name(treb_json_get_string(json, "page"), role, &view->page, problem))
        return false;
    if (has_group &&
        !treb_toggle_panel_group(treb_json_get_string(json, "door"), role, view, problem))
        return false;
    return read_integer(context, "shot", &view->selected_shot) &&
           read_integer(context, "before", &view->log_page_end) &&
           read_integer(context, "pupil", &view->selected_pupil_id);
}

static bool read_distance(treb_command_context *context, treb_view_state *view) {
    const cJSON *distance = treb_json_get_member(context->json, "distance");
    if (!distance) return true;
    view->distance = 0.0;
    view->distance_preset = context->room->preset;
    treb_unit_system units = treb_command_get_units(context);
    if (!treb_command_read_units(context, &units)) return false;
    return treb_json_is_empty_string(distance) ||
           treb_parse_quantity_json(&treb_aim_distance_param, distance,
                                    treb_get_display_unit(units, "m"), &view->distance,
                                    &context->problem);
}

/// Returns whether `distance` [m] replaces the room's target, and is not private to the sender.
/// A `distance` of 0, from an empty text box, removes the room's target distance.
static bool is_room_target(const treb_command_context *context, double distance) {
    return treb_json_get_member(context->json, "distance") &&
           ((context->requester->principal.role & TREB_ROLES_OWNER) || context->room->owner) &&
           (distance == 0.0 || treb_room_allows_target_distance(context->room));
}

static bool set_room_target(treb_command_context *context, double distance) {
    if (distance == context->room->target_distance) return true;
    if (context->requester->is_rate_limited && !context->room->group->is_modified)
        return treb_fail_rate_limited(&context->problem);
    context->action.kind = TREB_ACTION_MOVE_TARGET;
    treb_room_set_target_distance(context->room, distance);
    return true;
}

/// Leaves `*language` unchanged if the field is absent.
static bool read_language(treb_command_context *context, const treb_language **language) {
    return !treb_json_get_member(context->json, "language") ||
           treb_parse_language(treb_json_get_string(context->json, "language"), language,
                               &context->problem);
}

/// Reads the fields of the command into `*updated`, `*units` and `*language`.
static bool read_view(treb_command_context *context, treb_viewer *updated, treb_unit_system *units,
                      const treb_language **language) {
    const cJSON *settings = treb_json_get_member(context->json, "settings");
    treb_view_state *view = &updated->view;
    if (settings) updated->workshop = NULL; // The session keeps its own in case of failure.
    if (!read_language(context, language) ||
        (settings && !treb_viewer_restore_settings(updated, settings, &context->problem)) ||
        !treb_command_read_units(context, units) || !read_distance(context, view) ||
        !read_navigation(context, view)) {
        return false;
    }
    if (!is_room_target(context, view->distance)) return true;
    const double distance = view->distance;
    view->distance = 0.0;
    return set_room_target(context, distance);
}

bool treb_handle_view(treb_command_context *context) {
    treb_session *session = context->requester->session;
    treb_viewer updated = session->viewer;
    treb_unit_system units = updated.view.units;
    const treb_language *language = treb_get_language();
    const bool is_valid = read_view(context, &updated, &units, &language);
    if (updated.workshop != session->viewer.workshop)
        free(is_valid ? session->viewer.workshop : updated.workshop);
    if (!is_valid) return false;
    if (updated.view.page || session->viewer.view.page) updated.page_version = 0;
    session->viewer = updated;
    treb_session_set_units(session, units);
    treb_session_set_language(session, language);
    return true;
}

/// Fails if a text box that the optimiser reads holds invalid text.
static bool check_optimiser_inputs(treb_command_context *context, const treb_explore_state *state) {
    const treb_rules rules = treb_room_get_rules(context->room);
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        if (!state->is_varied[i] || rules.is_locked[i]) continue;
        if (treb_explore_find_invalid_text(state, treb_params[i].key, &context->problem))
            return false;
    }
    return !treb_explore_find_invalid_text(state, "max_axle_force", &context->problem) &&
           !treb_explore_find_invalid_text(state, "max_bending_moment", &context->problem) &&
           !treb_explore_find_invalid_text(state, "max_tension", &context->problem);
}

bool treb_handle_explore(treb_command_context *context) {
    treb_viewer *viewer = &context->requester->session->viewer;
    if (!treb_viewer_allocate_workshop(viewer, &context->problem)) return false;
    treb_explore_state state =
        treb_explore_resolve_state(&viewer->workshop->explore, context->room->preset);
    const bool is_applied = treb_explore_apply_fields(
        &state, context->json, treb_command_get_units(context), &context->problem);
    const bool starts_optimiser =
        state.tool == TREB_TOOL_OPTIMISE && state.run_mode == TREB_RUN_REQUESTED;
    // Invalid text is stored only while its text box is visible.
    if (!is_applied && viewer->view.page != &treb_explore_page) return false;
    if (is_applied && starts_optimiser && !check_optimiser_inputs(context, &state)) return false;
    viewer->workshop->explore = state;
    viewer->view.page = &treb_explore_page;
    viewer->page_version = 0;
    return is_applied;
}
