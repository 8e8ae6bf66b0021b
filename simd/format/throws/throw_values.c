#include "format/throws/throw_values.h"

#include "engine/config/measured_throw.h"
#include "engine/machine.h"
#include "engine/math/vec3.h"
#include "format/number_parser.h"
#include "format/quantity.h"

#include "format/word_lists.h"
#include <string.h>

const treb_param treb_measured_range_param = {
    .key = "range", .label = TREB_ID("Range"), .unit = "m", .limits = {-100000, 100000}};
const treb_param treb_flight_time_param = {
    .key = "flight_time", .label = TREB_ID("Flight time"), .unit = "s", .limits = {0, 120}};
const treb_param treb_prong_angle_param = {
    .key = "prong_angle", .label = TREB_ID("Prong angle"), .unit = "°", .limits = {-180, 180}};

static const char missing_value_words[] = "||n_a|na|nan|null|none|nil|lost|–|—|";
static const char misfire_words[] =
    "|x|misfire|misfired|fail|failed|dud|foul|no_release|no_throw|backward|backwards|";

const treb_param *treb_find_throw_setting(const char *key) {
    if (strcmp(key, treb_prong_angle_param.key) == 0) return &treb_prong_angle_param;
    const treb_param *param = treb_param_find(key);
    return param && treb_is_throw_setting(param) ? param : NULL;
}

const treb_param *treb_find_throw_quantity(const char *key) {
    if (strcmp(key, treb_measured_range_param.key) == 0) return &treb_measured_range_param;
    if (strcmp(key, treb_flight_time_param.key) == 0) return &treb_flight_time_param;
    return treb_find_throw_setting(key);
}

double treb_get_throw_value(const treb_measured_throw *measured, const treb_param *param) {
    if (param == &treb_measured_range_param) return measured->range;
    if (param == &treb_flight_time_param) return measured->flight_time;
    if (param == &treb_prong_angle_param) return treb_get_prong_angle(&measured->config);
    return treb_param_get(param, &measured->config);
}

void treb_set_throw_value(treb_measured_throw *measured, const treb_param *param, double value) {
    treb_config *config = &measured->config;
    if (param == &treb_measured_range_param) {
        measured->range = value;
    } else if (param == &treb_flight_time_param) {
        measured->flight_time = value > 0.0 ? value : NAN;
    } else if (param == &treb_prong_angle_param) {
        const double pin_angle = config->pin_angle + value - treb_get_prong_angle(config);
        config->pin_angle = treb_clamp(round(1e9 * pin_angle) / 1e9, -360.0, 360.0);
    } else {
        treb_param_set(param, config, value);
    }
}

treb_unit treb_get_throw_unit(treb_unit_system units, const treb_param *param) {
    if (treb_is_measurement(param)) return treb_get_display_unit(units, param->unit);
    return param == &treb_prong_angle_param ? treb_get_unit("°")
                                            : treb_get_param_unit(units, param);
}

bool treb_is_missing_value(const char *text) {
    return treb_is_listed_word(treb_normalize_name(text).text, missing_value_words);
}

bool treb_parse_throw_value(const treb_param *param, const char *text, treb_unit unit,
                            double *value, treb_problem *problem) {
    const bool is_misfire =
        treb_is_listed_word(treb_normalize_name(text).text, misfire_words) ||
        treb_is_translated_word(text, TREB_CONTEXT_ID("typed words", "misfire, failed"));
    if (treb_is_measurement(param) && (is_misfire || treb_is_missing_value(text))) {
        *value = is_misfire ? 0.0 : NAN;
        return true;
    }
    const char *number = text;
    size_t length = 0; // A stopwatch shows minutes too: "0:02.8".
    while (param == &treb_flight_time_param && (length = strspn(number, "0")) > 0 &&
           number[length] == ':') {
        number += length + 1;
    }
    if (treb_parse_quantity(param, number, unit, value, problem)) return true;
    const bool is_ambiguous = treb_parse_number(text).status == TREB_NUMBER_AMBIGUOUS;
    if (param != &treb_measured_range_param || problem->status != TREB_ERR_VALUE || is_ambiguous)
        return false;
    return TREB_FAIL(problem, TREB_ERR_VALUE,
                     "range is {1}, but must be a distance, such as 54.8 or 180 ft 6 in, or the "
                     "word misfire.",
                     TREB_QUOTED(text));
}
