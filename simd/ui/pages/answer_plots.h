// Draws the answers to one step with no names: numbers as a dot plot, and choices as bars.
#pragma once

#include "document/page.h"
#include "room/lesson/answer.h"

/// `answers` are all to `step`. Unless `shows_marks` is true, nothing that is added depends on the
/// right answer, and that includes the scale. Adds nothing for a sentence, or with no answers.
void treb_page_add_answer_plot(treb_page *page, const treb_lesson_step *step,
                               const treb_answer_list *answers, bool shows_marks);
