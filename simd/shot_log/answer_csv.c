#include "shot_log/answer_csv.h"

#include "classroom/answers.h"
#include "document/csv.h"
#include "room/lesson/lesson_text.h"
#include "room/persistence.h"
#include "shot_log/author_name.h"
#include "shot_log/csv_headings.h"

#include <time.h>

enum {
    ANSWER_COLUMN_COUNT = 9 ///< From `step` to `correct`.
};

typedef struct csv_writer {
    const treb_answer_export *export;
    const treb_lesson *lesson; ///< Of the rows being written.
    bool has_param[TREB_PARAM_COUNT];
    treb_buffer *out;
} csv_writer;

static const treb_column result_columns[] = {
    {"range", NULL, "m", 4}, {"launch_angle", NULL, "°", 4}, {"release_speed", NULL, "m/s", 4}};

static bool copy_record(treb_answer_registry *registry, const treb_lesson *lesson,
                        int last_shot_number) {
    treb_lesson_record *record = treb_answer_registry_open_record(registry, lesson);
    if (record) record->last_shot_number = last_shot_number;
    return record != NULL;
}

bool treb_answer_export_prepare(treb_answer_export *export, const treb_principal *principal) {
    const treb_room *room = principal->room;
    const treb_classroom *classroom = treb_get_classroom(room->group);
    export->log = treb_log_view_create(principal);
    export->includes_marks = classroom || (room->lesson && room->lesson->is_revealed);
    if (!classroom && !room->lesson) return true;
    if (!classroom && !copy_record(&export->registry, room->lesson, room->group->shot_count))
        return false;
    for (int i = 0;
         classroom && i < treb_answer_registry_count_records(&classroom->answer_registry); i++) {
        const treb_lesson_record *record =
            treb_answer_registry_get_record(&classroom->answer_registry, i);
        if (!copy_record(&export->registry, record->lesson, record->last_shot_number)) return false;
    }
    const treb_answer_list *answers = treb_room_get_answers(room);
    for (int i = 0; i < treb_answer_list_count(answers); i++) {
        if (!treb_answer_list_put_copy(&export->registry.answers,
                                       &treb_answer_list_get_items(answers)[i]))
            return false;
    }
    return true;
}

static void write_text(const char *text, treb_buffer *out) {
    treb_csv_write_separator(out);
    treb_csv_write_text(text, out);
}

static void write_quantity(double value, treb_unit unit, treb_buffer *out) {
    treb_csv_write_separator(out);
    if (isfinite(value))
        treb_csv_write_number(treb_round_to_decimal(treb_convert_to_unit(unit, value)), out);
}

static void write_count(int count, treb_buffer *out) {
    write_quantity(count, treb_get_unit(""), out);
}

static void write_blanks(int count, treb_buffer *out) {
    for (int i = 0; i < count; i++) {
        treb_csv_write_separator(out);
    }
}

static void write_heading(const char *key, const char *unit_symbol, treb_buffer *out) {
    write_text(treb_format_csv_heading(key, unit_symbol).text, out);
}

static void write_header(const csv_writer *csv) {
    static const char *const answer_keys[ANSWER_COLUMN_COUNT] = {
        "step", "kind", "question", "answer", "value", "unit", "expected", "tolerance", "correct"};
    const treb_unit_system units = csv->export->units;
    treb_buffer_printf(csv->out, TREB_CSV_BYTE_ORDER_MARK);
    treb_csv_write_text(treb_format_csv_heading("lesson", "").text, csv->out);
    write_heading("title", "", csv->out);
    write_heading("who", "", csv->out);
    write_heading("time", "UTC", csv->out);
    for (int i = 0; i < ANSWER_COLUMN_COUNT; i++) {
        write_heading(answer_keys[i], "", csv->out);
    }
    if (csv->export->includes_shots) {
        write_heading("shot", "", csv->out);
        for (int i = 0; i < TREB_COUNT(result_columns); i++) {
            write_heading(result_columns[i].key,
                          treb_column_get_unit(&result_columns[i], units).symbol, csv->out);
        }
    }
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        if (csv->has_param[i])
            write_heading(treb_params[i].key,
                          treb_get_input_unit(units, treb_params[i].unit).symbol, csv->out);
    }
    treb_buffer_printf(csv->out, "\r\n");
}

/// `time` is since 1970 [ms].
static void begin_row(const csv_writer *csv, const char *who, double time) {
    struct tm date = {0};
    char text[32];
    gmtime_r(&(time_t){(time_t)(time / 1000.0)}, &date);
    strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S", &date);
    treb_csv_write_number(csv->lesson->number, csv->out);
    write_text(treb_lesson_get_text(csv->lesson, "title"), csv->out);
    write_text(who, csv->out);
    write_text(text, csv->out);
}

static void write_answer_text(const csv_writer *csv, const treb_lesson_step *step,
                              const treb_answer *answer, treb_unit unit) {
    if (step->answer_type == TREB_ANSWER_NUMBER) {
        write_quantity(answer->number, unit, csv->out);
    } else if (answer->number >= 1.0 && answer->number <= step->choice_count) {
        write_text(treb_lesson_translate(csv->lesson, step->choices[(int)answer->number - 1]),
                   csv->out);
    } else {
        write_text(answer->text, csv->out);
    }
}

