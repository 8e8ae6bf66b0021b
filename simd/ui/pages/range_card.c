#include "ui/pages/range_card.h"

#include "analysis/range_card/adjustment.h"
#include "engine/config/applicability.h"
#include "report/range_card/card_graph.h"
#include "report/range_card/card_notes.h"
#include "report/range_card/card_table.h"
#include "report/range_card/option_parser.h"
#include "report/range_card/rounding.h"
#include "ui/pages/controls.h"

typedef struct card_payload {
    treb_card_state state;
    treb_analysis_request request;
    treb_problem problems[TREB_CARD_FIELD_COUNT]; ///< TREB_OK unless the field's text is refused.
    bool sets_height;                             ///< The typed target height is not the room's.
    bool can_apply; ///< The viewer may change the parameters that a row sets.
} card_payload;

static bool is_field_used(const treb_card_state *state, treb_card_field field) {
    return state->uses_weights || (field != TREB_CARD_WEIGHTS && field != TREB_CARD_BOX_MASS);
}

static bool is_field_empty(const treb_card_state *state, treb_card_field field) {
    return !state->texts[field].text[0];
}

static bool lacks_weights(const treb_card_state *state) {
    return state->uses_weights &&
           (is_field_empty(state, TREB_CARD_WEIGHTS) || is_field_empty(state, TREB_CARD_BOX_MASS));
}

static bool can_apply_rows(const card_payload *payload, const treb_viewer *viewer) {
    const treb_room *room = viewer->principal->room;
    const treb_rules rules = treb_room_get_rules(room);
    return (viewer->principal->role & TREB_ROLES_CONTROLLING) &&
           !rules.is_locked[payload->state.param - treb_params] &&
           !(payload->state.uses_weights &&
             rules.is_locked[treb_param_find("counterweight_mass") - treb_params]) &&
           !(payload->sets_height &&
             rules.is_locked[treb_param_find("target_height") - treb_params]);
}

/// The default bounds are the slider's, which stay the same when a row is applied.
static void set_default_bounds(treb_range_card_plan *plan, const treb_room *room,
                               const treb_param *param, treb_unit_system units) {
    const treb_displayed_slider slider =
        treb_sliders_get_displayed(&room->sliders, (int)(param - treb_params), units);
    plan->key = param->key;
    plan->min = fmax(treb_convert_from_unit(slider.unit, slider.range.min), param->limits.min);
    plan->max = fmin(treb_convert_from_unit(slider.unit, slider.range.max), param->limits.max);
}

static void prepare_page(treb_page_build *build, const treb_viewer *viewer) {
    const treb_room *room = viewer->principal->room;
    const treb_unit_system units = build->page.units;
    card_payload *payload = build->payload;
    const treb_card_state *state = &payload->state;
    treb_analysis_request *request = &payload->request;
    payload->state =
        treb_card_resolve_state(&treb_viewer_get_workshop(viewer)->range_card, room->preset);
    *request = treb_make_analysis_request(&treb_range_card_analysis, &room->config);
    request->range_card.distance_unit = treb_get_display_unit(units, "m");
    set_default_bounds(&request->range_card.plan, room, state->param, units);

    bool is_complete = !lacks_weights(state);
    for (treb_card_field field = 0; field < TREB_CARD_FIELD_COUNT; field++) {
        if (!is_field_used(state, field) || is_field_empty(state, field)) continue;
        if (!treb_card_parse_field(state, field, units, request, &payload->problems[field]))
            is_complete = false;
    }
    payload->sets_height = request->config.target_height != room->config.target_height;
    payload->can_apply = can_apply_rows(payload, viewer);
    if (is_complete) treb_queue_add_analysis(build->analyses, *request);
}

