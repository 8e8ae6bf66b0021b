#include "ui/pages/explore_optimise.h"

#include "format/design_diff.h"
#include "report/analyses/optimise.h"
#include "report/exploration_options.h"
#include "report/optimum_text.h"
#include "ui/pages/controls.h"

static bool is_beam_locked(const treb_rules *rules) {
    static const char *const keys[] = {"arm_mass", "arm_centre", "arm_inertia"};
    for (int i = 0; i < TREB_COUNT(keys); i++) {
        if (rules->is_locked[treb_param_find(keys[i]) - treb_params]) return true;
    }
    return false;
}

static void add_check_choice(treb_page *page, treb_check_scope selected_scope) {
    static const char *const labels[TREB_CHECK_SCOPE_COUNT] = {
        [TREB_CHECKS_AUTO] = TREB_ID("All if a material is given, else the box's"),
        [TREB_CHECKS_ALL] = TREB_ID("All, assuming any material not given"),
        [TREB_CHECKS_NONE] = TREB_ID("None"),
    };
    cJSON *choice = treb_page_add_choice(page, _("Build checks to pass"),
                                         treb_check_scope_names[selected_scope],
                                         treb_json_make_message("explore"), "checks");
    for (int scope = 0; scope < TREB_CHECK_SCOPE_COUNT; scope++) {
        treb_choice_add_option(choice, treb_check_scope_names[scope],
                               treb_translate(labels[scope]));
    }
}

static void add_beam_choice(treb_page *page, bool has_fixed_beam) {
    cJSON *choice =
        treb_page_add_choice(page, _("The beam's mass"), treb_get_beam_mode_name(has_fixed_beam),
                             treb_json_make_message("explore"), "beam");
    treb_choice_add_option(choice, treb_get_beam_mode_name(false), _("Follows its length"));
    treb_choice_add_option(choice, treb_get_beam_mode_name(true), _("Stays as it is"));
}

/// Adds the text boxes, and returns their options. Locked parameters are not varied.
static treb_exploration_options add_option_boxes(treb_page_build *build, const treb_room *room) {
    const treb_explore_payload *payload = build->payload;
    const treb_rules rules = treb_room_get_rules(room);
    treb_exploration_options options = payload->state.options;
    for (int i = 0, count = 0; i < TREB_PARAM_COUNT; i++) {
        if (!payload->state.is_varied[i] || rules.is_locked[i]) continue;
        options.vary[count++] = treb_explore_add_bounds_box(build, room, &treb_params[i]);
    }
    treb_explore_add_number_box(build, TREB_ID("Cap on axle force"), "max_axle_force",
                                options.max_axle_force, "N");
    treb_explore_add_number_box(build, TREB_ID("Cap on sling tension"), "max_tension",
                                options.max_tension, "N");
    treb_explore_add_number_box(build, TREB_ID("Cap on beam bending"), "max_bending_moment",
                                options.max_bending_moment, "N·m");
    add_check_choice(&build->page, options.checks);
    if (is_beam_locked(&rules)) {
        options.has_fixed_beam = true; // The result could not be applied otherwise.
    } else if (room->config.arm_mass != TREB_AUTO) {
        add_beam_choice(&build->page, options.has_fixed_beam);
    }
    return options;
}

static bool are_options_equal(const treb_exploration_options *a,
                              const treb_exploration_options *b) {
    const int count = treb_count_varied(a->vary);
    for (int i = 0; i < count; i++) {
        if (a->vary[i].key != b->vary[i].key || a->vary[i].from != b->vary[i].from ||
            a->vary[i].to != b->vary[i].to)
            return false;
    }
    return count == treb_count_varied(b->vary) && a->goal == b->goal &&
           a->max_axle_force == b->max_axle_force && a->max_tension == b->max_tension &&
           a->max_bending_moment == b->max_bending_moment && a->checks == b->checks &&
           a->has_fixed_beam == b->has_fixed_beam;
}

static void prepare_tool(treb_page_build *build, const treb_viewer *viewer) {
    const treb_room *room = viewer->principal->room;
    treb_explore_payload *payload = build->payload;
    treb_explore_optimum *optimum = &payload->state.optimum;
    treb_page *page = &build->page;
    treb_explore_add_goal_buttons(page, payload->state.options.goal);
    treb_explore_add_picker_button(build, _("Parameters"), TREB_PICKER_VARIED);
    if (treb_explore_add_picker(build, room)) return;

    treb_analysis_request request =
        treb_make_analysis_request(&treb_optimise_analysis, &room->config);
    request.exploration = add_option_boxes(build, room);
    // Clears only the page's copy, so the optimum reappears if its options are restored.
    if (payload->has_invalid_input || !are_options_equal(&request.exploration, &optimum->options))
        *optimum = (treb_explore_optimum){0};
    if (!request.exploration.vary[0].key) {
        treb_page_add_text(page, "text", _("Choose some parameters to vary."));
    } else if (payload->state.run_mode == TREB_RUN_DEFAULT || payload->has_invalid_input) {
        cJSON *command = treb_make_flag_command("explore", "run", true);
        treb_json_put(
            treb_page_add_button(page, _("Find the best design"), command), "offered",
            cJSON_CreateBool(!optimum->options.vary[0].key && !payload->has_invalid_input));
    } else {
        treb_explore_queue_analysis(build, request);
    }
    if (build->analyses->count > 0) build->progress_mode = TREB_PROGRESS_IMMEDIATE;
}

