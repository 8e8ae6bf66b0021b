#include "ui/pages/view_settings.h"

#include "format/quantity.h"
#include "report/exploration_options.h"
#include "ui/input_language.h"
#include "ui/pages/controls.h"
#include "ui/pages/registry.h"

enum {
    MAX_EXPLORE_STEPS = 2 * TREB_PARAM_COUNT + TREB_MAX_INVALID_INPUTS + 2
};

const treb_param treb_aim_distance_param = {
    .key = "distance", .unit = "m", .limits = {0.01, TREB_MAX_GOAL_DISTANCE}};

static void add_toggle_steps(cJSON *steps, const treb_explore_state *state, bool is_varied) {
    const treb_explore_state defaults =
        treb_explore_resolve_state(&(treb_explore_state){0}, state->preset);
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        if (state->is_varied[i] != is_varied || defaults.is_varied[i] == is_varied) continue;
        treb_json_put(treb_json_add_object(steps), "toggle",
                      treb_json_make_string(treb_params[i].key));
    }
}

static void add_bounds_steps(cJSON *steps, const treb_explore_state *state) {
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const treb_interval bounds = state->bounds[i];
        if (bounds.min == bounds.max) continue;
        const treb_string text = treb_format_string("%.17g:%.17g", bounds.min, bounds.max);
        cJSON *step = treb_json_add_object(steps);
        treb_json_put(step, "key", treb_json_make_string(treb_params[i].key));
        treb_json_put(step, "bounds", treb_json_make_string(text.text));
    }
}

static void add_options_step(cJSON *steps, const treb_explore_state *state) {
    const treb_exploration_options *options = &state->options;
    cJSON *step = treb_json_add_object(steps);
    treb_json_put(step, "across", treb_json_make_string(state->x_param->key));
    treb_json_put(step, "up", treb_json_make_string(state->y_param ? state->y_param->key : "none"));
    treb_json_put(step, "pin", treb_json_make_string(options->optimises_pin ? "best" : "set"));
    treb_json_put(step, "goal", treb_json_make_string(treb_get_goal_name(options->goal)));
    treb_json_put(step, "max_axle_force", treb_json_make_number(options->max_axle_force));
    treb_json_put(step, "max_tension", treb_json_make_number(options->max_tension));
    treb_json_put(step, "max_bending_moment", treb_json_make_number(options->max_bending_moment));
    treb_json_put(step, "checks", treb_json_make_string(treb_check_scope_names[options->checks]));
    treb_json_put(step, "beam",
                  treb_json_make_string(treb_get_beam_mode_name(options->has_fixed_beam)));
    if (options->radius > 0.0)
        treb_json_put(step, "radius", treb_json_make_number(options->radius));
}

/// Returns the fields of the `explore` commands that turn the default state into `state`.
static cJSON *make_explore_steps(const treb_explore_state *state) {
    cJSON *steps = cJSON_CreateArray();
    add_toggle_steps(steps, state, false); // Removals first, to stay within TREB_MAX_VARIED.
    add_toggle_steps(steps, state, true);
    add_bounds_steps(steps, state);
    add_options_step(steps, state);
    for (int i = 0; i < TREB_MAX_INVALID_INPUTS; i++) {
        const treb_invalid_input *input = &state->invalid_inputs[i];
        if (input->key) treb_json_append(steps, treb_make_invalid_input_fields(input));
    }
    cJSON *mode = treb_json_add_object(steps);
    treb_json_put(mode, "tool", treb_json_make_string(treb_tool_names[state->tool]));
    treb_json_put(mode, "choose", treb_json_make_string(treb_picker_names[state->open_picker]));
    if (state->run_mode != TREB_RUN_DEFAULT)
        treb_json_put(mode, "run", cJSON_CreateBool(state->run_mode == TREB_RUN_REQUESTED));
    return steps;
}

