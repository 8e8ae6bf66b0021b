// Reads, writes and range-checks the fields of a treb_config through the parameter table.
#pragma once

#include "engine/config/params.h"
#include "engine/config/presets.h"

/// Returns the parameter named `key`, or NULL.
const treb_param *treb_param_find(const char *key);

double treb_param_get(const treb_param *param, const treb_config *config);

/// Stores `value` in `config` without a range check.
void treb_param_set(const treb_param *param, treb_config *config, double value);

/// Fails with TREB_ERR_RANGE, or TREB_ERR_VALUE if `value` must be an integer and is not.
bool treb_param_check(const treb_param *param, double value, treb_problem *problem);

/// Applies treb_param_check() to every field of `config`.
bool treb_config_check(const treb_config *config, treb_problem *problem);