static void add_adjust_choice(treb_page *page, const treb_card_state *state,
                              const treb_config *config) {
    cJSON *choice = treb_page_add_choice(page, _("Adjust"), treb_card_get_adjust_name(state),
                                         treb_json_make_message("range_card"), "adjust");
    treb_json_put(choice, "narrow", cJSON_CreateTrue());
    treb_choice_add_option(choice, TREB_ADJUST_WEIGHTS, _("Our weights"));
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const treb_param *param = &treb_params[i];
        if (param == state->param ||
            (treb_param_can_adjust(param) && treb_param_applies(param, config)))
            treb_choice_add_option(choice, param->key, treb_translate(param->label));
    }
}

/// An empty box shows the default that `request` has for it. Valid text that was typed in another
/// language is formatted again.
static void add_field_box(treb_page *page, const card_payload *payload,
                          const treb_analysis_request *request, treb_card_field field) {
    static const char *const labels[TREB_CARD_FIELD_COUNT] = {
        TREB_ID("Distances"), TREB_ID("Weights"), TREB_ID("Empty box"), TREB_ID("Bounds"),
        TREB_ID("Target height")};
    const treb_card_state *state = &payload->state;
    const bool has_default = field != TREB_CARD_WEIGHTS && field != TREB_CARD_BOX_MASS;
    const bool is_formatted = is_field_empty(state, field)
                                  ? has_default
                                  : payload->problems[field].status == TREB_OK &&
                                        state->languages[field] != treb_get_language();
    const treb_string text =
        is_formatted ? treb_card_format_field(request, field, page->units) : state->texts[field];
    const char *label = field == TREB_CARD_BOUNDS && state->uses_weights
                            ? _("Pin bounds")
                            : treb_translate(labels[field]);
    cJSON *box =
        treb_page_add_text_box(page, label, text.text, treb_json_make_message("range_card"),
                               treb_card_field_names[field], NULL);
    if (field != TREB_CARD_WEIGHTS) treb_json_put(box, "narrow", cJSON_CreateTrue());
    treb_json_put(box, "advances", cJSON_CreateTrue());
    if (payload->problems[field].status == TREB_OK) return;
    treb_json_put(box, "invalid", cJSON_CreateTrue());
    treb_page_add_problem(page, &payload->problems[field]);
}

/// Returns an `analyse` command for the card of `request`, with every default made explicit.
static cJSON *make_analyse_command(const treb_analysis_request *request, treb_unit_system units) {
    const treb_range_card_plan *plan = &request->range_card.plan;
    const char *base_unit = treb_param_find(plan->key)->unit;
    treb_string adjust = treb_format_string("%s=%.15g %s:%.15g %s", plan->key, plan->min, base_unit,
                                            plan->max, base_unit);
    treb_localize_numbers(adjust.text);
    cJSON *command = treb_make_text_command("analyse", "analysis", treb_range_card_analysis.name);
    treb_json_put(command, "adjust", treb_json_make_string(adjust.text));
    for (treb_card_field field = 0; field < TREB_CARD_FIELD_COUNT; field++) {
        const bool is_about_weights = field == TREB_CARD_WEIGHTS || field == TREB_CARD_BOX_MASS;
        if (field == TREB_CARD_BOUNDS ||
            (is_about_weights && !treb_card_has_weights(&request->range_card)))
            continue;
        treb_json_put(command, treb_card_field_names[field],
                      treb_json_make_string(treb_card_format_field(request, field, units).text));
    }
    return command;
}

static void add_file_buttons(treb_page *page, const treb_analysis_request *request) {
    cJSON *command = make_analyse_command(request, page->units);
    treb_json_put(treb_page_add_print_button(page, _("Print"), cJSON_Duplicate(command, true)),
                  "offered", cJSON_CreateTrue());
    treb_page_add_export_button(page, _("Save as SVG"), cJSON_Duplicate(command, true),
                                TREB_OUTPUT_SVG);
    treb_page_add_export_button(page, _("Save as CSV"), command, TREB_OUTPUT_CSV);
}

