// Implements the reports of trebuchet.h.
#include "format/leftover_text.h"
#include "library/c_locale.h"
#include "library/design_source.h"
#include "library/runner.h"
#include "library/table_file.h"

#include <stdlib.h>
#include <string.h>

struct treb_report {
    cJSON *options; ///< `queue` borrows from it.
    treb_analysis_queue queue;
    treb_leftovers leftovers;
    treb_buffer text;
};

static bool check_option_names(const treb_analysis *analysis, const cJSON *options,
                               treb_problem *problem) {
    const cJSON *option = NULL;
    cJSON_ArrayForEach (option, options) {
        if (treb_analysis_has_option(analysis, option->string)) continue;
        return TREB_FAIL(problem, TREB_ERR_UNKNOWN_KEY, "{1} takes no {2}.",
                         TREB_TEXT(analysis->name), TREB_QUOTED(option->string));
    }
    return true;
}

static bool fill_report(treb_report *report, const treb_design_source *source,
                        const treb_analysis *analysis, const treb_run_settings *settings,
                        treb_problem *problem) {
    treb_design design;
    treb_design_origin origin;
    treb_analysis_request request;
    if (!treb_load_throws_file(report->options, "throws_file", problem) ||
        !check_option_names(analysis, report->options, problem) ||
        !treb_read_design_source(source, &design, &origin, problem) ||
        !treb_parse_local_request(analysis, &design, report->options, &request, problem))
        return false;
    if (treb_exceeds_row_limit(&request)) {
        return TREB_FAIL(
            problem, TREB_ERR_RANGE, "That is {1} shots. For more than {2}, use top or a batch.",
            TREB_INTEGER(treb_request_count_shots(&request)), TREB_INTEGER(TREB_MAX_BUFFERED_ROWS));
    }
    report->leftovers =
        treb_find_design_leftovers(&design.config, origin, analysis, report->options);
    // SVG needs the most runs, so any format can be written afterward.
    if (!treb_run_request(request, TREB_OUTPUT_SVG, settings, &report->queue, problem)) {
        treb_explain_leftover_error(&report->leftovers, problem);
        return false;
    }
    treb_emit_design_warnings(source, &design, &report->leftovers);
    return true;
}

treb_report *treb_analyse(const treb_design_source *source, const char *analysis,
                          const char *options, treb_progress_fn *progress, void *context,
                          treb_problem *problem) {
    const treb_analysis *descriptor = treb_analysis_find(analysis, problem);
    treb_report *report = descriptor ? calloc(1, sizeof *report) : NULL;
    if (descriptor && !report) treb_fail_memory(problem);
    if (!report) return NULL;

    const locale_t locale = treb_use_c_locale();
    const treb_run_settings settings = {.progress = progress, .context = context};
    report->options = treb_parse_argument_json(options, TREB_INPUT_COMMAND, problem);
    const bool is_filled =
        report->options && fill_report(report, source, descriptor, &settings, problem);
    treb_restore_locale(locale);
    if (is_filled) return report;
    treb_report_free(report);
    return NULL;
}

void treb_report_free(treb_report *report) {
    if (!report) return;
    treb_queue_free(&report->queue);
    treb_buffer_free(&report->text);
    cJSON_Delete(report->options);
    free(report);
}

static bool parse_format(const char *name, treb_output_options *output, treb_problem *problem) {
    output->omits_rows = strcmp(name, "summary") == 0;
    for (output->format = 0; output->format < TREB_OUTPUT_FORMAT_COUNT; output->format++) {
        if (strcmp(output->omits_rows ? "json" : name, treb_get_output_extension(output->format)) ==
            0)
            return true;
    }
    return TREB_FAIL(problem, TREB_ERR_VALUE, "There is no format {1}.", TREB_QUOTED(name));
}

const char *treb_report_write(treb_report *report, const char *format, const char *units,
                              treb_problem *problem) {
    const treb_analysis_request *request = &report->queue.runs->request;
    treb_output_options output = {.has_explicit_units = units != NULL,
                                  .leftovers = report->leftovers};
    if (!parse_format(format, &output, problem) ||
        (units && !treb_parse_unit_system(units, &output.units, problem)) ||
        !treb_output_validate(request, output.format, problem))
        return NULL;

    const locale_t locale = treb_use_c_locale();
    treb_buffer_clear(&report->text);
    treb_write_local_output(&report->queue, output, &report->text);
    treb_restore_locale(locale);
    if (report->text.failed) treb_fail_memory(problem);
    return report->text.failed ? NULL : treb_buffer_get_text(&report->text);
}

int treb_report_count_rows(const treb_report *report) {
    return treb_table_count_rows(treb_run_get_table(report->queue.runs));
}

bool treb_report_get_column(const treb_report *report, int index, treb_column_info *info) {
    const treb_table *table = treb_run_get_table(report->queue.runs);
    if (index < 0 || index >= table->column_count) return false;
    const treb_column *column = &table->columns[index];
    *info = (treb_column_info){column->key,
                               strcmp(column->unit, TREB_FRACTION) == 0 ? "" : column->unit, false};
    const int row_count = treb_table_count_rows(table);
    for (int row = 0; row < row_count && !info->has_text; row++) {
        info->has_text = treb_table_get_cell(table, row, index).text != NULL;
    }
    return true;
}

bool treb_report_copy_column(const treb_report *report, const char *key, double *numbers,
                             const char **texts, treb_problem *problem) {
    const treb_table *table = treb_run_get_table(report->queue.runs);
    const int column = treb_table_find_column(table, key);
    if (column < 0)
        return TREB_FAIL(problem, TREB_ERR_UNKNOWN_KEY, "The table has no column {1}.",
                         TREB_QUOTED(key));
    const int row_count = treb_table_count_rows(table);
    for (int row = 0; row < row_count; row++) {
        const treb_cell cell = treb_table_get_cell(table, row, column);
        if (numbers) numbers[row] = cell.text ? NAN : cell.number;
        if (texts) texts[row] = cell.text;
    }
    return true;
}
