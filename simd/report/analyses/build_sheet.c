#include "report/analyses/build_sheet.h"

#include "format/design.h"
#include "report/build_sheet/sheet.h"
#include "report/build_sheet/stock_text.h"
#include "report/build_sheet/verdict.h"

#include <stdlib.h>

static bool start_sheet(treb_analysis_run *run) {
    treb_build_job *job = treb_run_allocate_state(run, sizeof *job);
    if (job) run->shot = treb_build_job_start(job, &run->request.config, &run->problem);
    return run->shot != NULL;
}

static bool advance_sheet(treb_analysis_run *run, treb_work_units *budget) {
    return treb_build_job_advance(run->state, budget);
}

/// Leaves the cell empty if `value` is 0, which means that the piece has no such dimension.
static treb_cell make_dimension_cell(double value) {
    return TREB_NUMBER_CELL(value > 0.0 ? value : NAN);
}

static void fill_cut_list(treb_table *table, const treb_build_plan *plan) {
    static const treb_column columns[] = {
        {"mark", NULL, "", 0},
        {"part", TREB_ID("Part"), "", 0},
        {"count", TREB_CONTEXT_ID("quantity", "Number"), "", 0},
        {"material", TREB_ID("Material"), "", 0},
        {"stock", NULL, "", 0},
        {"thickness", NULL, TREB_SMALL_LENGTH, 4},
        {"width", NULL, TREB_SMALL_LENGTH, 4},
        {"diameter", NULL, TREB_SMALL_LENGTH, 4},
        {"wall", NULL, TREB_SMALL_LENGTH, 4},
        {"length", TREB_ID("Length"), TREB_SMALL_LENGTH, 4},
        {"hole_1", NULL, TREB_SMALL_LENGTH, 4},
        {"hole_2", NULL, TREB_SMALL_LENGTH, 4},
        {"hole_3", NULL, TREB_SMALL_LENGTH, 4},
        {"mitre_angle", NULL, "°", 3},
    };
    treb_table_init(table, columns, TREB_COUNT(columns));
    for (treb_piece_kind kind = 0; kind < TREB_PIECE_KIND_COUNT; kind++) {
        const treb_piece *piece = &plan->cut_list.pieces[kind];
        const treb_section section = piece->section;
        const bool has_trade_name = piece->stock == TREB_STOCK_FRAME_TIMBER ||
                                    piece->stock == TREB_STOCK_ARM ||
                                    piece->stock == TREB_STOCK_SHAFT;
        const treb_cell cells[TREB_COUNT(columns)] = {
            TREB_TEXT_CELL(treb_get_piece_mark(kind)),
            TREB_TEXT_CELL(treb_get_piece_name(kind)),
            TREB_NUMBER_CELL(piece->count),
            TREB_LABEL_CELL(treb_get_piece_material(piece, &plan->layout.config)),
            TREB_TEXT_CELL(has_trade_name ? treb_find_stock_label(section) : NULL),
            make_dimension_cell(section.is_round ? 0.0 : section.width),
            make_dimension_cell(section.is_round ? 0.0 : section.depth),
            make_dimension_cell(section.is_round ? section.depth : 0.0),
            make_dimension_cell(section.wall),
            make_dimension_cell(piece->length),
            make_dimension_cell(piece->hole_positions[0]),
            make_dimension_cell(piece->hole_positions[1]),
            make_dimension_cell(piece->hole_positions[2]),
            make_dimension_cell(piece->mitre_angle),
        };
        if (piece->count > 0) treb_table_add_row(table, cells);
    }
}

/// The summary serves JSON and a lesson's placeholders. It has no labels, so the text omits it.
static void fill_summary(treb_analysis_run *run, const treb_build_plan *plan) {
    const treb_check *checks = plan->checks.checks;
    const treb_machine_layout *layout = &plan->layout;
    treb_run_record_shot(run);
    for (int i = 0; i < run->summary.column_count; i++) {
        run->summary.columns[i].label = NULL;
    }
    treb_run_record_value(run, "prong_angle", "°", 3, plan->prong.angle);
    treb_run_record_value(run, "arm_stress", "Pa", 3, checks[TREB_CHECK_ARM].value);
    treb_run_record_value(run, "axle_stress", "Pa", 3, checks[TREB_CHECK_AXLE].value);
    treb_run_record_value(run, "ground_clearance", "m", 3, checks[TREB_CHECK_BOX_CLEARANCE].value);
    treb_run_record_value(run, "cord_length", "m", 4, layout->sling.cord_length);
    treb_run_record_value(run, "cord_strength", "N", 3, layout->config.cord_strength);
    treb_run_record_value(run, "frame_ballast", "kg", 3, layout->config.frame_ballast);
    treb_run_record_value(run, "travel", "m", 3, plan->travel);
    treb_run_record_value(run, "trigger_force", "N", 3, plan->trigger_force);
}

