// The table and the plot of the shots fired in a lesson.
#pragma once

#include "document/page.h"
#include "room/lesson/lesson.h"

/// Fills an empty `table` with one row for each of `lesson->shots`.
void treb_tabulate_lesson_shots(const treb_lesson *lesson, treb_table *table);

/// Returns whether `param` differs between any two shots of `lesson`.
bool treb_lesson_varies_param(const treb_lesson *lesson, const treb_param *param);

/// Plots the range of `shots`, the table of `lesson`, against `preferred_axis` if that varies, or
/// else against the first parameter that does. Adds nothing if none varies. If `can_choose` is
/// true, it adds treb_page_add_axis_toggles() too.
void treb_page_add_shot_plot(treb_page *page, const treb_lesson *lesson, const treb_table *shots,
                             const treb_param *preferred_axis, bool can_choose);

/// Adds a button that makes each varied parameter the x axis, unless there is only one.
void treb_page_add_axis_toggles(treb_page *page, const bool is_varied[TREB_PARAM_COUNT],
                                const treb_param *axis);

/// Returns a `replay` command for each shot of `lesson`; NULL if a shot has no log number.
cJSON *treb_make_replay_commands(const treb_lesson *lesson);
