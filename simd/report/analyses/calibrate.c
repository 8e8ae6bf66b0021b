#include "report/analyses/calibrate.h"

#include "analysis/calibration/calibration_job.h"
#include "report/calibration/findings.h"
#include "report/calibration/plots.h"
#include "report/calibration/throws_table.h"

#include <stdlib.h>
#include <string.h>

/// The two jobs run one after the other.
typedef struct calibration_state {
    bool has_fit;
    union {
        treb_calibration_job fit;
        treb_fit_curves_job curves;
    } job;
} calibration_state;

static bool parse_options(treb_analysis_request *request, const cJSON *options,
                          treb_unit_system units, treb_problem *problem) {
    const cJSON *text = treb_json_get_member(options, "throws");
    if (cJSON_IsString(text)) {
        request->throws = (treb_throws_source){.text = text->valuestring, .units = units};
        return true;
    }
    return (!text && request->throws.count > 0) ||
           TREB_FAIL(problem, TREB_ERR_VALUE,
                     "calibrate needs throws: a table with a header row, such as "
                     "\"pin_angle,range\", and a row for each measured throw.");
}

static void copy_inputs(treb_analysis_run *run) {
    const treb_throws_source *source = &run->request.throws;
    const char *text = source->text ? source->text : "";
    treb_calibration_report *report = calloc(1, sizeof *report + strlen(text) + 1);
    run->result = report;
    if (!report) return;
    memcpy(report->text, text, strlen(text) + 1);
    for (; report->file.throw_count < source->count; report->file.throw_count++) {
        report->file.throws[report->file.throw_count] = source->items[report->file.throw_count];
    }
}

static bool start_run(treb_analysis_run *run) {
    treb_calibration_report *report = run->result;
    if (!report) return treb_fail_memory(&run->problem);
    treb_throws_file *file = &report->file;
    const treb_throws_defaults defaults = {.design = &report->design,
                                           .units = run->request.throws.units};
    report->design = run->request.config;
    if (file->throw_count == 0 &&
        !treb_parse_throws_file(report->text, defaults, file, &run->problem))
        return false;
    calibration_state *state = treb_run_allocate_state(run, sizeof *state);
    if (!state) return false;
    state->has_fit = false;
    return treb_calibration_job_start(&state->job.fit, &report->design, file->throws,
                                      file->throw_count, &run->problem);
}

static bool advance_run(treb_analysis_run *run, treb_work_units *budget) {
    treb_calibration_report *report = run->result;
    calibration_state *state = run->state;
    if (!state->has_fit) {
        if (!treb_calibration_job_advance(&state->job.fit, budget)) return false;
        run->problem = state->job.fit.problem;
        if (run->problem.status != TREB_OK) return true;
        report->calibration = state->job.fit.result;
        state->has_fit = true;
        treb_fit_curves_start(&state->job.curves, &report->calibration, report->file.throws,
                              report->file.throw_count, &report->curves);
    }
    return treb_fit_curves_advance(&state->job.curves, budget);
}

static void finalize_run(treb_analysis_run *run) {
    if (run->problem.status != TREB_OK) return;
    const treb_calibration_report *report = run->result;
    const treb_calibration *calibration = &report->calibration;
    const treb_config *design = &calibration->design;
    const treb_throws_file *file = &report->file;
    treb_fill_throws_table(&run->rows, file->throws, file->throw_count, &report->design,
                           calibration, report->text[0] ? file->row_numbers : NULL);
    treb_run_record_value(run, "loss_factor", "", 3, design->loss_factor);
    treb_run_record_value(run, "pin_offset", "°", 3, design->pin_offset);
    treb_run_record_value(run, "drag_coefficient", "", 3,
                          calibration->fits_drag ? design->drag_coefficient : NAN);
    treb_run_record_value(run, "used_count", "", 0, calibration->used_count);
    treb_run_record_value(run, "rms_error", TREB_FRACTION, 3, calibration->rms_error);
    treb_run_record_value(run, "uncalibrated_rms_error", TREB_FRACTION, 3,
                          calibration->uncalibrated_rms_error);
    treb_run_record_value(run, "range", "m", 3, report->curves.design_band.range);
    treb_run_record_value(run, "range_low", "m", 3, report->curves.design_band.low);
    treb_run_record_value(run, "range_high", "m", 3, report->curves.design_band.high);
}

