// The figures of the probe, the tape and the protractor, as text in the reader's units.
#pragma once

#include "document/page.h"
#include "ui/measure/scene.h"

/// Returns the decimal places of displayed times.
int treb_get_time_decimals(const treb_measure_scene *scene);

/// Formats the probe's time from treb_get_time_origin(), with no unit.
treb_short_string treb_format_probe_time(const treb_measure_scene *scene);

/// Returns the name of the probed shot, and of the landmark or phase of `sample`.
treb_string treb_format_probe_title(const treb_measure_scene *scene,
                                    const treb_stone_sample *sample);

/// Returns the time, position and speed of `sample` in one line: "t = 2.000 s, x = …".
treb_string treb_format_probe_line(const treb_measure_scene *scene,
                                   const treb_stone_sample *sample);

/// Returns the sum of the forces of `sample` [N].
treb_vec3 treb_get_net_force(const treb_stone_sample *sample);

/// Returns the symbol that labels the arrow of `kind`; of the net force for TREB_FORCE_COUNT.
const char *treb_get_force_symbol(treb_force_kind kind);

treb_short_string treb_format_tape_reading(const treb_measure_scene *scene);

/// Returns the angle from the protractor's base arm to its other arm, in −180…180 [°].
double treb_get_protractor_angle(const treb_measure_settings *settings);

treb_short_string treb_format_protractor_reading(const treb_measure_scene *scene);

/// Returns what a screen reader says for a shown `handle`. `sample` is the probe's.
treb_string treb_describe_handle(const treb_measure_scene *scene, treb_handle handle,
                                 const treb_stone_sample *sample);

/// Adds the heading and table of `sample`, which is the probe's.
void treb_page_add_probe_readout(treb_page *page, const treb_measure_scene *scene,
                                 const treb_stone_sample *sample);

/// Adds the mass and the conventions that a check of that table needs.
void treb_page_add_probe_notes(treb_page *page, const treb_measure_scene *scene,
                               const treb_stone_sample *sample);

/// Adds the readings of the tape and the protractor, if they are shown.
void treb_page_add_tool_readouts(treb_page *page, const treb_measure_scene *scene);