static void write_marking(const treb_lesson_step *step, const treb_answer *answer, treb_unit unit,
                          treb_buffer *out) {
    const bool is_number = step->answer_type == TREB_ANSWER_NUMBER;
    write_quantity(is_number ? step->expected : step->correct_choice, unit, out);
    write_quantity(is_number ? step->tolerance : NAN, unit, out);
    write_count(treb_mark_answer(step, answer) == TREB_MARK_RIGHT, out);
}

static const char *get_kind_name(treb_step_kind kind) {
    static const char *const label_ids[TREB_STEP_KIND_COUNT] = {
        TREB_CONTEXT_ID("kind of step", "Predict"), TREB_CONTEXT_ID("kind of step", "Experiment"),
        TREB_CONTEXT_ID("kind of step", "Explain")};
    return treb_get_language() == &treb_english ? treb_step_kind_names[kind]
                                                : treb_translate(label_ids[kind]);
}

static void write_answer(const csv_writer *csv, const treb_answer *answer) {
    const treb_answer_export *export = csv->export;
    const treb_lesson_step *step = &csv->lesson->steps[answer->key.step_index];
    const treb_roster_entry *pupil = treb_log_view_find_pupil(&export->log, answer->key.pupil_id);
    const treb_unit unit = treb_get_display_unit(export->units, step->unit);
    treb_buffer *out = csv->out;
    treb_buffer question = {0};
    treb_lesson_expand_text(csv->lesson, step->text, export->units, &question);
    begin_row(csv, pupil ? pupil->nickname : "", answer->time);
    write_count(answer->key.step_index + 1, out);
    write_text(get_kind_name(step->kind), out);
    write_text(treb_buffer_get_text(&question), out);
    treb_buffer_free(&question);
    write_answer_text(csv, step, answer, unit);
    write_quantity(answer->number, unit, out);
    write_text(unit.symbol, out);
    if (export->includes_marks && treb_step_is_marked(step)) {
        write_marking(step, answer, unit, out);
    } else {
        write_blanks(3, out);
    }
    write_blanks(export->includes_shots ? 1 + TREB_COUNT(result_columns) : 0, out);
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        write_blanks(csv->has_param[i], out);
    }
    treb_buffer_printf(out, "\r\n");
}

static bool write_shot(void *context, const treb_log_row *row) {
    const csv_writer *csv = context;
    const treb_unit_system units = csv->export->units;
    const char *author = treb_log_view_get_author(&csv->export->log, row);
    begin_row(csv, treb_format_author_name(author).text, (double)row->time);
    write_blanks(ANSWER_COLUMN_COUNT, csv->out);
    write_count(row->number, csv->out);
    for (int i = 0; i < TREB_COUNT(result_columns); i++) {
        write_quantity(treb_read_logged_number(row->result, result_columns[i].key),
                       treb_column_get_unit(&result_columns[i], units), csv->out);
    }
    for (int i = 0; i < TREB_PARAM_COUNT; i++) {
        if (!csv->has_param[i]) continue;
        const treb_short_string word = treb_read_logged_word(row->config, treb_params[i].key);
        if (word.text[0]) {
            write_text(word.text, csv->out);
        } else {
            write_quantity(treb_read_logged_number(row->config, treb_params[i].key),
                           treb_get_input_unit(units, treb_params[i].unit), csv->out);
        }
    }
    treb_buffer_printf(csv->out, "\r\n");
    return !csv->out->failed;
}

static void write_lesson_answers(const csv_writer *csv) {
    const treb_answer_list *list = &csv->export->registry.answers;
    const treb_answer *answers = treb_answer_list_get_items(list);
    const int number = csv->lesson->number;
    const int end = treb_answer_list_find_index(list, (treb_answer_key){number + 1, 0, 0});
    for (int i = treb_answer_list_find_index(list, (treb_answer_key){number, 0, 0}); i < end; i++) {
        if (answers[i].key.step_index < csv->lesson->step_count) write_answer(csv, &answers[i]);
    }
}

bool treb_answer_export_write_csv(treb_answer_export *export, treb_buffer *out) {
    const treb_log_query whole_log = export->log.query;
    const int record_count = treb_answer_registry_count_records(&export->registry);
    csv_writer csv = {.export = export, .out = out};
    for (int i = 0; export->includes_shots && i < record_count; i++) {
        const treb_rules *rules =
            &treb_answer_registry_get_record(&export->registry, i)->lesson->rules;
        for (int j = 0; j < TREB_PARAM_COUNT; j++) {
            csv.has_param[j] = csv.has_param[j] || !rules->is_locked[j];
        }
    }
    write_header(&csv);
    for (int i = 0; i < record_count; i++) {
        const treb_lesson_record *record = treb_answer_registry_get_record(&export->registry, i);
        csv.lesson = record->lesson;
        write_lesson_answers(&csv);
        export->log.query.first = record->lesson->first_shot_number;
        export->log.query.last = (int)treb_min(record->last_shot_number, whole_log.last);
        export->log.query.includes_details = true;
        if (export->includes_shots && !treb_log_view_read(&export->log, write_shot, &csv))
            return false;
    }
    return true;
}

void treb_answer_export_free(treb_answer_export *export) {
    treb_answer_registry_free(&export->registry);
    treb_log_view_free(&export->log);
}