static treb_config get_design(const treb_analysis_run *run) {
    return ((const treb_calibration_report *)run->result)->calibration.design;
}

static cJSON *make_hypothesis_json(const treb_release_hypothesis *hypothesis) {
    cJSON *json = cJSON_CreateObject();
    treb_json_put(json, "loss_factor", treb_json_make_number(hypothesis->loss_factor));
    treb_json_put(json, "pin_offset", treb_json_make_number(hypothesis->pin_offset));
    treb_json_put(json, "range", treb_json_make_number(hypothesis->range));
    treb_json_put(json, "flight_time", treb_json_make_number(hypothesis->flight_time));
    return json;
}

static cJSON *make_ambiguity_json(const treb_calibration *calibration) {
    if (!calibration->is_release_ambiguous) return cJSON_CreateNull();
    cJSON *json = cJSON_CreateObject();
    treb_json_put(json, "throw", treb_json_make_number(calibration->deciding_throw_index + 1));
    treb_json_put(json, "pin_angle", treb_json_make_number(calibration->deciding_pin_angle));
    treb_json_put(json, "early", make_hypothesis_json(&calibration->early));
    treb_json_put(json, "late", make_hypothesis_json(&calibration->late));
    return json;
}

static void add_finding_to_json(void *json, treb_finding_kind kind, treb_message message) {
    const char *key = kind == TREB_FINDING_WARNING ? "cautions" : "notes";
    treb_json_append(cJSON_GetObjectItemCaseSensitive(json, key),
                     treb_json_make_string(treb_expand_message(&message, NULL, NULL).text));
}

static void extend_json(const treb_analysis_run *run, cJSON *json) {
    const treb_calibration_report *report = run->result;
    cJSON *assumed = cJSON_CreateObject();
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        if (!treb_is_assumed_loss(report, param)) continue;
        treb_json_put(assumed, param->key,
                      treb_json_make_number(treb_param_get(param, &report->calibration.design)));
    }
    treb_json_put(json, "assumed", assumed);
    treb_json_put(json, "ambiguity", make_ambiguity_json(&report->calibration));
    treb_json_put(json, "cautions", cJSON_CreateArray());
    treb_json_put(json, "notes", cJSON_CreateArray());
    treb_list_findings(report, add_finding_to_json, json);
}

static void add_finding_to_page(void *page, treb_finding_kind kind, treb_message message) {
    static const char *const block_kinds[] = {[TREB_FINDING_TEXT] = "text",
                                              [TREB_FINDING_WARNING] = "warning",
                                              [TREB_FINDING_NOTE] = "note"};
    treb_page_add_message(page, block_kinds[kind], message);
}

static void describe_run(const treb_analysis_run *run, treb_page *page) {
    treb_list_findings(run->result, add_finding_to_page, page);
}

static void add_plots(const treb_analysis_run *run, treb_page *page) {
    treb_page_add_calibration_plots(page, run->result);
}

const treb_analysis treb_calibrate_analysis = {
    .name = "calibrate",
    .description = TREB_ID("Fit the design's losses and release to measured throws"),
    .options = {"throws"},
    .rows_key = "throws",
    .uses_scatter = true, // The result keeps the design's scatter, though the fit ignores it.
    .parse_options = parse_options,
    .copy_inputs = copy_inputs,
    .start = start_run,
    .advance = advance_run,
    .finalize = finalize_run,
    .get_design = get_design,
    .extend_json = extend_json,
    .describe = describe_run,
    .add_plots = add_plots,
};
