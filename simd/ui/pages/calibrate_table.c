#include "ui/pages/calibrate_table.h"

#include "engine/config/applicability.h"
#include "engine/config/measured_throw.h"
#include "report/calibration/throws_table.h"
#include "ui/pages/controls.h"

#include <string.h>

enum {
    VISIBLE_THROW_COUNT = 12,
    MAX_CORRECTION_COUNT = 6,
};

/// The settings that a builder changes between throws, which the lists offer first.
static const char *const common_keys[] = {
    "pin_angle",    "prong_angle",  "counterweight_mass", "projectile_mass", "projectile_diameter",
    "sling_length", "cocked_angle", "link_length",        "wind_speed",      "wind_direction"};

typedef struct editor {
    treb_page *page;
    const treb_throw_log *log;
    const treb_calibrate_state *state;
    const treb_param *columns[TREB_MAX_THROW_COLUMNS + 2];
    int column_count;
} editor;

cJSON *treb_make_throws_command(const treb_throw_log *log, const char *field, cJSON *value) {
    cJSON *command = treb_make_command("throws", field, value);
    treb_json_put(command, "revision", treb_json_make_number(log->revision));
    return command;
}

static bool is_common(const treb_param *param) {
    for (int i = 0; i < TREB_COUNT(common_keys); i++) {
        if (strcmp(param->key, common_keys[i]) == 0) return true;
    }
    return false;
}

static void add_column_choice(treb_page *page, const treb_room *room, int index) {
    const treb_throw_log *log = &room->throw_log;
    const treb_param *selected = treb_throw_log_get_column(log, index);
    cJSON *choice =
        treb_page_add_choice(page, index == 0 ? _("Setting that you vary") : _("Second setting"),
                             selected ? selected->key : "none",
                             treb_make_number_command("throws", "column", index + 1), "setting");
    treb_json_put(choice, "narrow", cJSON_CreateTrue());
    if (index > 0) treb_choice_add_option(choice, "none", _("None"));
    for (int i = 0; i < TREB_COUNT(common_keys); i++) {
        const treb_param *param = treb_find_throw_setting(common_keys[i]);
        if (param &&
            (param == selected || treb_param_applies(treb_get_stored_param(param), &room->config)))
            treb_choice_add_option(choice, param->key, treb_translate(param->label));
    }
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        const bool is_offered = treb_is_throw_setting(param) &&
                                strcmp(param->group, "Materials") != 0 &&
                                treb_param_applies(param, &room->config);
        if (!is_common(param) && (is_offered || param == selected))
            treb_choice_add_option(choice, param->key, treb_translate(param->label));
    }
}

static treb_short_string format_value(const treb_param *param, double value, treb_unit unit) {
    if (isnan(value)) return (treb_short_string){""};
    if (param == &treb_measured_range_param && value == 0.0) return treb_make_excerpt(_("misfire"));
    if (value == TREB_AUTO || param->kind != TREB_PARAM_NUMBER)
        return treb_format_param_value(param, value);
    return treb_format_setting_number(unit, value);
}

static treb_string format_heading(const treb_page *page, const treb_param *param) {
    const char *label = param == &treb_flight_time_param ? TREB_ID("Flight") : param->label;
    const char *symbol = treb_get_throw_unit(page->units, param).symbol;
    return treb_format_message(symbol[0]
                                   ? TREB_MESSAGE("{1} ({2})", TREB_LABEL(label), TREB_TEXT(symbol))
                                   : TREB_MESSAGE("{1}", TREB_LABEL(label)),
                               page->units);
}

static cJSON *add_cell(const editor *table, int index, const treb_measured_throw *measured,
                       const treb_param *param) {
    treb_page *page = table->page;
    const treb_invalid_cell *invalid =
        treb_find_invalid_cell(table->state, table->log->revision, index, param);
    const treb_short_string text = invalid
                                       ? invalid->text
                                       : format_value(param, treb_get_throw_value(measured, param),
                                                      treb_get_throw_unit(page->units, param));
    cJSON *command =
        treb_make_throws_command(table->log, "throw", treb_json_make_number(index + 1));
    treb_json_put(command, "key", treb_json_make_string(param->key));
    cJSON *box =
        treb_page_add_text_box(page,
                               TREB_FORMAT(page->units, "Throw {1}: {2}", TREB_INTEGER(index + 1),
                                           TREB_TEXT(format_heading(page, param).text)),
                               text.text, command, "value", NULL);
    treb_json_put(box, "columns", treb_json_make_number(table->column_count));
    treb_json_put(box, "advances", cJSON_CreateTrue());
    if (invalid) treb_json_put(box, "invalid", cJSON_CreateTrue());
    if (param == &treb_flight_time_param ||
        (param == &treb_measured_range_param && !treb_is_imperial(page->units)))
        treb_json_put(box, "numeric", cJSON_CreateTrue()); // Feet and inches need a full keyboard.
    return box;
}

