#include "report/range_card/card_table.h"

#include "analysis/calibration/range_band.h"
#include "format/round_step.h"
#include "report/range_card/rounding.h"
#include "report/range_card/weights.h"

#include <stdlib.h>
#include <string.h>

static const double min_shown_drift = 0.005; // Relative to the range.
static const double sensitivity_step = 0.02; // Relative to the greatest setting.
static const int max_large_rows = 16;
static const int max_large_columns = 8;

typedef enum card_column {
    COLUMN_DISTANCE,
    COLUMN_WEIGHTS,
    COLUMN_TOTAL,
    COLUMN_SETTING,
    COLUMN_PRONG,
    COLUMN_SENSITIVITY,
    COLUMN_BAND,
    COLUMN_DRIFT,
    COLUMN_LAUNCH_ANGLE,
    COLUMN_FLIGHT_TIME,
    COLUMN_MEASURED,
    COLUMN_COUNT,
} card_column;

typedef struct table_context {
    const treb_card_result *result;
    treb_unit_system units;
    treb_unit setting_unit, distance_unit;
    double step; ///< The change of setting whose effect is shown, in the base unit.
    int setting_decimals;
    int distance_decimals; ///< For computed lengths.
} table_context;

treb_unit treb_card_get_setting_unit(const treb_card_result *result, treb_unit_system units) {
    return treb_get_param_unit(units, result->param);
}

treb_string treb_format_card_quantity(treb_unit unit, double value, int digits) {
    const treb_string rounded =
        treb_format_string("%.*g", digits, treb_convert_to_unit(unit, value));
    const bool has_space = treb_get_unit_separator(unit.symbol)[0] != '\0';
    return treb_format_string("%s%s%s",
                              treb_format_numbers("%.10g", strtod(rounded.text, NULL) + 0.0).text,
                              has_space ? TREB_NO_BREAK_SPACE : "", unit.symbol);
}

bool treb_card_row_is_on_other_branch(const treb_card_result *result, int index) {
    const treb_range_card *card = &result->card;
    for (int i = 0; card->rows[index].reach == TREB_REACH_OK && i < card->row_count; i++) {
        const treb_range_card_row *row = &card->rows[i];
        if (row->reach == TREB_REACH_OK && row->branch < card->rows[index].branch) return true;
    }
    return false;
}

static table_context make_context(const treb_card_result *result, treb_unit_system units) {
    table_context context = {result, units, treb_card_get_setting_unit(result, units),
                             treb_card_get_distance_unit(&result->options, units), .step = 1.0};
    double max_setting = 0.0;
    double max_distance = 0.0;
    for (int i = 0; i < result->card.row_count; i++) {
        const treb_range_card_row *row = &result->card.rows[i];
        max_setting = fmax(max_setting, fabs(row->setting));
        if (row->reach == TREB_REACH_OK) max_distance = row->distance;
    }
    if (strcmp(result->param->unit, "°") != 0 && max_setting > 0.0) {
        const double step =
            treb_convert_to_unit(context.setting_unit, sensitivity_step * max_setting);
        const bool is_inch = strcmp(context.setting_unit.symbol, "ft") == 0 && step < 0.4;
        context.step = is_inch ? treb_convert_from_unit(treb_get_unit("in"), 1.0)
                               : treb_convert_from_unit(context.setting_unit,
                                                        treb_round_step_to_nearest(step));
    }
    context.setting_decimals = treb_choose_card_decimals(&result->card, context.setting_unit);
    const double displayed = treb_convert_to_unit(context.distance_unit, max_distance);
    context.distance_decimals = (displayed < 80.0) + (displayed < 8.0);
    return context;
}

static bool has_drift(const treb_range_card *card) {
    for (int i = 0; i < card->row_count; i++) {
        if (fabs(card->rows[i].drift) > min_shown_drift * card->rows[i].distance) return true;
    }
    return false;
}

static bool is_column_shown(const treb_card_result *result, const treb_page *page,
                            card_column column) {
    const bool has_weights = treb_card_has_weights(&result->options);
    const bool is_panel = !page->paper_writer && !page->text_writer;
    switch (column) {
    case COLUMN_WEIGHTS:
        return has_weights;
    case COLUMN_TOTAL:
        return has_weights && page->paper_writer;
    case COLUMN_PRONG:
        return treb_card_adjusts_pin(result);
    case COLUMN_SENSITIVITY:
        return !(is_panel && has_weights && treb_is_calibrated(&result->config));
    case COLUMN_BAND:
        return treb_is_calibrated(&result->config);
    case COLUMN_DRIFT:
        return has_drift(&result->card) && !is_panel;
    case COLUMN_LAUNCH_ANGLE:
        return !is_panel && !has_weights;
    case COLUMN_FLIGHT_TIME:
        return !is_panel && !(has_weights && page->text_writer);
    case COLUMN_MEASURED:
        return page->paper_writer != NULL;
    default:
        return true;
    }
}

