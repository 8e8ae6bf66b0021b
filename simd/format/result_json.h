// Results, energy balances and errors as JSON. The caller owns each returned item.
#pragma once

#include "engine/energy_balance.h"
#include "engine/error.h"
#include "engine/result.h"
#include "format/messages.h"

cJSON *treb_make_vec3_json(treb_vec3 vector);

cJSON *treb_make_result_json(const treb_result *result);

/// Returns every term of `energy`, and their sum as "total".
cJSON *treb_make_energy_json(const treb_energy_balance *energy);

/// Returns the protocol's `error` message.
cJSON *treb_make_error_json(const char *code, const char *message);

/// Returns the `error` message for `problem`, with "labelled" in `units`, and any keys and fix.
cJSON *treb_make_problem_json(const treb_problem *problem, treb_unit_system units);

/// Parses `array` as [x, y, z]. Returns false unless each magnitude is at most 1e6.
bool treb_parse_vec3(const cJSON *array, treb_vec3 *vector);
