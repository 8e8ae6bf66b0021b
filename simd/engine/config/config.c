#include "engine/config/config.h"

#include <math.h>
#include <string.h>

const treb_param *treb_param_find(const char *key) {
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        if (strcmp(treb_params[i].key, key) == 0) return &treb_params[i];
    }
    return NULL;
}

double treb_param_get(const treb_param *param, const treb_config *config) {
    return *(const double *)((const char *)config + param->offset);
}

void treb_param_set(const treb_param *param, treb_config *config, double value) {
    *(double *)((char *)config + param->offset) = value;
}

bool treb_param_check(const treb_param *param, double value, treb_problem *problem) {
    if (param->allows_auto && value == TREB_AUTO) return true;

    const treb_interval limits = param->limits;
    const bool is_integer = param->kind != TREB_PARAM_NUMBER;
    const bool is_in_range = value >= limits.min && value <= limits.max; // False for NaN.
    if (is_in_range && (!is_integer || value == floor(value))) return true;

    static const char *const ids[2][2] = {
        {TREB_ID("{1} is {2}, but must be from {3} to {4}."),
         TREB_ID("{1} is {2}, but must be from {3} to {4}, or auto.")},
        {TREB_ID("{1} is {2}, but must be a whole number from {3} to {4}."),
         TREB_ID("{1} is {2}, but must be a whole number from {3} to {4}, or auto.")},
    };
    TREB_FAIL(problem, is_in_range ? TREB_ERR_VALUE : TREB_ERR_RANGE,
              ids[is_integer][param->allows_auto], TREB_KEY(param->key),
              TREB_QUANTITY(value, 10, param->unit), TREB_QUANTITY(limits.min, 10, param->unit),
              TREB_QUANTITY(limits.max, 10, param->unit));
    problem->keys[0] = param->key;
    return false;
}

bool treb_config_check(const treb_config *config, treb_problem *problem) {
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        const treb_param *param = &treb_params[i];
        if (!treb_param_check(param, treb_param_get(param, config), problem)) return false;
    }
    return true;
}

treb_config treb_default_config(void) {
    treb_config config = {0};
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        treb_param_set(&treb_params[i], &config, treb_params[i].default_value);
    }
    return config;
}
