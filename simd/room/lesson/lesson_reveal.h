// Draws the paragraphs, tables and plots of a lesson's reveal from the results of its studies.
#pragma once

#include "room/lesson/lesson_studies.h"
#include "room/lesson/lesson_text.h"

typedef struct treb_reveal_data {
    const treb_lesson *lesson;
    const treb_analysis_queue *analyses; ///< Its finished studies; empty before the reveal.
    const treb_table *goal;              ///< From treb_make_goal_table().
    const treb_table *shots;             ///< The player's.
} treb_reveal_data;

/// Returns the table that placeholders call `name`, or NULL.
const treb_table *treb_reveal_find_table(const treb_reveal_data *data, const char *name);

/// Adds `text`, a string of the lesson's file. Returns false if a placeholder in it has no figure.
bool treb_page_add_reveal_text(treb_page *page, const treb_reveal_data *data, const char *text);

/// Adds `item` of the file's reveal. Fails, and adds nothing, for a plot that has no line.
bool treb_page_add_reveal_item(treb_page *page, const treb_reveal_data *data, const cJSON *item,
                               treb_problem *problem);