static void add_row(const editor *table, int index, const treb_measured_throw *measured,
                    bool has_headings) {
    const treb_unit_system units = table->page->units;
    const bool exists = index < treb_throw_log_count(table->log);
    for (int i = 0; i < table->column_count; i++) {
        cJSON *box = add_cell(table, index, measured, table->columns[i]);
        if (has_headings) {
            treb_json_put(
                box, "heading",
                treb_json_make_string(format_heading(table->page, table->columns[i]).text));
        }
        if (i == 0)
            treb_json_put(box, "caption",
                          treb_json_make_string(treb_format_string("%d", index + 1).text));
        if (i + 1 < table->column_count) continue;
        treb_json_put(box, "removes",
                      exists ? treb_make_throws_command(table->log, "remove",
                                                        treb_json_make_number(index + 1))
                             : cJSON_CreateNull());
        treb_json_put(box, "remove_label",
                      treb_make_message_json(
                          TREB_MESSAGE("Remove throw {1}", TREB_INTEGER(index + 1)), units));
    }
}

/// Parses the text of `cell` again, in its own language, to recover the reason for its refusal.
static bool parse_cell(const treb_invalid_cell *cell, treb_problem *problem) {
    const treb_unit unit = treb_get_throw_unit(cell->units, cell->param);
    const treb_language *previous = treb_use_language(cell->language);
    const bool is_valid =
        treb_parse_throw_value(cell->param, cell->text.text, unit, &(double){0.0}, problem);
    treb_use_language(previous);
    return is_valid;
}

/// Returns whether any cell holds refused text. Adds a warning for each.
static bool add_cell_warnings(const editor *table) {
    bool has_invalid_cells = false;
    for (int i = 0; table->state->revision == table->log->revision && i < TREB_MAX_INVALID_CELLS;
         i++) {
        const treb_invalid_cell *cell = &table->state->invalid_cells[i];
        treb_problem problem;
        if (!cell->param || cell->throw_index > treb_throw_log_count(table->log) ||
            parse_cell(cell, &problem))
            continue;
        treb_page_add_message(table->page, "warning",
                              TREB_MESSAGE("Throw {1}: {2}", TREB_INTEGER(cell->throw_index + 1),
                                           TREB_NESTED(problem.detail)));
        has_invalid_cells = true;
    }
    return has_invalid_cells;
}

static void add_table_buttons(const editor *table, int first_index, int last_first_index) {
    treb_page *page = table->page;
    if (first_index > 0) {
        const int earlier =
            first_index > VISIBLE_THROW_COUNT ? first_index - VISIBLE_THROW_COUNT : 0;
        treb_page_add_button(page, _("Earlier throws"),
                             treb_make_number_command("calibrate", "first", earlier + 1));
    }
    if (first_index < last_first_index) {
        const int later = first_index + VISIBLE_THROW_COUNT;
        treb_page_add_button(page, _("Later throws"),
                             treb_make_number_command("calibrate", "first",
                                                      later < last_first_index ? later + 1 : 0));
    }
    if (table->log->can_undo) {
        treb_page_add_button(page, _("Undo in the table"),
                             treb_make_throws_command(table->log, "undo", cJSON_CreateTrue()));
    }
    if (treb_throw_log_count(table->log) > 1) {
        cJSON *button = treb_page_add_button(
            page, _("Remove all"),
            treb_make_throws_command(table->log, "remove", treb_json_make_string("all")));
        treb_json_put(button, "confirm", treb_json_make_string(_("Remove every measured throw?")));
    }
}

bool treb_page_add_throws_editor(treb_page *page, const treb_viewer *viewer) {
    const treb_room *room = viewer->principal->room;
    const treb_throw_log *log = &room->throw_log;
    editor table = {page, log, &treb_viewer_get_workshop(viewer)->calibrate, .column_count = 0};
    for (int i = 0; i < TREB_MAX_THROW_COLUMNS; i++) {
        add_column_choice(page, room, i);
        const treb_param *param = treb_throw_log_get_column(log, i);
        if (param) table.columns[table.column_count++] = param;
    }
    table.columns[table.column_count++] = &treb_measured_range_param;
    table.columns[table.column_count++] = &treb_flight_time_param;

    const int count = treb_throw_log_count(log);
    const int last_first_index = count > VISIBLE_THROW_COUNT ? count - VISIBLE_THROW_COUNT : 0;
    const int requested_index = treb_viewer_get_workshop(viewer)->calibrate.first_throw - 1;
    const int first_index = requested_index >= 0 && requested_index < last_first_index
                                ? requested_index
                                : last_first_index;
    for (int i = first_index; i < count && i < first_index + VISIBLE_THROW_COUNT; i++) {
        add_row(&table, i, &treb_throw_log_get_throws(log)[i], i == first_index);
    }
    if (first_index == last_first_index && count < TREB_MAX_THROWS) {
        const treb_measured_throw next = treb_throw_log_make_next(log, &room->config);
        add_row(&table, count, &next, count == 0);
    }
    const bool has_invalid_cells = add_cell_warnings(&table);
    add_table_buttons(&table, first_index, last_first_index);
    return !has_invalid_cells;
}