/// A click on a row that is out of reach sends a command that changes nothing.
static cJSON *make_row_commands(const treb_card_result *result, treb_unit_system units) {
    const treb_unit unit = treb_card_get_setting_unit(result, units);
    const int decimals = treb_choose_card_decimals(&result->card, unit);
    cJSON *commands = cJSON_CreateArray();
    for (int i = 0; i < result->card.row_count; i++) {
        const treb_range_card_row *row = &result->card.rows[i];
        if (row->reach != TREB_REACH_OK) {
            treb_json_append(commands, treb_json_make_message("range_card"));
            continue;
        }
        const double setting = treb_round_card_setting(row, unit, decimals).value;
        treb_json_append(
            commands,
            treb_make_command("config", "values", treb_make_card_row_values(result, row, setting)));
    }
    return commands;
}

/// Returns the row whose setting the room's machine has, or NULL.
static const treb_range_card_row *find_applied_row(const treb_card_result *result,
                                                   const card_payload *payload) {
    const double setting = treb_param_get(result->param, &result->resolved);
    for (int i = 0; !payload->sets_height && i < result->card.row_count; i++) {
        const treb_range_card_row *row = &result->card.rows[i];
        const bool has_weights =
            !payload->state.uses_weights ||
            treb_round_to_decimal(row->counterweight_mass) == result->config.counterweight_mass;
        if (has_weights && setting >= row->min_setting && setting <= row->max_setting) return row;
    }
    return NULL;
}

static void add_rows(treb_page *page, const treb_card_result *result, const card_payload *payload) {
    const treb_range_card_row *applied = find_applied_row(result, payload);
    cJSON *table = treb_page_add_card_table(page, result);
    if (payload->can_apply)
        treb_json_put(table, "commands", make_row_commands(result, page->units));
    if (applied) {
        const treb_string distance = treb_format_card_quantity(
            treb_card_get_distance_unit(&result->options, page->units), applied->distance, 5);
        treb_page_add_message(
            page, "text", TREB_MESSAGE("The machine is set for {1}.", TREB_TEXT(distance.text)));
    } else if (payload->can_apply) {
        treb_page_add_text(page, "note", _("Choose a row to set the machine to it."));
    }
}

static void add_card(treb_page *page, const treb_analysis_run *run, const card_payload *payload) {
    const treb_card_result *result = run->result;
    if (result->card.row_count > 0) {
        add_file_buttons(page, &run->request);
        add_rows(page, result, payload);
    }
    treb_page_add_card_warnings(page, result);
    if (result->config.field != TREB_FIELD_FLAT) {
        treb_page_add_text(
            page, "note",
            _("The card is for the flat field. Here, a wall may stop the stone first."));
    }
    treb_page_add_card_graph(page, result, payload->can_apply);
    treb_page_add_card_notes(page, result);
}

static void compose_page(treb_page_build *build) {
    const card_payload *payload = build->payload;
    const treb_analysis_run *run = build->analyses->count > 0 ? build->analyses->runs : NULL;
    treb_page *page = &build->page;
    add_adjust_choice(page, &payload->state, &payload->request.config);
    for (treb_card_field field = 0; field < TREB_CARD_FIELD_COUNT; field++) {
        if (is_field_used(&payload->state, field))
            add_field_box(page, payload, run ? &run->request : &payload->request, field);
    }
    if (lacks_weights(&payload->state)) {
        treb_page_add_text(
            page, "text",
            _("List the weights that you own, such as 2x45 lb, 25 lb, 10 lb, and give "
              "the mass of the empty box."));
    }
    if (run && treb_page_check_queue(page, build->analyses)) add_card(page, run, payload);
}

const treb_page_kind treb_range_card_page = {"range_card",
                                             TREB_ID("Range card"),
                                             TREB_ROLES_MEMBER,
                                             TREB_PAGE_ANALYSES_DESIGN | TREB_PAGE_IS_SLOW,
                                             prepare_page,
                                             compose_page,
                                             .payload_size = sizeof(card_payload)};