void treb_explore_store_optimum(const treb_page_build *build, treb_viewer *viewer) {
    const treb_explore_payload *payload = build->payload;
    if (payload->state.tool != TREB_TOOL_OPTIMISE || build->analyses->count == 0 ||
        !treb_viewer_allocate_workshop(viewer, &(treb_problem){0}))
        return;
    const treb_analysis_run *run = build->analyses->runs;
    treb_explore_optimum *optimum = &viewer->workshop->explore.optimum;
    *optimum =
        (treb_explore_optimum){run->request.exploration, payload->config, .problem = run->problem};
    if (run->problem.status == TREB_OK) optimum->result = *(const treb_optimum *)run->result;
    viewer->workshop->explore.run_mode = TREB_RUN_DEFAULT;
    viewer->page_version = 0;
}

static bool is_varied(const treb_explore_optimum *optimum, const treb_param *param) {
    for (int i = 0; i < treb_count_varied(optimum->options.vary); i++) {
        if (treb_param_find(optimum->options.vary[i].key) == param) return true;
    }
    return false;
}

/// Returns whether `config` differs from the search's designs in a parameter that it did not vary.
static bool is_stale(const treb_explore_optimum *optimum, const treb_config *config) {
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        const double value = treb_param_get(param, config);
        if (!is_varied(optimum, param) && value != treb_param_get(param, &optimum->start) &&
            value != treb_param_get(param, &optimum->result.best.config)) {
            return true;
        }
    }
    return false;
}

/// Returns the varied parameters of the best design, and those of the beam that have followed them.
static cJSON *make_values_json(const treb_explore_optimum *optimum) {
    cJSON *values = cJSON_CreateObject();
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        const double value = treb_param_get(param, &optimum->result.best.config);
        if (is_varied(optimum, param) || value != treb_param_get(param, &optimum->start))
            treb_json_put(values, param->key, treb_json_make_number(value));
    }
    return values;
}

static void add_save_button(treb_page *page, const treb_preset *preset, const treb_config *config) {
    treb_buffer text = {0};
    treb_design_write_file(&(treb_design){.preset = preset, .config = *config}, &text);
    cJSON *button = treb_page_add_local_button(page, _("Save this design"), "text",
                                               treb_buffer_get_text(&text));
    treb_json_put(button, "name", treb_json_make_string("optimised.json"));
    treb_buffer_free(&text);
}

static void add_optimum(treb_page_build *build, const treb_explore_optimum *optimum) {
    const treb_explore_payload *payload = build->payload;
    const treb_config *best = &optimum->result.best.config;
    treb_page *page = &build->page;
    treb_table table = {0};
    treb_problem problem;
    treb_recording_release(
        treb_compare_designs(&optimum->result, optimum->options.vary, &table, &problem));
    treb_describe_optimum(&optimum->result, &table, &optimum->options, page);
    if (build->role & TREB_ROLES_CONTROLLING) {
        treb_page_add_apply_button(page, _("Apply this design"), make_values_json(optimum),
                                   treb_config_equals(&payload->config, best));
    }
    add_save_button(page, payload->state.preset, best);
    treb_page_add_table(page, &table, treb_optimise_analysis.name);
    treb_table_free(&table);
}

static void compose_tool(treb_page_build *build) {
    const treb_explore_payload *payload = build->payload;
    const treb_explore_state *state = &payload->state;
    const treb_explore_optimum *optimum = &state->optimum;
    if (state->run_mode != TREB_RUN_DEFAULT || state->open_picker || !optimum->options.vary[0].key)
        return;

    if (optimum->problem.status != TREB_OK) {
        if (treb_config_equals(&payload->config, &optimum->start))
            treb_page_add_problem(&build->page, &optimum->problem);
    } else if (!is_stale(optimum, &payload->config)) {
        add_optimum(build, optimum);
    } else {
        treb_page_add_text(&build->page, "text",
                           _("The machine has changed since the last search."));
    }
}

const treb_tool_page treb_optimise_tool = {TREB_ID("Optimise"), prepare_tool, compose_tool};
