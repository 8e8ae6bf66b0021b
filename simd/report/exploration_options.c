#include "report/exploration_options.h"

#include "format/design.h"
#include "format/quantity.h"
#include "report/range_card/quantity_list.h"
#include "report/range_syntax.h"

#include <string.h>

const char *treb_get_goal_name(treb_goal goal) {
    return goal == TREB_GOAL_RANGE ? "range" : "efficiency";
}

const char *const treb_check_scope_names[TREB_CHECK_SCOPE_COUNT] = {"auto", "all", "none"};

const char *treb_get_beam_mode_name(bool has_fixed_beam) {
    return has_fixed_beam ? "fixed" : "scaled";
}

bool treb_parse_bounds(const treb_param *param, const char *text, treb_unit_system units,
                       treb_vary *vary, treb_problem *problem) {
    const treb_unit default_unit = treb_get_input_unit(units, param->unit);
    treb_string from = treb_format_string("%s", text);
    const char *to = strchr(text, ':') ? treb_split_string(from.text, ":")
                                       : treb_split_before_range_end(from.text);
    if (!to) {
        // TRANSLATORS: "to" is the word of the context "range of values".
        return TREB_FAIL(problem, TREB_ERR_VALUE, "{1} needs two bounds, as FROM to TO, not {2}.",
                         TREB_KEY(param->key), TREB_QUOTED(text));
    }
    vary->key = param->key;
    // A bare `from` takes the unit of `to`: "2 to 6 t" starts at 2 t.
    return treb_parse_quantity(param, from.text, treb_find_quantity_unit(to, default_unit),
                               &vary->from, problem) &&
           treb_parse_quantity(param, to, default_unit, &vary->to, problem);
}

treb_string treb_format_vary(const treb_vary *vary, treb_unit_system units) {
    const treb_unit unit = treb_get_input_unit(units, treb_param_find(vary->key)->unit);
    treb_string text =
        treb_format_string("%s=%.12g:%.12g%s", vary->key, treb_convert_to_unit(unit, vary->from),
                           treb_convert_to_unit(unit, vary->to),
                           vary->count > 0 ? treb_format_string(":%d", vary->count).text : "");
    treb_localize_numbers(text.text); // parse_vary() reads numbers as they are typed.
    return text;
}

/// Parses `text`, such as "9, 10.5, 13 ft", as the values of dimension `index` of `request`.
static bool parse_value_list(treb_analysis_request *request, int index, const treb_param *param,
                             const char *text, treb_unit_system units, treb_problem *problem) {
    treb_value_lists *lists = &request->value_lists;
    treb_quantity_list list;
    if (!treb_split_quantity_list(param->key, text, &list, problem)) return false;
    if (lists->value_count + list.count > TREB_MAX_LISTED_VALUES) {
        return TREB_FAIL(problem, TREB_ERR_RANGE, "vary lists at most {1} values.",
                         TREB_INTEGER(TREB_MAX_LISTED_VALUES));
    }
    double *values = &lists->values[lists->value_count];
    treb_vary vary = {param->key, INFINITY, -INFINITY, list.count};
    for (int i = 0; i < list.count; i++) {
        treb_unit unit = treb_find_list_unit(list.items, list.count, i, param->unit);
        if (!unit.symbol) unit = treb_get_input_unit(units, param->unit);
        if (!treb_parse_quantity(param, list.items[i], unit, &values[i], problem)) return false;
        vary.from = treb_min(vary.from, values[i]);
        vary.to = treb_max(vary.to, values[i]);
    }
    lists->is_list[index] = true;
    lists->starts[index] = lists->value_count;
    lists->value_count += list.count;
    request->exploration.vary[index] = vary;
    return true;
}

static bool parse_vary(treb_analysis_request *request, int index, const cJSON *item,
                       treb_unit_system units, treb_problem *problem) {
    const bool has_count = request->analysis->uses_grid;
    treb_vary *vary = &request->exploration.vary[index];
    const char *text = cJSON_IsString(item) ? item->valuestring : treb_json_describe_type(item);
    treb_string key = treb_format_string("%s", text);
    char *bounds = treb_split_string(key.text, "=");
    char *colon = bounds ? strchr(bounds, ':') : NULL;
    const char *count = treb_split_string(colon ? colon + 1 : NULL, ":");
    const bool is_list = has_count && bounds && !colon && bounds[strspn(bounds, " ,;")];
    if (!is_list && (!colon || has_count != (count != NULL))) {
        return TREB_FAIL(problem, TREB_ERR_VALUE, "vary takes {1}, not {2}.",
                         TREB_TEXT(has_count ? "KEY=FROM:TO:COUNT" : "KEY=FROM:TO"),
                         TREB_QUOTED(text));
    }
    const treb_param *param = treb_require_param(key.text, problem);
    if (param && is_list) // From `text`, since `key` may hold only its start.
        return parse_value_list(request, index, param, strchr(text, '=') + 1, units, problem);
    return param && treb_parse_bounds(param, bounds, units, vary, problem) &&
           (!count || treb_parse_count("COUNT", count, 1000000000, &vary->count, problem));
}

