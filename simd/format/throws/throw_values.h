// The quantities of a measured throw: its parameters, its prong angle, its range and its flight
// time. Each is described by a treb_param.
#pragma once

#include "format/units.h"

/// These three are not fields of treb_config, so their `offset` means nothing.
extern const treb_param treb_measured_range_param, treb_flight_time_param, treb_prong_angle_param;

/// Returns whether `param` is the range or the flight time.
static inline bool treb_is_measurement(const treb_param *param) {
    return param == &treb_measured_range_param || param == &treb_flight_time_param;
}

/// Returns the prong angle or the parameter `key`, if it is a setting of a throw; else NULL.
const treb_param *treb_find_throw_setting(const char *key);

/// As treb_find_throw_setting(), but also finds the range and the flight time.
const treb_param *treb_find_throw_quantity(const char *key);

/// Returns the field of treb_config that holds the setting `param`: the pin angle for a prong's.
static inline const treb_param *treb_get_stored_param(const treb_param *param) {
    return param == &treb_prong_angle_param ? treb_param_find("pin_angle") : param;
}

double treb_get_throw_value(const treb_measured_throw *measured, const treb_param *param);

/// A prong angle sets the pin angle. A flight time of 0 is stored as NaN.
void treb_set_throw_value(treb_measured_throw *measured, const treb_param *param, double value);

/// Returns the unit in which `units` shows and parses `param`.
treb_unit treb_get_throw_unit(treb_unit_system units, const treb_param *param);

/// Returns whether `text` is empty, or a mark such as "-" or "n/a".
bool treb_is_missing_value(const char *text);

/// As treb_parse_quantity(). For a range or a flight time, a missing value gives NaN, and a word
/// such as "misfire" gives 0.
bool treb_parse_throw_value(const treb_param *param, const char *text, treb_unit unit,
                            double *value, treb_problem *problem);
