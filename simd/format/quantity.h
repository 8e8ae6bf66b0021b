// The parser of user-entered values, for the command line, design files, URLs and text boxes.
#pragma once

#include "format/units.h"
#include "proto/json.h"

/// Parses `text`, such as "6 ft 9 in", "0,21", "auto" or "yes", into `*value` in the base unit of
/// `param`. A bare number is in `default_unit`. Fails with TREB_ERR_VALUE or TREB_ERR_RANGE.
bool treb_parse_quantity(const treb_param *param, const char *text, treb_unit default_unit,
                         double *value, treb_problem *problem);

/// Parses `text` as an integer from 1 to `max`. An error names, and borrows, `key`.
bool treb_parse_count(const char *key, const char *text, int max, int *count,
                      treb_problem *problem);

/// Returns the first unit that `text` names, or else `default_unit`.
treb_unit treb_find_quantity_unit(const char *text, treb_unit default_unit);

/// As treb_parse_quantity(), for an `item` that is a number, boolean or string.
bool treb_parse_quantity_json(const treb_param *param, const cJSON *item, treb_unit default_unit,
                              double *value, treb_problem *problem);