static treb_string format_heading(const table_context *context, card_column column) {
    static const char *const headings[COLUMN_COUNT] = {[COLUMN_DISTANCE] = TREB_ID("Distance"),
                                                       [COLUMN_WEIGHTS] = TREB_ID("In the box"),
                                                       [COLUMN_TOTAL] = TREB_ID("With box"),
                                                       [COLUMN_PRONG] = TREB_ID("Prong"),
                                                       [COLUMN_BAND] = TREB_ID("9 in 10 land"),
                                                       [COLUMN_DRIFT] = TREB_ID("Drift right"),
                                                       [COLUMN_LAUNCH_ANGLE] =
                                                           TREB_CONTEXT_ID("angle", "Launch"),
                                                       [COLUMN_FLIGHT_TIME] = TREB_ID("Flight"),
                                                       [COLUMN_MEASURED] = TREB_ID("Measured")};
    if (column == COLUMN_SETTING)
        return treb_format_string("%s", treb_translate(context->result->param->label));
    if (column != COLUMN_SENSITIVITY)
        return treb_format_string("%s", treb_translate(headings[column]));
    const bool is_inch = context->step == treb_convert_from_unit(treb_get_unit("in"), 1.0);
    const treb_short_string step = treb_format_setting_in(
        is_inch ? treb_get_unit("in") : context->setting_unit, context->step);
    // TRANSLATORS: Heads the change of range for each step of a setting: "Per +1°".
    return treb_format_message(TREB_MESSAGE("Per +{1}", TREB_TEXT(step.text)), context->units);
}

static const char *get_reason_label(treb_reach reach) {
    static const char *const labels[TREB_REACH_COUNT] = {
        [TREB_REACH_TOO_FAR] = TREB_ID("too far"),
        [TREB_REACH_TOO_NEAR] = TREB_ID("too near"),
        [TREB_REACH_BOUND] = TREB_ID("out of bounds"),
        [TREB_REACH_CLIFF] = TREB_ID("at a cliff"),
        [TREB_REACH_MISFIRE] = TREB_ID("misfires"),
        [TREB_REACH_TOO_LOW] = TREB_ID("too low"),
        [TREB_REACH_BOX_GROUNDED] = TREB_ID("box hits ground"),
        [TREB_REACH_UNBUILDABLE] = TREB_ID("unbuildable")};
    return treb_translate(labels[reach]);
}

static treb_string format_signed_length(const table_context *context, double length) {
    const double scale = pow(10.0, context->distance_decimals + 1);
    const double value =
        round(scale * treb_convert_to_unit(context->distance_unit, length)) / scale;
    return treb_format_string("%+.*f %s", context->distance_decimals + 1, value + 0.0,
                              context->distance_unit.symbol);
}

static treb_string format_band(const table_context *context, const treb_range_card_row *row) {
    if (isnan(row->range_low + row->range_high)) return (treb_string){"–"};
    const treb_unit unit = context->distance_unit;
    return treb_format_string(
        "%.*f–%.*f %s", context->distance_decimals, treb_convert_to_unit(unit, row->range_low),
        context->distance_decimals, treb_convert_to_unit(unit, row->range_high), unit.symbol);
}

static treb_string format_reached_cell(const table_context *context, int index, card_column column,
                                       const treb_rounded_setting *setting) {
    const treb_card_result *result = context->result;
    const treb_range_card_row *row = &result->card.rows[index];
    const treb_config config = treb_make_row_config(result, row, setting->value);
    const treb_unit weight_unit = result->options.weight_units[0];
    switch (column) {
    case COLUMN_WEIGHTS:
        return result->weight_lists[index].text[0]
                   ? treb_format_weights_compactly(&result->options, row->weight_counts)
                   : treb_format_string("%s", _("nothing"));
    case COLUMN_TOTAL:
        return treb_format_card_quantity(weight_unit, row->counterweight_mass, 5);
    case COLUMN_SETTING:
        return treb_format_string("%s", setting->text.text);
    case COLUMN_PRONG:
        return treb_format_string("%.*f°", setting->decimals, treb_get_prong_angle(&config));
    case COLUMN_SENSITIVITY:
        return format_signed_length(context, row->sensitivity * context->step);
    case COLUMN_BAND:
        return format_band(context, row);
    case COLUMN_DRIFT:
        return format_signed_length(context, row->drift);
    case COLUMN_LAUNCH_ANGLE:
        return treb_format_string("%.0f°", round(row->launch_angle) + 0.0);
    case COLUMN_FLIGHT_TIME:
        return treb_format_string("%.2f s", row->flight_time);
    default:
        return (treb_string){""};
    }
}

