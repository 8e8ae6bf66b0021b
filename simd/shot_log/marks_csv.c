#include "shot_log/marks_csv.h"

#include "document/csv.h"
#include "shot_log/csv_headings.h"

static int count_marked_steps(const treb_lesson *lesson) {
    int count = 0;
    for (int i = 0; i < lesson->step_count; i++) {
        count += treb_step_is_marked(&lesson->steps[i]);
    }
    return count;
}

/// Returns whether `lesson` has a marked step, and `registry` has an answer to any of its steps.
static bool has_column(const treb_answer_registry *registry, const treb_lesson *lesson) {
    return count_marked_steps(lesson) > 0 &&
           treb_answer_registry_has_answers(registry, lesson->number);
}

/// Returns the number of right answers of `pupil_id` in `lesson`, or NaN if there is no answer.
static double compute_score(const treb_answer_registry *registry, const treb_lesson *lesson,
                            int pupil_id) {
    bool has_answer = false;
    int score = 0;
    for (int i = 0; i < lesson->step_count; i++) {
        const treb_answer *answer = treb_answer_list_find(
            &registry->answers, (treb_answer_key){lesson->number, pupil_id, i});
        if (!answer) continue;
        has_answer = true;
        score += treb_mark_answer(&lesson->steps[i], answer) == TREB_MARK_RIGHT;
    }
    return has_answer ? (double)score : NAN;
}

static void write_header(const treb_answer_registry *registry, treb_buffer *out) {
    int max_total = 0;
    treb_buffer_printf(out, TREB_CSV_BYTE_ORDER_MARK);
    treb_csv_write_text(treb_format_csv_heading("nickname", "").text, out);
    for (int i = 0; i < treb_answer_registry_count_records(registry); i++) {
        const treb_lesson *lesson = treb_answer_registry_get_record(registry, i)->lesson;
        if (!has_column(registry, lesson)) continue;
        const int max_score = count_marked_steps(lesson);
        max_total += max_score;
        treb_buffer heading = {0};
        treb_buffer_printf(&heading, "%d. %s (/%d)", lesson->number,
                           treb_lesson_get_text(lesson, "title"), max_score);
        treb_csv_write_separator(out);
        treb_csv_write_text(treb_buffer_get_text(&heading), out);
        treb_buffer_free(&heading);
    }
    treb_csv_write_separator(out);
    treb_csv_write_text(
        treb_format_csv_heading("total", treb_format_string("/%d", max_total).text).text, out);
    treb_buffer_printf(out, "\r\n");
}

static void write_pupil_row(const treb_answer_registry *registry, const treb_roster_entry *pupil,
                            treb_buffer *out) {
    double total = 0.0;
    treb_csv_write_text(pupil->nickname, out);
    for (int i = 0; i < treb_answer_registry_count_records(registry); i++) {
        const treb_lesson *lesson = treb_answer_registry_get_record(registry, i)->lesson;
        if (!has_column(registry, lesson)) continue;
        const double score = compute_score(registry, lesson, pupil->id);
        if (!isnan(score)) total += score;
        treb_csv_write_separator(out);
        treb_csv_write_number(score, out);
    }
    treb_csv_write_separator(out);
    treb_csv_write_number(total, out);
    treb_buffer_printf(out, "\r\n");
}

void treb_answer_export_write_marks(const treb_answer_export *export, treb_buffer *out) {
    const treb_roster_entry *roster = (const treb_roster_entry *)export->log.roster.data;
    write_header(&export->registry, out);
    for (size_t i = 0; i < export->log.roster.size / sizeof *roster; i++) {
        write_pupil_row(&export->registry, &roster[i], out);
    }
}
