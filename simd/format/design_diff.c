#include "format/design_diff.h"

cJSON *treb_make_design_diff_json(const treb_config *from, const treb_config *to) {
    cJSON *diff = cJSON_CreateObject();
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        const double value = treb_param_get(param, to);
        if (value != treb_param_get(param, from))
            treb_json_put(diff, param->key, treb_make_param_value_json(param, value));
    }
    return diff;
}

/// Returns the index of the first differing parameter from `index` on, or TREB_PARAM_COUNT.
static int find_difference(const treb_config *a, const treb_config *b, int index) {
    while (index < TREB_PARAM_COUNT &&
           treb_param_get(&treb_params[index], a) == treb_param_get(&treb_params[index], b)) {
        index++;
    }
    return index;
}

bool treb_config_equals(const treb_config *a, const treb_config *b) {
    return find_difference(a, b, 0) == TREB_PARAM_COUNT;
}

const treb_param *treb_find_only_difference(const treb_config *a, const treb_config *b) {
    const int index = find_difference(a, b, 0);
    if (index == TREB_PARAM_COUNT || find_difference(a, b, index + 1) < TREB_PARAM_COUNT)
        return NULL;
    return &treb_params[index];
}
