#include "report/analyses/range_card.h"

#include "analysis/calibration/range_band.h"
#include "analysis/range_card/card_job.h"
#include "report/range_card/card_graph.h"
#include "report/range_card/card_notes.h"
#include "report/range_card/card_table.h"
#include "report/range_card/distances.h"
#include "report/range_card/option_parser.h"
#include "report/range_card/rounding.h"
#include "report/range_card/weights.h"

#include <stdlib.h>

static bool start_run(treb_analysis_run *run) {
    treb_card_job *job = treb_run_allocate_state(run, sizeof *job);
    return job && treb_card_job_start(job, &run->request.config, &run->request.range_card.plan,
                                      &run->problem);
}

static bool advance_run(treb_analysis_run *run, treb_work_units *budget) {
    treb_card_job *job = run->state;
    treb_card_options *options = &run->request.range_card;
    if (options->plan.distance_count == 0) { // A first pass finds the span to choose them from.
        if (!treb_card_job_advance(job, budget)) return false;
        treb_choose_distances((treb_interval){job->card.min_range, job->card.max_range},
                              treb_card_get_distance_unit(options, TREB_METRIC), &options->plan);
        if (options->plan.distance_count == 0 ||
            !treb_card_job_start(job, &run->request.config, &options->plan, &run->problem))
            return true;
    }
    const bool is_finished = treb_card_job_advance(job, budget);
    run->progress = treb_card_job_get_progress(job);
    return is_finished;
}

/// Returns a single-row table of the row at `index`. No key is that of a measurement, so that a
/// team can add its ranges and flight times to the CSV file, and calibrate from it.
static treb_table make_record(const treb_card_result *result, int index) {
    static const char *const reasons[TREB_REACH_COUNT] = {NULL,      "too_far",      "too_near",
                                                          "bound",   "cliff",        "misfire",
                                                          "too_low", "box_grounded", "unbuildable"};
    const treb_range_card_row *row = &result->card.rows[index];
    const treb_param *param = result->param;
    const bool is_reached = row->reach == TREB_REACH_OK;
    const double setting = is_reached ? treb_round_setting_finely(row) : NAN;
    const treb_config config = treb_make_row_config(result, row, setting);
    treb_table record = {0};
    treb_table_add_number(&record, "distance", TREB_ID("Distance"), "m", 5, row->distance);
    if (treb_card_has_weights(&result->options)) {
        treb_table_add_field(&record, (treb_column){"weights", NULL, "", 0},
                             TREB_TEXT_CELL(is_reached ? result->weight_lists[index].text : NULL));
        treb_table_add_number(&record, "counterweight_mass", TREB_ID("Counterweight"), "kg", 0,
                              treb_round_to_decimal(row->counterweight_mass));
    }
    treb_table_add_number(&record, param->key, param->label, param->unit, 0, setting);
    if (treb_card_adjusts_pin(result)) {
        treb_table_add_number(&record, "prong_angle", NULL, "°", 0,
                              treb_round_to_decimal(treb_get_prong_angle(&config)));
    }
    if (config.target_height != 0.0 && treb_table_find_column(&record, "target_height") < 0)
        treb_table_add_number(&record, "target_height", NULL, "m", 0, config.target_height);
    treb_table_add_number(&record, "sensitivity", NULL, "", 3, row->sensitivity);
    treb_table_add_number(&record, "range_low", NULL, "m", 3, row->range_low);
    treb_table_add_number(&record, "range_high", NULL, "m", 3, row->range_high);
    treb_table_add_number(&record, "drift", NULL, "m", 3, row->drift);
    treb_table_add_number(&record, "launch_angle", NULL, "°", 3, row->launch_angle);
    treb_table_add_number(&record, "predicted_flight_time", NULL, "s", 3, row->flight_time);
    treb_table_add_number(&record, "may_misfire", NULL, "", 0,
                          is_reached ? (double)row->may_misfire : NAN);
    treb_table_add_number(&record, "branch", NULL, "", 0, is_reached ? (double)row->branch : NAN);
    treb_table_add_field(&record, (treb_column){"reason", NULL, "", 0},
                         TREB_TEXT_CELL(reasons[row->reach]));
    return record;
}

static void fill_tables(treb_analysis_run *run, const treb_card_result *result) {
    const treb_range_card *card = &result->card;
    for (int i = 0; i < card->row_count; i++) {
        treb_table record = make_record(result, i);
        treb_table_append_record(&run->rows, &record);
    }
    treb_table_add_field(&run->summary, (treb_column){"adjust", NULL, "", 0},
                         TREB_TEXT_CELL(result->param->key));
    treb_run_record_value(run, "min_setting", result->param->unit, 0, card->min);
    treb_run_record_value(run, "max_setting", result->param->unit, 0, card->max);
    treb_run_record_value(run, "min_range", "m", 4, card->min_range);
    treb_run_record_value(run, "max_range", "m", 4, card->max_range);
    treb_run_record_value(run, "calibrated", "", 0, treb_is_calibrated(&result->config));
}

static void finalize_run(treb_analysis_run *run) {
    const treb_card_job *job = run->state;
    treb_card_result *result = run->result = calloc(1, sizeof *result);
    if (!result) {
        treb_fail_memory(&run->problem);
        return;
    }
    result->options = run->request.range_card;
    result->config = run->request.config;
    result->resolved = run->machine.config;
    result->param = job->adjustment.param;
    result->has_low_box = job->adjustment.assumed_box_size > 0.0;
    result->card = job->card;
    for (int i = 0; i < job->card.row_count; i++) {
        result->traces[i] = job->choices[i].trace;
        result->weight_lists[i] =
            treb_format_weights(&result->options, job->card.rows[i].weight_counts);
    }
    fill_tables(run, result);
}

static void describe_run(const treb_analysis_run *run, treb_page *page) {
    treb_page_add_card_conditions(page, run->result);
    treb_page_add_card_table(page, run->result);
    treb_page_add_card_warnings(page, run->result);
    treb_page_add_card_notes(page, run->result);
}

static void add_document(const treb_analysis_run *run, treb_page *page) {
    describe_run(run, page);
    treb_page_add_card_graph(page, run->result, false);
}

const treb_analysis treb_range_card_analysis = {
    .name = "range-card",
    .description = TREB_ID("For each of the --distances, the setting that lands on it"),
    .options = {"adjust", "distances", "weights", "box_mass", "target_height"},
    .rows_key = "rows",
    .shows_summary = true, // It has no labels, so the text is only what `describe` adds.
    .parse_options = treb_parse_card_options,
    .start = start_run,
    .advance = advance_run,
    .finalize = finalize_run,
    .describe = describe_run,
    .add_document = add_document,
    .document_title = TREB_ID("Range card"),
};