static void add_row(treb_text_table *table, const table_context *context,
                    const card_column *columns, int index) {
    const treb_card_result *result = context->result;
    const treb_range_card_row *row = &result->card.rows[index];
    const treb_string distance = treb_format_string(
        "%s%s%s", treb_format_card_quantity(context->distance_unit, row->distance, 5).text,
        treb_card_row_is_on_other_branch(result, index) ? TREB_OTHER_BRANCH_MARK : "",
        row->may_misfire ? TREB_MISFIRE_RISK_MARK : "");
    treb_text_table_add_cell(table, distance.text);
    if (row->reach != TREB_REACH_OK) {
        for (int i = 1; i < table->column_count; i++) {
            treb_text_table_add_cell(table, i == 1 ? get_reason_label(row->reach) : "");
        }
        return;
    }
    const treb_rounded_setting setting =
        treb_round_card_setting(row, context->setting_unit, context->setting_decimals);
    for (int i = 1; i < table->column_count; i++) {
        treb_string cell = format_reached_cell(context, index, columns[i], &setting);
        treb_localize_numbers(cell.text);
        treb_text_table_add_cell(table, cell.text);
    }
}

cJSON *treb_page_add_card_table(treb_page *page, const treb_card_result *result) {
    const table_context context = make_context(result, page->units);
    treb_text_table table = {0};
    card_column columns[COLUMN_COUNT];
    for (card_column column = 0; column < COLUMN_COUNT; column++) {
        if (!is_column_shown(result, page, column)) continue;
        if (column == COLUMN_DISTANCE || column == COLUMN_WEIGHTS || column == COLUMN_SETTING)
            table.bold_columns |= 1U << (unsigned)table.column_count;
        columns[table.column_count++] = column;
        treb_text_table_add_cell(&table, format_heading(&context, column).text);
    }
    table.is_large = result->card.row_count <= max_large_rows &&
                     table.column_count <= max_large_columns &&
                     !treb_card_has_weights(&result->options);
    for (int i = 0; i < result->card.row_count; i++) {
        add_row(&table, &context, columns, i);
    }
    return treb_page_add_text_table(page, &table);
}

static bool is_condition_shown(const treb_card_result *result, const treb_param *param) {
    if (param->offset == offsetof(treb_config, wind_direction))
        return param != result->param && result->config.wind_speed > 0.0;
    return param != result->param && !(param->offset == offsetof(treb_config, counterweight_mass) &&
                                       treb_card_has_weights(&result->options));
}

static treb_string format_condition(const treb_card_result *result, const treb_param *param,
                                    treb_unit_system units) {
    const double value = treb_param_get(param, &result->resolved);
    const treb_unit unit = treb_get_param_unit(units, param);
    if (strcmp(unit.symbol, "ft") == 0 && value > 0.0)
        return treb_format_string("%s", treb_format_tape_length(TREB_IMPERIAL, value).text);
    const treb_string text = treb_format_card_quantity(unit, value, 4);
    if (param->offset != offsetof(treb_config, pin_angle)) return text;
    const treb_string prong =
        treb_format_card_quantity(treb_get_unit("°"), treb_get_prong_angle(&result->resolved), 4);
    return treb_format_message(
        TREB_MESSAGE("{1} (prong {2})", TREB_TEXT(text.text), TREB_TEXT(prong.text)), units);
}

void treb_page_add_card_conditions(treb_page *page, const treb_card_result *result) {
    static const char *const keys[] = {"counterweight_mass", "projectile_mass", "sling_length",
                                       "pin_angle",          "wind_speed",      "wind_direction",
                                       "target_height"};
    treb_text_table table = {0};
    for (int is_value = 0; is_value <= 1; is_value++) {
        table.column_count = 0;
        if (treb_card_has_weights(&result->options)) {
            const treb_string mass = treb_format_card_quantity(result->options.weight_units[0],
                                                               result->options.plan.box_mass, 4);
            treb_text_table_add_cell(&table, is_value ? mass.text : _("Empty box"));
            table.column_count++;
        }
        for (int i = 0; i < TREB_COUNT(keys); i++) {
            const treb_param *param = treb_param_find(keys[i]);
            if (!is_condition_shown(result, param)) continue;
            const treb_string value = format_condition(result, param, page->units);
            treb_text_table_add_cell(&table, is_value ? value.text : treb_translate(param->label));
            table.column_count++;
        }
    }
    treb_page_add_text_table(page, &table);
}

cJSON *treb_make_card_row_values(const treb_card_result *result, const treb_range_card_row *row,
                                 double setting) {
    cJSON *values = cJSON_CreateObject();
    treb_json_put(values, result->param->key, treb_json_make_number(setting));
    if (treb_card_has_weights(&result->options)) {
        treb_json_put(values, "counterweight_mass",
                      treb_json_make_number(treb_round_to_decimal(row->counterweight_mass)));
    }
    if (!treb_json_get_member(values, "target_height"))
        treb_json_put(values, "target_height", treb_json_make_number(result->config.target_height));
    return values;
}