cJSON *treb_make_view_settings(const treb_viewer *viewer) {
    const treb_view_state *view = &viewer->view;
    const treb_preset *preset = viewer->principal->room->preset;
    const treb_workshop_state *workshop = treb_viewer_get_workshop(viewer);
    cJSON *settings = cJSON_CreateObject();
    treb_json_put(settings, "preset", treb_json_make_string(preset->name));
    if (view->workshop_page)
        treb_json_put(settings, "workshop_page", treb_json_make_string(view->workshop_page->name));
    if (treb_viewer_get_private_distance(viewer) > 0.0)
        treb_json_put(settings, "distance", treb_json_make_number(view->distance));
    if (workshop->explore.x_param) {
        const treb_explore_state state = treb_explore_resolve_state(&workshop->explore, preset);
        treb_json_put(settings, "explore", make_explore_steps(&state));
    }
    cJSON *form_steps = treb_form_make_restore_steps(&workshop->machine_form);
    if (cJSON_GetArraySize(form_steps) > 0) {
        treb_json_put(settings, "new_machine", form_steps);
    } else {
        cJSON_Delete(form_steps);
    }
    if (workshop->range_card.param) {
        const treb_card_state state = treb_card_resolve_state(&workshop->range_card, preset);
        treb_json_put(settings, "range_card", treb_make_card_state_json(&state));
    }
    cJSON *calibrate = treb_calibrate_state_encode_json(
        &workshop->calibrate, viewer->principal->room->throw_log.revision);
    if (calibrate) treb_json_put(settings, "calibrate", calibrate);
    cJSON *measure = treb_measure_settings_encode_json(&viewer->measure.settings);
    if (measure) treb_json_put(settings, "measure", measure);
    return settings;
}

static void put_if_nonzero(cJSON *command, const char *field, int value) {
    if (value != 0) treb_json_put(command, field, treb_json_make_number(value));
}

cJSON *treb_make_restore_commands(const treb_viewer *viewer) {
    const treb_view_state *view = &viewer->view;
    cJSON *page = treb_make_text_command("view", "page", view->page ? view->page->name : "none");
    put_if_nonzero(page, "shot", view->selected_shot);
    put_if_nonzero(page, "before", view->log_page_end);
    put_if_nonzero(page, "pupil", view->selected_pupil_id);

    // Two commands, so that the settings are restored even if the page is now forbidden.
    cJSON *commands = cJSON_CreateArray();
    treb_json_append(commands,
                     treb_make_command("view", "settings", treb_make_view_settings(viewer)));
    treb_json_append(commands, page);
    return commands;
}

/// Ignores failures, since a failing step is how invalid text returns to its text box.
static void apply_explore_steps(treb_explore_state *state, const cJSON *steps) {
    treb_problem problem;
    const cJSON *step = NULL;
    cJSON_ArrayForEach (step, steps) {
        treb_unit_system units = TREB_METRIC;
        const bool has_valid_units =
            !treb_json_get_member(step, "units") ||
            treb_parse_unit_system(treb_json_get_string(step, "units"), &units, &problem);
        const treb_language *previous = treb_use_language(treb_read_input_language(step));
        if (cJSON_IsObject(step) && has_valid_units)
            treb_explore_apply_fields(state, step, units, &problem);
        treb_use_language(previous);
    }
}

bool treb_viewer_restore_settings(treb_viewer *viewer, const cJSON *settings,
                                  treb_problem *problem) {
    treb_view_state *view = &viewer->view;
    treb_problem ignored;
    const cJSON *distance = treb_json_get_member(settings, "distance");
    const cJSON *steps = treb_json_get_member(settings, "explore");
    const treb_preset *preset =
        treb_preset_find(treb_json_get_string(settings, "preset"), &ignored);
    if (!preset || cJSON_GetArraySize(steps) > MAX_EXPLORE_STEPS) {
        return TREB_FAIL(problem, TREB_ERR_VALUE,
                         "settings must be copied from the restore field of a page.");
    }
    if (!treb_viewer_allocate_workshop(viewer, problem)) return false;
    const char *page_name = treb_json_get_string(settings, "workshop_page");
    const treb_page_kind *page = NULL;
    if (treb_parse_page_name(page_name, viewer->principal->role, &page, &ignored))
        view->workshop_page = page;
    viewer->workshop->explore = treb_explore_resolve_state(&(treb_explore_state){0}, preset);
    apply_explore_steps(&viewer->workshop->explore, steps);
    viewer->workshop->machine_form =
        treb_form_restore(treb_json_get_member(settings, "new_machine"));
    viewer->workshop->range_card =
        treb_card_restore_state(treb_json_get_member(settings, "range_card"), preset);
    viewer->workshop->calibrate = treb_calibrate_state_decode_json(
        treb_json_get_member(settings, "calibrate"), viewer->principal->room->throw_log.revision);
    viewer->measure.settings =
        treb_measure_settings_decode_json(treb_json_get_member(settings, "measure"));
    view->distance = 0.0;
    view->distance_preset = preset;
    return !distance || treb_parse_quantity_json(&treb_aim_distance_param, distance,
                                                 treb_get_unit("m"), &view->distance, problem);
}
