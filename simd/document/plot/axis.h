// A plot axis: maps values in base units to drawing positions, and chooses round ticks.
#pragma once

#include "format/units.h"

typedef struct treb_axis {
    treb_unit unit;
    double min, max, step; ///< In `unit`.
    double start, end;     ///< The positions of `min` and `max`, swapped if `is_reversed`.
    bool is_reversed;
} treb_axis;

/// Fits `axis` to `range`, with ticks at least `spacing` drawing units apart. If `ends_on_ticks`,
/// extends both ends to a tick. `unit`, `start` and `end` must already be set.
void treb_axis_fit_range(treb_axis *axis, treb_interval range, double spacing, bool ends_on_ticks);

double treb_axis_get_position(const treb_axis *axis, double value);

/// Returns the value of the tick at `index`, or NaN if `index` is past the last tick.
double treb_axis_get_tick(const treb_axis *axis, int index);

/// Uses the suffix k or M on an axis that reaches 100,000, so that labels fit the margin.
treb_string treb_axis_format_tick(const treb_axis *axis, double tick);

/// Returns `label` followed by the unit symbol in brackets.
treb_string treb_axis_format_title(const treb_axis *axis, const char *label);
