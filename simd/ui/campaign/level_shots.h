// The stones that have been fired in a level: what the last one revealed, a plot and a table.
#pragma once

#include "document/page.h"
#include "room/lesson/lesson.h"

/// Adds the verdict, observation and hint of the newest shot of `lesson`, if it has one.
void treb_page_add_last_stone(treb_page *page, const treb_lesson *lesson);

/// Adds a plot of range against the only parameter that the shots of `lesson` vary, if there is
/// one.
void treb_page_add_stone_plot(treb_page *page, const treb_lesson *lesson);

/// A click on a row replays its shot if `can_replay` is true.
void treb_page_add_stone_table(treb_page *page, const treb_lesson *lesson, bool can_replay);
