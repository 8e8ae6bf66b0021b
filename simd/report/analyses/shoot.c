#include "report/analyses/shoot.h"

#include "report/calibration/band_text.h"
#include "report/hop_warning.h"
#include "report/misfire.h"

#include <inttypes.h>
#include <stdlib.h>

static bool parse_options(treb_analysis_request *request, const cJSON *options,
                          treb_unit_system units, treb_problem *problem) {
    (void)units;
    return treb_parse_time_series_options(&request->time_series, options, problem);
}

static bool start_run(treb_analysis_run *run) {
    return treb_run_simulate_shot(run, (treb_field)run->request.config.field);
}

static void finalize_run(treb_analysis_run *run) {
    const treb_recording *shot = run->shot;
    treb_run_record_shot(run);
    const treb_range_band band =
        treb_compute_range_band(&run->request.config, &(treb_work_units){TREB_UNLIMITED_WORK});
    run->result = malloc(sizeof band);
    if (run->result) *(treb_range_band *)run->result = band;
    if (!run->result) treb_fail_memory(&run->problem);
    if (run->request.time_series.rate > 0.0) {
        treb_tabulate_time_series(shot, run->request.time_series, &run->rows, &run->problem);
    } else {
        treb_tabulate_ticks(shot, &run->rows);
    }
}

static void describe_run(const treb_analysis_run *run, treb_page *page) {
    const treb_string hash = treb_format_string("%016" PRIx64, run->shot->result.hash);
    treb_page_add_message(page, "note", TREB_MESSAGE("Hash {1}", TREB_TEXT(hash.text)));
    treb_page_add_message(page, "warning", treb_explain_misfire(run->shot));
    treb_page_add_message(page, "warning", treb_explain_hop(run->shot));
    treb_page_add_message(page, "text", treb_describe_range_band(*(treb_range_band *)run->result));
    treb_page_add_message(page, "warning", treb_get_weight_warning(&run->request.config));
}

static void extend_json(const treb_analysis_run *run, cJSON *json) {
    const treb_range_band *band = run->result;
    if (!treb_is_calibrated(&run->request.config)) return;
    treb_json_put(json, "range_low", treb_json_make_number(band->low));
    treb_json_put(json, "range_high", treb_json_make_number(band->high));
    treb_json_put(json, "untested_weight",
                  cJSON_CreateBool(treb_has_untested_weight(&run->request.config)));
}

static void add_series(const treb_analysis_run *run, const char *label, treb_plot *plot) {
    treb_plot_add_series(plot, (treb_series){&run->rows, label, .is_line = true});
    treb_plot_add_series(plot, (treb_series){&run->summary, .label = label ? label : _("now")});
}

const treb_analysis treb_shoot_analysis = {
    .name = "shoot",
    .description = TREB_ID("Fire one shot; as CSV, its state at every tick"),
    .options = {"rate", "until"},
    .plots = {"path"},
    .uses_scatter = true,
    .uses_world = true,
    .is_result_only = true,
    .parse_options = parse_options,
    .start = start_run,
    .finalize = finalize_run,
    .extend_json = extend_json,
    .describe = describe_run,
    .add_series = add_series,
};