static void fill_table(treb_table *table, const treb_room *room) {
    const treb_throw_log *log = &room->throw_log;
    treb_fill_throws_table(table, treb_throw_log_get_throws(log), treb_throw_log_count(log),
                           &room->config, NULL, NULL);
}

void treb_page_add_throws_list(treb_page *page, const treb_room *room) {
    treb_table table = {0};
    fill_table(&table, room);
    treb_page_add_table(page, &table, "throws");
    treb_table_free(&table);
}

static void add_save_button(treb_page *page, const treb_room *room) {
    treb_table table = {0};
    treb_buffer csv = {0};
    fill_table(&table, room);
    treb_table_write_csv(&table, &page->units, &csv);
    cJSON *button =
        treb_page_add_local_button(page, _("Save as CSV"), "text", treb_buffer_get_text(&csv));
    treb_json_put(button, "name", treb_json_make_string("throws.csv"));
    treb_buffer_free(&csv);
    treb_table_free(&table);
}

static void add_paste_box(treb_page *page) {
    cJSON *box =
        treb_page_add_text_box(page, _("Or paste rows from a spreadsheet"), "",
                               treb_json_make_message("throws"), "text", _("Add these throws"));
    treb_json_put(box, "multiline", cJSON_CreateTrue());
    treb_page_add_text(
        page, "note",
        _("Head the columns range, flight_time and any settings, each with its unit, "
          "as in \"Sling (cm)\". Rows with no header need the table's columns and units."));
}

void treb_page_add_throws_transfer(treb_page *page, const treb_viewer *viewer) {
    const treb_room *room = viewer->principal->room;
    const treb_throw_log *log = &room->throw_log;
    const treb_calibrate_state *state = &treb_viewer_get_workshop(viewer)->calibrate;
    const bool has_throws = treb_throw_log_count(log) > 0;
    if (has_throws) {
        treb_page_add_toggle(page, _("Paste rows"),
                             treb_make_flag_command("calibrate", "paste", !state->shows_paste_box),
                             state->shows_paste_box);
        add_save_button(page, room);
    }
    treb_page_add_file_chooser(page, _("Add from a CSV file"), "throws");
    treb_json_put(cJSON_GetArrayItem(page->blocks, cJSON_GetArraySize(page->blocks) - 1), "accept",
                  treb_json_make_string(".csv,.tsv,.txt"));
    if (state->shows_paste_box || !has_throws) add_paste_box(page);
    treb_page_add_message(page, "warning", state->import_error);
    const treb_message *notes = (const treb_message *)log->import_notes.data;
    for (size_t i = 0; i < log->import_notes.size / sizeof *notes; i++) {
        treb_page_add_message(page, "note", notes[i]);
    }
}

static bool is_column(const treb_throw_log *log, const treb_param *param) {
    for (int i = 0; i < TREB_MAX_THROW_COLUMNS; i++) {
        const treb_param *column = treb_throw_log_get_column(log, i);
        if (column && treb_get_stored_param(column) == param) return true;
    }
    return false;
}

void treb_page_add_throws_corrections(treb_page *page, const treb_room *room) {
    const treb_throw_log *log = &room->throw_log;
    const treb_param *params[TREB_PARAM_COUNT];
    int count = 0;
    for (const treb_param *param = treb_params; param < &treb_params[TREB_PARAM_COUNT]; param++) {
        if (treb_describes_machine(param, &room->config) && !is_column(log, param) &&
            treb_setting_differs(param, treb_throw_log_get_throws(log), treb_throw_log_count(log),
                                 &room->config))
            params[count++] = param;
    }
    if (count == 0 || count > MAX_CORRECTION_COUNT) return;
    treb_page_add_text(
        page, "note",
        _("Each throw keeps the design that it was entered with, and some differ from "
          "the present one. If you have only corrected a measurement of the machine, "
          "correct it in the throws too:"));
    for (int i = 0; i < count; i++) {
        const double value = treb_param_get(params[i], &room->config);
        const treb_unit unit = treb_get_throw_unit(page->units, params[i]);
        const bool is_number = value != TREB_AUTO && params[i]->kind == TREB_PARAM_NUMBER;
        const treb_short_string text = is_number ? treb_format_setting_in(unit, value)
                                                 : treb_format_param_value(params[i], value);
        treb_page_add_button(page,
                             TREB_FORMAT(page->units, "{1} was {2} in every throw",
                                         TREB_LABEL(params[i]->label), TREB_TEXT(text.text)),
                             treb_make_text_command("throws", "adopt", params[i]->key));
    }
    treb_page_end_row(page);
}