bool treb_parse_vary_list(treb_analysis_request *request, const cJSON *options,
                          treb_unit_system units, treb_problem *problem) {
    const bool has_count = request->analysis->uses_grid;
    const cJSON *member = treb_json_get_member(options, "vary");
    const bool is_array = cJSON_IsArray(member);
    const int count = is_array ? cJSON_GetArraySize(member) : member != NULL;
    if (count < 1 || count > TREB_MAX_VARIED) {
        return TREB_FAIL(problem, TREB_ERR_VALUE, "Give vary for 1 to {1} parameters, such as {2}.",
                         TREB_INTEGER(TREB_MAX_VARIED),
                         TREB_TEXT(has_count ? "sling_length=6:10:41" : "sling_length=6:10"));
    }
    for (int i = 0; i < count; i++) {
        const cJSON *item = is_array ? cJSON_GetArrayItem(member, i) : member;
        if (!parse_vary(request, i, item, units, problem)) return false;
    }
    return true;
}

/// Leaves `*is_second` unchanged if `options` has no member `key`.
static bool parse_binary_choice(const cJSON *options, const char *key, const char *first,
                                const char *second, bool *is_second, treb_problem *problem) {
    if (!treb_json_get_member(options, key)) return true;
    *is_second = treb_json_member_equals(options, key, second);
    return *is_second || treb_json_member_equals(options, key, first) ||
           TREB_FAIL(problem, TREB_ERR_VALUE, "{1} must be {2} or {3}.", TREB_TEXT(key),
                     TREB_TEXT(first), TREB_TEXT(second));
}

static bool parse_check_scope(const cJSON *options, treb_check_scope *scope,
                              treb_problem *problem) {
    if (!treb_json_get_member(options, "checks")) return true;
    for (int i = 0; i < TREB_CHECK_SCOPE_COUNT; i++) {
        if (!treb_json_member_equals(options, "checks", treb_check_scope_names[i])) continue;
        *scope = (treb_check_scope)i;
        return true;
    }
    return TREB_FAIL(problem, TREB_ERR_VALUE, "checks must be auto, all or none.");
}

static bool parse_numbers(treb_exploration_options *exploration, const cJSON *options,
                          treb_unit_system units, treb_problem *problem) {
#define FIELD(name) .key = #name, .offset = offsetof(treb_exploration_options, name)
    static const treb_param params[] = {
        {FIELD(max_axle_force), .unit = "N", .limits = {0, 1e10}},
        {FIELD(max_tension), .unit = "N", .limits = {0, 1e10}},
        {FIELD(max_bending_moment), .unit = "N·m", .limits = {0, 1e11}},
        {FIELD(top), .unit = "", .limits = {1, 100000}, .kind = TREB_PARAM_INTEGER},
        {FIELD(shots), .unit = "", .limits = {2, TREB_MAX_SCATTER_SHOTS},
         .kind = TREB_PARAM_INTEGER},
        {FIELD(radius), .unit = "m", .limits = {0.001, 10000}},
    };
#undef FIELD
    for (const treb_param *param = params; param < &params[TREB_COUNT(params)]; param++) {
        const cJSON *member = treb_json_get_member(options, param->key);
        const treb_unit unit = treb_get_input_unit(units, param->unit);
        double *value = (double *)((char *)exploration + param->offset);
        if (member && !treb_parse_quantity_json(param, member, unit, value, problem)) return false;
    }
    return true;
}

bool treb_parse_exploration_options(treb_exploration_options *exploration, const cJSON *options,
                                    treb_unit_system units, treb_problem *problem) {
    bool is_efficiency = exploration->goal == TREB_GOAL_EFFICIENCY;
    if (!parse_binary_choice(options, "goal", "range", "efficiency", &is_efficiency, problem))
        return false;
    exploration->goal = is_efficiency ? TREB_GOAL_EFFICIENCY : TREB_GOAL_RANGE;
    return parse_binary_choice(options, "pin", "set", "best", &exploration->optimises_pin,
                               problem) &&
           parse_binary_choice(options, "beam", treb_get_beam_mode_name(false),
                               treb_get_beam_mode_name(true), &exploration->has_fixed_beam,
                               problem) &&
           parse_check_scope(options, &exploration->checks, problem) &&
           parse_numbers(exploration, options, units, problem);
}