static void finalize_sheet(treb_analysis_run *run) {
    run->result = malloc(sizeof(treb_build_plan));
    if (!run->result) {
        treb_fail_memory(&run->problem);
    } else if (treb_build_job_get_plan(run->state, run->result, &run->problem)) {
        fill_summary(run, run->result);
        fill_cut_list(&run->rows, run->result);
    }
}

static void put_number(cJSON *object, const char *key, double value) {
    treb_json_put(object, key, treb_json_make_number(value));
}

static cJSON *make_fix_json(const treb_check_fix *fix) {
    cJSON *values = cJSON_CreateObject();
    for (int i = 0; i < fix->change_count; i++) {
        const treb_param *param = treb_param_find(fix->changes[i].key);
        treb_json_put(values, param->key, treb_make_param_value_json(param, fix->changes[i].value));
    }
    return values;
}

static void put_check(cJSON *json, const treb_check *check) {
    cJSON *inputs = cJSON_CreateObject();
    for (int i = 0; i < check->input_count; i++) {
        put_number(inputs, check->inputs[i].key, check->inputs[i].value);
    }
    treb_json_put(json, "name", treb_json_make_string(check->name));
    put_number(json, "value", check->value);
    put_number(json, "limit", check->limit);
    treb_json_put(json, "passed", cJSON_CreateBool(check->passed));
    treb_json_put(json, "unit", treb_json_make_string(check->unit));
    treb_json_put(json, "is_minimum", cJSON_CreateBool(check->is_minimum));
    put_number(json, "margin", check->margin);
    treb_json_put(json, "formula", treb_json_make_string(check->formula));
    treb_json_put(json, "inputs", inputs);
    treb_json_put(json, "assumed", cJSON_CreateBool(check->is_assumed));
    put_number(json, "pin_angle", check->has_load ? check->load.pin_angle : NAN);
    treb_json_put(json, "dry_fire", cJSON_CreateBool(check->has_load && check->load.is_dry_fire));
    treb_json_put(json, "fix",
                  check->fix.change_count > 0 ? make_fix_json(&check->fix) : cJSON_CreateNull());
}

static cJSON *make_zone_json(const treb_safety_zone *zone) {
    cJSON *json = cJSON_CreateObject();
    put_number(json, "front", zone->front);
    put_number(json, "rear", zone->rear);
    put_number(json, "side", zone->side);
    put_number(json, "front_carry", zone->front_carry);
    put_number(json, "rear_carry", zone->rear_carry);
    put_number(json, "swing_radius", zone->swing_radius);
    put_number(json, "wind_speed", zone->wind_speed);
    return json;
}

static void extend_json(const treb_analysis_run *run, cJSON *json) {
    const treb_build_plan *plan = run->result;
    const treb_check *checks = plan->checks.checks;
    cJSON *check_list = cJSON_CreateArray();
    for (int kind = 0; kind < TREB_CHECK_COUNT; kind++) {
        if (checks[kind].is_applicable) put_check(treb_json_add_object(check_list), &checks[kind]);
    }
    treb_json_put(json, "safety_zone", make_zone_json(&plan->zone));
    treb_json_put(json, "passed", cJSON_CreateBool(plan->checks.failed_count == 0));
    treb_json_put(json, "checks", check_list);
    treb_json_put(json, "design_passes", cJSON_CreateBool(plan->is_repaired));
}

static treb_config get_design(const treb_analysis_run *run) {
    const treb_build_plan *plan = run->result;
    return plan->is_repaired ? plan->repaired_config : run->request.config;
}

static void describe_sheet(const treb_analysis_run *run, treb_page *page) {
    const treb_build_plan *plan = run->result;
    treb_check_kind kinds[TREB_CHECK_COUNT];
    const int remedy_count = treb_list_remedies(&plan->checks, kinds);
    treb_page_add_text(page, "heading", treb_translate(treb_build_sheet_analysis.document_title));
    treb_page_add_build_verdict(page, plan, run->shot);
    for (int i = 0; i < remedy_count; i++) {
        treb_page_add_check_remedy(page, &plan->checks, kinds[i]);
    }
    if (remedy_count > 0 && plan->is_repaired)
        treb_page_add_text(page, "text", _("Together, these fixes pass every check."));
    treb_page_add_build_details(page, plan, run->shot);
}

static void add_document(const treb_analysis_run *run, treb_page *page) {
    treb_page_add_build_verdict(page, run->result, run->shot);
    treb_page_add_paper_details(page, run->result, run->shot);
}

const treb_analysis treb_build_sheet_analysis = {
    .name = "build-sheet",
    .description = TREB_ID("Drawings, a cut list, strength checks and the safety zone"),
    .rows_key = "cut_list",
    .uses_scatter = true, // The safety zone allows for gusts.
    .shows_summary = true,
    .start = start_sheet,
    .advance = advance_sheet,
    .finalize = finalize_sheet,
    .get_design = get_design,
    .describe = describe_sheet,
    .add_document = add_document,
    .document_title = TREB_ID("Trebuchet build sheet"),
    .extend_json = extend_json,
};
