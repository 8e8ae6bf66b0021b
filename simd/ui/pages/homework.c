#include "ui/pages/homework.h"

#include "classroom/answers.h"
#include "ui/pages/controls.h"
#include "ui/pages/pupil_codes.h"

static void add_homework_button(treb_page *page, const char *label, bool opens) {
    treb_page_add_button(page, label, treb_make_flag_command("class", "homework", opens));
    treb_page_end_row(page);
}

static treb_message describe_progress(const treb_classroom *classroom, const treb_pupil *pupil,
                                      treb_lesson_progress progress) {
    const int step_count = classroom->group->main_room->lesson->step_count;
    if (progress.is_revealed) return TREB_MESSAGE("Finished");
    const bool has_fired = pupil->round == classroom->round && pupil->shot_count > 0;
    if (progress.step_index == 0 && progress.answered_count == 0 && !has_fired)
        return TREB_MESSAGE("Not started");
    return step_count == 0 ? TREB_MESSAGE("Started")
                           : TREB_MESSAGE("Step {1} of {2}", TREB_INTEGER(progress.step_index + 1),
                                          TREB_INTEGER(step_count));
}

static void add_progress_table(treb_page *page, const treb_classroom *classroom) {
    const char *const headings[] = {_("Pupil"), _("Progress"), _("Answers"), _("Right answers")};
    treb_text_table table = {.column_count = TREB_COUNT(headings)};
    if (classroom->pupil_count == 0) return;
    for (int i = 0; i < TREB_COUNT(headings); i++) {
        treb_text_table_add_cell(&table, headings[i]);
    }
    TREB_FOREACH_PUPIL (pupil, classroom) {
        const treb_lesson_progress progress = treb_pupil_get_lesson_progress(classroom, pupil);
        treb_text_table_add_cell(&table, pupil->nickname);
        treb_text_table_add_cell(
            &table,
            treb_format_message(describe_progress(classroom, pupil, progress), page->units).text);
        treb_text_table_add_cell(&table, treb_format_numbers("%d", progress.answered_count).text);
        treb_text_table_add_cell(&table, treb_format_numbers("%d", progress.correct_count).text);
    }
    treb_page_add_text_table(page, &table);
}

void treb_page_add_homework_controls(treb_page *page, const treb_classroom *classroom) {
    const treb_lesson *lesson = classroom->group->main_room->lesson;
    treb_page_add_text(page, "heading", _("Homework"));
    if (!lesson || lesson->level) {
        treb_page_add_text(
            page, "note",
            _("Start a lesson on the Lessons tab. You can then leave it open as homework."));
    } else if (classroom->settings.homework == TREB_HOMEWORK_OFF) {
        treb_page_add_text(page, "note",
                           _("Each pupil works through the lesson at their own pace, and reveals "
                             "it for themselves. You need not be here."));
        add_homework_button(page, _("Leave the lesson open as homework"), true);
    } else if (classroom->settings.homework == TREB_HOMEWORK_OPEN) {
        treb_page_add_text(
            page, "text",
            _("The lesson is open as homework until you close it. You need not be here."));
        add_homework_button(page, _("Close the homework"), false);
    } else {
        treb_page_add_text(page, "text", _("The homework is closed, and takes no more answers."));
        add_homework_button(page, _("Open the homework again"), true);
    }
    if (lesson && classroom->settings.homework != TREB_HOMEWORK_OFF)
        add_progress_table(page, classroom);
}

void treb_page_add_homework_notice(treb_page *page, const treb_principal *principal) {
    const treb_classroom *classroom = treb_get_classroom(principal->room->group);
    if (!classroom || classroom->settings.homework == TREB_HOMEWORK_OFF) return;
    if (classroom->settings.homework == TREB_HOMEWORK_CLOSED) {
        treb_page_add_text(page, "warning",
                           _("The homework is closed, and takes no more answers."));
    } else if (principal->role == TREB_ROLE_TEACHER) {
        treb_page_add_text(
            page, "note",
            _("The lesson is open as homework. Pupils do not follow what you do here."));
    }
}

treb_message treb_make_pupil_footnote(const treb_principal *principal) {
    if (!principal->pupil) return (treb_message){0};
    const treb_message code = treb_describe_own_code(principal->pupil);
    if (treb_get_classroom(principal->room->group)->settings.homework != TREB_HOMEWORK_OPEN)
        return code;
    return treb_join_messages(
        TREB_MESSAGE("This is homework. Go at your own pace: your work is saved as you go."), code);
}
