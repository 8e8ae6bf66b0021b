#include "report/range_card/option_parser.h"

#include "analysis/range_card/adjustment.h"
#include "format/design.h"
#include "format/quantity.h"
#include "report/exploration_options.h"
#include "report/range_card/distances.h"
#include "report/range_card/weights.h"

#include <string.h>

const treb_param treb_box_mass_param = {.key = "box_mass", .unit = "kg", .limits = {0, 100000}};

static void write_option_text(const cJSON *item, treb_buffer *text) {
    const bool is_array = cJSON_IsArray(item);
    for (const cJSON *part = is_array ? item->child : item; part;
         part = is_array ? part->next : NULL) {
        char number[TREB_DOUBLE_TEXT_SIZE] = "";
        if (cJSON_IsNumber(part)) treb_format_double(part->valuedouble, number);
        treb_localize_numbers(number); // The result is parsed as typed text is.
        const char *other =
            cJSON_IsString(part) ? part->valuestring : treb_json_describe_type(part);
        treb_buffer_printf(text, "%s%s", text->size > 0 ? "; " : "", number[0] ? number : other);
    }
}

treb_string treb_convert_option_to_text(const cJSON *item) {
    treb_buffer text = {0};
    write_option_text(item, &text);
    const treb_string string = treb_format_string("%s", treb_buffer_get_text(&text));
    treb_buffer_free(&text);
    return string;
}

typedef bool list_parser(const char *text, treb_unit_system units, treb_card_options *card,
                         treb_problem *problem);

/// Calls `parse` with the whole text of `item`, which may not fit in a treb_string.
static bool parse_list_option(list_parser *parse, const cJSON *item, treb_unit_system units,
                              treb_card_options *card, treb_problem *problem) {
    treb_buffer text = {0};
    write_option_text(item, &text);
    const bool is_parsed = text.failed ? treb_fail_memory(problem)
                                       : parse(treb_buffer_get_text(&text), units, card, problem);
    treb_buffer_free(&text);
    return is_parsed;
}

bool treb_parse_card_bounds(const treb_param *param, const char *text, treb_unit_system units,
                            treb_range_card_plan *plan, treb_problem *problem) {
    treb_vary vary = {0};
    if (!treb_parse_bounds(param, text, units, &vary, problem) ||
        !treb_check_adjustment_bounds(param, (treb_interval){vary.from, vary.to}, problem)) {
        return false;
    }
    plan->min = vary.from;
    plan->max = vary.to;
    return true;
}

static bool parse_adjust(const cJSON *options, treb_unit_system units, treb_card_options *card,
                         treb_problem *problem) {
    const cJSON *member = treb_json_get_member(options, "adjust");
    treb_string key = member ? treb_convert_option_to_text(member) : (treb_string){"pin_angle"};
    char *bounds = strchr(key.text, '=');
    if (bounds) *bounds++ = '\0';
    const bool names_weights = strcmp(key.text, TREB_ADJUST_WEIGHTS) == 0;
    if (names_weights && !treb_card_has_weights(card))
        return TREB_FAIL(problem, TREB_ERR_VALUE, "Give weights, such as \"2x45 lb, 25 lb\".");
    const bool trims_weights = treb_card_has_weights(card) && !bounds &&
                               (names_weights || strcmp(key.text, "counterweight_mass") == 0);
    const treb_param *param = treb_require_param(trims_weights ? "pin_angle" : key.text, problem);
    if (!param) return false;
    card->plan.key = param->key;
    return !bounds || treb_parse_card_bounds(param, bounds, units, &card->plan, problem);
}

static bool parse_owned_weights(const cJSON *options, treb_unit_system units,
                                treb_card_options *card, treb_problem *problem) {
    const cJSON *weights = treb_json_get_member(options, "weights");
    const cJSON *box_mass = treb_json_get_member(options, "box_mass");
    if (!weights && !box_mass) return true;
    if (!weights || !box_mass) {
        return TREB_FAIL(problem, TREB_ERR_VALUE,
                         "Give both the weights and the box mass, which is that of the empty box.");
    }
    return parse_list_option(treb_parse_weights, weights, units, card, problem) &&
           treb_parse_quantity_json(&treb_box_mass_param, box_mass, card->weight_units[0],
                                    &card->plan.box_mass, problem);
}

bool treb_parse_card_options(treb_analysis_request *request, const cJSON *options,
                             treb_unit_system units, treb_problem *problem) {
    treb_card_options *card = &request->range_card;
    const cJSON *distances = treb_json_get_member(options, "distances");
    const cJSON *height = treb_json_get_member(options, "target_height");
    if (!distances) {
        return TREB_FAIL(problem, TREB_ERR_VALUE,
                         "A range card needs distances, such as 20:60:5 or \"50, 75, 100 ft\".");
    }
    return parse_list_option(treb_parse_distances, distances, units, card, problem) &&
           parse_owned_weights(options, units, card, problem) &&
           parse_adjust(options, units, card, problem) &&
           (!height || treb_parse_quantity_json(treb_param_find("target_height"), height,
                                                treb_get_input_unit(units, "m"),
                                                &request->config.target_height, problem));
}
